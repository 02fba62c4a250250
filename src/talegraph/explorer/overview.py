"""A library at a glance: its classes, its documents and their metadata, without any text."""

from collections import Counter
from collections.abc import Sequence

from talegraph.explorer.columns import Table, plain_columns
from talegraph.explorer.comparisons import comparable, facts
from talegraph.exports.escaping import printable
from talegraph.records.listings import DocumentInfo, Member
from talegraph.store import Store

_LEADS = 3
_OPENING_WORDS = 14
_OPENING_LENGTH = 140  # characters
_SERIES_CAST = 100
_MOST_BOOKS = 40


def overview(
    store: Store,
    documents: Sequence[DocumentInfo],
    *,
    whole: bool,
    most: int | None = None,
    quoting: bool = True,
) -> Table:
    """`whole` says whether the documents can be opened, `most` how many of them to list, and `quoting`
    whether one without a title may be listed by its first words."""
    listed = documents[:most]
    sizes, words = Counter(info.class_name for info in documents), Counter[str]()
    for info in documents:
        words[info.class_name] += info.words
    casts = [store.members([info.id]) if info.characters else [] for info in listed]
    metadata = facts(store, documents)
    return {
        "name": printable(store.path.stem),
        "file": printable(store.path.name),
        "whole": whole,
        "total": len(documents),
        "words": words.total(),
        "classCount": len(sizes),
        "classes": [
            {"name": name, "documents": sizes[name], "words": n} for name, n in words.most_common(most)
        ],
        "documents": {
            **plain_columns(listed, "id", "title", "words", "characters", "relations"),
            "class": [info.class_name for info in listed],
            "opening": [_opening(store, info) if quoting else "" for info in listed],
            "facts": [[column.get(info.id, "") for column in metadata.values()] for info in listed],
            "leads": [[member.name for member in cast[:_LEADS]] for cast in casts],
            "names": [
                sorted({name for each in cast for name in (each.name, *each.aliases)}) for cast in casts
            ],
        },
        "columns": list(metadata),
        "comparable": comparable(documents, metadata),
        "series": _across_books(store, casts) if has_one_graph(store, documents) else [],
    }


def has_one_graph(store: Store, documents: Sequence[DocumentInfo]) -> bool:
    return store.series and 1 < len(documents) <= _MOST_BOOKS


def _opening(store: Store, info: DocumentInfo) -> str:
    """The first words of a document whose title, such as a row's number, says nothing."""
    if any(map(str.isalpha, info.title)):
        return ""
    words = store.text(info.id).split(maxsplit=_OPENING_WORDS)[:_OPENING_WORDS]
    return " ".join(words)[:_OPENING_LENGTH]


def _across_books(store: Store, casts: Sequence[Sequence[Member]]) -> list[Table]:
    """The main characters of a series, with their mentions in each book."""
    mentions = [{member.id: member.mentions for member in cast} for cast in casts]
    return [
        {"id": member.id, "name": member.name, "mentions": [book.get(member.id, 0) for book in mentions]}
        for member in store.members()[:_SERIES_CAST]
    ]
