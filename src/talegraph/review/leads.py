"""Each kind of doubt as a question, with its worth: the share of that result which it should put right.

Passages are cut only for the questions that are asked, so a lead holds a function that cuts them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise
from math import log1p, sqrt
from textwrap import shorten
from typing import NamedTuple

from talegraph.cast.corrections.who import Who
from talegraph.cast.names.mentions import parse_name
from talegraph.english.story.plot_wording import retell
from talegraph.records.cast import CORRECTED, Character, Correction, Quote
from talegraph.records.corrections import OF_PLOT, OF_TIES
from talegraph.records.review import KINDS, NO, NONE, SOMEONE_ELSE, YES, Excerpt
from talegraph.review.excerpts import Excerpts, one_line
from talegraph.review.statements import TIES
from talegraph.review.stretches import find_stretches, stretch_chances
from talegraph.story.corrections import is_tie, tells_of
from talegraph.story.lookup import Lookup
from talegraph.story.observing import observe
from talegraph.story.plot.candidates import claim_of
from talegraph.story.plot.doubts import doubtful_events
from talegraph.story.ties.doubts import doubtful_ties
from talegraph.story.ties.evidence import gather_evidence

_PLOT_LENGTH = 20  # events, of which each is one share
_NEVER_SURE = 0.1  # on new books, about this share of the events and ties shown are wrong at best
_LEADS = 12  # characters whom any passage may be about
_OTHER_NAMES = 8
_SPEAKERS = 5  # to choose among
_NEAR = 1500  # tokens around a quotation in which they are looked for


class Lead(NamedTuple):
    kind: str
    key: tuple[object, ...]  # what tells it from the document's other questions
    worth: float
    text: str
    names: tuple[str, ...]
    current: str
    effects: Callable[[], dict[str, Correction]]  # by choice
    passages: Callable[[], tuple[Excerpt, ...]]
    people: Callable[[], dict[str, tuple[str, ...]]] = dict


class Leads:
    """One document's, without those that `corrections` have settled."""

    def __init__(self, lookup: Lookup, corrections: Sequence[Correction]) -> None:
        self._lookup, self._book, self._excerpts = lookup, lookup.analysis, Excerpts(lookup)
        self._who = Who(self._book.cast.characters, corrections)
        self._names = {id_: each.name for id_, each in self._who.by_id.items()}
        self._other_names = {id_: _other_names(each) for id_, each in self._who.by_id.items()}
        self._mentions = Counter(id_ for each in self._book.cast.references for id_ in each.characters)
        self._settled = [(each, ids) for each in corrections if (ids := self._who.ids(each.names))]

    def of(self, kind: str) -> Iterator[Lead]:
        finders = self._aliases, self._ties, self._plot, self._speakers, self._passages
        return finders[KINDS.index(kind)]()

    def _aliases(self) -> Iterator[Lead]:
        tokens, uses = self._lookup.tokens, defaultdict(list)
        for each in self._book.cast.references:
            if each.form == "name":
                words = self._book.document.text[slice(*tokens.span(each.start_token, each.end_token))]
                uses[each.characters[0]].append((parse_name(one_line(words)), each.head_token))
        whole = sum(map(log1p, self._mentions.values()))
        for doubt in self._book.cast.doubts:
            if not (ids := self._who.ids(doubt.names)):
                continue
            change = Correction(doubt.action, doubt.names)
            stay = Correction("dismiss", doubt.names, value=doubt.action)
            if doubt.action == "merge":
                names, effects = doubt.names, {YES: change, NO: stay}
                sides = [[token for _, token in uses[id_]] for id_ in ids]
            else:
                alias, effects = parse_name(doubt.names[0]), {YES: stay, NO: change}
                others = (self._names[ids[0]], *self._who.by_id[ids[0]].aliases)
                names = (*doubt.names, *[name for name in others if parse_name(name) != alias][:1])
                sides = [[t for name, t in uses[ids[0]] if (name == alias) == own] for own in (True, False)]
            if all(sides):
                text = f"Are {' and '.join(names)} one person?"
                current = NO if doubt.action == "merge" else YES
                passages = partial(self._two_names, *sides)
                key = doubt.action, *sorted(doubt.names)
                yield Lead("alias", key, doubt.weight / whole, text, names, current, effects.copy, passages)

    def _two_names(self, one: Sequence[int], other: Sequence[int]) -> tuple[Excerpt, ...]:
        """Where they come nearest, and where each is introduced."""
        merged = sorted([*((token, 0) for token in one), *((token, 1) for token in other)])
        _, *nearest = min((b - a, a, b) for (a, i), (b, j) in pairwise(merged) if i != j)
        return self._excerpts.around([*nearest, one[0], other[0]], 3)

    def _ties(self) -> Iterator[Lead]:
        if len(self._names) < 2:
            return
        settled = {frozenset(ids) for each, ids in self._settled if each.action in OF_TIES}
        bonds = defaultdict(list)
        for bond in self._book.ties:
            if bond.kind:
                bonds[frozenset((bond.source, bond.target))].append(bond)
        doubts = doubtful_ties([gather_evidence(observe(self._book, self._lookup), self._lookup)])
        shared = _shared_sentences(self._lookup)
        weights = [
            sqrt(min(map(self._mentions.__getitem__, each[:2])) * (1 + shared[frozenset(each[:2])]))
            for each in doubts
        ]
        chances = [min(1, sum(sorted(each.chances.values())[-3:])) for each in doubts]
        whole = sum(weight * chance for weight, chance in zip(weights, chances)) or 1
        for doubt, weight, chance in zip(doubts, weights, chances):
            ids = doubt.source, doubt.target
            if frozenset(ids) in settled or not doubt.moments:
                continue
            shown, names = bonds[frozenset(ids)], tuple(self._names[id_] for id_ in ids)
            kinds = [kind for bond in shown for kind in TIES if is_tie(bond, kind, ids)]
            yield Lead(
                "tie",
                tuple(sorted(ids)),
                (max(1 - shown[0].confidence, _NEVER_SURE) if shown else chance) * weight / whole,
                f"What is {names[0]} to {names[1]}?",
                names,
                next(iter(kinds), NONE),
                partial(_tie_effects, names, doubt.chances, kinds),
                partial(self._of_pair, ids, [token for _, token in doubt.moments]),
            )

    def _of_pair(self, ids: Sequence[str], tokens: Sequence[int]) -> tuple[Excerpt, ...]:
        return self._excerpts.around(sorted(tokens, key=lambda t: not self._excerpts.shows(t, ids)), 3)

    def _plot(self) -> Iterator[Lead]:
        settled = {
            claim_of(each.value, ids[0], ids[1] if ids[1:] else None)
            for each, ids in self._settled
            if each.action in OF_PLOT
        }
        for doubt in doubtful_events(self._lookup) if self._names else ():
            claim, ids = claim_of(*doubt[:3]), tuple(filter(None, doubt[1:3]))
            if claim in settled or not self._names.keys() >= set(ids):
                continue
            told = next((event for event in self._book.plot if tells_of(event, doubt.kind, ids)), None)
            names = tuple(self._names[id_] for id_ in ids)
            effects = {YES: Correction("plot", names, value=doubt.kind)}
            effects[NO] = Correction("no-plot", names, value=doubt.kind)
            yield Lead(
                "plot",
                claim,
                (max(1 - told.confidence, _NEVER_SURE) if told else doubt.importance) / _PLOT_LENGTH,
                f"{retell(doubt.kind, *names)}?",
                names,
                YES if told else NO,
                effects.copy,
                partial(self._excerpts.around, doubt.tokens, 2),
            )

    def _speakers(self) -> Iterator[Lead]:
        quotes, tokens = self._book.cast.quotes, self._lookup.tokens
        for quote in quotes:
            if quote.reason.startswith(CORRECTED) or (quote.speaker and quote.confidence == 1):
                continue
            start = int(tokens.start[quote.start_token])
            words = self._opening(quote.start_token, quote.end_token)
            yield Lead(
                "speaker",
                (start, words),
                (1 - quote.confidence if quote.speaker else 0.5) / len(quotes),
                f"Who says “{words}”?",
                (),
                self._names.get(quote.speaker or "", SOMEONE_ELSE),
                partial(self._speaker_effects, quote, start),
                partial(lambda quote: (self._excerpts.exchange(quote),), quote),
            )

    def _opening(self, first: int, last: int) -> str:
        text = self._book.document.text[slice(*self._lookup.tokens.span(first, last))]
        return shorten(text[:80], 40, placeholder="…").strip("“”\"'‘’ ")

    def _passages(self) -> Iterator[Lead]:
        if not self._names:
            return
        bounds = find_stretches(self._lookup)
        for run, chance in zip(pairwise(bounds.tolist()), stretch_chances(self._lookup, bounds).tolist()):
            words = self._opening(*run)
            text, passages = f"What does the passage “{words}” tell?", partial(self._stretch, *run)
            people, worth = partial(self._people_near, *run), chance / _PLOT_LENGTH
            yield Lead("passage", (run[0], words), worth, text, (), NONE, dict, passages, people)

    def _stretch(self, first: int, last: int) -> tuple[Excerpt]:
        return (self._excerpts.stretch(first, last),)

    def _people_near(self, first: int, last: int) -> dict[str, tuple[str, ...]]:
        near = {self._lookup.person(token) for token in range(2 * first - last, 2 * last - first)}
        people = (each for n, each in enumerate(self._who.by_id.values()) if n < _LEADS or each.id in near)
        return {each.name: self._other_names[each.id] for each in people}

    def _speaker_effects(self, quote: Quote, start: int) -> dict[str, Correction]:
        """Our choice and those who speak or are mentioned nearest, in the order of the alphabet."""
        at, near = quote.start_token, dict.fromkeys([quote.speaker, *quote.addressees])
        for gap in range(_NEAR):
            for token in (at - gap, at + gap):
                near[self._lookup.person(token)] = near[self._lookup.voice(token)] = None
            if len(self._names.keys() & near) >= _SPEAKERS:
                break
        names = [self._names[id_] for id_ in near if id_ in self._names][:_SPEAKERS]
        effects = {name: Correction("speaker", (name,), start) for name in sorted(names)}
        return effects | {SOMEONE_ELSE: Correction("speaker", (), start)}


def _other_names(character: Character) -> tuple[str, ...]:
    """Those that a reader could not guess from the name shown, and so could find fault with."""
    words = set(character.name.replace(".", "").split())
    others = (alias for alias in character.aliases if not words.issuperset(alias.replace(".", "").split()))
    return tuple({parse_name(alias): alias for alias in others}.values())[:_OTHER_NAMES]


def _shared_sentences(lookup: Lookup) -> Counter[frozenset[str]]:
    people: dict[int, set[str]] = defaultdict(set)
    for reference in lookup.analysis.cast.references:
        people[lookup.tokens.sentence_of[reference.head_token]].update(reference.characters)
    return Counter(frozenset(pair) for each in people.values() for pair in combinations(each, 2))


def _tie_effects(
    names: tuple[str, ...], chances: dict[str, float], shown: list[str]
) -> dict[str, Correction]:
    """The likeliest first. To confirm a pair's main tie leaves its others."""
    return {
        kind: Correction("add-tie" if kind in shown[:1] and shown[1:] else "tie", names, value=kind)
        for kind in sorted(TIES, key=lambda kind: -chances.get(kind, 0))
    } | {NONE: Correction("no-tie", names)}
