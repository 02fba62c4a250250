"""The weaker evidence for a tie: how two address each other, what they talk about and what they do.

A cue's name is "channel: detail". It points from one character to another, or to "" if it is about one alone.
Those of the channel "with" hold either way, and are given once.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, combinations

import numpy as np

from talegraph.english.people import kinship
from talegraph.english.people.dealings import ADDRESSES, DEEDS, SORTS, TOPICS
from talegraph.english.people.descriptions import OLD, YOUNG
from talegraph.english.people.nouns import KIN
from talegraph.english.people.roles import DOMESTICS
from talegraph.english.people.titles import TITLES
from talegraph.records.arrays import runs
from talegraph.records.story.plot import PLOT_KINDS
from talegraph.story.columns import NOBODY, pairs_within
from talegraph.story.interactions import Pair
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
_NAMES = [f"{channel}: {detail}" for channel, details in CHANNELS.items() for detail in details]
CUES = {name: number for number, name in enumerate(dict.fromkeys(_NAMES))}
_BY_FORM = {
    channel: np.array([CUES[f"{channel}: {form}"] for form in NAME_FORMS])
    for channel in ("named", "calls", "speaks of")
}

Occasion = tuple[str, str, str, float, int]  # a source, a target, a cue's name, its weight and its token
Occasions = tuple[np.ndarray, ...]  # the same, as numbers


class Cues:
    """A row for each occasion, sorted by cue and then by way."""

    def __init__(self, ids: Sequence[str], occasions: Occasions) -> None:
        source, target, cue, weight, token = occasions
        size, ids = len(ids) + 1, ["", *ids]
        ways, way = np.unique((source + 1) * size + target + 1, return_inverse=True)
        self.ways: list[Pair] = [(ids[each // size], ids[each % size]) for each in ways.tolist()]
        self._numbers = {pair: number for number, pair in enumerate(self.ways)}
        keys = cue * len(ways) + way
        rows = np.flatnonzero(source != target)
        rows = rows[keys[rows].argsort(kind="stable")]
        self._keys, self.way, self.cue = keys[rows], way[rows], cue[rows]
        self.weight, self.token = weight[rows], token[rows]

    def rows(self, name: str) -> slice:
        return slice(*self.cue.searchsorted([CUES[name], CUES[name] + 1]))

    def between(self, source: str, target: str, name: str) -> list[tuple[float, int]]:
        """Each occasion's weight and token."""
        if (source, target) not in self._numbers or name not in CUES:
            return []
        key = CUES[name] * len(self.ways) + self._numbers[source, target]
        rows = slice(*self._keys.searchsorted([key, key + 1]))
        return list(zip(self.weight[rows].tolist(), self.token[rows].tolist()))


def find_cues(lookup: Lookup, namings: Mapping[str, Naming]) -> Cues:
    cast = lookup.columns
    found = chain(
        _addresses(lookup),
        _kin_spoken_of(lookup),
        _wives_names(lookup, namings),
        _deeds(lookup),
        _sorts(lookup),
    )
    sources, targets, names, weights, tokens = list(zip(*found)) or [()] * 5
    cues = np.fromiter(map(CUES.__getitem__, names), int)
    listed = cast.numbered(sources), cast.numbered(targets), cues, np.array(weights), np.array(tokens, int)
    parts = listed, *_names_used(lookup, namings), _speeches(lookup), *_couples(lookup), *_company(lookup)
    return Cues(cast.ids, tuple(map(np.concatenate, zip(*parts))))


def _occasions(
    name: str, sources: np.ndarray, targets: np.ndarray, weights: np.ndarray, tokens: np.ndarray
) -> Occasions:
    return sources, targets, np.full(len(tokens), CUES[name]), weights, tokens


def _addresses(lookup: Lookup) -> Iterator[Occasion]:
    """What someone is called to their face, other than a name."""
    tokens = lookup.tokens
    said = []
    for token in lookup.find(_ADDRESS_OF):
        if _is_vocative(lookup, token) and (tokens.pos[token] == "ADJ" or not lookup.named(token)):
            said += [(f"calls: {_ADDRESS_OF[tokens.lemmas[token].lower()]}", token), ("calls: all", token)]
    for name, token in said:
        if (quote := lookup.quote(token)) and quote.speaker:
            for addressee in quote.addressees:
                yield quote.speaker, addressee, name, quote.confidence, token


def _kin_spoken_of(lookup: Lookup) -> Iterator[Occasion]:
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
        if name in CUES and (quote := lookup.quote(token)) and quote.speaker:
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


def _speeches(lookup: Lookup) -> Occasions:
    cast = lookup.columns
    known = cast.speaker[cast.heard] != NOBODY
    rows, hearers = cast.heard[known], cast.hearer[known]
    return _occasions("says: all", cast.speaker[rows], hearers, cast.speech_chance[rows], cast.speech[rows])


