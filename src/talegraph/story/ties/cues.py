"""The weaker evidence for a tie: how two address each other, what they talk about and what they do.

A cue's name is "channel: detail". It points from one character to another, or to "" if it is about one alone.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import permutations

from talegraph.english.people.dealings import ADDRESSES, DEEDS, SORTS, TOPICS
from talegraph.english.people.descriptions import OLD, YOUNG
from talegraph.english.people.roles import DOMESTICS
from talegraph.english.people.titles import TITLES
from talegraph.records.cast import Quote, Reference
from talegraph.records.story.plot import PLOT_KINDS
from talegraph.story.lookup import Lookup
from talegraph.story.ties.surnames import Naming, split_name

_CROWD = 5  # more people than this in a sentence are a list of names
_NAME_FORMS = "given name", "surname", "title and given name", "title and surname", "kin"
_SORTS = SORTS | {"young": YOUNG, "old": OLD, "servant": DOMESTICS}
_TOPIC_OF = {word: topic for topic, words in TOPICS.items() for word in words}
_DEED_OF = {word: deed for deed, words in DEEDS.items() for word in words}
_ADDRESS_OF = {word: address for address, words in ADDRESSES.items() for word in words}
_SORT_OF = {word: sort for sort, words in _SORTS.items() for word in words}

# The details of each channel. "all" counts its occasions.
CHANNELS = {
    "calls": ("all", *_NAME_FORMS, *ADDRESSES),
    "speaks of": ("all", *_NAME_FORMS, *TOPICS),
    "says": ("all", *TOPICS),
    "with": ("all", "and", "they", *TOPICS),
    "does": ("all", *DEEDS, *(f"might {deed}" for deed in ("love", "court", "marry", "harm"))),
    "plot": PLOT_KINDS,
    "is": tuple(_SORTS),
}

Occasion = tuple[str, str, str, float, int]  # a source, a target, a cue's name, its weight and its token
Cues = dict[tuple[str, str, str], list[tuple[float, int]]]


def find_cues(lookup: Lookup, namings: Mapping[str, Naming]) -> Cues:
    quotes: list[Quote | None] = [None] * len(lookup.tokens)
    for quote in lookup.analysis.cast.quotes:
        quotes[quote.start_token : quote.end_token] = [quote] * (quote.end_token - quote.start_token)
    topics = defaultdict(list)
    for token in lookup.find(_TOPIC_OF):
        topics[lookup.tokens.sentence_of[token]].append(
            (_TOPIC_OF[lookup.tokens.lemmas[token].lower()], token)
        )
    cues: Cues = defaultdict(list)
    for occasions in (
        _speech(lookup, quotes, topics),
        _names_used(lookup, quotes, namings),
        _company(lookup, quotes, topics),
        _deeds(lookup),
        _sorts(lookup),
    ):
        for source, target, name, weight, token in occasions:
            if source != target:
                cues[source, target, name].append((weight, token))
    return dict(cues)


def _speech(
    lookup: Lookup, quotes: Sequence[Quote | None], topics: Mapping[int, list[tuple[str, int]]]
) -> Iterator[Occasion]:
    """What is said to someone's face."""
    tokens = lookup.tokens
    said = [("says: all", quote.start_token) for quote in lookup.analysis.cast.quotes]
    said += [(f"says: {topic}", token) for found in topics.values() for topic, token in found]
    for token in lookup.find(_ADDRESS_OF):
        if _is_vocative(lookup, token) and (tokens.pos[token] == "ADJ" or not lookup.named(token)):
            said += [(f"calls: {_ADDRESS_OF[tokens.lemmas[token].lower()]}", token), ("calls: all", token)]
    for name, token in said:
        if (quote := quotes[token]) and quote.speaker:
            for addressee in quote.addressees:
                yield quote.speaker, addressee, name, quote.confidence, token


def _is_vocative(lookup: Lookup, token: int) -> bool:
    deprels = lookup.tokens.deprels
    return deprels[lookup.tokens.heads[token] if deprels[token] == "amod" else token] == "vocative"


