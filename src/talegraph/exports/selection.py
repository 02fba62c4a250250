"""What an export holds. Every format reads its characters and relations through this, so filters agree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from talegraph.records.analysis import Analysis
from talegraph.records.cast import Character, Quote, Reference
from talegraph.records.corpus.metadata import Metadata
from talegraph.records.document import Document, Span
from talegraph.records.edges import EdgeFilter, group_edges
from talegraph.records.events import Relation
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.scenes import Place, Scene
from talegraph.records.story.ties import Bond
from talegraph.records.versions import cited
from talegraph.store import Store
from talegraph.store.metadata import metadata_of
from talegraph.store.names import find_members

if TYPE_CHECKING:
    from talegraph.story.interactions import Interactions


_MOST_WORDS_HELD = 600_000


@dataclass(frozen=True, slots=True)
class Selection:
    """`only` keeps the characters with these ids, and `top` that many of each cast's most mentioned."""

    store: Store
    analyses: Iterable[Analysis]  # which can be gone through more than once
    metadata: Metadata  # of the same documents
    edge_filter: EdgeFilter
    series: bool
    top: int | None = None
    table: str = "edges"
    figure: str = "network"
    only: frozenset[str] = frozenset()

    @property
    def ids(self) -> list[str]:
        return list(self.metadata)

    @property
    def generator(self) -> str:
        return cited(map(self.store.versions, self.ids))

    @property
    def has_several_casts(self) -> bool:
        return not self.series and len(self.metadata) > 1

    def prefix(self, document_id: str) -> str:
        """What stands before an id to keep several casts apart, as in `book.txt#ada`."""
        return f"{document_id}#" * self.has_several_casts

    def held(self) -> "Selection":
        """With its analyses loaded only once, if they fit in memory."""
        words = sum(info.words for info in self.store.documents() if info.id in self.metadata)
        return replace(self, analyses=list(self.analyses)) if words <= _MOST_WORDS_HELD else self

    def casts(self) -> Iterator[tuple[list[Analysis], list["Interactions"]]]:
        """Each document in turn, or the books of a series together, with what passes between their people."""
        from talegraph.store.listings.network import chronicles_by_cast

        analyses = iter(self.analyses)
        for chronicles in chronicles_by_cast(self.store, self.ids):
            yield [next(analyses) for _ in chronicles], chronicles

    def characters(self, analysis: Analysis) -> tuple[Character, ...]:
        return tuple(c for c in analysis.cast.characters if self.has(c.id))[: self.top]

    def has(self, character_id: str) -> bool:
        return not self.only or character_id in self.only

    def of_everyone(self) -> "Selection":
        return replace(self, top=None, only=frozenset())

    def relations(self, analysis: Analysis) -> list[Relation]:
        """For outputs that list events one by one. Each says whether it is asserted, so all are kept."""
        kept = {character.id for character in self.characters(analysis)}
        among = [r for r in analysis.relations if r.source in kept and r.target in kept]
        edges = group_edges(among, replace(self.edge_filter, asserted_only=False))
        passed = {relation for edge in edges for relation in edge.relations}
        return [relation for relation in among if relation in passed]

    def plot(self, analysis: Analysis) -> list[PlotEvent]:
        """The main events of the chosen chapters, the most important first."""
        kept = {None, *(character.id for character in self.characters(analysis))}
        among = (event for event in analysis.plot if event.source in kept and event.target in kept)
        return [event for event in among if self.edge_filter.covers(event.chapter)]

    def ties(self, analysis: Analysis) -> list[Bond]:
        """Those that hold at some time in the chosen chapters. A pair's main tie comes first."""
        kept = {character.id for character in self.characters(analysis)}
        start, end = self.span(analysis.document)
        return [
            tie
            for tie in analysis.ties
            if tie.source in kept and tie.target in kept
            if (tie.since.start if tie.since else 0) < end and (tie.until is None or start <= tie.until.start)
        ]

    def scenes(self, analysis: Analysis) -> dict[int, Scene]:
        """Those of the chosen chapters, by number, with only the chosen characters in them."""
        kept = {character.id for character in self.characters(analysis)}
        return {
            number: replace(
                scene,
                characters=tuple(filter(kept.__contains__, scene.characters)),
                mentioned=tuple(filter(kept.__contains__, scene.mentioned)),
                narrator=scene.narrator if scene.narrator in kept else None,
            )
            for number, scene in enumerate(analysis.scenes)
            if self.edge_filter.covers(scene.chapter)
        }

    def places(self, analysis: Analysis) -> list[Place]:
        """Those that the chosen chapters mention or are set in, with their mentions there."""
        start, end = self.span(analysis.document)
        settings = {scene.place for scene in analysis.scenes if self.edge_filter.covers(scene.chapter)}
        places = (
            replace(place, mentions=tuple(span for span in place.mentions if start <= span[0] < end))
            for place in analysis.places
        )
        return [place for place in places if place.mentions or place.id in settings]

    def mentions(self, analysis: Analysis) -> dict[str, list[tuple[Span, Reference]]]:
        """Where the chosen chapters refer to each character alone."""
        found: dict[str, list[tuple[Span, Reference]]] = {c.id: [] for c in self.characters(analysis)}
        start, end = self.span(analysis.document)
        spans = self.store.reference_spans(analysis.document.id)  # which saves loading the tokens
        for span, reference in zip(spans, analysis.cast.references):
            character, *others = reference.characters
            if start <= span[0] < end and not others and character in found:
                found[character].append((span, reference))
        return found

    def quotes(self, analysis: Analysis) -> list[tuple[Span, Quote]]:
        """The quotations in the chosen chapters."""
        start, end = self.span(analysis.document)
        quotes = zip(self.store.quote_spans(analysis.document.id), analysis.cast.quotes)
        return [(span, quote) for span, quote in quotes if start <= span[0] < end]

    def span(self, document: Document) -> Span:
        """The characters of the text that the chosen chapters cover."""
        if self.edge_filter.chapters is None:
            return 0, len(document.text)
        chosen = [
            chapter for index, chapter in enumerate(document.chapters) if self.edge_filter.covers(index)
        ]
        return (chosen[0].start, chosen[-1].end) if chosen else (0, 0)


def selection_of(
    store: Store, document: str | None, edge_filter: EdgeFilter, names: Sequence[str] = (), **choices: Any
) -> Selection:
    ids, metadata = store.find_documents(document), metadata_of(store)
    members = store.members(ids) if names else []
    only = frozenset(member.id for name in names for member in find_members(name, members))
    chosen = {id_: metadata[id_] for id_ in ids}
    return Selection(store, store.analyses(ids), chosen, edge_filter, store.series, only=only, **choices)
