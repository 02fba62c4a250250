"""The names that corrections give. They are set last, so that a new name changes nothing that is found."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from talegraph.cast.characters import new_id
from talegraph.cast.corrections.who import Who, new_names
from talegraph.english.folding import fold
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Character, Correction, Doubt


def renamed(books: Sequence[Analysis], corrections: Sequence[Correction]) -> list[Analysis]:
    """One document, or all the books of a series. A book in which no name changes stays the same object."""
    if not any(new_names(corrections)):
        return list(books)
    characters = _named(Who(each for book in books for each in book.cast.characters), corrections)
    return [_recast(book, characters) for book in books]


def _named(who: Who, corrections: Sequence[Correction]) -> dict[str, Character]:
    """Everyone by their old id. A name that is another's too would take their place, so it is not given."""
    wanted = {one.id: name for alias, name in new_names(corrections) if (one := who(alias))}
    wanted = {
        id_: name
        for id_, name in wanted.items()
        if not is_anothers(name, who.by_id[id_], who, renamed=wanted)
    }
    wanted = dict({fold(name): (id_, name) for id_, name in reversed(wanted.items())}.values())
    characters, taken = dict(who.by_id), who.by_id.keys() - wanted.keys()
    for id_, name in sorted(wanted.items(), key=lambda pair: pair[1]):
        characters[id_] = replace(characters[id_], id=new_id(name, taken), name=name)
    return characters


def is_anothers(name: str, character: Character, who: Who, renamed: Mapping[str, str] = {}) -> bool:
    """Whether someone else goes by the name. Those who are `renamed` keep only their aliases."""
    return any(
        fold(name) in map(fold, other.aliases if other.id in renamed else (other.name, *other.aliases))
        for other in who.by_id.values()
        if other.id != character.id
    )


def _recast(book: Analysis, characters: Mapping[str, Character]) -> Analysis:
    """With these characters in place of those whose ids they are kept under."""
    cast = book.cast
    if not (changed := [old for old in cast.characters if characters[old.id].name != old.name]):
        return book
    ids = {old.id: characters[old.id].id for old in changed}
    names = {old.name: characters[old.id].name for old in changed}

    def reworded(doubt: Doubt) -> Doubt:
        if doubt.action == "merge":
            return replace(doubt, names=tuple(names.get(name, name) for name in doubt.names))
        old, colon, why = doubt.reason.removeprefix("taken for ").partition(":")
        return replace(doubt, reason=f"taken for {names[old]}{colon}{why}") if old in names else doubt

    cast = replace(
        cast,
        characters=tuple(characters[old.id] for old in cast.characters),
        references=_with_ids(cast.references, ids, "characters"),
        quotes=_with_ids(cast.quotes, ids, "speaker", "addressees"),
        doubts=tuple(map(reworded, cast.doubts)),
    )
    return replace(
        book,
        cast=cast,
        relations=_with_ids(book.relations, ids, "source", "target", "speaker"),
        plot=_with_ids(book.plot, ids, "source", "target"),
        ties=_with_ids(book.ties, ids, "source", "target"),
        scenes=_with_ids(book.scenes, ids, "characters", "mentioned", "narrator"),
    )


def _with_ids(records: Sequence[Any], ids: Mapping[str, str], *fields: str) -> tuple:
    """Each of the fields holds an id, None or a tuple of ids."""
    for field in fields:
        values = [getattr(record, field) for record in records]
        now = {
            old: tuple(ids.get(id_, id_) for id_ in old) if isinstance(old, tuple) else ids.get(old, old)
            for old in set(values)
        }
        records = [
            record if now[old] == old else replace(record, **{field: now[old]})
            for record, old in zip(records, values)
        ]
    return tuple(records)
