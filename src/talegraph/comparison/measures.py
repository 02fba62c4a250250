"""The numbers that describe one book. Each is a share, from 0 to 1, so that long and short books compare."""

from collections.abc import Iterator, Sequence

import numpy as np

from talegraph.records.corpus.comparison import GENDERS, Part, Tallies

Key = tuple[str, str]  # a measure, and whose it is: she, he, lead or all
_Ratio = tuple[Key, float, float]


def measure(book: Tallies, network: str, top: int) -> dict[Key, float]:
    """Without those that the book cannot show, such as shares of speech when nobody speaks."""
    ratios = [*_shares(book.parts), (("dialogue", "all"), book.quoted, book.words)]
    if len(book.parts) >= top > 1:
        ratios += _network(book.parts[:top], book.links.get(network, []))
    return {key: float(part / whole) for key, part, whole in ratios if whole}


def _shares(parts: Sequence[Part]) -> Iterator[_Ratio]:
    """Those of `she` and `he` are of the two together, so unknown genders count for neither."""
    sums = {gender: [0, 0, 0, 0] for gender in GENDERS}
    for gender in GENDERS:
        if own := [part[1:] for part in parts if part.pronouns == gender]:
            sums[gender] = [sum(column) for column in zip(*own)]
    for index, name in enumerate(("mentions", "speech", "agency")):
        for gender, counts in sums.items():
            yield (name, gender), counts[index], sum(each[index] for each in sums.values())
        if parts:
            yield (name, "lead"), getattr(parts[0], name), sum(getattr(part, name) for part in parts)
    for gender, (*_, agency, undergoes) in sums.items():
        yield ("activity", gender), agency, agency + undergoes


def _network(cast: Sequence[Part], links: Sequence[tuple[int, int, int]]) -> Iterator[_Ratio]:
    size = len(cast)
    weights = np.zeros((size, size))
    for first, second, weight in links:
        if first < size and second < size:
            weights[first, second] = weights[second, first] = weight
    members = {gender: np.array([part.pronouns == gender for part in cast]) for gender in GENDERS}
    gendered = np.any(list(members.values()), axis=0)
    strengths, linked = weights.sum(axis=1), (weights > 0).astype(float)
    for gender, own in members.items():
        yield ("cast", gender), own.sum(), gendered.sum()
        yield ("strength", gender), strengths[own].sum(), strengths[gendered].sum()
        yield ("within", gender), own @ weights @ own, gendered @ weights @ gendered
    yield ("strength", "lead"), strengths[0], strengths.sum()
    yield ("density", "all"), linked.sum(), size * (size - 1)
    degrees = linked.sum(axis=1)
    triangles = (linked @ linked * linked).sum(axis=1)
    yield ("clustering", "all"), (triangles / np.maximum(degrees * (degrees - 1), 1)).sum(), size
