"""A collection's metadata, and the comparisons of its books as the page charts them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from talegraph.explorer.columns import Table
from talegraph.records.corpus.comparison import EVERY_BOOK, MEASURES, WORD_KINDS, Comparison
from talegraph.records.corpus.metadata import as_number
from talegraph.records.listings import DocumentInfo
from talegraph.store import Store
from talegraph.store.metadata import column_of, columns_in, metadata_of

_MOST_BOOKS, _MOST_ENCLOSED = 200, 4  # for a page from disk, since its comparisons are part of every build
_GROUPS, _WORDS, _DOTS = 12, 8, 200
_SIDES = {"she": "women", "he": "men", "lead": "the lead", "all": ""}
_TITLES = MEASURES | {  # without the words of network science
    "strength": "Share of dealings",
    "within": "Dealings within one gender",
    "density": "Main characters who have dealings (density)",
    "clustering": "Acquaintances who know each other (clustering)",
}
_BY_BOTH = ("activity", "within")  # in other measures the men's share is the rest


def facts(store: Store, documents: Sequence[DocumentInfo]) -> dict[str, dict[str, str]]:
    """By column and document, but for titles, classes and file names: the page has those, without folders."""
    everything = metadata_of(store)
    own = {info.id: everything[info.id] for info in documents}
    columns = {name: column_of(own, name) for name in columns_in(own) if name not in ("title", "class")}
    return {
        name: column
        for name, column in columns.items()
        if not any(value.endswith(id_.rpartition("/")[2]) for id_, value in column.items() if "." in id_)
    }


def comparable(documents: Sequence[DocumentInfo], columns: Mapping[str, Mapping[str, str]]) -> list[str]:
    """What the books can be compared by: pronouns, and each column that is a number or makes groups."""
    if sum(info.characters > 1 for info in documents) < 2:
        return []

    def divides(values: list[str]) -> bool:
        different = set(values)
        return len(different) > 1 and (len(different) < len(values) or None not in map(as_number, different))

    classes = {"class": {info.id: info.class_name for info in documents}}
    return ["pronouns", *(name for name, own in {**columns, **classes}.items() if divides([*own.values()]))]


def enclosed_comparisons(store: Store, document: str | None, summary: Table) -> dict[str, Table]:
    """For a page from disk, of the documents that `document` chooses and `summary` gives an overview of."""
    wanted = summary["comparable"][:_MOST_ENCLOSED] if summary["total"] <= _MOST_BOOKS else []
    if not wanted:
        return {}
    from talegraph.store.listings.comparison import comparison_of

    return {by: comparison_data(comparison_of(store, document, [by], None, "contacts")) for by in wanted}


def comparison_data(found: Comparison) -> Table:
    """A chart for each measure, with a row for each group, and the words that set the groups apart."""
    groups = found.largest_groups(_GROUPS)
    books = defaultdict(list)
    for book in found.books:
        books[book.measure, book.characters, book.group].append((book.document, round(book.value, 3)))
    charts = defaultdict(list)
    for each in found.estimates:
        if each.group in groups and _is_shown(found, each.measure, each.characters):
            own = books[each.measure, each.characters, each.group]
            side = _SIDES[each.characters]
            title, label = (_TITLES[each.measure], side or "everyone")
            if found.column:
                title, label = ": ".join(filter(None, [title, side])), each.group
            row = {name: getattr(each, name) for name in ("books", "mean", "low", "high")}
            charts[title].append(row | {"label": label, "values": own if len(own) <= _DOTS else []})
    left_out = len(found.groups) - len(groups)
    return {
        "charts": [{"title": title, "rows": rows} for title, rows in charts.items()],
        "words": [
            {
                "kind": label,
                "side": _SIDES[characters] if group == EVERY_BOOK else group,
                "words": [(word.word, word.is_sure) for word in words[:_WORDS]],
            }
            for kind, label in WORD_KINDS.items()
            for (group, characters), words in found.telling_words(kind).items()
            if group in groups
        ],
        "notes": found.notes + [f"the {left_out} smallest groups are not shown"] * bool(left_out),
    }


def _is_shown(found: Comparison, measure: str, characters: str) -> bool:
    if found.column is None:
        return characters != "lead"
    return characters != "he" or measure in _BY_BOTH
