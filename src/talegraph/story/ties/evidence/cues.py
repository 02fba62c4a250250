"""The weaker evidence for a tie: how two address each other, what they talk about and what they do.

A cue's name is "channel: detail". It points from one character to another, or to "" if it is about one alone.
Those of the channel "with" hold either way, and are given once, with the ids in alphabetical order.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations

from talegraph.english.people import kinship
from talegraph.english.people.dealings import ADDRESSES, DEEDS, SORTS, TOPICS
from talegraph.english.people.descriptions import OLD, YOUNG
from talegraph.english.people.nouns import KIN
from talegraph.english.people.roles import DOMESTICS
from talegraph.english.people.titles import TITLES
from talegraph.records.cast import Quote, Reference
from talegraph.records.story.plot import PLOT_KINDS
from talegraph.story.interactions import pair_of
from talegraph.story.lookup import Lookup
from talegraph.story.ties.evidence.surnames import Naming, split_name

OF_ONE = "is", "named"  # the channels that are about one character alone
_CROWD = 5  # more people than this in a sentence are a list of names
NAME_FORMS = "given name", "surname", "title and given name", "title and surname", "kin"
_HOUSEHOLD = "parent", "child", "sibling", "spouse"
_SORTS = SORTS | {"young": YOUNG, "old": OLD, "servant": DOMESTICS}
_WIVES_TITLES = {
    word + stop for word, title in TITLES.items() if title.name in kinship.WIVES_TITLES for stop in ("", ".")
}
_TOPIC_OF = {word: topic for topic, words in TOPICS.items() for word in words}
_DEED_OF = {word: deed for deed, words in DEEDS.items() for word in words}
_ADDRESS_OF = {word: address for address, words in ADDRESSES.items() for word in words}
_SORT_OF = {word: sort for sort, words in _SORTS.items() for word in words}

# The details of each channel. "all" counts its occasions.
CHANNELS = {
    "calls": ("all", *NAME_FORMS, *ADDRESSES),
    "speaks of": ("all", *NAME_FORMS),
    "says": ("all",),
    "tells of": ("parent", *(f"{whose} {kin}" for whose in kinship.WHOSE for kin in _HOUSEHOLD)),
    "with": ("all", "and", "they", "their parent", "their child", *TOPICS),
    "does": ("all", *DEEDS, *(f"might {deed}" for deed in ("love", "court", "marry", "harm"))),
    "plot": PLOT_KINDS,
    "is": ("all", *_SORTS),
    "named": (*NAME_FORMS, "in speech", "with a wedding", "in a wife's name"),
}
CUES = dict.fromkeys(f"{channel}: {detail}" for channel, details in CHANNELS.items() for detail in details)

Occasion = tuple[str, str, str, float, int]  # a source, a target, a cue's name, its weight and its token
Cues = dict[tuple[str, str, str], list[tuple[float, int]]]


def find_cues(lookup: Lookup, namings: Mapping[str, Naming]) -> Cues:
    quotes: list[Quote | None] = [None] * len(lookup.tokens)
    for quote in lookup.analysis.cast.quotes:
        quotes[quote.start_token : quote.end_token] = [quote] * (quote.end_token - quote.start_token)
    cues: Cues = defaultdict(list)
    for occasions in (
        _speech(lookup, quotes),
        _names_used(lookup, quotes, namings),
        _company(lookup, quotes),
        _kin_spoken_of(lookup, quotes),
        _wives_names(lookup, namings),
        _deeds(lookup),
        _sorts(lookup),
    ):
        for source, target, name, weight, token in occasions:
            if source != target:
                cues[source, target, name].append((weight, token))
    return dict(cues)


def _speech(lookup: Lookup, quotes: Sequence[Quote | None]) -> Iterator[Occasion]:
    """What is said to someone's face."""
    tokens = lookup.tokens
    said = [("says: all", quote.start_token) for quote in lookup.analysis.cast.quotes]
    for token in lookup.find(_ADDRESS_OF):
        if _is_vocative(lookup, token) and (tokens.pos[token] == "ADJ" or not lookup.named(token)):
            said += [(f"calls: {_ADDRESS_OF[tokens.lemmas[token].lower()]}", token), ("calls: all", token)]
    for name, token in said:
        if (quote := quotes[token]) and quote.speaker:
            for addressee in quote.addressees:
                yield quote.speaker, addressee, name, quote.confidence, token


