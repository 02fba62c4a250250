"""Characters and pairs as the page needs them: evidence is a position, since the page has the text."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from talegraph.explorer.columns import Table
from talegraph.network.picture.cast_map import CastMap
from talegraph.records.cast import Character
from talegraph.records.story.network import Citation, Side
from talegraph.story.interactions import Interactions
from talegraph.story.relationships import relationships


def members(
    cast: Sequence[Character],
    books: Sequence[Interactions],
    drawn: CastMap,
    guises: Sequence[Sequence[Table]],
) -> list[Table]:
    """Words spoken are counted by chapter or, in a series, by book."""
    spoken: dict[str, Counter[int]] = defaultdict(Counter)
    for number, book in enumerate(books):
        for character, chapter, _, _, words in book.presence:
            if words:
                spoken[character][number if len(books) > 1 else -1 if chapter is None else chapter] += words
    return [
        {
            "id": character.id,
            "name": character.name,
            "aliases": [(alias, dict(character.reasons).get(alias, "")) for alias in character.aliases],
            "narrator": character.narrator,
            "pronouns": character.pronouns,
            "community": drawn.circles.get(character.id),
            "x": round(drawn.places[character.id][0]),
            "y": round(drawn.places[character.id][1]),
            "words": list(spoken[character.id].items()),
            "guises": own,
        }
        for character, own in zip(cast, guises)
    ]


def pairs(books: Sequence[Interactions], starts: Mapping[str, int]) -> list[Table]:
    """`starts` has the position at which each book begins."""
    return [
        {
            "ids": pair.ids,
            "category": pair.category,
            "tone": pair.tone,
            "sides": [_side(side, starts) for side in pair.sides if side.signs],
            "contacts": [
                (starts[each.document] + each.start, each.together, sum(each.speeches))
                for each in pair.chapters
            ],
        }
        for pair in relationships(books)
    ]


def _side(side: Side, starts: Mapping[str, int]) -> Table:
    def place(passage: Citation) -> Table:
        by = starts[passage.document]
        return {"start": by + passage.start, "end": by + passage.end, "word": passage.word}

    signs = (place(sign.evidence) | {"warmth": round(sign.warmth, 2)} for sign in side.signs)
    return {
        "source": side.source,
        "target": side.target,
        "tone": side.tone,
        "signs": sorted(signs, key=lambda sign: sign["start"]),
        "turns": [
            place(turn.evidence) | {"warmer": turn.after > turn.before} for turn in side.turning_points
        ],
    }
