"""Speech tags' edges, judged by the speakers and addressees that PDNC and our stories label."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import attrgetter

from talegraph.events import find_events
from talegraph.labels.hearers import hearing_features
from talegraph.labels.triples import candidate_triples
from talegraph.labels.triples.referents import referents_of
from talegraph.labels.weighing import SparseFeatures
from talegraph.records.cast import Cast, Quote
from talegraph.records.reading import Tokens
from training.cast.corpora import Labels, Spoken


def judged_hearers(tokens: Tokens, cast: Cast, labels: Labels) -> Iterator[tuple[SparseFeatures, bool]]:
    """A character is whichever labelled person speaks the most of their quotations."""
    speeches = sorted(labels.speeches, key=attrgetter("start"))

    def speech_of(quote: Quote) -> Spoken | None:
        start, end = tokens.span(quote.start_token, quote.end_token)
        after = bisect_right(speeches, end - 1, key=attrgetter("start"))
        return speeches[after - 1] if after and speeches[after - 1].end > start else None

    votes: dict[str | None, Counter[str | None]] = defaultdict(Counter)
    for quote in cast.quotes:
        if speech := speech_of(quote):
            votes[quote.speaker][speech.speaker] += 1
    person = {character: counts.most_common(1)[0][0] for character, counts in votes.items()}
    referents = referents_of(tokens, cast)
    for triple in candidate_triples(tokens, cast, referents, enumerate(find_events(tokens))):
        number = triple.use.quote
        if number is None or not {triple.source, triple.target} <= person.keys():
            continue
        speech = speech_of(cast.quotes[number])
        if speech and speech.addressees is not None:
            is_right = person[triple.source] == speech.speaker and person[triple.target] in speech.addressees
            yield hearing_features(tokens, cast, referents, triple, number), is_right
