"""Choose among the entities that a novel's sentences offer, and say how likely the choice is to be right.

One scorer weighs each mention. Another weighs each entity, by its mentions together and by the whole book,
against there being no answer. training/ranking/fiction.py fits them together.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import Features, Scorer, load_scorer, softmax
from talegraph.records.cast import SURE

SCORER_FILES = [Path(__file__).with_name(f"{name}.scorer.json") for name in ("mentions", "entities")]
VOICES = 4  # the outputs for a mention. The first chooses among an entity's mentions
POOLED = [f"mentions: {how} {voice}" for how in ("best", "sum") for voice in range(VOICES)]


class Scorers(NamedTuple):
    mentions: Scorer
    entities: Scorer


class Tables(NamedTuple):
    """All that the scorers see of a question."""

    of_mentions: Features
    of_entities: Features
    of_question: Features  # one value each
    entity: np.ndarray  # for each mention, its row in `of_entities`
    candidate: np.ndarray  # for each mention, its sentence among the candidates


class Choice(NamedTuple):
    tables: Tables
    scores: np.ndarray  # of each mention by itself
    entities: np.ndarray  # the probability that each is the answer; the rest is that none is
    mentions: np.ndarray  # those probabilities, shared out among the mentions

    @property
    def best(self) -> int:
        """The best mention of the likeliest entity."""
        return int((self.mentions * (self.tables.entity == self.entities.argmax())).argmax())

    @property
    def confidence(self) -> float:
        """The chance that it is right, or 0 if it rests on a guessed reference or on another's "brother"."""
        best, asked = self.best, self.tables.of_question
        own = {name: column[best] for name, column in self.tables.of_mentions.items()}
        is_owned = asked["question: has owner"] and asked["question: has people"]
        is_anothers = max(own["is: another's focus"], own["equated with: another's focus"]) == 1 or (
            is_owned and own["equated with: focus"] == 1 and not own["in the sentence: owner"]
        )
        return 0.0 if is_anothers or 1 - own["form: doubt"] < SURE else float(self.entities.max())


def shipped_scorers() -> Scorers:
    return Scorers(*map(load_scorer, SCORER_FILES))


def choose(tables: Tables, scorers: Scorers) -> Choice:
    voices, entity = scorers.mentions({**tables.of_mentions, **tables.of_question}), tables.entity
    best, total = np.full((2, entity.max() + 1, VOICES), -np.inf, np.float32)
    np.maximum.at(best, entity, voices)
    np.logaddexp.at(total, entity, voices)
    pooled = dict(zip(POOLED, np.hstack([best, total]).T))
    odds = total[:, 0] + scorers.entities({**tables.of_entities, **tables.of_question, **pooled})[:, 0]
    likely = softmax(np.append(odds, [0]))[:-1]
    return Choice(tables, voices[:, 0], likely, likely[entity] * np.exp(voices[:, 0] - total[entity, 0]))


def sentence_features(choice: Choice, chosen: np.ndarray) -> dict[str, np.ndarray]:
    """For some candidates: a sentence is likelier to support the answer if it holds a likely one."""
    holds = choice.tables.candidate == chosen[:, None]
    return {
        "holds_answer": np.log(holds @ choice.mentions + 1e-3),
        "holds_entity": (holds * choice.entities[choice.tables.entity]).max(1),
        "best_mention": np.log(holds @ softmax(choice.scores) + 1e-3),
    }
