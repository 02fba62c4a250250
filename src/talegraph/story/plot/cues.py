"""The words that may tell a plot event."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from talegraph.english.story.plot_cues import CUE_WORDS, NEW_NAME, CueWord
from talegraph.english.story.plot_themes import THEMES
from talegraph.story.lookup import Lookup
from talegraph.story.plot.presence import Presence, count_within

_NEARBY = 30  # tokens either way, for a theme that a cue needs
_CLAUSES = frozenset({"ccomp", "xcomp"})
_OBJECTS = frozenset({"obj", "nsubj:pass"})
_APART = frozenset({"conj", "advcl", "parataxis", "punct"})
_THEMES_NEEDED = {
    lemma: {mark[1:] for words in entry.values() for word in words for need in word.needs for mark in need}
    & THEMES.keys()
    for lemma, entry in CUE_WORDS.items()
}


class Cue(NamedTuple):
    """A word as the telling of one kind of event."""

    token: int
    kind: str
    words: tuple[CueWord, ...]  # the entries of that kind that fit it, the fullest phrase first
    outdone: bool  # a fuller phrase of another kind fits: "left her the house" is not "left her"


def find_cues(lookup: Lookup, presence: Presence) -> list[Cue]:
    """In text order."""
    cues = list(_new_names(presence))
    for token in lookup.find(CUE_WORDS):
        words, by_kind = _fitting_words(lookup, presence, token), defaultdict(list)
        for word in words:
            by_kind[word.frame.kind].append(word)
        for kind, own in by_kind.items():
            cues.append(Cue(token, kind, tuple(own), len(own[0].needs) < len(words[0].needs)))
    return sorted(cues, key=lambda cue: cue.token)


def _new_names(presence: Presence) -> Iterator[Cue]:
    """The first times that someone is "Mrs." with the surname of a man who was in the story long before."""
    for surname, wives in presence.wives.items():
        if men := presence.men_named(surname):
            late = min(presence.names[man][0] for man in men) + presence.length // 10
            for wife in dict.fromkeys(bearer for _, bearer in wives):
                tokens = [token for token, bearer in wives if bearer == wife]
                if tokens[0] > late:
                    yield from (Cue(token, "marry", (NEW_NAME,), False) for token in tokens[:3])


def _fitting_words(lookup: Lookup, presence: Presence, token: int) -> list[CueWord]:
    """The entries that fit a token and what stands around it, the fullest phrase first."""
    tokens = lookup.tokens
    words = CUE_WORDS[tokens.lemmas[token].lower()].get(tokens.pos[token], [])
    if not words or not words[0].needs:
        return words
    marks = _marks(lookup, presence, token)
    return [word for word in words if not any(map(marks.isdisjoint, word.needs))]


def _marks(lookup: Lookup, presence: Presence, token: int) -> set[str]:
    """All that a cue word may need, as `plot_cues` spells it."""
    tokens = lookup.tokens
    lemmas, deprels, head = tokens.lemmas, tokens.deprels, tokens.heads[token]
    marks = {f"^{lemmas[head]}", "#bare", f"={tokens.lower[token]}", f"={deprels[token]}"}
    if deprels[token] == "xcomp":  # "asked her to become his wife"
        marks.add(f"^{lemmas[tokens.heads[head]]}")
    for child in tokens.children[token]:
        deprel = deprels[child]
        if deprel not in _APART:
            marks.update((lemmas[child], tokens.words[child], tokens.lower[child]))
        if deprel in ("obl", "nmod"):
            marks.add(f"@{lookup.preposition(child)}")
        elif deprel == "advmod":  # "ran away with her"
            marks.update(f"@{lookup.preposition(below)}" for below in tokens.children[child])
        elif deprel in _OBJECTS:
            marks.add("#object")
        elif deprel in _CLAUSES:
            marks.discard("#bare")
    if clause := lookup.clauses.get(token):
        marks.add(f"#{clause.status}")
    if presence.quoted[token]:
        marks.add("#speech")
        if lemmas[token] in THEMES["courtship"] and presence.is_answered_no(token):
            marks.add("#answered-no")
    for theme in _THEMES_NEEDED[lemmas[token].lower()]:
        if count_within(presence.themes[theme], token - _NEARBY, token + _NEARBY) > (
            lemmas[token] in THEMES[theme]
        ):
            marks.add(f"~{theme}")
    return marks
