"""What is known at a point in the text about who is being referred to."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from talegraph.cast.coreference.salience import Salience
from talegraph.cast.prose import NARRATION, Prose
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.records.reading import Tokens

Phrase = tuple[int, str]  # a person's "mother", or NOBODY's "the old lady"
Choice = tuple[int, float]  # a person, and the chance that they are the right one
Glossary = Mapping[Phrase, Choice]  # who a phrase means throughout a book
Parties = tuple[Choice, Choice]  # who "I" and "you" are

SUBJECTS = ("nsubj", "nsubj:pass")
_OBJECTS = frozenset({"obj", "iobj", "obl:agent"})
_FAME = 0.25  # the power of a person's share of the book's names that favours them


class Attribution(NamedTuple):
    speaker: int
    addressee: int
    speaker_chance: float
    addressee_chance: float
    reason: str


@dataclass(eq=False)
class Referents:
    """Who each mention means, by its head word. Someone without a name has a number below NOBODY."""

    who: dict[int, int]
    confidence: dict[int, float] = field(default_factory=dict)  # names have none, being sure
    odds: dict[int, dict[int, float]] = field(default_factory=dict)  # the alternatives, for speech tags
    descriptions: dict[int, int] = field(default_factory=dict)  # the first token of each that refers
    phrases: dict[int, Phrase] = field(default_factory=dict)


class Discourse:
    """The state of one pass through a book, and the questions that any kind of mention asks of it."""

    def __init__(self, stage: ResolvedNames, attributions: Sequence[Attribution], glossary: Glossary) -> None:
        prose, people = stage.prose, stage.roll.people
        self.stage, self.attributions, self.glossary = stage, attributions, glossary
        self.tokens, self.voice, self.links = prose.tokens, prose.voice, prose.links
        self.referents = Referents(dict(stage.named))
        self.who, self.confidence = self.referents.who, self.referents.confidence
        self.genders = dict(enumerate(stage.genders))
        self.tags = {u.tag: index for index, u in enumerate(prose.utterances) if u.tag is not None}
        self.vocatives = {self.tokens.sentence_of[n.head]: p for n, p in stage.namings if n.vocative}
        most = max((person.count for person in people), default=1)
        self.fame = [((1 + person.count) / (1 + most)) ** _FAME for person in people]
        self.nested = _nested(prose) if attributions else set()
        self.salience = Salience()
        self.guesses: deque[tuple[int, int]] = deque()  # where a pronoun lent someone its gender, and whom
        self.last_named: dict[int, int] = {}
        self.last_subject = 0

    def parties(self, token: int) -> Parties:
        if self.voice[token] == NARRATION:
            return (self.stage.writers[token], 1.0), (self.stage.readers[token], 1.0)
        speaker, addressee, speaks, hears, _ = self.attributions[self.voice[token]]
        called = self.vocatives.get(self.tokens.sentence_of[token], speaker)
        if called != speaker:
            addressee, hears = called, 0.95
        trust = 0.4 if token in self.nested else 1.0
        return (speaker, trust * speaks), (addressee, trust * hears)

    def stranger(self, token: int, gender: str) -> Choice:
        self.genders[NOBODY - 1 - token] = gender
        return NOBODY - 1 - token, 1.0

    def meaning(self, token: int) -> Choice:
        return self.who.get(token, NOBODY), self.confidence.get(token, 1.0)

    def fits(self, person: int, gender: str) -> bool:
        return person != NOBODY and (not gender or self.genders[person] in (gender, ""))

    def tagged_speaker(self, token: int, gender: str) -> Choice | None:
        """The conversation as a whole knows better than any link who is meant by "said she"."""
        if self.attributions and token in self.tags:
            attribution = self.attributions[self.tags[token]]
            if self.fits(attribution.speaker, gender):
                return attribution.speaker, attribution.speaker_chance
        return None

    def linked(self, token: int, gender: str, barred: Sequence[int]) -> dict[int, float]:
        """The reader's shares by person, each discounted for the doubt about that antecedent."""
        scores: dict[int, float] = {}
        who, genders, confidence = self.who, self.genders, self.confidence
        for antecedent, share in self.links.get(token, ()):
            person = who.get(antecedent, NOBODY)
            if person != NOBODY and person not in barred and (not gender or genders[person] in (gender, "")):
                scores[person] = scores.get(person, 0.0) + share * (1 + confidence.get(antecedent, 1.0)) / 2
        return scores

    def subject_beside(self, token: int) -> Choice:
        """The subject of the verb whose object this is. "He saw him" is about two people."""
        tokens, deprels = self.tokens, self.tokens.deprels
        aimed = deprels[token] == "obl" and tokens.lower[token - 1] in ("at", "for", "of")
        if not aimed and deprels[token] not in _OBJECTS:
            return NOBODY, 1.0
        verb = tokens.heads[token]
        for head in (verb, tokens.heads[verb]) if _shares_subject(tokens, verb, token) else (verb,):
            for child in tokens.children[head]:
                if deprels[child] in SUBJECTS:
                    return self.meaning(child)
        return NOBODY, 1.0


def _shares_subject(tokens: Tokens, verb: int, object_: int) -> bool:
    """As the second verb does in "she rose and kissed her", and in "said she, kissing her"."""
    participle = tokens.deprels[verb] == "advcl" and tokens.tags[verb] == "VBG"
    detached = participle and tokens.words[verb - 1] == "," and tokens.lower[object_] in ("him", "her")
    return detached or tokens.deprels[verb] == "conj"


def _nested(prose: Prose) -> set[int]:
    """The tokens of quotations inside speech, where "I" and "you" are probably other people."""
    nested: set[int] = set()
    opening = None
    for mark in prose.tokens_among(("'", '"')):
        if prose.voice[mark] == NARRATION or prose.utterances[prose.voice[mark]].start == mark:
            opening = None
        elif prose.tokens.tags[mark] == "``":
            opening = mark
        elif prose.tokens.tags[mark] == "''" and opening is not None:
            nested.update(range(opening, mark))
            opening = None
    return nested
