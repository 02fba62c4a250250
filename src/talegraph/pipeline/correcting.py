"""Saving, undoing and setting aside corrections. Each call changes them and their effects together."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from talegraph.english.people.nouns import PRONOUNS
from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.pipeline.revising import revise
from talegraph.records.cast import Correction
from talegraph.records.listings import Member, SavedCorrection
from talegraph.store import Store, writing
from talegraph.store.names import find_members, one_of, plain

_ANCHOR_LENGTH = 60  # characters by which a corrected quotation is found again after an edit
_NO_NAMES = frozenset("the a an this that of it its".split()).union(PRONOUNS)


class _Names(NamedTuple):
    """How many names an action takes. None is any number."""

    fewest: int
    most: int | None = None
    known: int | None = None  # how many of them, from the first, must be in the cast already


_NAMES = {
    "merge": _Names(2),
    "split": _Names(1),
    "rename": _Names(2, most=2, known=1),
    "drop": _Names(1),
    "add": _Names(1, known=0),
    "speaker": _Names(1, most=1),
}

_Placed = tuple[str | None, Correction]  # with its document, or None for a whole series


def correct(store: Store, corrections: Sequence[Correction], document_id: str | None) -> None:
    """Save all of the corrections or none. Each sees the cast as the earlier ones leave it.

    Deciding the cast again is slow, so it is put off for as long as the next correction would not notice.
    """
    with store.writing() as db:
        made: list[_Placed] = []
        applied = 0
        for correction in corrections:
            _check_shape(correction)
            if any(_depends_on(correction, earlier) for earlier in corrections[applied : len(made)]):
                _apply(store, made[applied:])
                applied = len(made)
            named = correction.document or document_id
            document, settled = _settle(store, correction, named and store.find_document(named))
            writing.add_correction(db, document, settled, _anchor(store, document, correction.position))
            made.append((document, settled))
        _apply(store, made[applied:])
        for document, settled in made:
            if settled.action == "rename":
                _check_unshared(store, document, *settled.names)


def _depends_on(correction: Correction, earlier: Correction) -> bool:
    if earlier.action == "add":
        return correction.action != "add"
    known = set(map(plain, _known_names(correction)))
    return earlier.action != "speaker" and not known.isdisjoint(map(plain, earlier.names))


def _apply(store: Store, corrections: Sequence[_Placed]) -> None:
    revise(store)
    for document, correction in corrections:
        if correction.action == "add" and not _bearers(store, document, correction.names):
            raise UnknownNameError(f"the story never says {one_of(map(repr, correction.names))}")


def undo(store: Store, number: int | None) -> SavedCorrection:
    with store.writing() as db:
        found = [saved for saved in store.corrections() if number in (None, saved.number)]
        if not found:
            raise UnknownNameError("nothing to undo" if number is None else f"no correction {number}")
        writing.remove_corrections(db, [found[-1].number])
        revise(store)
    return found[-1]


def remove(store: Store, names: Sequence[str], *, with_corrections: bool) -> list[str]:
    """Take documents out. With their corrections, a document that is out already can be named too."""
    with store.writing() as db:
        find = store.find_corrected if with_corrections else partial(store.find_document, partly=False)
        ids = list(dict.fromkeys(map(find, names)))
        writing.remove_documents(db, ids)
        writing.set_corrections_aside(db, ids)
        if with_corrections:
            owners = {*ids} if store.ids() else {*ids, None}  # a series' own go with its last book
            writing.remove_corrections(db, [s.number for s in store.corrections() if s.document in owners])
        revise(store)
    return ids


def find_quotation(store: Store, words: str, ids: Sequence[str]) -> tuple[str, int]:
    """Punctuation, case and line breaks may differ from the text's."""
    wanted = re.findall(r"[^\W_]+", words)
    if not wanted:
        raise TalegraphError("give some words of the quotation")
    pattern = re.compile(r"(?<![^\W_])" + r"[\W_]+".join(wanted) + r"(?![^\W_])", re.IGNORECASE)
    found = []
    with store.reading():
        for id_ in ids:
            text = store.text(id_)
            matches = (pattern.search(text, start, end) for start, end in store.quote_spans(id_))
            found += [(id_, match.start()) for match in matches if match]
    if not found:
        raise UnknownNameError(f"no quotation holds {words!r}")
    if len(found) > 1:
        places = one_of(f"@{at} in {id_}" if len(ids) > 1 else f"@{at}" for id_, at in found)
        raise UnknownNameError(f"{len(found)} quotations hold {words!r}: give more words, or one of {places}")
    return found[0]


