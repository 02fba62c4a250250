"""The conceptual graphs of a whole document, from the parses that its file gave or else from the reader's."""

from collections.abc import Iterator
from dataclasses import replace

from talegraph.mining.graphs import ConceptualGraph, character_names, conceptual_graphs
from talegraph.records.analysis import Analysis


def graphs_of(analysis: Analysis) -> Iterator[ConceptualGraph]:
    document = analysis.document
    if not document.parses:
        yield from conceptual_graphs(analysis.reading.tokens, analysis.events, character_names(analysis.cast))
        return
    from talegraph.mining.amr import graph_from_penman
    from talegraph.mining.treebank import graph_from_conllu

    read = graph_from_conllu if document.parse_format == "conllu" else graph_from_penman
    for (start, end), block in zip(document.paragraphs, document.parses, strict=True):
        yield replace(read(block), start=start, end=end)


def conllu_blocks(analysis: Analysis) -> Iterator[str]:
    """A CoNLL-U file, sentence by sentence. A document that came as CoNLL-U goes out as it came."""
    from talegraph.mining.treebank import to_conllu

    if analysis.document.parse_format == "conllu":
        return (block.strip("\n") + "\n\n" for block in analysis.document.parses)
    return to_conllu(analysis)


def penman_blocks(analysis: Analysis) -> Iterator[str]:
    """A PENMAN file, sentence by sentence."""
    from talegraph.mining.amr import to_penman

    document = analysis.document
    for number, graph in enumerate(graphs_of(analysis), 1):
        yield to_penman(graph, document.text[graph.start : graph.end], f"{document.id}.{number}") + "\n\n"
