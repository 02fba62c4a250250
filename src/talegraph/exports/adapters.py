"""Handing results to pandas and spaCy, in memory."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from talegraph.english.grammar.conceptual import CHUNK_DEPRELS, NOMINAL_POS
from talegraph.errors import import_extra
from talegraph.exports.booknlp.dependencies import english_dependencies
from talegraph.exports.formats import TABLES, check_choice
from talegraph.exports.selection import Selection
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE

if TYPE_CHECKING:
    from pandas import DataFrame
    from spacy.tokens import Doc, Span

_DTYPES = {int: "Int64", float: "float64"}


def data_frame(selection: Selection) -> "DataFrame":
    """One of the tables that CSV and Parquet exports hold."""
    from talegraph.exports.tables import table_of

    check_choice(selection.table, TABLES, "table")
    columns, rows = table_of(selection)
    frame = import_extra("pandas", "pandas").DataFrame(rows(selection), columns=list(columns))
    return frame.astype({name: _DTYPES[kind] for name, kind in columns.items() if kind in _DTYPES})


def to_spacy(analysis: Analysis, dependencies: str = "universal") -> "Doc":
    """The story's tokens with their lemmas, tags and dependencies.

    Names are `doc.ents`, with the character's id as `kb_id`. `doc.spans["characters"]` holds every reference
    and `doc.spans["quotes"]` every quotation, labelled with the id of the character or the speaker.
    Each group has their confidences as `attrs["scores"]`.
    The text is rebuilt from the tokens; `doc.user_data["offsets"]` has each token's span in the document.
    """
    spacy = import_extra("spacy", "spacy")
    tokens, cast = analysis.reading.tokens, analysis.cast
    offsets = list(zip(tokens.start.tolist(), tokens.end.tolist()))
    vocab = spacy.blank("en").vocab
    if check_choice(dependencies, ("universal", "english"), "kind of dependencies") == "english":
        heads, deprels = english_dependencies(tokens)
    else:
        heads, deprels = tokens.heads, ["ROOT" if deprel == "root" else deprel for deprel in tokens.deprels]
        vocab.get_noun_chunks = _noun_chunks
    doc = spacy.tokens.Doc(
        vocab,
        words=[analysis.document.text[start:end] for start, end in offsets],
        spaces=[end < after for (_, end), (after, _) in zip(offsets, [*offsets[1:], (0, 0)])],
        lemmas=tokens.lemmas,
        pos=tokens.pos,
        tags=tokens.tags,
        heads=heads,
        deps=deprels,
        user_data={"document": analysis.document.id, "offsets": offsets},
    )
    span = spacy.tokens.Span
    references = [(reference, id) for reference in cast.references for id in reference.characters]
    doc.spans["characters"] = [span(doc, r.start_token, r.end_token, id) for r, id in references]
    doc.spans["quotes"] = [span(doc, q.start_token, q.end_token, q.speaker or "") for q in cast.quotes]
    doc.spans["characters"].attrs["scores"] = [reference.confidence for reference, _ in references]
    doc.spans["quotes"].attrs["scores"] = [quote.confidence for quote in cast.quotes]
    names = [
        span(doc, r.start_token, r.end_token, "PERSON", kb_id=id if r.confidence >= SURE else "")
        for r, id in references
        if r.form == "name"
    ]
    doc.ents = spacy.util.filter_spans(names)
    return doc


def _noun_chunks(words: "Doc | Span") -> Iterator[tuple[int, int, int]]:
    """For Universal Dependencies. spaCy's own English iterator expects the labels of its models."""
    label, previous_end = words.doc.vocab.strings.add("NP"), 0
    for noun in words:
        if noun.pos_ in NOMINAL_POS and noun.dep_ not in CHUNK_DEPRELS and noun.i >= previous_end:
            parts = [child for child in noun.children if child.dep_ in CHUNK_DEPRELS]
            start = max(previous_end, min([noun.i, *(part.left_edge.i for part in parts)]))
            previous_end = 1 + max([noun.i, *(part.i for part in parts)])
            yield start, previous_end, label
