"""All that the page shows of one document. web/types.d.ts has its shape; positions count code points."""

from itertools import accumulate
from operator import itemgetter

import numpy as np

from talegraph.explorer.clusters import edge_clusters
from talegraph.explorer.columns import Table, coded, coded_columns, numbers, plain_columns
from talegraph.explorer.events import participants, verb_forms
from talegraph.explorer.families import family_data, trees_of
from talegraph.explorer.lines import pulls, story_lines
from talegraph.explorer.people import members, pairs
from talegraph.explorer.story import named_ties, story_data
from talegraph.mining.graphs.columns import GraphTable, graph_table
from talegraph.mining.graphs.conceptual import ConceptualGraph, character_names
from talegraph.mining.graphs.documents import graphs_of
from talegraph.network.contacts import contacts
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE
from talegraph.records.edges import evidence_rank
from talegraph.store import Store
from talegraph.store.listings.network import chronicle_of
from talegraph.story.lookup import Lookup
from talegraph.story.profiles.traits import find_traits


def book_data(store: Store, document_id: str) -> Table:
    with store.reading():
        analysis = store.analysis(document_id)
        lookup = Lookup(analysis)
        chronicle = chronicle_of(store, lookup)
    document, weights = analysis.document, contacts([chronicle])
    ties, trees = named_ties(analysis.ties, weights), trees_of(analysis)
    lines = story_lines(analysis.plot, ties, trees, len(document.text))
    return {
        "id": document.id,
        "title": document.title,
        "text": document.text,
        "chapters": plain_columns(document.chapters, "title", "start", "end"),
        "paragraphs": {
            "start": [start for start, _ in document.paragraphs],
            "end": [end for _, end in document.paragraphs],
        },
        "characters": members(analysis.cast, chronicle, weights, pulls(lines)),
        "traits": _traits(lookup),
        "mentions": _mentions(analysis),
        "quotes": _quotes(analysis),
        "relations": _relations(analysis),
        "relationships": pairs(chronicle),
        "doubts": [{"action": d.action, "names": d.names, "reason": d.reason} for d in analysis.cast.doubts],
        "clusters": edge_clusters(analysis),
        **story_data(analysis.plot, ties, len(document.text)),
        "headlines": lines,
        "families": family_data(analysis, trees),
        "participants": participants(analysis),
        "verbForms": verb_forms(analysis),
        **_graphs(analysis),
    }


def _spans(analysis: Analysis, start_tokens: list[int], end_tokens: list[int]) -> Table:
    tokens = analysis.reading.tokens
    first, last = np.fromiter(start_tokens, int), np.fromiter(end_tokens, int) - 1
    return {"start": numbers(tokens.start[first]), "end": numbers(tokens.end[last])}


def _mentions(analysis: Analysis) -> Table:
    """A row for each character that a reference names, so that "they" has several."""
    references = sorted(analysis.cast.references, key=lambda r: (r.start_token, -r.end_token))
    rows = [reference for reference in references for _ in reference.characters]
    return {
        **_spans(analysis, [r.start_token for r in rows], [r.end_token for r in rows]),
        **coded_columns(rows, "form"),
        "character": coded(character for reference in references for character in reference.characters),
    }


def _traits(lookup: Lookup) -> Table:
    """Each word for what a character does, undergoes or is described as."""
    found = sorted(find_traits(lookup, asserted_only=True), key=itemgetter(3))
    tokens = [token for _, _, _, token, _ in found]
    names = {name: coded(map(itemgetter(n), found)) for n, name in enumerate(("character", "kind", "word"))}
    return names | _spans(lookup.analysis, tokens, [token + 1 for token in tokens])


def _quotes(analysis: Analysis) -> Table:
    quotes = analysis.cast.quotes
    spans = _spans(analysis, [quote.start_token for quote in quotes], [quote.end_token for quote in quotes])
    return spans | coded_columns(quotes, "speaker", "addressees", "reason")


def _relations(analysis: Analysis) -> Table:
    relations = sorted(analysis.relations, key=lambda relation: relation.start)
    ranks = {rank: place for place, rank in enumerate(sorted(set(map(evidence_rank, relations))))}
    verbs = [analysis.events[relation.event].token for relation in relations]
    verb_spans = _spans(analysis, verbs, [token + 1 for token in verbs])
    return {
        **plain_columns(relations, "start", "end"),
        **coded_columns(relations, "source", "target", "phrase", "label", "supersense", "status", "speaker"),
        "verbStart": verb_spans["start"],
        "verbEnd": verb_spans["end"],
        "significance": [round(relation.significance, 4) for relation in relations],
        "sure": coded(relation.confidence >= SURE for relation in relations),
        "event": numbers(relation.event for relation in relations),
        "rank": [ranks[evidence_rank(relation)] for relation in relations],
    }


def _graphs(analysis: Analysis) -> Table:
    """The sentences, each with the place of its first concept and link in the two long tables."""
    if analysis.document.parses:
        table = _tabulated(list(graphs_of(analysis)))
    else:
        table = graph_table(analysis.reading.tokens, analysis.events, character_names(analysis.cast))
    sentences = {
        "start": table.start,
        "end": table.end,
        "concept": table.first_concept,
        "link": table.first_link,
    }
    return {
        "sentences": {name: numbers(column) for name, column in sentences.items()},
        "concepts": {"word": coded(table.word), "status": coded(table.status)},
        "links": {
            "head": numbers(table.head),
            "role": coded(table.role),
            "dependant": numbers(table.dependant),
            "preposition": coded(table.preposition),
        },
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
