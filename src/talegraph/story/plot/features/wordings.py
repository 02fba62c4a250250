"""Features of a cue: do these words tell such an event as real, whoever its parties are?

Words are given by their lemmas, and every name as "<name>".
"""

from collections.abc import Iterator, Sequence

import numpy as np

from talegraph.english.negation import NEGATIVE_ADVERBS, NEGATIVE_DETERMINERS
from talegraph.english.people.pronouns import PRONOUNS
from talegraph.english.story.plot_themes import GOVERNORS, THEME_OF_KIND
from talegraph.story.plot.cues import Cue
from talegraph.story.plot.presence import Presence, count_within

WORDINGS = ("other sense", "unreal", "told", "scene")  # the classes of the scorer of wordings
WORDING_COLUMNS = tuple(f"wording: {name}" for name in WORDINGS)  # their log odds, as features

_NEGATIVES = NEGATIVE_ADVERBS | NEGATIVE_DETERMINERS
_MOODS = frozenset({"aux", "mark"})
_CONTENT = frozenset({"NOUN", "VERB", "ADJ", "ADV"})
_NEAR, _PASSAGE, _SCENE = 10, 60, 300  # tokens either way
_ENDING = 0.975  # of the book, from where it sums up what became of everyone


def describe_wordings(presence: Presence, cues: Sequence[Cue]) -> Iterator[list[str]]:
    wording = None
    for cue in cues:
        if wording is None or wording.token != cue.token:
            wording = _Wording(presence, cue.token)
        yield wording.flags(cue)


def contexts(presence: Presence, cues: Sequence[Cue]) -> Iterator[bytes]:
    """All that a cue's flags take from the cast: which words of its sentence are speech, names and people."""
    lookup, tokens = presence.lookup, presence.lookup.tokens
    states = presence.quoted.astype(np.uint8)
    states[lookup.columns.head] |= 2
    states[list(lookup.names)] |= 4
    return (states[slice(*tokens.sentences[tokens.sentence_of[cue.token]])].tobytes() for cue in cues)


class _Wording:
    def __init__(self, presence: Presence, token: int) -> None:
        self.presence, self.token = presence, token
        self.lookup, self.tokens = presence.lookup, presence.lookup.tokens
        self.first, self.end = self.tokens.sentences[self.tokens.sentence_of[token]]
        self.voice = "speech" if presence.quoted[token] else "narration"
        self.grammar = [*self._form(), *self._mood(), *self._air()]
        self.phrase = list(self._phrase())
        self.near = sorted(self._near())

    def flags(self, cue: Cue) -> list[str]:
        """Grammar counts alone and for each frame; the phrase alone and for each cue word."""
        word = cue.words[0]
        lemma, frame = f"{cue.kind} {word.lemma}", f"{cue.kind} {word.frame.name} {word.pos}"
        theme = self.presence.themes[THEME_OF_KIND[cue.kind]]
        own = [f"theme: {reach}, {self._count(theme, reach)}" for reach in (_NEAR, _PASSAGE, _SCENE)]
        own += ["place: the ending"] * (self.token > self.presence.length * _ENDING)
        return [
            f"kind: {cue.kind}",
            f"cue: {lemma}",
            f"cue: {lemma}, {word.frame.name}",
            f"cue: {'outdone' if cue.outdone else 'fullest'} {cue.kind}",
            *(f"frame: {cue.kind} {each.frame.name} {each.pos}" for each in cue.words),
            *own,
            *self.grammar,
            *self.phrase,
            *self.near,
            *(f"{flag}, in {frame}" for flag in self.grammar + own),
            *(f"{flag}, in {lemma}" for flag in self.phrase),
        ]

    def _count(self, positions: Sequence[int], reach: int) -> int:
        return count_within(positions, self.token - reach, self.token + reach).bit_length()

    def _word(self, token: int) -> str:
        tokens = self.tokens
        if not self.first <= token < self.end:
            return "<edge>"
        if tokens.pos[token] == "PROPN" or token in self.lookup.names:
            return "<name>"
        if pronoun := PRONOUNS.get(tokens.lower[token]):
            return f"<person {pronoun.person}>"
        return tokens.lower[token] if tokens.pos[token] == "AUX" else tokens.lemmas[token].lower()

    def _form(self) -> Iterator[str]:
        tokens, token = self.tokens, self.token
        yield f"form: {tokens.tags[token]} in {self.voice}"
        yield f"form: {tokens.deprels[token]}"
        yield f"sense: {tokens.supersenses[token]}"
        yield f"realis: {tokens.realis[token] // 52}"
        yield f"realis: head {tokens.realis[tokens.heads[token]] // 86}"
        for child in tokens.children[token]:
            relation = tokens.deprels[child]
            if relation in ("obj", "obl", "nmod", "nsubj", "nsubj:pass", "nmod:poss"):
                filler = self._word(child) if child in self.lookup.people else tokens.supersenses[child]
                person = filler if filler.startswith(("<", "noun")) else "<description>"
                yield f"has: {self.lookup.preposition(child) or relation} {person}"
            elif relation in _MOODS:
                yield f"has: {self._word(child)}"
            elif relation != "punct":
                yield f"has: {relation}"

    def _mood(self) -> Iterator[str]:
        """Of the cue's clause, and of those that hold it."""
        tokens, clauses, token = self.tokens, self.lookup.clauses, self.token
        for level in "own", "above", "higher", "higher":
            if clause := clauses.get(token):
                yield f"mood: {level} {clause.status}"
            for child in tokens.children[token]:
                if tokens.lower[child] in _NEGATIVES:
                    yield f"mood: {level} denied"
                elif level != "own" and tokens.deprels[child] in _MOODS:
                    yield f"mood: {level} {self._word(child)}"
            if level != "own" and (stance := GOVERNORS.get(tokens.lemmas[token])):
                yield f"stance: {stance}"
            if tokens.heads[token] == token or tokens.deprels[token] == "parataxis":
                break
            token = tokens.heads[token]
        ending = tokens.words[max(self.first, self.end - 2) : self.end]
        yield from (f"mood: ends with {mark}" for mark in "?!" if mark in ending)
        for theme in "denial", "supposing", "rumour", "memory":
            if count_within(self.presence.themes[theme], max(self.first, self.token - 2 * _NEAR), self.token):
                yield f"theme: {theme} before"

    def _air(self) -> Iterator[str]:
        """A noun has no mood of its own: "the murder of her brother" is feared if all around it is."""
        for theme in "supposing", "dread", "survival":
            yield f"air: {theme} {self._count(self.presence.themes[theme], _PASSAGE)}"
        yield f"air: supposing in the scene {self._count(self.presence.themes['supposing'], _SCENE)}"

    def _phrase(self) -> Iterator[str]:
        tokens, token = self.tokens, self.token
        before, after, head = self._word(token - 1), self._word(token + 1), tokens.heads[token]
        yield f"word: {tokens.lower[token]}"
        yield f"before: {before}"
        yield f"before: {self._word(token - 2)} {before}"
        yield f"after: {after}"
        yield f"after: {after} {self._word(token + 2)}"
        if head != token:
            yield f"under: {self._word(head)}"
            yield f"far under: {self._word(tokens.heads[head])}"
        for child in tokens.children[token]:
            if tokens.deprels[child] != "punct":
                yield f"with: {self._word(child)}"

    def _near(self) -> set[str]:
        start, end = max(self.first, self.token - _NEAR), min(self.end, self.token + _NEAR + 1)
        return {
            f"near: {self._word(token)}"
            for token in range(start, end)
            if token != self.token and self.tokens.pos[token] in _CONTENT
        }
