"""Tying pronouns and descriptions to the cast.

Mentions are resolved in text order. Each takes the person whom most of the reader's candidate antecedents
mean, among those whom gender and the conversation allow. A link only ever labels the later mention, so a bad
one cannot fuse two people. Someone without a name gets a number below NOBODY, to keep their pronouns.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from talegraph.cast.dialogue import is_vocative
from talegraph.cast.prose import NARRATION
from talegraph.cast.stage import NOBODY, Stage
from talegraph.lexicon.people import KIN, NOUN_GENDERS, PRONOUNS
from talegraph.records.tagsets import MENTION_FORMS, MENTION_TYPES

Parties = Sequence[tuple[int, int]]  # the speaker and the addressee of each utterance
Relatives = Mapping[tuple[int, str], int]  # who is whose mother, husband and so on

_DEFINITE = frozenset({"the", "this", "that"})
_OBJECTS = frozenset({"obj", "iobj", "obl:agent"})


@dataclass(eq=False)
class Referents:
    """Who each mention means, by its head word."""

    who: dict[int, int]
    genders: dict[int, str]
    odds: dict[int, dict[int, float]] = field(default_factory=dict)  # the alternatives, for speech tags
    descriptions: dict[int, int] = field(default_factory=dict)  # the first token of each that refers
    possessors: dict[int, int] = field(default_factory=dict)  # whose, for each kin noun


def resolve(stage: Stage, parties: Parties | None = None, relatives: Relatives | None = None) -> Referents:
    """Resolve singular mentions. Until the parties to each utterance are known, only the narration can be."""
    resolver = _Resolver(stage, parties or (), relatives or {})
    prose, mentions = stage.prose, stage.prose.reading.mentions
    is_person = mentions.type == MENTION_TYPES.index("PER")
    rows = np.flatnonzero(is_person & (mentions.form != MENTION_FORMS.index("PRON")))
    starts: dict[int, int] = dict(
        zip(mentions.head_token[rows].tolist(), mentions.start_token[rows].tolist())
    )
    pronouns = prose.tokens_among({word for word, pronoun in PRONOUNS.items() if not pronoun.plural})
    heads = [naming.head for naming, _ in stage.namings]
    for token in sorted({*pronouns, *starts, *heads}):
        if parties is not None or prose.voice[token] == NARRATION:
            resolver.visit(token, starts.get(token, token))
    return resolver.referents


class _Resolver:
    def __init__(self, stage: Stage, parties: Parties, relatives: Relatives) -> None:
        self.stage, self.parties, self.relatives = stage, parties, relatives
        self.tokens, self.voice, self.links = stage.prose.tokens, stage.prose.voice, stage.prose.links
        self.referents = Referents(dict(stage.named), dict(enumerate(stage.genders)))
        self.who, self.genders = self.referents.who, self.referents.genders
        self.tags = {u.tag: index for index, u in enumerate(stage.prose.utterances) if u.tag is not None}
        self.recent: deque[int] = deque(maxlen=14)

    def visit(self, token: int, start: int) -> None:
        if token not in self.stage.named:
            pronoun = PRONOUNS.get(self.tokens.lower[token])
            if pronoun and pronoun.person < 3:
                if self.tokens.pos[token] == "PRON":
                    self.who[token] = self._parties(token)[pronoun.person - 1]
                return
            if pronoun:
                self.who[token] = self._pronoun(token, pronoun.gender)
            elif self.tokens.tags[token] in ("NN", "NNP"):
                self.who[token] = self._description(token, start)
            else:
                return
        self.recent.append(token)

    def _parties(self, token: int) -> tuple[int, int]:
        utterance = self.voice[token]
        if utterance == NARRATION:
            return self.stage.writers[token], self.stage.readers[token]
        return self.parties[utterance]

    def _stranger(self, token: int, gender: str) -> int:
        self.genders[NOBODY - 1 - token] = gender
        return NOBODY - 1 - token

    def _tagged_speaker(self, token: int, gender: str) -> int | None:
        """The conversation as a whole knows better than any link who is meant by "said she"."""
        if self.parties and token in self.tags:
            speaker = self.parties[self.tags[token]][0]
            if speaker != NOBODY and self.genders[speaker] in (gender or self.genders[speaker], ""):
                return speaker
        return None

    def _linked(self, token: int, gender: str, barred: Sequence[int]) -> dict[int, float]:
        scores: dict[int, float] = {}
        for antecedent, share, _ in self.links.get(token, ()):
            person = self.who.get(antecedent, NOBODY)
            if (
                person != NOBODY
                and person not in barred
                and (not gender or self.genders[person] in (gender, ""))
            ):
                scores[person] = scores.get(person, 0.0) + share
        return scores

    def _pronoun(self, token: int, gender: str) -> int:
        if (speaker := self._tagged_speaker(token, gender)) is not None:
            return speaker
        barred = list(self._parties(token))
        subject = self._subject_beside(token)
        if subject != NOBODY and not self.tokens.lower[token].endswith("self"):
            barred.append(subject)
        elif subject not in barred and subject != NOBODY and self.genders[subject] in (gender, ""):
            return subject
        scores = self._linked(token, gender, barred)
        if not scores or max(scores.values()) < 0.7 or token in self.tags:
            self._add_salience(scores, token, gender, barred)
        if token in self.tags:
            self.referents.odds[token] = scores
        person = max(scores, key=scores.__getitem__) if scores else self._stranger(token, gender)
        if person < NOBODY:
            self.genders[person] = gender
        return person

    def _subject_beside(self, token: int) -> int:
        """The subject of the verb whose object this is. "He saw him" is about two people."""
        deprels = self.tokens.deprels
        if deprels[token] in _OBJECTS or (deprels[token] == "obl" and self._is_aimed_at(token)):
            for child in self.tokens.children[self.tokens.heads[token]]:
                if deprels[child] in ("nsubj", "nsubj:pass"):
                    return self.who.get(child, NOBODY)
        return NOBODY

    def _is_aimed_at(self, token: int) -> bool:
        return (
            self.tokens.lower[token - 1] in ("at", "for", "of") and self.tokens.deprels[token - 1] == "case"
        )

    def _add_salience(self, scores: dict[int, float], token: int, gender: str, barred: Sequence[int]) -> None:
        """A little weight for whoever was lately mentioned, the more so in the same kind of text."""
        spoken = self.voice[token] != NARRATION
        for earlier in self.recent:
            person = self.who[earlier]
            if person != NOBODY and person not in barred and self.genders[person] in (gender, ""):
                weight = 4 / (30 + token - earlier)
                if (self.voice[earlier] != NARRATION) != spoken:
                    weight *= 0.3
                if not self.genders[person] or person < NOBODY:
                    weight *= 0.4
                if token - earlier < 600:
                    scores[person] = scores.get(person, 0.0) + weight

    def _description(self, token: int, start: int) -> int:
        tokens = self.tokens
        gender = NOUN_GENDERS.get(tokens.lower[token], "")
        children = tokens.children[token]
        if any(tokens.deprels[child] == "cop" for child in children):
            subjects = [self.who.get(c, NOBODY) for c in children if tokens.deprels[c] == "nsubj"]
            return subjects[0] if subjects and subjects[0] != NOBODY else self._stranger(token, gender)
        person = self._described(token, start, gender)
        if person is None:
            return self._stranger(token, gender)
        self.referents.descriptions[token] = min(start, token)
        return person

    def _described(self, token: int, start: int, gender: str) -> int | None:
        tokens = self.tokens
        owners = [child for child in tokens.children[token] if tokens.deprels[child] == "nmod:poss"]
        owner = self.who.get(owners[0], NOBODY) if owners else NOBODY
        kin = KIN.get(tokens.lower[token])
        speaker, addressee = self._parties(token)
        if kin and not owners and tokens.deprels[start] != "det":
            owner = speaker
        if kin and owner > NOBODY:
            self.referents.possessors[token] = owner
        if (name := self._apposed(token)) is not None:
            return name
        if self.voice[token] != NARRATION and is_vocative(tokens, start, token + 1, token):
            return addressee if addressee != NOBODY and self.genders[addressee] in (gender, "") else None
        if kin and (owner, kin.relation) in self.relatives:
            return self.relatives[owner, kin.relation]
        if (tagged := self._tagged_speaker(token, gender)) is not None:
            return tagged
        if not (owners or kin or tokens.lower[start] in _DEFINITE or tokens.tags[token] == "NNP"):
            return None
        scores = self._linked(token, gender, (owner, speaker, addressee))
        if token in self.tags:
            self.referents.odds[token] = scores
        person = max(scores, key=scores.__getitem__, default=None)
        return person if person is not None and scores[person] > 0.5 else None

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
