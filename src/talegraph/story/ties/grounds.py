"""The sentences that show a tie, the word for it, and where it begins and ends."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from talegraph.english.people.roles import ROLES
from talegraph.records.edges import READABLE_LENGTH
from talegraph.records.story.ties import Ground
from talegraph.story.interactions import pair_of
from talegraph.story.ties.evidence import Evidence
from talegraph.story.ties.evidence.claims import BASES, Claim
from talegraph.story.ties.family import Link, implications
from talegraph.story.ties.kinds import EVENTS, oriented

_LIKELY = 0.5  # a less likely claim is probably about someone else, and is shown last
_ALREADY = 6  # likely claims before a wedding or a hiring, which show that it is told in retrospect
_KEPT = 12  # sentences for one tie in one document

# The cues that show a tie when no event or claim does, the clearest first.
_OF_LOVE = "does: love", "does: court", "does: kiss", "with: wooing", "with: love", "with: touch"
_OF_HATE = "does: hate", "does: harm", "with: hatred", "with: anger", "with: violence"
_CUES = {
    "spouse": ("does: marry", "with: marriage", "with: wooing"),
    "betrothed": ("with: wooing", *_OF_LOVE),
    "lover": _OF_LOVE,
    "suitor": _OF_LOVE,
    "parent": ("with: parents", "with: children"),
    "sibling": ("with: siblings",),
    "friend": ("with: friendship", "does: like", "calls: fellow", "with: and"),
    "enemy": _OF_HATE,
    "rival": _OF_HATE,
    "master": ("calls: sir", "does: order", "does: obey", "with: service", "with: work"),
    "teacher": ("does: teach", "with: school"),
    "adviser": ("with: advice",),
    "colleague": ("with: work", "with: command", "with: and"),
}
_BEGINNINGS = {"spouse": "marry", "betrothed": "propose", "guardian": "adopt", "master": "hire"}
_ENDINGS = {"spouse": "leave", "betrothed": "leave", "lover": "leave", "master": "dismiss"}


class Moment(NamedTuple):
    book: int
    ground: Ground

    @property
    def order(self) -> tuple[int, int]:
        return self.book, self.ground.start


class Shown(NamedTuple):
    basis: str
    moments: list[Moment]  # the clearest first


class Grounds:
    """For the ties that were chosen, which are given with their chances."""

    def __init__(self, books: Sequence[Evidence], links: Mapping[Link, float]) -> None:
        self._books = books
        self._claims: dict[Link, list[tuple[int, Claim]]] = defaultdict(list)
        for number, each in enumerate(books):
            for claim in each.claims:
                link = Link(*oriented(claim.source, claim.target, ROLES[claim.role].tie))
                self._claims[link if link in links else link.reverse].append((number, claim))
        self._premises: dict[Link, tuple[Link, Link]] = {}
        implied = implications(link for link in links if self._claims.get(link))
        for link, one, other in sorted(implied, key=lambda each: links[each[1]] * links[each[2]]):
            self._premises[link if link in links else link.reverse] = one, other

    def wording(self, link: Link) -> tuple[str, str] | None:
        """Whom the text most often calls by a word of this tie, and the word."""
        claims = (claim for _, claim in self._claims.get(link, ()))
        uses = Counter((claim.source, ROLES[claim.role].name) for claim in claims)
        return max(uses, key=uses.__getitem__, default=None)

    def of(self, link: Link) -> Shown:
        events = self._cued(link, (f"plot: {kind}" for kind in EVENTS.get(link.kind, ())))
        claimed = self._claimed(link)
        if events and (not claimed or claimed.basis != "stated" or link.kind == "spouse"):
            return Shown("event", events + (claimed.moments if claimed else []))
        if claimed and any(claim.confidence >= _LIKELY for _, claim in self._claims[link]):
            return Shown(claimed.basis, claimed.moments + events)
        if events:
            return Shown("event", events)
        premises = [self._claimed(premise) for premise in self._premises.get(link, ())]
        inferred = [shown.moments[0] for shown in premises if shown]
        cued = self._cued(link, _CUES.get(link.kind, ()))
        moments = inferred if inferred and link.kind not in EVENTS else cued + inferred
        return Shown("inferred", moments + (claimed.moments if claimed else []))

    def together(self, link: Link, book: int) -> Ground | None:
        """Any sentence with both."""
        for name in "with: and", "with: all":
            if ground := self._best(link, name, book):
                return ground
        pair = pair_of(link.source, link.target)
        meetings = (m for m in self._books[book].book.meetings if (m.source, m.target) == pair)
        return next((Ground(m.chapter, m.start, m.end) for m in meetings), None)

    def beginning(self, link: Link) -> Moment | None:
        if (event := self._event(link, _BEGINNINGS.get(link.kind))) is None:
            return None
        likely = (
            self._moment(b, c.token, "") for b, c in self._claims.get(link, ()) if c.confidence >= _LIKELY
        )
        return event if sum(moment.order < event.order for moment in likely) < _ALREADY else None

    def end(self, link: Link) -> Moment | None:
        return self._event(link, _ENDINGS.get(link.kind))

    def _event(self, link: Link, kind: str | None) -> Moment | None:
        return next(iter(self._cued(link, [f"plot: {kind}"])), None)

    def _claimed(self, link: Link) -> Shown | None:
        def clearness(found: tuple[int, Claim]) -> tuple[float, int]:
            claim = found[1]
            worth = claim.confidence * (len(BASES) - BASES.index(claim.basis))
            return -round(worth), self._awkwardness(found[0], claim.token)

        if not (claims := sorted(self._claims.get(link, ()), key=clearness)):
            return None
        kept = Counter[int]()
        moments = []
        for book, claim in claims:
            kept[book] += 1
            if kept[book] <= _KEPT:
                moments.append(self._moment(book, claim.token, claim.role))
        return Shown(claims[0][1].basis, moments)

    def _cued(self, link: Link, names: Iterable[str]) -> list[Moment]:
        """The best occasion of each cue in each book, whichever way it points."""
        found = ((book, self._best(link, name, book)) for name in names for book in range(len(self._books)))
        return [Moment(book, ground) for book, ground in found if ground]

    def _best(self, link: Link, name: str, book: int) -> Ground | None:
        cues, lookup = self._books[book].cues, self._books[book].lookup
        occasions = cues.between(link.source, link.target, name) + cues.between(
            link.target, link.source, name
        )
        if not occasions:
            return None
        *_, token = min((-round(weight, 1), self._awkwardness(book, at), at) for weight, at in occasions)
        has_word = not name.startswith(("plot", "with: and", "with: all"))
        return Ground(*lookup.place(token), lookup.tokens.lower[token] if has_word else "")

    def _awkwardness(self, book: int, token: int) -> int:
        start, end = self._books[book].lookup.sentence_span(token)
        return abs(end - start - READABLE_LENGTH)

    def _moment(self, book: int, token: int, word: str) -> Moment:
        return Moment(book, Ground(*self._books[book].lookup.place(token), word))