def _names_used(
    lookup: Lookup, quotes: Sequence[Quote | None], namings: Mapping[str, Naming]
) -> Iterator[Occasion]:
    """Whether it is "Ada", "Miss Reed" or "Aunt Ada" to a speaker."""

    @cache
    def form(name: str, person: str) -> str:
        title, words = split_name(name)
        if title and TITLES[title].kind == "kin":
            return "kin"
        part = "given name" if words and words[-1] not in namings[person].surnames else "surname"
        return f"title and {part}" if title else part

    for reference in lookup.analysis.cast.references:
        token = reference.head_token
        if reference.form == "name" and (speaker := lookup.voice(token)):
            quote, person = quotes[token], reference.characters[0]
            name = " ".join(lookup.tokens.words[reference.start_token : reference.end_token])
            channel = "calls" if quote and _is_vocative(lookup, token) else "speaks of"
            weight = quote.confidence if quote else 1.0
            yield speaker, person, f"{channel}: {form(name, person)}", weight, token
            if channel == "calls":
                yield speaker, person, "calls: all", weight, token


def _company(
    lookup: Lookup, quotes: Sequence[Quote | None], topics: Mapping[int, list[tuple[str, int]]]
) -> Iterator[Occasion]:
    """Who shares a sentence, and what it is about."""
    tokens = lookup.tokens
    sentences: dict[int, dict[str, Reference]] = defaultdict(dict)
    for reference in lookup.analysis.cast.references:
        token = reference.head_token
        if len(reference.characters) == 1:
            people, person = sentences[tokens.sentence_of[token]], reference.characters[0]
            if person not in people or reference.confidence > people[person].confidence:
                people[person] = reference
            if tokens.deprels[token] == "conj" and (first := lookup.person(tokens.heads[token])):
                yield first, person, "with: and", reference.confidence, token
                yield person, first, "with: and", reference.confidence, token
        elif len(reference.characters) == 2:
            for first, second in permutations(reference.characters):
                yield first, second, "with: they", reference.confidence, token
    for sentence, people in sentences.items():
        if len(people) > _CROWD:
            continue
        about = topics.get(sentence, ())
        for person, reference in people.items():
            token = reference.head_token
            if (quote := quotes[token]) and quote.speaker and person not in quote.addressees:
                weight = quote.confidence * reference.confidence
                for topic, word in (("all", token), *about):
                    yield quote.speaker, person, f"speaks of: {topic}", weight, word
        for (first, one), (second, other) in permutations(people.items(), 2):
            weight = one.confidence * other.confidence / (len(people) - 1)
            for topic, word in (("all", one.head_token), *about):
                yield first, second, f"with: {topic}", weight, word


def _deeds(lookup: Lookup) -> Iterator[Occasion]:
    analysis = lookup.analysis
    for relation in analysis.relations:
        details = ["all"] if relation.asserted else []
        if deed := _DEED_OF.get(relation.phrase) or _DEED_OF.get(relation.label):
            details.append(deed if relation.asserted else f"might {deed}")
        token = analysis.events[relation.event].token
        for detail in details:
            if detail in CHANNELS["does"]:
                yield relation.source, relation.target, f"does: {detail}", relation.confidence, token
    for event in analysis.plot:
        token = int(lookup.tokens.start.searchsorted(event.start))
        yield event.source, event.target or "", f"plot: {event.kind}", event.confidence, token


def _sorts(lookup: Lookup) -> Iterator[Occasion]:
    """The "maid" of "the maid", of "Ada, the maid" and of "Ada was a maid"; the "old" of "old Ada"."""
    tokens = lookup.tokens
    for token in lookup.find(_SORT_OF):
        bearer = tokens.heads[token] if tokens.deprels[token] in ("amod", "appos", "nmod:desc") else token
        person = lookup.person(token) or lookup.person(bearer)
        if not person and (subject := lookup.child(bearer, "nsubj", "appos")) is not None:
            person, bearer = lookup.person(subject), subject
        if person:
            sort = _SORT_OF[tokens.lemmas[token].lower()]
            yield person, "", f"is: {sort}", lookup.confidence.get(bearer, 1.0), token
