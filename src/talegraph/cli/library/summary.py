"""What a build shows of a library: who is in it, what they are to each other, and what happens."""

from collections import Counter
from collections.abc import Sequence

from talegraph.cli.library.documents import print_documents
from talegraph.cli.listings.cast import print_cast
from talegraph.cli.listings.edges import print_edges
from talegraph.cli.listings.plot import print_events, ties_of
from talegraph.cli.output import count, print_heading, print_table, print_text
from talegraph.library import Library
from talegraph.records.listings import ListedEdge, ListedEvent, ListedTie, Member

_CAST_SHOWN = 12
_EVENTS_SHOWN = 12
_EDGES_SHOWN, _EDGES_AFTER_A_PLOT = 8, 4
_EDGES_CONSIDERED = 160
_EVIDENCE_WIDTH = 220
_LEADS, _MOST_PARTS = 3, 100
_MOST_ROWS_SUMMED = 100_000  # adding a book to a corpus should not mean going through all of it


def print_summary(library: Library) -> None:
    documents = library.documents()
    if len(documents) == 1:
        info = documents[0]
        print_text(info.title, "bold")
        sizes = {
            "word": info.words,
            "chapter": info.chapters,
            "character": info.characters,
            "relation": info.relations,
        }
        print_text(", ".join(count(size, noun) for noun, size in sizes.items() if size or noun != "chapter"))
    else:
        print_documents(documents, _CAST_SHOWN)
    if not any(info.characters for info in documents):
        print_text("\nNo characters were found.")
        return
    several = len(documents) > 1
    if not several or library.series:
        cast = library.cast()
        print_heading("Cast")
        print_cast(cast, _CAST_SHOWN)
        _print_ties(cast[:_CAST_SHOWN], library.ties())
    if sum(info.characters + info.relations for info in documents) > _MOST_ROWS_SUMMED:
        return
    if events := library.plot(limit=_EVENTS_SHOWN):
        print_heading("Plot")
        print_events(events, _EVIDENCE_WIDTH, several_documents=several)
    considered = library.edges(limit=_EDGES_CONSIDERED)
    edges = [edge for edge in considered if not any(_retells(edge, event) for event in events)]
    if edges := _varied(edges, _EDGES_AFTER_A_PLOT if len(events) > _EDGES_AFTER_A_PLOT else _EDGES_SHOWN):
        print_heading("Strongest relations")
        print_edges(edges, 1, several_documents=several)


def common_lead(library: Library) -> str | None:
    """The name of someone who leads most of the documents, though each has a cast of its own."""
    ids = library.document_ids()
    if library.series or not 1 < len(ids) <= _MOST_PARTS:
        return None
    leads = (member for id_ in ids for member in library.cast(id_)[:_LEADS] if not member.narrator)
    names = Counter(alias for member in leads for alias in member.aliases if alias[0].isupper())
    return next((name for name, uses in names.most_common(1) if 2 * uses > len(ids)), None)


def _print_ties(cast: Sequence[Member], ties: Sequence[ListedTie]) -> None:
    """Each pair's main tie, on the line of the more mentioned. In-laws follow from the others."""
    rank = {member.id: number for number, member in enumerate(cast)}
    main: dict[frozenset[str], ListedTie] = {}
    for tie in ties:
        if tie.source_id in rank and tie.target_id in rank:
            main.setdefault(frozenset((tie.source_id, tie.target_id)), tie)
    lines: dict[str, list[ListedTie]] = {member.id: [] for member in cast}
    for pair, tie in main.items():
        if tie.kind != "in-law":
            lines[min(pair, key=rank.__getitem__)].append(tie)
    if rows := [(member.name, ties_of(member.id, lines[member.id])) for member in cast if lines[member.id]]:
        print_table(["Character", "Is"], rows, title="Ties")


def _retells(edge: ListedEdge, event: ListedEvent) -> bool:
    told = edge.evidence[0]
    if {edge.source_id, edge.target_id} != {event.source_id, event.target_id}:
        return False
    overlaps = any(start < told.end and told.start < end for start, end in event.tellings)
    return told.document == event.evidence.document and (overlaps or event.kind in (edge.label, *edge.verbs))


def _varied(edges: list[ListedEdge], number: int) -> list[ListedEdge]:
    """The most significant, but two at most for a label or a pair: or else the leads would only talk."""
    seen: Counter[object] = Counter()
    fresh, repeats = [], []
    for edge in edges:
        kinds = edge.label, frozenset((edge.source, edge.target))
        if any(seen[kind] >= 2 for kind in kinds):
            repeats.append(edge)
        else:
            fresh.append(edge)
            seen.update(kinds)
    return sorted((fresh + repeats)[:number], key=lambda edge: -edge.significance)
