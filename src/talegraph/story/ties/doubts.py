"""Every pair that was weighed, with the places that would tell a reader what the two are to each other."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from talegraph.english.people.roles import converse
from talegraph.story.ties.evidence import Evidence
from talegraph.story.ties.family import Link
from talegraph.story.ties.features.table import Pairs
from talegraph.story.ties.grounds import Grounds, Moment
from talegraph.story.ties.kinds import KINDS, oriented
from talegraph.story.ties.scoring import score_pairs

_KINDS_SHOWN = 4


class DoubtfulTie(NamedTuple):
    source: str
    target: str
    chances: dict[str, float]  # of what the source is to the target
    moments: list[tuple[int, int]]  # a book and a token, the most telling first


def doubtful_ties(books: Sequence[Evidence]) -> list[DoubtfulTie]:
    pairs = Pairs(books)
    if not pairs.row:
        return []
    rows, grounds, found = score_pairs(pairs)[0].tolist(), Grounds(books, {}), []
    for pair in filter(pairs.outsiders.isdisjoint, list(pairs.row)[::2]):
        chances = dict(zip(map(converse, KINDS), rows[pairs.row[pair] ^ 1])) | dict(
            zip(KINDS, rows[pairs.row[pair]])
        )
        likeliest = sorted(chances, key=lambda kind: -chances[kind])[:_KINDS_SHOWN]
        links = [Link(*oriented(*pair, kind)) for kind in likeliest]
        shown = [grounds.of(link).moments + grounds.of(link.reverse).moments for link in links]
        moments = [moment for rank in zip_longest(*shown) for moment in rank if moment]
        moments += [Moment(b, ground) for b in range(len(books)) if (ground := grounds.together(links[0], b))]
        found.append(DoubtfulTie(*pair, chances, [(each.book, _token(books, each)) for each in moments[:8]]))
    return found


def _token(books: Sequence[Evidence], moment: Moment) -> int:
    tokens, ground = books[moment.book].lookup.tokens, moment.ground
    sentence = range(*tokens.start.searchsorted(np.array([ground.start, ground.end], np.int32)).tolist())
    return next((t for t in sentence if ground.word in (tokens.lower[t], tokens.lemmas[t])), sentence[0])
