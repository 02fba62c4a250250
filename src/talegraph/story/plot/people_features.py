"""Features of an event's parties, taken from the whole book. None depends on how a name is spelt."""

from math import log1p

from talegraph.story.plot.cues import Claim
from talegraph.story.plot.presence import Presence, count_after

_SCENE = 300  # tokens in which someone may yet speak while the event is under way


def bond_measures(presence: Presence, source: str, target: str | None) -> dict[str, float]:
    """What the two may be to each other."""
    other = target or ""
    pronouns = presence.pronouns.get(source), presence.pronouns.get(other)
    return {
        "sex: opposite": float(set(pronouns) == {"she", "he"}),
        "sex: source is a woman": float(pronouns[0] == "she"),
        "sex: target is a woman": float(pronouns[1] == "she"),
        "pair: called kin": log1p(presence.kin[source, other]),
        "pair: one surname": float(presence.surname(source) == presence.surname(other) != ""),
        "pair: the source's dearest": _against_most(presence.romance[source], other),
        "pair: the target's dearest": _against_most(presence.romance[other], source),
    }


def prominence_measures(presence: Presence, source: str, target: str | None) -> dict[str, float]:
    """How much of the book the two have, apart and together."""
    other = target or ""
    measures = {
        "pair: sentences": log1p(presence.together[source][other]),
        "pair: sentences of love": log1p(presence.romance[source][other]),
        "pair: conversation": log1p(len(presence.talks.get((source, other), ()))),
        "pair: called spouses": log1p(len(presence.spouses.get((source, other), ()))),
        "pair: she bears his name": log1p(len(married_names(presence, source, other))),
    }
    for role, one, two in ("source", source, other), ("target", other, source):
        mentions = len(presence.mentions[one])
        measures |= {
            f"{role}: mentions": log1p(mentions),
            f"{role}: prominence": (mentions / presence.most_mentions) ** 0.5,
            f"{role}: share named": len(presence.names[one]) / (mentions + 1),
            f"{role}: share speaking": len(presence.speeches[one]) / (mentions + 1),
            f"{role}: closest": _against_most(presence.together[one], two),
        }
    return measures


def _against_most(counts: dict[str, int], other: str) -> float:
    return counts.get(other, 0) / (max(counts.values(), default=0) + 1)


def married_names(presence: Presence, one: str, other: str) -> list[int]:
    """Where one of the two is called "Mrs." with the other's surname."""
    return sorted(
        token
        for wife, husband in ((one, other), (other, one))
        if presence.pronouns.get(husband) == "he"
        for token, bearer in presence.wives.get(presence.surname(husband), ())
        if bearer == wife
    )


def aftermath_measures(presence: Presence, claim: Claim, token: int) -> dict[str, float]:
    """What becomes of the parties after a place in the book. The dead, for one, fall silent."""
    later = token + min(_SCENE, presence.length // 50)
    affected = claim.target or claim.source
    measures = {"place: in the book": token / presence.length}
    for name, positions in {
        "affected speaks": presence.speeches[affected],
        "affected acts": presence.deeds[affected],
        "affected is named": presence.names[affected],
        "source acts": presence.deeds[claim.source],
        "they talk": presence.talks.get((claim.source, claim.target or ""), ()),
    }.items():
        count = count_after(positions, later)
        measures[f"afterwards: {name}"] = log1p(count)
        measures[f"afterwards: {name}, share"] = count / (len(positions) + 1)
    return measures
