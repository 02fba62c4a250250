"""Finding characters and documents by the names that people type."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePosixPath

from talegraph.english.folding import fold
from talegraph.english.people.titles import TITLES
from talegraph.errors import UnknownNameError
from talegraph.records.listings import Member

_NEAR = 0.6  # the share of letters that match
_OFFERS = 4


@lru_cache(1 << 15)
def plain(name: str) -> str:
    """A folded name without punctuation, and with its titles in one spelling.

    >>> plain("Doctor Amory-Bell") == plain("dr. amory bell")
    True
    """
    words = re.findall(r"[^\W_]+", fold(name))
    return " ".join(TITLES[word].name if word in TITLES else word for word in words)


def find_members(name: str, members: Sequence[Member]) -> list[Member]:
    """In each document, those who bear the name most exactly; failing all, the one who has it in part."""
    typed = plain(name)
    tests: list[Callable[[Member], bool]] = [
        lambda member: name in (member.name, member.id),
        lambda member: name in member.aliases,
        lambda member: typed in map(plain, (member.name, *member.aliases)),
        lambda member: member.narrator and typed == "narrator",
    ]
    found: list[Member] = []
    for test in tests:
        settled = {document for member in found for document in member.documents}
        found += [m for m in members if settled.isdisjoint(m.documents) and test(m)]
    if found:
        return found
    partly = [m for m in members if any(f" {typed} " in f" {plain(a)} " for a in (m.name, *m.aliases))]
    if len({member.name for member in partly}) == 1:
        return partly
    if partly:
        raise UnknownNameError(f"{name!r} could be {one_of(member.name for member in partly)}")
    known = {alias: m.name for m in reversed(members) for alias in (m.name, *m.aliases)}
    raise UnknownNameError(f"no character {name!r}{suggestions(name, known)}")


def find_distinct(names: Sequence[str], members: Sequence[Member]) -> list[list[Member]]:
    """The bearers of each name, unless several names are given and all mean the same."""
    named = [find_members(name, members) for name in names]
    if len(named) > 1 and all(found == named[0] for found in named):
        raise UnknownNameError(f"{' and '.join(names)} are one character, {named[0][0].name}")
    return named


class People:
    """The members of some documents' casts, and which of them were named: none, one or several."""

    def __init__(self, members: Sequence[Member], names: Sequence[str]) -> None:
        self._members = {(document, member.id): member for member in members for document in member.documents}
        bearers = (member for found in find_distinct(names, members) for member in found)
        self._named = {(document, member.id) for member in bearers for document in member.documents}
        self._needed = min(len(names), 2)

    def __getitem__(self, document_and_id: tuple[str, str]) -> Member:
        return self._members[document_and_id]

    def documents(self, ids: Sequence[str]) -> list[str]:
        """Those of the documents that can concern the named."""
        with_named = {document for document, _ in self._named}
        return [document for document in ids if document in with_named or not self._needed]

    def concern(self, document: str, source: str, target: str | None) -> bool:
        """Whether something between two is the one named's, or is among the several."""
        found = ((document, source) in self._named) + ((document, target or source) in self._named)
        return found >= self._needed


def better_known_namesake(name: str, members: Sequence[Member]) -> Member | None:
    """A bare surname can be the alias of a minor character. `members` has the most mentioned first."""
    typed = plain(name)
    bearer = next((member for member in members if typed in map(plain, member.aliases)), None)
    foremost = next((member for member in members if typed in plain(member.name).split()), None)
    if bearer and foremost and foremost.mentions > bearer.mentions and plain(bearer.name) != typed:
        return foremost
    return None


def find_document(name: str, titles: Mapping[str, str], *, partly: bool = True) -> str:
    """The one document, among ids with their titles, that goes by a name or, failing that, has it in part."""
    typed = plain(name)

    def spellings(document_id: str) -> list[str]:
        path = PurePosixPath(document_id)
        return [plain(spelling) for spelling in (document_id, titles[document_id], path.name, path.stem)]

    found = [document_id for document_id in titles if typed in spellings(document_id)]
    if partly and not found:
        found = [id_ for id_ in titles if any(f" {typed} " in f" {s} " for s in spellings(id_))]
    if len(found) == 1:
        return found[0]
    if found:
        raise UnknownNameError(f"{name!r} could be {one_of(found)}")
    known = {spelling: id_ for id_, title in titles.items() for spelling in (id_, title)}
    raise UnknownNameError(f"no document {name!r}{suggestions(name, known)}")


def suggestions(name: str, known: Mapping[str, str]) -> str:
    """The end of a sentence that offers the nearest names. `known` maps spellings to what is offered."""
    from difflib import get_close_matches

    offered = {plain(spelling): offer for spelling, offer in known.items()}
    for spelling, offer in list(offered.items()):
        for word in spelling.split():  # a slip in one word is far from the whole name
            offered.setdefault(word, offer)
    near = get_close_matches(plain(name), offered, _OFFERS, _NEAR)
    return f"; did you mean {one_of(offered[spelling] for spelling in near)}?" if near else ""


def one_of(names: Iterable[str], most: int = 6) -> str:
    """
    >>> one_of(["Ann", "Bea", "Ann", "Cy"])
    'Ann, Bea or Cy'
    """
    *first, last = dict.fromkeys(names)
    if len(first) >= most:
        first, last = first[: most - 1], f"{len(first) - most + 2} others"
    return f"{', '.join(first)} or {last}" if first else last


def join_books(members: Iterable[Member]) -> list[Member]:
    """The cast of a series, from those of its books."""
    appearances = defaultdict(list)
    for member in members:
        appearances[member.id].append(member)
    joined = [
        replace(
            books[0],
            aliases=tuple(dict.fromkeys(alias for book in books for alias in book.aliases)),
            narrator=any(book.narrator for book in books),
            mentions=sum(book.mentions for book in books),
            quotes=sum(book.quotes for book in books),
            documents=tuple(book.documents[0] for book in books),
        )
        for books in appearances.values()
    ]
    return sorted(joined, key=lambda member: -member.mentions)
