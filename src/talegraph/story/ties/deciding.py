"""The stage that decides ties and tones. docs/relationships.md explains it."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from talegraph.english.people.roles import CATEGORIES, converse, converse_role, role_for
from talegraph.models.scorers import Scorer
from talegraph.records.story.ties import Bond, Ground
from talegraph.story.interactions import Feeling, Interactions, Pair, pair_of
from talegraph.story.lookup import Lookup
from talegraph.story.ties.choosing import choose_links
from talegraph.story.ties.evidence import Evidence, gather_evidence
from talegraph.story.ties.family import Link
from talegraph.story.ties.features.table import Pairs, swapped
from talegraph.story.ties.grounds import Grounds, Moment, Shown
from talegraph.story.ties.kinds import COLUMN, WORK
from talegraph.story.ties.scoring import score_pairs
from talegraph.story.tone.tones import FAINT, TONES, tone_of, warmth_of

# With such a tie, the tone is given as mixed.
_BELIED_TONES = {"friend": "hostile", "lover": "hostile", "betrothed": "hostile", "enemy": "warm"}


class _Phase(NamedTuple):
    """A tie, before it is shared out among the books."""

    link: Link
    role: str
    confidence: float
    shown: Shown
    since: Moment | None
    until: Moment | None


def find_ties(books: Sequence[Interactions], lookups: Sequence[Lookup]) -> list[tuple[Bond, ...]]:
    """For one document, or for all the books of a series."""
    if sum(len(book.characters) for book in books) < 2:
        return [() for _ in books]
    return decide_bonds(list(map(gather_evidence, books, lookups)))


def decide_bonds(
    books: Sequence[Evidence], scorers: Mapping[str, Scorer] | None = None
) -> list[tuple[Bond, ...]]:
    """Decided over all the books together. Each gets those that it shows, with its own sentences."""
    pairs = Pairs(books)
    if not pairs.row:
        return [() for _ in books]
    ties, tones = score_pairs(pairs, scorers)
    chosen = choose_links(pairs, ties)
    grounds = Grounds(books, {link: chance for links in chosen.values() for link, chance in links.items()})
    phases = {pair: list(_phases(pairs, grounds, links)) for pair, links in chosen.items()}
    writer = _Writer(pairs, grounds, ties, tones)
    by_importance = sorted(list(pairs.row)[::2], key=lambda pair: sum(pairs.person[id_] for id_ in pair))
    return [
        tuple(
            bond
            for pair in by_importance
            for bond in writer.bonds(pair, phases.get(pair, []), book)
            if pairs.outsiders.isdisjoint(pair)
        )
        for book in range(len(books))
    ]


def _phases(pairs: Pairs, grounds: Grounds, links: Mapping[Link, float]) -> Iterator[_Phase]:
    """A suitor is one until accepted. If the story does not say when, only what follows stands."""
    couple = next((link for link in links if link.kind in ("spouse", "betrothed", "lover")), None)
    for link, chance in links.items():
        shown, since, until = grounds.of(link), grounds.beginning(link), grounds.end(link)
        if link.kind == "suitor" and couple and not (until := grounds.beginning(couple)):
            continue
        if since and until and until.order <= since.order:
            until = None  # they parted, and came together again
        holder, word = grounds.wording(link) or (link.source, link.kind)
        if link.kind == "suitor":  # which has no word in return
            holder, word = link.source, link.kind
        told = link if holder == link.source else link.reverse
        role = role_for(told.kind, pairs.cast[told.source].pronouns) if word == told.kind else word
        yield _Phase(told, role, chance, shown, since, until)


class _Writer:
    def __init__(self, pairs: Pairs, grounds: Grounds, ties: np.ndarray, tones: np.ndarray) -> None:
        self._pairs, self._grounds, self._tones = pairs, grounds, tones.tolist()
        self._joint = ((tones + swapped(tones)) / 2).tolist()
        self._named = list(map(tone_of, self._tones))
        self._named_jointly = list(map(tone_of, self._joint[::2]))
        self._at_work = ties[:, [COLUMN[kind] for kind in WORK]].sum(1).tolist()
        self._signs: list[dict[Pair, list[Feeling]]] = [{} for _ in pairs.books]
        for signs, each in zip(self._signs, pairs.books):
            for feeling in each.book.feelings:
                signs.setdefault(pair_of(feeling.source, feeling.target), []).append(feeling)

    def bonds(self, pair: Pair, phases: Sequence[_Phase], book: int) -> list[Bond]:
        wooed = ["lover" for phase in phases if phase.link.kind == "spouse" and phase.since]
        belied = {_BELIED_TONES.get(kind) for kind in (*wooed, *(phase.link.kind for phase in phases))}
        bonds = [bond for phase in phases if (bond := self._tie(phase, book, belied))]
        return bonds or list(self._tone_alone(pair, book))

    def _tie(self, phase: _Phase, book: int, belied: Container[str | None]) -> Bond | None:
        link, since, until = phase.link, phase.since, phase.until
        if (since and book < since.book) or (until and book > until.book):
            return None
        own: dict[int, Ground] = {}
        for moment in phase.shown.moments:
            if moment.book == book:
                own.setdefault(moment.ground.start, moment.ground)
        if not (evidence := tuple(own.values() or filter(None, [self._grounds.together(link, book)]))):
            return None
        return Bond(
            source=link.source,
            target=link.target,
            kind=link.kind,
            role=phase.role,
            converse=converse_role(phase.role, converse(link.kind), self._pairs.cast[link.target].pronouns),
            category=CATEGORIES[link.kind],
            basis=phase.shown.basis if own else "inferred",
            confidence=round(phase.confidence, 3),
            evidence=evidence,
            since=since.ground if since and since.book == book else None,
            until=until.ground if until and until.book == book else None,
            **self._feeling(link.source, link.target, belied),
        )

    def _tone_alone(self, pair: Pair, book: int) -> Iterator[Bond]:
        row = self._pairs.row[pair]
        category = "professional" if max(self._at_work[row : row + 2]) > 0.5 else "social"
        if (
            category == "social"
            and self._named[row] == self._named[row ^ 1] == self._named_jointly[row // 2] == FAINT
        ):
            return
        feeling = self._feeling(*pair)
        lean = feeling["source_warmth"] + feeling["target_warmth"]
        signs = (sign for sign in self._signs[book].get(pair, ()) if sign.warmth * lean > 0)
        sign = max(signs, key=lambda sign: abs(sign.warmth), default=None)
        ground = Ground(sign.chapter, sign.start, sign.end, sign.word) if sign else None
        if ground := ground or self._grounds.together(Link(*pair, "friend"), book):
            confidence = round(self._joint[row][TONES.index(feeling["tone"])], 3)
            yield Bond(
                *pair,
                None,
                "",
                "",
                category,
                "inferred",
                confidence=confidence,
                evidence=(ground,),
                **feeling,
            )

    def _feeling(self, source: str, target: str, belied: Container[str | None] = ()) -> dict:
        row = self._pairs.row[source, target]
        tones = self._named_jointly[row // 2], self._named[row], self._named[row ^ 1]
        both, own, back = ("mixed" if tone in belied else tone for tone in tones)
        return {
            "tone": both,
            "source_tone": own,
            "target_tone": back,
            "source_warmth": warmth_of(self._tones[row]),
            "target_warmth": warmth_of(self._tones[row ^ 1]),
        }
