"""Fit the scorers of speakers and references, each on what the passes before it believe."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from talegraph.cast import resolution
from talegraph.cast.coreference.candidates import Context
from talegraph.cast.coreference.chains import follow_links
from talegraph.cast.discourse.beliefs import Beliefs
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.discourse.people import EMPTY
from talegraph.cast.resolution import Task, blocks
from talegraph.models.scorers import Scorer, stack
from training.cast.conversations import fit_conversations, pieces_of
from training.cast.examples import Example
from training.fitting import Settings, fit_choice, fit_classes, tempered

SETTINGS = {
    "speakers": Settings(hidden=(48,), steps=1000, batch=20, rate=6e-3, decay=0.5, dropout=0.1),
    "pronouns": Settings(hidden=(48,), steps=2500, decay=0.7, dropout=0.1),
    "descriptions": Settings(hidden=(48,), steps=1200, decay=1.5, dropout=0.2),
    "you": Settings(hidden=(16,), steps=800, decay=0.5),
    "groups": Settings(hidden=(32,), steps=2000, batch=1024, decay=0.5, dropout=0.1),
}
_TEMPERATURE = 1.15  # the last pass is this much too sure of itself on authors that were left out
_CORPUS_WEIGHTS = {
    "pdnc": 0.5,
    "passages": 1.5,
    "stories": 1.0,
    "sketches": 2.0,
    "restyled": 0.3,
}  # of one labelled row


def fit_resolution(examples: Sequence[Example]) -> dict[str, Scorer]:
    scorers: dict[str, Scorer] = {}
    beliefs = [follow_links(example.discourse) for example in examples]
    for number in resolution.PASSES:
        scorers[f"speakers-{number}"], scorers[f"moves-{number}"] = _fit_speakers(examples, beliefs, number)
        beliefs = [
            resolution.decide_speakers(e.discourse, b, scorers.__getitem__, number)
            for e, b in zip(examples, beliefs)
        ]
        tasks = resolution.tasks_of(number)
        for name, task in tasks.items():
            contexts = (Context(example.discourse, each) for example, each in zip(examples, beliefs))
            scorers[name] = _fit_mentions(name, task, examples, contexts)
        beliefs = [
            resolution.decide_mentions(Context(e.discourse, b), tasks, scorers.__getitem__)
            for e, b in zip(examples, beliefs)
        ]
    for name in "speakers", "moves", *resolution.TASKS:
        last = f"{name}-{resolution.PASSES[-1]}"
        scorers[last] = tempered(scorers[last], _TEMPERATURE)
    contexts = (Context(example.discourse, each) for example, each in zip(examples, beliefs))
    return scorers | {"groups": _fit_mentions("groups", resolution.GROUPS, examples, contexts)}


def _progress(name: str, count: int) -> None:
    print(f"{time.process_time():5.0f} s  fitting {name} on {count} examples", file=sys.stderr, flush=True)


def _fit_speakers(
    examples: Sequence[Example], beliefs: Sequence[Beliefs], number: int
) -> tuple[Scorer, Scorer]:
    pieces, weights = [], []
    for example, believed in zip(examples, beliefs):
        if example.speakers:
            names, own = pieces_of(example, believed, number > 1)
            pieces += own
            weights += [_CORPUS_WEIGHTS[example.corpus]] * len(own)
    _progress(f"speakers-{number}", sum(len(piece.seats) for piece in pieces))
    return fit_conversations(names, pieces, np.array(weights), SETTINGS["speakers"])


def _fit_mentions(name: str, task: Task, examples: Sequence[Example], contexts: Iterable[Context]) -> Scorer:
    tables, offered, right, weights = [], [], [], []
    for example, context in zip(examples, contexts):
        labelled = np.array(
            [row for row in task.rows(example.discourse).tolist() if row in example.meant], int
        )
        for rows, (candidates, features) in blocks(context, task, labelled):
            tables.append(stack(features, tuple(features)).astype(np.float16, order="C"))
            offered.append(candidates != EMPTY)
            for row, entities in zip(rows.tolist(), candidates.tolist()):
                people = example.meant[row]
                if task is resolution.GROUPS:
                    right.append(
                        [bool((example.who_is(entity) or set()).intersection(people)) for entity in entities]
                    )
                else:
                    right.append(example.right(entities, people))
            weights += [_CORPUS_WEIGHTS[example.corpus]] * len(rows)
    table, mask, settings = np.concatenate(tables), np.concatenate(offered), SETTINGS[name.partition("-")[0]]
    _progress(name, len(table))
    if task is resolution.GROUPS:
        return fit_classes(
            tuple(features), table[mask], np.array(right)[mask], np.repeat(weights, mask.sum(1)), settings
        )
    return fit_choice(tuple(features), table, mask, np.array(right), np.array(weights), settings)


class Tally:
    """How often the answers are right, for those mentions and quotations whose person has a name."""

    def __init__(self) -> None:
        self.outcomes: dict[tuple[str, str], list[bool]] = defaultdict(list)
        self.confidences: dict[tuple[str, str], list[tuple[float, bool]]] = defaultdict(list)

    def add(self, example: Example, found: resolution.Resolution) -> None:
        mentions, beliefs, named = example.discourse.mentions, found.beliefs, set().union(*example.identities)
        kinds = {Kind.THIRD: "he, she", Kind.DESCRIPTION: "descriptions", Kind.SECOND: "you"}
        answers = [
            (
                kinds[mentions.kind[row]]
                + " in speech" * bool(mentions.spoken[row] and mentions.kind[row] == Kind.THIRD),
                people,
                beliefs.who[row],
                beliefs.chance[row],
            )
            for row, people in example.meant.items()
            if mentions.kind[row] in kinds
        ]
        for task, labels, choices in (
            ("speakers", example.speakers, beliefs.speakers),
            ("addressees", example.addressees, beliefs.addressees),
        ):
            entities, chances = choices.best()
            answers += [(task, people, entities[turn], chances[turn]) for turn, people in labels.items()]
        for task, people, entity, chance in answers:
            right = bool((example.who_is(entity) or set()).intersection(people))
            if named.intersection(people):
                self.outcomes[task, example.corpus].append(right)
            if (
                task != "addressees"
                and 0 <= entity < len(example.identities)
                and (example.identities[entity] or example.corpus != "pdnc")
            ):
                self.confidences["speakers" if task == "speakers" else "references", example.corpus].append(
                    (chance, right)
                )
        for row in mentions.rows_of(Kind.WE, Kind.THEY).tolist():
            if row in example.meant:
                members = [example.who_is(entity) or set() for entity in found.groups.get(row, ([], 0))[0]]
                self.outcomes["members found", example.corpus] += [
                    any(p in m for m in members) for p in example.meant[row] if p in named
                ]
                self.outcomes["members right", example.corpus] += [
                    bool(m.intersection(example.meant[row])) for m in members
                ]

    def __str__(self) -> str:
        lines = defaultdict(list)
        for (task, corpus), outcomes in sorted(self.outcomes.items()):
            lines[task].append(f"{corpus} {np.mean(outcomes or [0]):.3f} of {len(outcomes)}")
        for (task, corpus), answers in sorted(self.confidences.items()):
            chances, right = np.array(answers).T
            for level in 0.7, 0.9:
                if (near := abs(chances - level) <= 0.05).any():
                    lines[f"{task} near {level}"].append(f"{corpus} {right[near].mean():.2f} of {near.sum()}")
        return "\n".join(f"{task:20} {' | '.join(cells)}" for task, cells in lines.items())
