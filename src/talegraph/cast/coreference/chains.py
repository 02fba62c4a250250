"""A first guess at whom "he", "she" and descriptions mean, by following the reader's links in text order."""

import numpy as np

from talegraph.cast.discourse.beliefs import Beliefs, Choices
from talegraph.cast.discourse.book import Discourse
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.discourse.people import STRANGER
from talegraph.cast.resolved_names import NOBODY


def follow_links(discourse: Discourse) -> Beliefs:
    """Each link counts for the entity at its far end, as far as the genders agree."""
    mentions, people = discourse.mentions, discourse.people
    who, chance = [*mentions.person.tolist(), NOBODY], [*(mentions.person >= 0).astype(float).tolist(), 0.0]
    fits = {0: [1.0] * len(people.she), 1: people.she.tolist(), -1: people.he.tolist()}
    rows = mentions.rows_of(Kind.THIRD, Kind.DESCRIPTION)
    lists = (map(np.ndarray.tolist, table[rows]) for table in (mentions.links, mentions.odds))
    for row, gender, links, odds in zip(rows.tolist(), mentions.gender[rows].tolist(), *lists):
        scores, total, fit = {people.count + row: 1.0}, 1.0, fits[gender]
        for link, odd in zip(links, odds):
            if (entity := who[link]) >= 0:
                total += odd * fit[entity]
                scores[entity] = scores.get(entity, 0.0) + odd * fit[entity] * chance[link]
        who[row] = entity = max(scores, key=scores.__getitem__)
        chance[row] = 1.0 if entity == people.count + row else scores[entity] / total
    nobody = Choices(
        np.full((len(discourse.turns), 1), STRANGER), np.ones((len(discourse.turns), 1), np.float32)
    )
    return Beliefs(np.array(who), np.array(chance, np.float32), nobody, nobody)
