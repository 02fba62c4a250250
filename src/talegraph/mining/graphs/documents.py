"""The conceptual graphs of a whole document, from the parses that its file gave or else from the reader's."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from talegraph.mining.graphs.conceptual import ConceptualGraph, character_names, conceptual_graphs
from talegraph.records.analysis import Analysis


def graphs_of(analysis: Analysis, numbers: range | None = None) -> Iterator[ConceptualGraph]:
    """The graph of every sentence, or of those with the numbers given."""
    document = analysis.document
    if not document.parses:
        names = character_names(analysis.cast)
        yield from conceptual_graphs(analysis.reading.tokens, analysis.events, names, numbers)
        return
    from talegraph.mining.graphs.amr import graph_from_penman
    from talegraph.mining.graphs.treebank import graph_from_conllu

    read = graph_from_conllu if document.parse_format == "conllu" else graph_from_penman
    for number in range(len(document.parses)) if numbers is None else numbers:
        start, end = document.paragraphs[number]
        yield replace(read(document.parses[number]), start=start, end=end)


def graph_at(analysis: Analysis, position: int) -> ConceptualGraph:
    """The graph of the last sentence that starts at or before a character position, or else of the first."""
    tokens, document = analysis.reading.tokens, analysis.document
    given = [start for start, _ in document.paragraphs] if document.parses else None
    number = max(0, bisect_right(given or tokens.start[tokens.sentence_starts].tolist(), position) - 1)
    return next(graphs_of(analysis, range(number, number + 1)))


def conllu_blocks(analysis: Analysis) -> Iterator[str]:
    """A CoNLL-U file, sentence by sentence. A document that came as CoNLL-U goes out as it came."""
    from talegraph.mining.graphs.treebank import to_conllu

    if analysis.document.parse_format == "conllu":
        return (block.strip("\n") + "\n\n" for block in analysis.document.parses)
    return to_conllu(analysis)


def penman_blocks(analysis: Analysis) -> Iterator[str]:
    """A PENMAN file, sentence by sentence."""
    from talegraph.mining.graphs.amr import to_penman

    document = analysis.document
    for number, graph in enumerate(graphs_of(analysis), 1):
        yield to_penman(graph, document.text[graph.start : graph.end], f"{document.id}.{number}") + "\n\n"
