"""One pass over an analysis, for all that a comparison needs of it."""

from collections import Counter, defaultdict

from talegraph.network.contacts import pair_weights
from talegraph.records.analysis import Analysis
from talegraph.records.corpus.comparison import WORD_KINDS, Part, Tallies
from talegraph.records.edges import NETWORKS, EdgeFilter
from talegraph.story.interactions import Interactions
from talegraph.story.lookup import Lookup
from talegraph.story.observing import count_words_before, find_meetings, find_speeches
from talegraph.story.profiles.traits import find_traits


def tally(analysis: Analysis) -> Tallies:
    lookup, cast = Lookup(analysis), analysis.cast
    mentions = Counter(id_ for reference in cast.references for id_ in reference.characters)
    characters = sorted(cast.characters, key=lambda character: -mentions[character.id])
    pronouns = {character.id: character.pronouns for character in characters}
    before = count_words_before(lookup)
    speech: Counter[str | None] = Counter()
    for quote in cast.quotes:
        speech[quote.speaker] += int(before[quote.end_token] - before[quote.start_token])
    events: Counter[tuple[str, str]] = Counter()
    vocabulary: dict[str, dict[str, dict[str, int]]] = {kind: defaultdict(Counter) for kind in WORD_KINDS}
    for id_, kind, word, *_ in find_traits(lookup, asserted_only=True):
        if id_ in pronouns and kind in vocabulary:
            events[id_, kind] += 1
            vocabulary[kind][pronouns[id_]][word] += 1
    parts = [
        Part(own, mentions[id_], speech[id_], events[id_, "does"], events[id_, "undergoes"])
        for id_, own in pronouns.items()
    ]
    return Tallies(parts, int(before[-1]), speech.total(), vocabulary, _links(lookup, list(pronouns)))


def _links(lookup: Lookup, ids: list[str]) -> dict[str, list[tuple[int, int, int]]]:
    if len(ids) < 2:
        return {}
    places, analysis = {id_: place for place, id_ in enumerate(ids)}, lookup.analysis
    meetings, speeches = find_meetings(lookup), find_speeches(lookup)
    books = [Interactions(analysis.document, analysis.relations, (), (), (), meetings, speeches, ())]
    return {
        network: [
            (places[first], places[second], weight)
            for (first, second), weight in pair_weights(
                books, EdgeFilter(network=network), analysis.scenes
            ).items()
            if first in places and second in places
        ]
        for network in NETWORKS
    }
