"""Features of an event's parties, taken from the whole book. None depends on how a name is spelt."""

from math import log1p

from talegraph.story.plot.candidates import Claim
from talegraph.story.plot.presence import Presence, count_after, count_within

_SCENE = 300  # tokens in which someone may yet speak while the event is under way
_BESIDE = 12  # tokens


def bond_measures(presence: Presence, source: str, target: str | None) -> dict[str, float]:
    """What the two may be to each other."""
    other = target or ""
    pronouns = presence.pronouns.get(source), presence.pronouns.get(other)
    return {
        "sex: opposite": float(set(pronouns) == {"she", "he"}),
        "sex: source is a woman": float(pronouns[0] == "she"),
        "sex: target is a woman": float(pronouns[1] == "she"),
        "pair: called kin": log1p(presence.kin[source, other]),
        "source: the narrator": float(source in presence.narrators),
        "target: the narrator": float(other in presence.narrators),
        "pair: parent and child": log1p(presence.lineal[source, other]),
        "pair: one surname": float(presence.surname(source) == presence.surname(other) != ""),
        "pair: called spouses": log1p(len(presence.spouses.get((source, other), ()))),
        "pair: she bears his name": log1p(len(married_names(presence, source, other))),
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
    }
    for role, one, two in ("source", source, other), ("target", other, source):
        mentions = len(presence.mentions[one])
        measures |= {
            f"{role}: mentions": log1p(mentions),
            f"{role}: prominence": (mentions / presence.most_mentions) ** 0.5,
            f"{role}: only a relative": one in presence.only_relatives,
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
    affected = claim.affected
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


def exit_measures(presence: Presence, character: str) -> dict[str, float]:
    """How someone leaves the story, and how they are spoken of afterwards."""
    seen, names = presence.on_stage[character], presence.names[character]
    last = presence.exits.get(character, 0)
    later = names[len(names) - count_after(names, last + _SCENE) :]
    mourned, pitied = presence.near_theme(names, "death", _BESIDE), presence.pitied[character]
    measures = {
        "exit: place": last / presence.length,
        "exit: very last seen": seen[-1] / presence.length if seen else 0,
        "exit: last named": names[-1] / presence.length if names else 0,
        "exit: times on stage": log1p(len(seen)),
        "exit: named afterwards": len(later) / (len(names) + 1),
        "exit: named with death": log1p(len(mourned)),
        "exit: named with death, share": len(mourned) / (len(names) + 3),
        "exit: named with death afterwards": float((mourned >= last).sum()) / (len(later) + 3),
        "exit: pitied afterwards": log1p(count_after(pitied, last)),
        "exit: pitied, share": len(pitied) / (len(names) + 3),
        "ending: on stage": log1p(count_after(seen, presence.length * 19 // 20)),
    }
    for theme in "death", "illness", "violence":
        around = count_within(presence.themes[theme], last - _SCENE, last + 4 * _SCENE) if seen else 0
        measures[f"exit: amid {theme}"] = log1p(around)
    return measures


def couple_measures(presence: Presence, one: str, other: str) -> dict[str, float]:
    """Who is last seen with whom, and whether there is talk of a wedding."""
    shared, measures = presence.sharing.get((one, other), []), {}
    for name, start in ("last fifth", presence.length * 4 // 5), ("close", presence.length * 29 // 30):
        together = count_after(shared, start)
        measures[f"{name}: together"] = log1p(together)
        measures[f"{name}: they talk"] = log1p(count_after(presence.talks.get((one, other), ()), start))
        measures[f"{name}: as two"] = log1p(count_after(presence.as_two.get((one, other), ()), start))
        for role, party in ("source", one), ("target", other):
            mentions = count_after(presence.mentions[party], start)
            measures[f"{name}: share of the {role}'s"] = together / (mentions + 2)
    weddings, spouses = (
        presence.near_theme(shared, "wedding", 2 * _BESIDE),
        presence.spouses.get((one, other)),
    )
    last = shared[-1] if shared else 0
    for theme in "romance", "wedding", "parting", "violence":
        around = count_within(presence.themes[theme], last - _SCENE, last + _SCENE) if shared else 0
        measures[f"last together: amid {theme}"] = log1p(around)
    return measures | {
        "last together: place": last / presence.length,
        "pair: first together": shared[0] / presence.length if shared else 1,
        "pair: as two": log1p(len(presence.as_two.get((one, other), ()))),
        "pair: amid a wedding": log1p(len(weddings)),
        "pair: amid a wedding, share": len(weddings) / (len(shared) + 3),
        "pair: last amid a wedding": weddings[-1] / presence.length if len(weddings) else 0,
        "pair: amid scandal": len(presence.near_theme(shared, "scandal", 2 * _BESIDE)) / (len(shared) + 3),
        "pair: first called spouses": spouses[0] / presence.length if spouses else 1,
        "pair: last called spouses": spouses[-1] / presence.length if spouses else 0,
    }


def bride_measures(presence: Presence, one: str, other: str) -> dict[str, float]:
    """A bride's name changes."""
    as_wife = married_names(presence, one, other)
    maiden = presence.as_maiden[one] + presence.as_maiden[other]
    men = [party for party in (one, other) if presence.pronouns.get(party) == "he"]
    namesakes = [token for man in men for token, _ in presence.wives.get(presence.surname(man), ())]
    return {
        "bride: Miss before Mrs.": log1p(sum(token < as_wife[0] for token in maiden)) if as_wife else 0,
        "bride: first called Mrs.": as_wife[0] / presence.length if as_wife else 0,
        "bride: called Miss": log1p(len(maiden)),
        "bride: last called Miss": max(maiden, default=0) / presence.length,
        "bride: a Mrs. of his name appears": min(namesakes, default=0) / presence.length,
        "bride: another bears his name": log1p(max(0, len(namesakes) - len(as_wife))),
    }