def _kin_spoken_of(lookup: Lookup, quotes: Sequence[Quote | None]) -> Iterator[Occasion]:
    """One says "my mother" to a stranger, "Mother" to a sister, and "your father" to a son."""
    tokens = lookup.tokens
    for token in lookup.find(KIN):
        if (kin := KIN[tokens.lemmas[token].lower()].tie) not in _HOUSEHOLD or _is_vocative(lookup, token):
            continue
        if (possessor := lookup.child(token, "nmod:poss")) is None:
            is_bare = tokens.tags[token] != "NNS" and lookup.child(token, "det") is None
            name = f"tells of: {kin}" if is_bare else ""
        else:
            name = f"tells of: {tokens.lower[possessor]} {kin}"
            if kin in ("parent", "child"):
                for pair in combinations(sorted(lookup.people.get(possessor, ())), 2):
                    yield *pair, f"with: their {kin}", lookup.confidence.get(possessor, 1.0), token
        if name in CUES and (quote := quotes[token]) and quote.speaker:
            for addressee in quote.addressees:
                yield quote.speaker, addressee, name, quote.confidence, token


def _wives_names(lookup: Lookup, namings: Mapping[str, Naming]) -> Iterator[Occasion]:
    """Each "Mrs. Reed" is shared among the men whose wife she could be, whoever the cast took her for."""
    husbands = defaultdict(list)
    for person, naming in namings.items():
        for surname in naming.surnames if naming.as_husband else ():
            husbands[surname].append(person)
    lower = lookup.tokens.lower
    for token in lookup.find(_WIVES_TITLES):
        for person in (men := husbands.get("".join(lower[token + 1 : token + 2]), ())):
            yield person, "", "named: in a wife's name", 1 / len(men), token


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
        if reference.form != "name":
            continue
        token, person = reference.head_token, reference.characters[0]
        shape = form(" ".join(lookup.tokens.words[reference.start_token : reference.end_token]), person)
        quote = quotes[token]
        yield person, "", "named: in speech" if quote else f"named: {shape}", 1.0, token
        if speaker := quote.speaker if quote else lookup.voice(token):
            channel = "calls" if quote and _is_vocative(lookup, token) else "speaks of"
            weight = quote.confidence if quote else 1.0
            yield speaker, person, f"{channel}: {shape}", weight, token
            if channel == "calls":
                yield speaker, person, "calls: all", weight, token


def _company(lookup: Lookup, quotes: Sequence[Quote | None]) -> Iterator[Occasion]:
    """Who shares a sentence, and what it is about."""
    tokens, topics = lookup.tokens, defaultdict(list)
    for token in lookup.find(_TOPIC_OF):
        topics[tokens.sentence_of[token]].append((f"with: {_TOPIC_OF[tokens.lemmas[token].lower()]}", token))
    sentences: dict[int, dict[str, Reference]] = defaultdict(dict)
    for reference in lookup.analysis.cast.references:
        token = reference.head_token
        if len(reference.characters) == 1:
            people, person = sentences[tokens.sentence_of[token]], reference.characters[0]
            if person not in people or reference.confidence > people[person].confidence:
                people[person] = reference
            if tokens.deprels[token] == "conj" and (first := lookup.person(tokens.heads[token])):
                yield *pair_of(first, person), "with: and", reference.confidence, token
        elif len(reference.characters) == 2:
            yield *pair_of(*reference.characters), "with: they", reference.confidence, token
    for sentence, people in sentences.items():
        about = topics.get(sentence, ())
        is_wedding = any(name == "with: wooing" for name, _ in about)
        for person, reference in people.items():
            token = reference.head_token
            yield person, "", "is: all", reference.confidence, token
            if is_wedding:
                yield person, "", "named: with a wedding", reference.confidence, token
            if (quote := quotes[token]) and quote.speaker and person not in quote.addressees:
                yield quote.speaker, person, "speaks of: all", quote.confidence * reference.confidence, token
        if 1 < len(people) <= _CROWD:
            for (first, one), (second, other) in combinations(sorted(people.items()), 2):
                weight = one.confidence * other.confidence / (len(people) - 1)
                for name, word in (("with: all", one.head_token), *about):
                    yield first, second, name, weight, word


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
