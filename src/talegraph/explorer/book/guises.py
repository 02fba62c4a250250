"""Who each character seems to be to a reader who has got only so far, for a page that hides spoilers.

Such a page cannot analyse the opening anew, and later text may be what showed two names to be one person's.
So they are one to it only once the names so far look alike.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from talegraph.cast.aliases.forms import FORMS, form_of
from talegraph.cast.characters import new_id
from talegraph.cast.names.mentions import parse_name
from talegraph.english.folding import fold
from talegraph.english.people.descriptions import INDEFINITE
from talegraph.explorer.columns import Table
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Character

_ALIKE = frozenset(FORMS[:-3])  # not a changed surname, which tells of a marriage
_NARRATOR = "Narrator"


class Use(NamedTuple):
    """A character is called by an alias, or says "I" as the narrator."""

    character: str
    alias: str
    start: int
    chapter: tuple[int, int]  # the book's start, and a number within it
    is_name: bool


def alias_uses(books: Sequence[Analysis], starts: Sequence[int]) -> Iterator[Use]:
    folded = cache(_folded)
    for book, by in zip(books, starts):
        text, tokens = book.document.text, book.reading.tokens
        chapters = [chapter.start for chapter in book.document.chapters]
        aliases = {(each.id, folded(alias)): alias for each in book.cast.characters for alias in each.aliases}
        found = [each for each in book.cast.references if each.form != "pronoun" or each.reason == "narrator"]
        firsts = tokens.start[[each.start_token for each in found]].tolist()
        ends = tokens.end[[each.end_token - 1 for each in found]].tolist()
        for each, start, end in zip(found, firsts, ends):
            id_, chapter = each.characters[0], (by, bisect_right(chapters, start))
            if alias := _NARRATOR if each.form == "pronoun" else aliases.get((id_, folded(text[start:end]))):
                yield Use(id_, alias, by + start, chapter, each.form != "description")


def _folded(words: str) -> str:
    """So that "a tall man" is "the tall man"."""
    first, _, rest = words.partition(" ")
    return fold((rest if rest and first.lower() in INDEFINITE else words).replace("_", " "))


def guises(cast: Sequence[Character], uses: Sequence[Use]) -> list[list[Table]]:
    """For each character, how the aliases so far are grouped, from each place at which that may change."""
    own, taken = defaultdict(list), {character.id for character in cast}
    for use in uses:
        own[use.character].append(use)
    found = []
    for character in cast:
        ids, steps = {character.name: character.id}, []
        for start, groups in _groupings(own[character.id]):
            names = [_name(character, group) for group in groups]
            ids |= {name: new_id(name, taken) for name in names if name not in ids}
            people = [
                {"id": ids[name], "name": name, "aliases": sorted(group), "narrator": _NARRATOR in group}
                for name, group in zip(names, groups)
            ]
            steps.append({"start": start, "people": people})
        found.append(steps)
    return found


def _groupings(uses: Sequence[Use]) -> Iterator[tuple[int, list[set[str]]]]:
    """A narrator is whoever they are called while they narrate. Someone who has no name is never divided."""
    narrated = {use.chapter for use in uses if use.alias == _NARRATOR}
    is_nameless = not any(use.is_name for use in uses)
    firsts = {(use.alias, use.chapter in narrated): use.start for use in reversed(uses)}
    groups: list[set[str]] = []
    for (alias, narrates), start in sorted(firsts.items(), key=lambda first: first[1]):
        own = {alias, _NARRATOR} if narrates else {alias}
        same = [g for g in groups if is_nameless or g & own or any(_look_alike(alias, each) for each in g)]
        groups = [group for group in groups if group not in same] + [own.union(*same)]
        yield start, groups


def _look_alike(*aliases: str) -> bool:
    names = list(map(parse_name, aliases))
    return all(name.title or name.parts for name in names) and form_of(*names) in _ALIKE


def _name(character: Character, group: set[str]) -> str:
    known = (name for name in (character.name, *character.aliases) if name in group and name != _NARRATOR)
    return next(known, min(group))
