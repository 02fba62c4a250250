"""Tables of spans in the text: quotations, mentions and chapters."""

from collections.abc import Iterator
from operator import itemgetter

from talegraph.exports.escaping import one_line
from talegraph.exports.fields import rounded
from talegraph.exports.selection import Selection
from talegraph.exports.tables.table import PLACE, Row, by_document, numbers, texts
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Quote, Reference
from talegraph.records.document import Document, Span, chapter_at

_DECIDED = PLACE | {"words": str, "confidence": float, "reason": str, "generator": str}


def _decided(document: Document, span: Span, decided: Quote | Reference) -> Row:
    start, end = span
    return {
        "chapter": chapter_at(document, start),
        "start": start,
        "end": end,
        "words": one_line(document.text[start:end]),
        "confidence": rounded(decided.confidence),
        "reason": decided.reason,
    }


def _quotes(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    cast = {character.id: character for character in analysis.cast.characters}
    number_of = {quote.start_token: number for number, quote in enumerate(analysis.cast.quotes)}
    for span, quote in selection.quotes(analysis):
        speaker = cast.get(quote.speaker or "")
        yield _decided(analysis.document, span, quote) | {
            "quote": number_of[quote.start_token],
            "speaker": quote.speaker,
            "speaker_name": speaker and speaker.name,
            "pronouns": speaker and speaker.pronouns,
            "addressees": quote.addressees,
            "addressee_names": "; ".join(cast[id_].name for id_ in quote.addressees),
        }


def _addressees(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    kept = {character.id for character in selection.characters(analysis)}
    for row in _quotes(selection, analysis):
        yield from (row | {"character": id_} for id_ in row["addressees"] if id_ in kept)


def _mentions(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    mentions = [
        (span, id, each) for id, found in selection.mentions(analysis).items() for span, each in found
    ]
    for span, character, reference in sorted(mentions, key=itemgetter(0, 1)):
        yield {"character": character} | _decided(analysis.document, span, reference)


def _chapters(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    for index, chapter in enumerate(analysis.document.chapters):
        if selection.edge_filter.covers(index):
            yield {"chapter": index + 1, "start": chapter.start, "end": chapter.end, "title": chapter.title}


TABLES = {
    "quotes": by_document(
        texts("speaker speaker_name")
        | _DECIDED
        | numbers("quote")
        | texts("pronouns addressees addressee_names"),
        _quotes,
    ),
    "addressees": by_document(
        numbers("quote") | texts("speaker character") | numbers("chapter"), _addressees
    ),
    "mentions": by_document(texts("character") | _DECIDED, _mentions),
    "chapters": by_document(PLACE | texts("title"), _chapters),
}
