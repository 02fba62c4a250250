"""A library at a glance: its classes and its documents, without any text."""

from collections import Counter
from collections.abc import Sequence

from talegraph.explorer.columns import Table, coded, plain_columns
from talegraph.records.listings import DocumentInfo
from talegraph.store import Store

_LEADS = 3


def overview(
    store: Store, documents: Sequence[DocumentInfo], *, whole: bool, most: int | None = None
) -> Table:
    """`whole` says whether the documents can be opened, and `most` how many of them to list."""
    listed = documents[:most]
    sizes, words = Counter(info.class_name for info in documents), Counter[str]()
    for info in documents:
        words[info.class_name] += info.words
    return {
        "name": store.path.stem,
        "file": store.path.name,
        "whole": whole,
        "total": len(documents),
        "words": words.total(),
        "classCount": len(sizes),
        "classes": [
            {"name": name, "documents": sizes[name], "words": n} for name, n in words.most_common(most)
        ],
        "documents": {
            **plain_columns(listed, "id", "title", "words", "characters", "relations"),
            "class": coded(info.class_name for info in listed),
            "leads": [_leads(store, info) for info in listed],
        },
    }


def _leads(store: Store, info: DocumentInfo) -> list[str]:
    return [member.name for member in store.members([info.id])[:_LEADS]] if info.characters else []