def _names_used(lookup: Lookup, namings: Mapping[str, Naming]) -> Iterator[Occasions]:
    """Whether it is "Ada", "Miss Reed" or "Aunt Ada" to a speaker."""

    @cache
    def form(person: str, *name: str) -> int:
        title, words = split_name(" ".join(name))
        if title and TITLES[title].kind == "kin":
            return NAME_FORMS.index("kin")
        part = "given name" if words and words[-1] not in namings[person].surnames else "surname"
        return NAME_FORMS.index(f"title and {part}" if title else part)

    cast, words = lookup.columns, lookup.tokens.words
    names = [reference for reference in lookup.analysis.cast.references if reference.form == "name"]
    shape = np.array([form(n.characters[0], *words[n.start_token : n.end_token]) for n in names], int)
    person, token = (
        cast.numbered(n.characters[0] for n in names),
        np.array([n.head_token for n in names], int),
    )
    quote, quoted = cast.quote_of[token], cast.quoted[token]
    named = np.where(quoted, CUES["named: in speech"], _BY_FORM["named"][shape])
    yield person, np.full(len(names), NOBODY), named, np.ones(len(names)), token

    speaker = np.append(cast.speaker, cast.numbers[lookup.narrator])[quote]
    weight, known = np.append(cast.speech_chance, [1])[quote], speaker != NOBODY
    calls = quoted & known & np.array([_is_vocative(lookup, each) for each in token.tolist()], bool)
    cue = np.where(calls, _BY_FORM["calls"][shape], _BY_FORM["speaks of"][shape])
    yield speaker[known], person[known], cue[known], weight[known], token[known]
    yield _occasions("calls: all", speaker[calls], person[calls], weight[calls], token[calls])


def _couples(lookup: Lookup) -> Iterator[Occasions]:
    """ "Ada and Ben", and "they" for these two."""
    cast, tokens = lookup.columns, lookup.tokens
    rows = np.flatnonzero((cast.together == 1) & tokens.with_deprel("conj")[cast.head])
    firsts = cast.numbered(lookup.person(head) or "" for head in tokens.head[cast.head[rows]].tolist())
    rows, firsts = rows[firsts != NOBODY], firsts[firsts != NOBODY]
    yield _occasions("with: and", firsts, cast.who[rows], cast.confidence[rows], cast.head[rows])
    rows = np.flatnonzero(cast.together == 2)[::2]
    yield _occasions("with: they", cast.who[rows], cast.who[rows + 1], cast.confidence[rows], cast.head[rows])


def _company(lookup: Lookup) -> Iterator[Occasions]:
    """Who shares a sentence, and what it is about."""
    cast, tokens = lookup.columns, lookup.tokens
    sentence, who, chance, head = _surest_in_each_sentence(lookup)
    words = lookup.find(_TOPIC_OF)
    topics = np.array([CUES[f"with: {_TOPIC_OF[tokens.lemmas[word].lower()]}"] for word in words], int)
    topic_token = np.array(words, int)
    topic_sentence = tokens.sentence_starts.searchsorted(topic_token, "right")

    alone = np.full(len(who), NOBODY)
    yield _occasions("is: all", who, alone, chance, head)
    rows = np.isin(sentence, topic_sentence[topics == CUES["with: wooing"]])
    yield _occasions("named: with a wedding", who[rows], alone[rows], chance[rows], head[rows])

    quote, size = cast.quote_of[head].astype(int), len(cast.ids)
    is_addressed = np.isin(quote * size + who, cast.heard * size + cast.hearer)
    rows = (np.append(cast.speaker, [NOBODY])[quote] != NOBODY) & ~is_addressed
    weights = cast.speech_chance[quote[rows]] * chance[rows]
    yield _occasions("speaks of: all", cast.speaker[quote[rows]], who[rows], weights, head[rows])

    one, other = pairs_within(sentence, _CROWD)
    weights = chance[one] * chance[other] / (np.bincount(sentence)[sentence[one]] - 1)
    yield _occasions("with: all", who[one], who[other], weights, head[one])
    pair, topic = runs(*(topic_sentence.searchsorted(sentence[one], side) for side in ("left", "right")))
    yield who[one[pair]], who[other[pair]], topics[topic], weights[pair], topic_token[topic]


def _surest_in_each_sentence(lookup: Lookup) -> tuple[np.ndarray, ...]:
    """Of each person's references: its sentence, the person, its chance and its token; by sentence and id."""
    cast, rows = lookup.columns, np.flatnonzero(lookup.columns.together == 1)
    sentence = lookup.tokens.sentence_starts.searchsorted(cast.head[rows], "right")
    keys = sentence * len(cast.ids) + cast.rank[cast.who[rows]]
    order = np.lexsort((-cast.confidence[rows], keys))
    order = order[np.diff(keys[order], prepend=-1) > 0]
    return sentence[order], cast.who[rows[order]], cast.confidence[rows[order]], cast.head[rows[order]]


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
        token = int(lookup.tokens.start.searchsorted(np.int32(event.start)))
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
