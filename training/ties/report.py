"""The figures of docs/accuracy/relationships.md."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean

import numpy as np

from talegraph.models.scorers import Scorer, softmax
from talegraph.records.story.ties import Bond
from talegraph.story.interactions import pair_of
from talegraph.story.relationships import relationships
from talegraph.story.ties.kinds import COLUMN, oriented
from talegraph.story.tone.tones import TONES, stretch_tone
from training.ties.corpus import UNSEEN, is_among
from training.ties.fitting import Example
from training.ties.judged import judged_books, judgements
from training.ties.labels import UNKNOWN

LEADS = 20
Decided = Mapping[Example, Sequence[Bond]]


def _share(verdicts: Sequence[bool]) -> str:
    return f"{mean(verdicts):.3f} of {len(verdicts)}" if verdicts else "none"


def against_judges(data: Path, decided: Decided) -> None:
    """A pair's main tie counts. Tone is the mean of the shares of warm and of hostile pairs."""
    titles, right, given, tones = judged_books(data), [], [], defaultdict(list)
    for example, bonds in decided.items():
        if example.name in titles:
            for judgement in judgements(data, titles[example.name], example.evidence.lookup.analysis):
                bond = judgement.main_bond(bonds)
                if judgement.kinds:
                    right.append(bool(bond and bond.kind in judgement.kinds))
                    given += right[-1:] if bond and bond.kind else []
                if judgement.tone:
                    tones[judgement.tone].append(bool(bond and bond.tone == judgement.tone))
    print(f"judged pairs: right {_share(right)}, precision {_share(given)}")
    sides = ", ".join(f"{tone} {_share(verdicts)}" for tone, verdicts in tones.items())
    print(f"  tone {mean(map(mean, tones.values())):.3f}: {sides}")


def _among_leads(example: Example, bonds: Sequence[Bond]) -> Iterator[tuple[Bond, int]]:
    """The ties among the most mentioned, each with its label."""
    for bond in bonds:
        if bond.kind and max(example.pairs.person[bond.source], example.pairs.person[bond.target]) < LEADS:
            source, target, kind = oriented(bond.source, bond.target, bond.kind)
            yield bond, example.labels.truth(source, target)[COLUMN[kind]]


def against_labels(decided: Decided) -> None:
    """`found` is the share of the pairs with a tie that are given a true one."""
    true, found, tones = defaultdict(list), defaultdict(list), defaultdict(list)
    for example, bonds in decided.items():
        group = "unseen novels" if is_among(example.name, UNSEEN) else example.corpus
        judged = [(bond, bool(truth)) for bond, truth in _among_leads(example, bonds) if truth != UNKNOWN]
        for bond, is_true in judged:
            true[group].append(is_true)
            if group == "novels":
                kind = oriented(bond.source, bond.target, bond.kind or "")[2]
                true[f"kind {kind}"].append(is_true)
                true[f"confidence from {min(int(bond.confidence * 10), 9) / 10}"].append(is_true)
        hits = {pair_of(bond.source, bond.target) for bond, is_true in judged if is_true}
        leads = list(example.pairs.cast)[:LEADS]
        tied = {pair_of(a, b) for a in leads for b in leads if (example.labels.truth(a, b) == 1).any()}
        found[group] += [pair in hits for pair in tied]
        sides = {(bond.source, bond.target): bond.source_tone for bond in bonds}
        sides |= {(bond.target, bond.source): bond.target_tone for bond in bonds}
        for way, tone in sides.items():
            if group == "novels" and tone in ("warm", "hostile") and (label := example.labels.tone(*way)):
                tones[tone].append("mixed" if label[1:] else label[0])
    for group in sorted(true):
        recall = f", found {_share(found[group])}" if group in found else ""
        print(f"{group}: true {_share(true[group])}{recall}")
    for tone, labels in tones.items():
        print(f"sides called {tone} are labelled", dict(Counter(labels).most_common()))


def over_time(examples: Sequence[Example], scorers: Mapping[int, Mapping[str, Scorer]]) -> None:
    agreed, turns = defaultdict(list), defaultdict(list)
    for example in (each for each in examples if each.corpus == "novels"):
        scorer = scorers[example.fold]["stretches"]
        for features, label in example.stretches:
            chances = softmax(scorer.apply(np.array([features[name] for name in scorer.names])))
            tone = stretch_tone(chances.tolist(), [features["own: warm"], -features["own: hostile"]])
            if tone in ("warm", "hostile") and TONES[label] in ("warm", "hostile"):
                agreed[tone].append(tone == TONES[label])
        for side in (side for pair in relationships([example.evidence.book]) for side in pair.sides):
            label, points = example.labels.tone(side.source, side.target), side.turning_points
            if label[1:]:
                rise = 1 if label[-1] == "warm" else -1
                turns["labelled as turning"].append(any((p.after - p.before) * rise > 0 for p in points))
            elif label in (["warm"], ["hostile"]):
                turns["labelled as steady"].append(bool(points))
    for tone, verdicts in agreed.items():
        print(f"warm or hostile stretches called {tone}: right {_share(verdicts)}")
    for group, verdicts in turns.items():
        print(f"sides {group} that have a turning point: {_share(verdicts)}")


def listing(example: Example, bonds: Sequence[Bond]) -> None:
    print(example.name)
    for bond, truth in _among_leads(example, bonds):
        label = {UNKNOWN: "not labelled", 0: "UNTRUE", 1: ""}[truth]
        print(f"  {bond.source} is {bond.target}'s {bond.role}, {bond.confidence:.2f} {bond.tone} {label}")
