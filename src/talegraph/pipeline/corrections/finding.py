"""The place in a book that someone means by a few of its words."""

from collections.abc import Sequence

from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.store import Store
from talegraph.store.names import one_of
from talegraph.store.origins.anchors import words_of


def find_quotation(store: Store, words: str, ids: Sequence[str]) -> tuple[str, int]:
    """Punctuation, case and line breaks may differ from the text's."""
    if not words_of(words):
        raise TalegraphError("give some words of the quotation")
    found = []
    with store.reading():
        for id_ in ids:
            places = store.wording(id_).search(words)
            for first, last in store.quote_spans(id_) if places else ():
                found += [(id_, start, end) for start, end in places if first <= start and end <= last][:1]
    return _only(found, "quotation", words, len(ids))[:2]


def find_words(store: Store, words: str, ids: Sequence[str]) -> tuple[str, int, int]:
    """Their document and span or, if some of them are in [brackets], that of those."""
    before, bracket, rest = words.partition("[")
    meant = rest.partition("]")[0] if bracket else words
    if not words_of(meant):
        raise TalegraphError("give some words of the text")
    skipped, found = len(words_of(before)) if bracket else 0, []
    with store.reading():
        for id_ in ids:
            spans = store.wording(id_).search(words, skipped, len(words_of(meant)))
            found += [(id_, *span) for span in spans]
    return _only(found, "passage", words, len(ids))


def _only(found: list[tuple[str, int, int]], what: str, words: str, documents: int) -> tuple[str, int, int]:
    if not found:
        raise UnknownNameError(f"no {what} holds {words!r}")
    if len(found) > 1:
        places = one_of(f"@{at} in {id_}" if documents > 1 else f"@{at}" for id_, at, _ in found)
        raise UnknownNameError(f"{len(found)} {what}s hold {words!r}: give more words, or one of {places}")
    return found[0]