def _known_names(correction: Correction) -> tuple[str, ...]:
    return correction.names[: _NAMES[correction.action].known]


def _check_shape(correction: Correction) -> None:
    action, names = correction.action, correction.names
    if action not in _NAMES:
        raise UnknownNameError(f"no correction {action!r}: choose {one_of(_NAMES)}")
    fewest, most, _ = _NAMES[action]
    if not fewest <= len(names) <= (most or len(names)):
        wanted = f"{'' if most else 'at least '}{'one name' if fewest == 1 else 'two names'}"
        raise TalegraphError(f"{action} takes {wanted}")
    if not all(map(plain, names)):
        raise TalegraphError("a name needs a letter or a digit")
    if action == "add" and (stray := next((name for name in names if name.lower() in _NO_NAMES), None)):
        raise TalegraphError(f"{stray!r} alone names nobody; put a name of several words in quotation marks")
    if (action == "speaker") != (correction.position is not None):
        raise TalegraphError("a position is needed to set a speaker, and for nothing else")


def _settle(store: Store, correction: Correction, document_id: str | None) -> _Placed:
    """The document that a correction is about, and the correction with its names as the cast spells them."""
    known = _known_names(correction)
    whole_series = store.series and correction.action != "speaker"
    members = store.members(None if store.series or document_id is None else [document_id])
    bearers = [find_members(name, members) for name in known]
    if whole_series:
        document_id = None
    elif document_id is None:
        document_id = _only_document(store, bearers)
    if not store.series:
        bearers = [[member for member in found if document_id in member.documents] for found in bearers]
    for name, found in zip(known, bearers):
        if len(found) > 1 and correction.action != "merge":
            raise UnknownNameError(f"{name!r} could be {one_of(member.name for member in found)}")
    if correction.action == "merge" and len({member.id for found in bearers for member in found}) == 1:
        raise TalegraphError(f"{' and '.join(known)} are already one character, {bearers[0][0].name}")
    if correction.action == "split" and {*map(plain, bearers[0][0].aliases)} == {*map(plain, known)}:
        raise TalegraphError(f"{bearers[0][0].name} has no other alias, so there is nothing to split")
    spelt = tuple(_spelling(name, found[0]) for name, found in zip(known, bearers))
    return document_id, replace(correction, names=spelt + correction.names[len(known) :])


def _only_document(store: Store, bearers: list[list[Member]]) -> str:
    candidates = store.ids()
    for found in bearers:
        holding = {document for member in found for document in member.documents}
        candidates = [document for document in candidates if document in holding]
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise UnknownNameError("no one document has all of those names; `series=True` gives books one cast")
    raise UnknownNameError(f"say which document is meant, with `document=`: {one_of(candidates)}")


def _spelling(name: str, member: Member) -> str:
    spellings = (member.name, *member.aliases)
    return name if name in spellings else next((s for s in spellings if plain(s) == plain(name)), member.name)


def _bearers(store: Store, document_id: str | None, names: Sequence[str]) -> list[Member]:
    wanted = set(map(plain, names))
    members = store.members(None if document_id is None else [document_id])
    return [member for member in members if not wanted.isdisjoint(map(plain, (member.name, *member.aliases)))]


def _check_unshared(store: Store, document_id: str | None, old: str, name: str) -> None:
    """A new name that is another's too would quietly take their place in every later question."""
    if plain(old) != plain(name) and len(_bearers(store, document_id, [name])) > 1:
        raise TalegraphError(f"another character is already called {name!r}; if the two are one, merge them")


def _anchor(store: Store, document_id: str | None, position: int | None) -> str:
    if position is None or document_id is None:
        return ""
    if not any(start <= position < end for start, end in store.quote_spans(document_id)):
        raise UnknownNameError(f"no quotation at character {position} of {document_id}")
    return store.text(document_id)[position : position + _ANCHOR_LENGTH]
