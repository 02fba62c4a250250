"""Edges by name with their sentences, from the tables alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest

from talegraph.errors import UnknownNameError
from talegraph.records.edges import EdgeFilter, evidence_rank, group_edges
from talegraph.records.events import Relation
from talegraph.records.listings import Evidence, ListedEdge, Member
from talegraph.store.names import People, suggestions
from talegraph.store.queries import Store

_LONG_SENTENCE = 220  # characters


@dataclass(frozen=True, slots=True)
class _Group:
    """An edge that may span the books of a series."""

    source: Member
    target: Member
    name: str
    relations: list[tuple[str, Relation]]
    significance: float


def list_edges(
    store: Store, ids: Sequence[str], names: Sequence[str], edge_filter: EdgeFilter, limit: int | None
) -> list[ListedEdge]:
    """All edges, those of one character, or those among several; the most significant first."""
    with store.reading():
        people = People(store.members(ids), names)
        ids = people.documents(ids)
        scopes = [ids] if store.series else [[document] for document in ids]
        groups = (group for scope in scopes for group in _groups(store, scope, people, edge_filter))
        heaviest = _heaviest(groups, limit)
        if not heaviest:
            check_names(store, edge_filter)
        return _with_evidence(store, heaviest, people, edge_filter.grain)


def _heaviest(groups: Iterable[_Group], limit: int | None) -> list[_Group]:
    def weight(group: _Group) -> tuple[float, int]:
        return group.significance, group.source.mentions + group.target.mentions

    return nlargest(limit, groups, key=weight) if limit else sorted(groups, key=weight, reverse=True)


def _groups(store: Store, scope: Sequence[str], people: People, edge_filter: EdgeFilter) -> Iterator[_Group]:
    told = {
        id(relation): (document, relation)
        for document in scope
        for relation in store.relations(document)
        if people.concern(document, relation.source, relation.target)
    }
    for edge in group_edges((relation for _, relation in told.values()), edge_filter):
        relations = [told[id(relation)] for relation in edge.relations]
        document = relations[0][0]
        source, target = people[document, edge.source], people[document, edge.target]
        yield _Group(source, target, edge.name, relations, edge.significance)


def check_names(store: Store, edge_filter: EdgeFilter) -> None:
    """A filter that finds nothing may be misspelt."""
    for kind, asked, columns in (
        ("verb", edge_filter.verbs, "phrase, verb"),
        ("label", edge_filter.labels, "label, synset"),
        ("supersense", edge_filter.supersenses, "supersense"),
    ):
        rows = store.rows(f"SELECT DISTINCT {columns} FROM relations") if asked else []
        known = {name: name for row in rows for name in row}
        if asked and known.keys().isdisjoint(asked) and (hint := suggestions(asked[0], known)):
            raise UnknownNameError(f"no relation has the {kind} {asked[0]!r}{hint}")


def _with_evidence(store: Store, groups: list[_Group], people: People, grain: str) -> list[ListedEdge]:
    spans = defaultdict(set)
    for group in groups:
        for document, relation in group.relations:
            spans[document].add((relation.start, relation.end))
    sentences: dict[tuple[str, int, int], str] = {}
    chapters = {document: store.chapters(document) for document in spans}
    for document, wanted in spans.items():
        text = store.text(document)
        sentences |= {(document, start, end): " ".join(text[start:end].split()) for start, end in wanted}

    def evidence(document: str, r: Relation) -> Evidence:
        chapter = None if r.chapter is None else r.chapter + 1
        title = "" if r.chapter is None else chapters[document][r.chapter].title
        speaker = people[document, r.speaker].name if r.speaker else None
        words = sentences[document, r.start, r.end]
        return Evidence(
            document, chapter, title, r.start, r.end, words, r.phrase, r.status, speaker, r.confidence
        )

    def clearest_first(group: _Group) -> list[Evidence]:
        """A sentence that names the two can be read alone, and rests on no pronoun."""

        def rank(told: tuple[str, Relation]) -> tuple:
            document, relation = told
            words = sentences[document, relation.start, relation.end]
            unnamed = sum(
                not any(alias in words for alias in m.aliases) for m in (group.source, group.target)
            )
            return not relation.asserted, len(words) > _LONG_SENTENCE, unnamed, evidence_rank(relation)

        return [evidence(*told) for told in sorted(group.relations, key=rank)]

    return [_listed(group, grain, clearest_first(group)) for group in groups]


def _listed(group: _Group, grain: str, evidence: list[Evidence]) -> ListedEdge:
    def commonest(field: str) -> tuple[str, ...]:
        counts = Counter(getattr(relation, field) for _, relation in group.relations)
        return tuple(value for value, _ in counts.most_common())

    return ListedEdge(
        source=group.source.name,
        target=group.target.name,
        source_id=group.source.id,
        target_id=group.target.id,
        label=group.name,
        synset=commonest("synset")[0] if grain == "label" else "",
        supersense=commonest("supersense")[0],
        verbs=commonest("phrase"),
        weight=len(group.relations),
        evidence=tuple(evidence),
        significance=round(group.significance, 3),
    )
