"""How each couple's courtship runs. A book often ends on the wedding, and barely tells it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import log1p

from talegraph.story.plot.candidates import Claim
from talegraph.story.plot.evidence import Evidence
from talegraph.story.plot.presence import Pair, Presence, count_after

_JOINING, _PARTING = ("love", "propose", "marry"), ("refuse", "leave")
_RECENCY = 6  # the power of its place in the book by which a telling is weighed
_HOPE = 0.3  # what an unreal telling counts for


class Courtships:
    def __init__(self, presence: Presence, evidence: Mapping[Claim, Evidence]) -> None:
        self.presence, self._close = presence, presence.length * 9 // 10
        self._late: dict[str, dict[Pair, float]] = {kind: defaultdict(float) for kind in _JOINING + _PARTING}
        self._suitors: dict[str, Counter[str]] = defaultdict(Counter)
        self._wedded: dict[str, Counter[str]] = defaultdict(Counter)
        self._deaths: dict[str, float] = defaultdict(float)
        for (kind, one, other), found in evidence.items():
            if kind == "die":
                self._deaths[one] = float(found.real[found.best])
            elif other and kind in self._late:
                weights = found.real + _HOPE * (kind in _JOINING) * found.unreal
                late = float(weights @ (found.tokens / presence.length) ** _RECENCY)
                for a, b in (one, other), (other, one):
                    self._late[kind][a, b] += late
                    self._suitors[a][b] += late * (kind in _JOINING)  # type: ignore[assignment]
                    self._wedded[a][b] += float(found.real.sum()) * (kind == "marry")  # type: ignore[assignment]
        self._festive = log1p(count_after(presence.themes["wedding"], self._close))

    def measures(self, one: str, other: str) -> dict[str, float]:
        late = {kind: weights.get((one, other), 0.0) for kind, weights in self._late.items()}
        joining, parting = (sum(late[kind] for kind in kinds) for kinds in (_JOINING, _PARTING))
        ways = (one, other), (other, one)
        last = min(joining / (self._suitors[party].total() + 0.2) for party, _ in ways)
        closest = min(self._closeness(*way) for way in ways)
        taken = max((n for a, b in ways for c, n in self._wedded[a].items() if c != b), default=0.0)
        alive = 1 - max(self._deaths[one], self._deaths[other])
        matched = (last * closest) ** 0.5 * alive / (1 + taken / 2)
        return {
            **{f"courtship: late {kind}": log1p(2 * weight) for kind, weight in late.items()},
            "courtship: each other's last": last,
            "courtship: each other's closest": closest,
            "courtship: unbroken": joining / (joining + 3 * parting + 0.2),
            "courtship: matched at the close": 2 * matched,
            "courtship: matched amid weddings": matched * self._festive,
            "courtship: matched, with talk of marriage": 2 * matched * log1p(2 * late["marry"]),
        }

    def _closeness(self, one: str, other: str) -> float:
        """At the close, against whoever of the other's sex and not of the family is most with one."""
        presence, pronouns = self.presence, self.presence.pronouns
        if not (one and other):
            return 0.0

        def shared(party: str) -> int:
            return count_after(presence.sharing.get((one, party), ()), self._close)

        rivals = (
            p
            for p in presence.together[one]
            if pronouns[p] == pronouns[other] and not presence.are_kin(one, p)
        )
        return shared(other) / (max(map(shared, (other, *rivals))) + 2)
