"""The conceptual graphs of a document's sentences, which the page draws."""

from itertools import accumulate

from talegraph.explorer.columns import Table, coded, numbers, plain_columns, span_columns
from talegraph.mining.graphs.columns import GraphTable, graph_table
from talegraph.mining.graphs.conceptual import ConceptualGraph, character_names
from talegraph.mining.graphs.documents import graphs_of
from talegraph.records.analysis import Analysis


def sentence_table(analysis: Analysis) -> Table:
    """A document that came with its graphs has a paragraph for each."""
    document = analysis.document
    return span_columns(document.paragraphs if document.parses else analysis.reading.tokens.sentence_spans)


def graph_data(analysis: Analysis) -> Table:
    """The sentences' graphs as two long tables with the place of each one's first rows."""
    if analysis.document.parses:
        table = _tabulated(list(graphs_of(analysis)))
    else:
        table = graph_table(analysis.reading.tokens, analysis.events, character_names(analysis.cast))
    links = {"head": numbers(table.head), "dependant": numbers(table.dependant)}
    return {
        "firsts": {"concept": numbers(table.first_concept), "link": numbers(table.first_link)},
        "concepts": {"word": coded(table.word), "status": coded(table.status)},
        "links": links | {"role": coded(table.role), "preposition": coded(table.preposition)},
    }


def _tabulated(graphs: list[ConceptualGraph]) -> GraphTable:
    """Graphs that came with the document, from CoNLL-U or AMR."""
    concepts = [concept for graph in graphs for concept in graph.concepts]
    links = [link for graph in graphs for link in graph.links]
    return GraphTable(
        first_concept=list(accumulate((len(graph.concepts) for graph in graphs), initial=0))[:-1],
        first_link=list(accumulate((len(graph.links) for graph in graphs), initial=0))[:-1],
        **plain_columns(graphs, "start", "end"),
        **plain_columns(concepts, "word", "status"),
        **plain_columns(links, "head", "role", "dependant", "preposition"),
    )
