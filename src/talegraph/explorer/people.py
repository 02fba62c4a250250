"""Characters and pairs as the page needs them: evidence is a position, since the page has the text."""

from collections import Counter
from collections.abc import Iterable

from talegraph.explorer.columns import Table
from talegraph.network.chronicle import Chronicle
from talegraph.network.communities import communities
from talegraph.network.contacts import contacts
from talegraph.network.layout import layout
from talegraph.network.profiles import profiles
from talegraph.network.relationships import relationships
from talegraph.records.analysis import Analysis
from talegraph.records.network import Passage, Side, Tally, Tie

_HUES = 6  # in web/styles/theme.css; later communities are grey
_NAME_BOX = (110, 50)  # the page knows its own type and screen, and makes the last adjustments


def members(analysis: Analysis, chronicle: Chronicle) -> list[Table]:
    characters = analysis.cast.characters
    weights = contacts([chronicle])
    circles = communities((character.id for character in characters), weights)
    hues = _hues(circles)
    places = layout(dict.fromkeys(circles, _NAME_BOX), weights, circles)
    profile_of = {profile.id: profile for profile in profiles([analysis])}
    found = []
    for character in characters:
        profile, (x, y), reasons = profile_of[character.id], places[character.id], dict(character.reasons)
        found.append(
            {
                "id": character.id,
                "name": character.name,
                "aliases": [(alias, reasons.get(alias, "")) for alias in character.aliases],
                "narrator": character.narrator,
                "community": hues.get(circles[character.id]),
                "x": round(x),
                "y": round(y),
                "words": profile.words,
                "share": round(profile.share_of_speech, 4),
                "does": _tallies(profile.does),
                "undergoes": _tallies(profile.undergoes),
                "described": _tallies(profile.described_as),
            }
        )
    return found


def _hues(circles: dict[str, int]) -> dict[int, int]:
    """A hue for each of the first communities that are more than one character, or for a lone lead.

    >>> _hues({"ann": 0, "bob": 1, "cy": 2, "di": 2})
    {0: 0, 2: 1}
    """
    sizes = Counter(circles.values())
    coloured = sorted(circle for circle, size in sizes.items() if size > 1 or circle == 0)
    return {circle: hue for hue, circle in enumerate(coloured[:_HUES])}


def pairs(chronicle: Chronicle) -> list[Table]:
    return [
        {
            "ids": pair.ids,
            "category": pair.category,
            "ties": [_tie(tie) for tie in pair.ties],
            "sides": [_side(side) for side in pair.sides if side.signs],
            "together": [(episode.start, episode.together) for episode in pair.chapters if episode.together],
        }
        for pair in relationships([chronicle])
    ]


def _tallies(tallies: Iterable[Tally]) -> list[tuple[str, list[int]]]:
    return [(tally.word, sorted(passage.start for passage in tally.evidence)) for tally in tallies]


def _place(passage: Passage) -> Table:
    return {"start": passage.start, "end": passage.end, "word": passage.word}


def _tie(tie: Tie) -> Table:
    claim = {field: getattr(tie, field) for field in ("source", "target", "role", "converse", "basis")}
    return claim | {"evidence": [_place(passage) for passage in tie.evidence]}


def _side(side: Side) -> Table:
    signs = sorted(side.signs, key=lambda sign: sign.evidence.start)
    return {
        "source": side.source,
        "target": side.target,
        "tone": side.tone,
        "signs": [_place(sign.evidence) | {"warmth": round(sign.warmth, 2)} for sign in signs],
        "turns": [
            _place(turn.evidence) | {"warmer": turn.after > turn.before} for turn in side.turning_points
        ],
    }
