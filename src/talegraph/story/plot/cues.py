"""The words that may tell a plot event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from talegraph.english.story.plot_cues import CUE_WORDS, NEW_NAME, CueWord
from talegraph.english.story.plot_themes import THEMES
from talegraph.records.events import ASKED, ASSERTED, HYPOTHETICAL, NEGATED
from talegraph.records.tagsets import DEPRELS
from talegraph.story.groundwork import Groundwork
from talegraph.story.plot.presence import Presence, find_themes

_NEARBY = 30  # tokens either way, for a theme that a cue needs
_CLAUSES = "ccomp", "xcomp"
_OBJECTS = "obj", "nsubj:pass"
_APART = "conj", "advcl", "parataxis", "punct"

# Each need of a cue word is a bit. A mark, as `plot_cues` spells it, has the bits of the needs that it meets.
_WORDS = [word for entry in CUE_WORDS.values() for words in entry.values() for word in words]
_BIT = {need: 1 << bit for bit, need in enumerate(dict.fromkeys(n for word in _WORDS for n in word.needs))}
_MEETS: dict[str, int] = {}
for _need, _bit in _BIT.items():
    _MEETS |= {mark: _MEETS.get(mark, 0) | _bit for mark in _need}
_NEEDED = dict.fromkeys(((word.lemma, word.pos) for word in _WORDS), 0)
for _word in _WORDS:
    _NEEDED[_word.lemma, _word.pos] |= sum(map(_BIT.__getitem__, set(_word.needs)))
_SPOKEN, _ANSWERED_NO = _MEETS["#speech"], _MEETS["#answered-no"]
_THEMES_NEEDED = [theme for theme in THEMES if f"~{theme}" in _MEETS]
_OF_STATUS = {status: _MEETS.get(f"#{status}", 0) for status in (ASSERTED, NEGATED, HYPOTHETICAL, ASKED)}


class Cue(NamedTuple):
    """A word as the telling of one kind of event."""

    token: int
    kind: str
    words: tuple[CueWord, ...]  # the entries of that kind that fit it, the fullest phrase first
    outdone: bool  # a fuller phrase of another kind fits: "left her the house" is not "left her"


def find_cues(presence: Presence) -> list[Cue]:
    """In text order."""
    cues = list(_new_names(presence))
    for token, entry, met, asks in presence.lookup.groundwork.once(_cue_words):
        if presence.quoted[token]:
            met |= _SPOKEN | (_ANSWERED_NO if asks and presence.is_answered_no(token) else 0)
        cues += [Cue(token, *fitting) for fitting in _fitting(entry, met & _NEEDED[entry])]
    return sorted(cues, key=lambda cue: cue.token)


def _cue_words(text: Groundwork) -> list[tuple[int, tuple[str, str], int, bool]]:
    """The tokens that are cues, or would be in speech: each with its lemma and part of speech, the needs that
    it meets, and whether it may ask for someone's hand."""
    tokens, words = text.tokens, []
    found = np.flatnonzero(tokens.lemmas_among(CUE_WORDS))
    for token, met in zip(found.tolist(), _Marks(text, found).met.tolist()):
        entry = tokens.lemmas[token].lower(), tokens.pos[token]
        if entry in _NEEDED and _fitting(entry, (met | _SPOKEN | _ANSWERED_NO) & _NEEDED[entry]):
            words.append((token, entry, met, tokens.lemmas[token] in THEMES["courtship"]))
    return words


def _new_names(presence: Presence) -> Iterator[Cue]:
    """The first times that someone is "Mrs." with the surname of a man who was in the story long before."""
    for surname, wives in presence.wives.items():
        if men := presence.men_named(surname):
            late = min(presence.names[man][0] for man in men) + presence.length // 10
            for wife in dict.fromkeys(bearer for _, bearer in wives):
                tokens = [token for token, bearer in wives if bearer == wife]
                if tokens[0] > late:
                    yield from (Cue(token, "marry", (NEW_NAME,), False) for token in tokens[:3])


