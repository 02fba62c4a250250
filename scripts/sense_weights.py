"""Fit the weights that `talegraph.labels.senses` chooses a verb's sense by, and write their table.

    python -m scripts.sense_weights DATA/semcor

It reads SemCor with the shipped reader, leaving out the documents that `benchmarks/labels.py` measures on.
A line of the table is a verb and a cue, then synsets with their weights. The line `*` weighs traits.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from benchmarks.labels import semcor
from talegraph.english.wordnet.sorted_tables import write_table
from talegraph.english.wordnet.synsets import Synset
from talegraph.events import find_events
from talegraph.labels.senses import READER_WEIGHTS, candidates, cues, setting
from talegraph.reader import read
from talegraph.records.reading import Tokens

PENALTY = 2.5  # on the square of each weight
SMALLEST = 0.25  # weights nearer to zero are left out of the table

Feature = tuple[str, str]  # a line of the table, and a name in it


class Choice(NamedTuple):
    features: list[list[Feature]]  # for each candidate
    from_reader: list[float]
    right: int


def choices(tokens: Tokens, gold: dict[int, Synset]) -> Iterator[Choice]:
    for event in find_events(tokens):
        synset = gold.get(int(tokens.start[event.token]))
        longer, frame = setting(tokens, event)
        found = candidates(event.verb, event.particle, longer, frame)
        names = [each.name for each in found]
        if synset and synset.name in names and len(names) > 1:
            keys = [f"{event.verb} {cue}" for cue in ("*", frame, *cues(tokens, event))]
            yield Choice(
                [
                    [("*", trait) for trait in each.traits] + [(key, each.name) for key in keys]
                    for each in found
                ],
                [READER_WEIGHTS[tokens.verb_scores[event.token, each.supersense]] for each in found],
                names.index(synset.name),
            )


def fit(examples: list[Choice]) -> dict[Feature, float]:
    """Maximise the penalised likelihood, over the features that some right sense has."""
    supported = Counter(feature for choice in examples for feature in choice.features[choice.right])
    columns = {feature: column for column, feature in enumerate(supported)}
    rows = [
        [columns[f] for f in features if f in columns] for choice in examples for features in choice.features
    ]
    ends = np.cumsum([0, *map(len, rows)])
    matrix = csr_array((np.ones(ends[-1]), [column for row in rows for column in row], ends))
    sizes = [len(choice.features) for choice in examples]
    starts = np.cumsum([0, *sizes[:-1]])
    right = starts + [choice.right for choice in examples]
    from_reader = np.concatenate([choice.from_reader for choice in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(matrix @ weights + from_reader)
        error = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        value = PENALTY * weights @ weights / 2 - np.log(error[right]).sum()
        error[right] -= 1
        return value, matrix.T @ error + PENALTY * weights

    best = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B", options={"maxiter": 120})
    return dict(zip(columns, best.x.tolist()))


def table_lines(weights: dict[Feature, float]) -> Iterable[str]:
    lines = defaultdict(list)
    for (key, name), weight in weights.items():
        if abs(weight) >= SMALLEST or key == "*":
            lines[key] += name, f"{weight:.1f}"
    return sorted("\t".join([key, *fields]) for key, fields in lines.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("semcor", type=Path)
    documents = semcor(parser.parse_args().semcor, held_out=False)
    examples = [choice for document, gold in documents for choice in choices(read(document).tokens, gold)]
    write_table("sense-weights", table_lines(fit(examples)))


if __name__ == "__main__":
    main()
