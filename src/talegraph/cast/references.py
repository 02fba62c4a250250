"""Tying pronouns and descriptions to the cast.

Mentions are resolved in text order. Each takes the person whom most of the reader's candidate antecedents
mean, among those whom gender and the conversation allow. A link only ever labels the later mention, so a bad
one cannot fuse two people. Someone without a name gets a number below NOBODY, to keep their pronouns.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from talegraph.cast.dialogue import is_vocative
from talegraph.cast.prose import NARRATION
from talegraph.cast.salience import Salience
from talegraph.cast.stage import NOBODY, Stage
from talegraph.lexicon.people import KIN, NOUN_GENDERS, PRONOUNS, STYLES
from talegraph.records.tagsets import MENTION_FORMS, MENTION_TYPES

Phrase = tuple[int, str]  # a person's "mother", or NOBODY's "the old lady"
Glossary = Mapping[Phrase, int]  # who such a phrase means throughout a book
Choice = tuple[int, float]  # a person, and the chance that they are the right one

_DEFINITE = frozenset({"the", "this", "that"})
_OBJECTS = frozenset({"obj", "iobj", "obl:agent"})
_PROMINENCE = {"nsubj": 1.0, "nsubj:pass": 1.0, "vocative": 0.0, "nmod": 0.3}  # any other role counts 0.6
_SALIENCE = 0.3  # against the reader's links, which share 1
_SALIENCE_IN_SPEECH = 1.0
_SAME_SUBJECT = 0.4
_PARTY = 1.0
_FAME = 0.25
_PRON = 0.5
_SURE = 0.8
_GUESS_LASTS = 200  # tokens
_UNGENDERED = 0.3
_STRANGER = 0.3  # most who seem unnamed are members of the cast whom a description did not reach
_STRANGER_IN_SPEECH = 0.05


class Attribution(NamedTuple):
    speaker: int
    addressee: int
    speaker_chance: float
    addressee_chance: float
    reason: str


@dataclass(eq=False)
class Referents:
    """Who each mention means, by its head word."""

    who: dict[int, int]
    genders: dict[int, str]
    confidence: dict[int, float] = field(default_factory=dict)  # names have none, being sure
    odds: dict[int, dict[int, float]] = field(default_factory=dict)  # the alternatives, for speech tags
    descriptions: dict[int, int] = field(default_factory=dict)  # the first token of each that refers
    phrases: dict[int, Phrase] = field(default_factory=dict)


def resolve(
    stage: Stage, attributions: Sequence[Attribution] | None = None, glossary: Glossary | None = None
) -> Referents:
    """Resolve singular mentions. Until the parties to each utterance are known, only the narration can be."""
    resolver = _Resolver(stage, attributions or (), glossary or {})
    prose, mentions = stage.prose, stage.prose.reading.mentions
    is_person = mentions.type == MENTION_TYPES.index("PER")
    rows = np.flatnonzero(is_person & (mentions.form != MENTION_FORMS.index("PRON")))
    starts: dict[int, int] = dict(
        zip(mentions.head_token[rows].tolist(), mentions.start_token[rows].tolist())
    )
    pronouns = prose.tokens_among({word for word, pronoun in PRONOUNS.items() if not pronoun.plural})
    heads = {naming.head for naming, _ in stage.namings}
    for token in sorted({*pronouns, *starts.keys() - stage.named.keys(), *heads}):
        if attributions is not None or prose.voice[token] == NARRATION:
            resolver.visit(token, starts.get(token, token))
    return resolver.referents


class _Resolver:
    def __init__(self, stage: Stage, attributions: Sequence[Attribution], glossary: Glossary) -> None:
        self.stage, self.attributions, self.glossary = stage, attributions, glossary
        self.tokens, self.voice, self.links = stage.prose.tokens, stage.prose.voice, stage.prose.links
        self.referents = Referents(dict(stage.named), dict(enumerate(stage.genders)))
        self.who, self.genders, self.confidence = (
            self.referents.who,
            self.referents.genders,
            self.referents.confidence,
        )
        self.tags = {u.tag: index for index, u in enumerate(stage.prose.utterances) if u.tag is not None}
        self.vocatives = {
            self.tokens.sentence_of[n.head]: person for n, person in stage.namings if n.vocative
        }
        most = max((person.count for person in stage.roll.people), default=1)
        self.fame = [((1 + person.count) / (1 + most)) ** _FAME for person in stage.roll.people]
        self.salience = Salience()
        self.guesses: deque[tuple[int, int]] = deque()  # who was given a gender by a pronoun, and where
        self.last_voice = NARRATION
        self.subject = 0

    def visit(self, token: int, start: int) -> None:
        parties = self._parties(token)
        if self.voice[token] != self.last_voice:
            self._change_voice(token)
        if token not in self.stage.named:
            pronoun = PRONOUNS.get(self.tokens.lower[token])
            if pronoun and pronoun.person < 3:
                if self.tokens.pos[token] == "PRON":
                    self.who[token], self.confidence[token] = parties[pronoun.person - 1]
                return
            if pronoun:
                self.who[token], self.confidence[token] = self._pronoun(token, pronoun.gender, parties)
            elif self.tokens.tags[token] in ("NN", "NNP"):
                self.who[token], self.confidence[token] = self._description(token, start, parties)
            else:
                return
        if self.tokens.deprels[token] in ("nsubj", "nsubj:pass"):
            self.subject = token
        weight = _PROMINENCE.get(self.tokens.deprels[token], 0.6) * self.confidence.get(token, 1.0)
        if self.voice[token] != NARRATION and token not in self.stage.named:
            weight *= _PRON
        if weight:
            self.salience.notice(self.who[token], token, weight, spoken=self.voice[token] != NARRATION)

    def _change_voice(self, token: int) -> None:
        """Whoever has just spoken, or been spoken to, is on the narrator's mind."""
        if self.last_voice != NARRATION:
            speaker, addressee, speaks, hears, _ = self.attributions[self.last_voice]
            for person, weight in ((addressee, 0.7 * hears), (speaker, speaks)):
                if person != NOBODY:
                    self.salience.notice(person, token, _PARTY * weight, spoken=False)
        self.last_voice = self.voice[token]

    def _parties(self, token: int) -> tuple[Choice, Choice]:
        """Who "I" and "you" are here."""
        if self.voice[token] == NARRATION:
            return (self.stage.writers[token], 1.0), (self.stage.readers[token], 1.0)
        speaker, addressee, speaks, hears, _ = self.attributions[self.voice[token]]
        called = self.vocatives.get(self.tokens.sentence_of[token], speaker)
        return (speaker, speaks), (addressee, hears) if called == speaker else (called, 0.95)

    def _stranger(self, token: int, gender: str) -> Choice:
        self.genders[NOBODY - 1 - token] = gender
        return NOBODY - 1 - token, 1.0

    def _fits(self, person: int, gender: str) -> bool:
        return person != NOBODY and (not gender or self.genders[person] in (gender, ""))

    def _tagged_speaker(self, token: int, gender: str) -> Choice | None:
        """The conversation as a whole knows better than any link who is meant by "said she"."""
        if self.attributions and token in self.tags:
            attribution = self.attributions[self.tags[token]]
            if self._fits(attribution.speaker, gender):
                return attribution.speaker, attribution.speaker_chance
        return None

    def _linked(self, token: int, gender: str, barred: Sequence[int]) -> dict[int, float]:
        """The reader's shares by person, each discounted for the doubt about that antecedent."""
        scores: dict[int, float] = {}
        genders = self.genders
        for antecedent, share in self.links.get(token, ()):
            person = self.who.get(antecedent, NOBODY)
            if person != NOBODY and person not in barred and (not gender or genders[person] in (gender, "")):
                scores[person] = (
                    scores.get(person, 0.0) + share * (1 + self.confidence.get(antecedent, 1.0)) / 2
                )
        return scores

    def _pronoun(self, token: int, gender: str, parties: tuple[Choice, Choice]) -> Choice:
        if speaker := self._tagged_speaker(token, gender):
            return speaker
        while self.guesses and token - self.guesses[0][0] > _GUESS_LASTS:
            self.genders[self.guesses.popleft()[1]] = ""
        barred = [person for person, chance in parties if chance > 0.6]
        subject = self._subject_beside(token)
        if subject in self.who:
            if not self.tokens.lower[token].endswith("self"):
                barred.append(self.who[subject])
            elif self.who[subject] not in barred and self._fits(self.who[subject], gender):
                return self.who[subject], self.confidence.get(subject, 1.0)
        scores = self._linked(token, gender, barred)
        if (named := self._named_subject_before(token)) not in barred and self._fits(named, gender):
            scores[named] = scores.get(named, 0.0) + _SAME_SUBJECT
        best = max(scores, key=scores.__getitem__, default=NOBODY)
        if best > NOBODY and scores[best] > _SURE and self.genders[best] and token not in self.tags:
            return best, scores[best] / max(1, sum(scores.values()))
        self._add_salience(scores, token, gender, barred)
        if token in self.tags:
            self.referents.odds[token] = scores
        return self._choose(token, gender, scores) if scores else self._stranger(token, gender)

    def _named_subject_before(self, token: int) -> int:
        """A subject pronoun tends to carry on from a subject that was named just before."""
        tokens, subject = self.tokens, self.subject
        close = token - subject < 30 and tokens.paragraph_of[token] == tokens.paragraph_of[subject]
        carries_on = close and tokens.deprels[token] == "nsubj" and self.voice[token] == self.voice[subject]
        return self.stage.named.get(subject, NOBODY) if carries_on else NOBODY

    def _choose(self, token: int, gender: str, scores: dict[int, float]) -> Choice:
        stranger = _STRANGER if self.voice[token] == NARRATION else _STRANGER_IN_SPEECH
        best = max(
            scores,
            key=lambda p: (
                scores[p] * (stranger if p < 0 else self.fame[p] * (1 if self.genders[p] else _UNGENDERED))
            ),
        )
        if not self.genders[best]:
            self.genders[best] = gender
            self.guesses.append((token, best))
        return best, scores[best] / (0.05 + sum(scores.values()))

    def _subject_beside(self, token: int) -> int:
        """The subject of the verb whose object this is, or -1. "He saw him" is about two people."""
        deprels = self.tokens.deprels
        aimed = deprels[token] == "obl" and self.tokens.lower[token - 1] in ("at", "for", "of")
        if deprels[token] in _OBJECTS or aimed:
            verb = self.tokens.heads[token]
            for head in (verb, self.tokens.heads[verb]) if deprels[verb] == "conj" else (verb,):
                for child in self.tokens.children[head]:
                    if deprels[child] in ("nsubj", "nsubj:pass"):
                        return child
        return -1

    def _add_salience(self, scores: dict[int, float], token: int, gender: str, barred: Sequence[int]) -> None:
        spoken, genders = self.voice[token] != NARRATION, self.genders
        fitting = {
            person: weight
            for person, weight in self.salience.at(token, spoken=spoken).items()
            if genders[person] in (gender, "") and person not in barred
        }
        scale = (_SALIENCE_IN_SPEECH if spoken else _SALIENCE) / (0.05 + sum(fitting.values()))
        for person, weight in fitting.items():
            scores[person] = scores.get(person, 0.0) + weight * scale

    def _description(self, token: int, start: int, parties: tuple[Choice, Choice]) -> Choice:
        tokens = self.tokens
        gender = NOUN_GENDERS.get(tokens.lower[token], "")
        roles = {tokens.deprels[child]: child for child in tokens.children[token]}
        if "cop" in roles:  # "he was a farmer" describes him, and does not refer to him again
            subject = roles.get("nsubj", -1)
            if self.who.get(subject, NOBODY) == NOBODY:
                return self._stranger(token, gender)
            return self.who[subject], self.confidence.get(subject, 1.0)
        if (choice := self._described(token, start, roles.get("nmod:poss"), parties)) is None:
            return self._stranger(token, gender)
        self.referents.descriptions[token] = min(start, token)
        return choice

    def _described(
        self, token: int, start: int, possessor: int | None, parties: tuple[Choice, Choice]
    ) -> Choice | None:
        tokens = self.tokens
        gender, kin = NOUN_GENDERS.get(tokens.lower[token], ""), KIN.get(tokens.lower[token])
        owner, owned = NOBODY, 1.0
        if tokens.lower[token] in STYLES and possessor is not None:  # "her ladyship" owns nothing
            person = self.who.get(possessor, NOBODY)
            return (person, self.confidence.get(possessor, 1.0)) if person != NOBODY else None
        if possessor is not None:
            owner, owned = self.who.get(possessor, NOBODY), self.confidence.get(possessor, 1.0)
        elif kin and start == token:
            owner, owned = parties[0]
        if kin and owner > NOBODY:
            self.referents.phrases[token] = owner, kin.relation
        elif possessor is None and tokens.lower[start] == "the":
            self.referents.phrases[token] = NOBODY, " ".join(tokens.lower[start : token + 1])
        if (name := self._apposed(token)) is not None:
            return name, 1.0
        if self.voice[token] != NARRATION and is_vocative(tokens, start, token + 1, token):
            return parties[1] if self._fits(parties[1][0], gender) else None
        usual = self.glossary.get(self.referents.phrases.get(token, (NOBODY, "")))
        if kin and usual is not None:
            return usual, 0.9 * owned
        if (speaker := self._tagged_speaker(token, gender)) and speaker[0] != owner:
            return speaker
        if (
            possessor is None
            and not kin
            and tokens.lower[start] not in _DEFINITE
            and tokens.tags[token] != "NNP"
        ):
            return None
        subject = self.who.get(self._subject_beside(token), NOBODY)
        scores = self._linked(token, gender, (owner, parties[0][0], parties[1][0], subject))
        if token in self.tags:
            self.referents.odds[token] = scores
        person = max(scores, key=scores.__getitem__, default=NOBODY)
        if usual is not None and (person <= NOBODY or scores[person] < 0.8 or person == usual):
            return usual, 0.8
        return (person, 0.7 * scores[person]) if scores.get(person, 0) > 0.5 else None

    def _apposed(self, token: int) -> int | None:
        """The name in "her brother Owen" or "Owen, her brother"."""
        tokens, named = self.tokens, self.stage.named
        head = tokens.heads[token]
        if head in named and tokens.deprels[token] in ("appos", "compound", "nmod:desc"):
            return named[head]
        for child in tokens.children[token]:
            if child in named and child > token and tokens.deprels[child] in ("appos", "flat"):
                return named[child]
        return None