@cache
def _fitting(entry: tuple[str, str], met: int) -> list[tuple[str, tuple[CueWord, ...], bool]]:
    """The fields of the cues of a lemma and part of speech, where these needs are met."""
    words = [word for word in CUE_WORDS[entry[0]][entry[1]] if all(met & _BIT[need] for need in word.needs)]
    by_kind = defaultdict(list)
    for word in words:
        by_kind[word.frame.kind].append(word)
    return [(kind, tuple(own), len(own[0].needs) < len(words[0].needs)) for kind, own in by_kind.items()]


class _Marks:
    """For each of some tokens, the bits of the needs that it and its surroundings meet."""

    def __init__(self, text: Groundwork, found: np.ndarray) -> None:
        self.text, self.tokens, self.found = text, text.tokens, found
        self.met = np.zeros(len(found), object)  # the bits are too many for a machine's integer
        self._of_the_words()
        self._of_dependants()
        self._of_surroundings()

    def _mark(self, rows: np.ndarray, mark: str) -> None:
        self.met[rows] |= _MEETS.get(mark, 0)

    def _mark_each(self, rows: np.ndarray, sign: str, codes: np.ndarray, names: Sequence[str]) -> None:
        """Each row, which may come again, has the mark that its code names."""
        used = np.flatnonzero(np.bincount(codes))
        bits = np.zeros(len(names), object)
        bits[used] = [_MEETS.get(sign + names[code], 0) for code in used.tolist()]
        useful = bits.astype(bool)[codes]
        np.bitwise_or.at(self.met, rows[useful], bits[codes[useful]])

    def _of_the_words(self) -> None:
        tokens, found, rows = self.tokens, self.found, np.arange(len(self.found))
        self._mark_each(rows, "=", tokens.word[found], tokens.lower_strings)
        self._mark_each(rows, "=", tokens.deprel[found], DEPRELS)
        asked = rows[tokens.with_deprel("xcomp")[found]]  # "asked her to become his wife"
        above = np.append(tokens.head[found], tokens.head[tokens.head[found[asked]]])
        self._mark_each(np.append(rows, asked), "^", tokens.lemma[above], tokens.strings)

    def _of_dependants(self) -> None:
        tokens = self.tokens
        children, rows = self._below(self.found)
        close = ~tokens.with_deprel(*_APART)[children]
        self._mark_each(rows[close], "", tokens.lemma[children[close]], tokens.strings)
        self._mark_each(rows[close], "", tokens.word[children[close]], tokens.strings)
        self._mark_each(rows[close], "", tokens.word[children[close]], tokens.lower_strings)
        self._mark(rows[tokens.with_deprel(*_OBJECTS)[children]], "#object")
        self._mark(np.bincount(rows, tokens.with_deprel(*_CLAUSES)[children], len(self.found)) == 0, "#bare")

        is_phrase, is_adverb = (
            tokens.with_deprel("obl", "nmod")[children],
            tokens.with_deprel("advmod")[children],
        )
        further, adverb = self._below(children[is_adverb])  # "ran away with her"
        rows = np.append(rows[is_phrase], rows[is_adverb][adverb])
        cases = tokens.dependants("case")[np.append(children[is_phrase], further)]
        self._mark_each(rows[cases >= 0], "@", tokens.word[cases[cases >= 0]], tokens.lower_strings)

    def _below(self, heads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The dependants of some tokens, and the place of each one's head among those."""
        places = np.full(len(self.tokens), -1, np.int32)
        places[heads] = np.arange(len(heads))
        places = places.take(self.tokens.head)
        children = np.flatnonzero(places >= 0)
        children = children[self.tokens.head[children] != children]
        return children, places[children]

    def _of_surroundings(self) -> None:
        found, themes = self.found, self.text.once(find_themes)
        clauses = map(self.text.clauses.get, found.tolist())
        self.met |= np.array([_OF_STATUS[clause.status] if clause else 0 for clause in clauses], object)
        for theme in _THEMES_NEEDED:
            low, own, past, high = themes[theme].searchsorted(
                found + np.array([[-_NEARBY], [0], [1], [_NEARBY]])
            )
            self._mark(high - low > past - own, f"~{theme}")
