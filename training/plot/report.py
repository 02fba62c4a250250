"""How the plots of unseen texts compare with their labels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from talegraph.story.plot.candidates import Claim
from talegraph.story.plot.deciding import Finding, decide
from talegraph.story.plot.features.citations import GRADES
from talegraph.story.plot.features.claims import MAIN, UNTRUE
from training.plot.refitting import Result

CAUTIONS = 0.7, 1.0, 1.4  # multiples of the shipped cost of a false event


def report(results: Sequence[Result]) -> Iterator[str]:
    """`true` is the share of the shown events that the labels hold, `found` the share of the listed main
    events that are shown, and `fooled` the share of the listed untrue ones."""
    yield "corpus   texts  caution  shown  true  found  fooled"
    for corpus in dict.fromkeys(result.example.corpus for result in results):
        own = [result for result in results if result.example.corpus == corpus]
        for caution in CAUTIONS:
            plots = [decide(result.findings, caution) for result in own]
            true = [_is_true(result, finding) for result, plot in zip(own, plots) for finding in plot]
            found, fooled = (_share_shown(own, plots, standing) for standing in (MAIN, UNTRUE))
            figures = f"{len(true) / len(own):5.1f}  {np.mean(true):.2f}   {found:.2f}    {fooled:.2f}"
            yield f"{corpus:8} {len(own):5}      {caution:.2f} {figures}"
    shown = [(result, finding) for result in results for finding in decide(result.findings)]
    yield from _calibration(shown)
    yield _citations([each for each in shown if each[0].example.corpus == "novels" and _is_true(*each)])


def _is_true(result: Result, finding: Finding) -> bool:
    return result.example.labels.standings.get(finding.claim, UNTRUE) != UNTRUE


def _share_shown(results: Sequence[Result], plots: Sequence[list[Finding]], standing: int) -> float:
    hits = []
    for result, plot in zip(results, plots):
        shown = {finding.claim for finding in plot}
        shown |= {
            Claim("die", claim.target, None) for claim in shown if claim.kind == "kill" and claim.target
        }
        hits += [bool(claims & shown) for each, claims in result.example.labels.listed if each == standing]
    return float(np.mean(hits))


def _calibration(shown: Sequence[tuple[Result, Finding]]) -> Iterator[str]:
    yield "confidence  events  true"
    for low, high in pairwise((0, 0.7, 0.8, 0.9, 1)):
        true = [_is_true(*each) for each in shown if low < each[1].confidence <= high]
        yield f"{low:.2f}-{high:.2f}   {len(true):6}  {np.mean(true):.2f}"


def _citations(shown: Sequence[tuple[Result, Finding]]) -> str:
    names = [*GRADES, "not judged"]
    grades = Counter(names[result.example.grade(f.evidence.candidates[f.cited])] for result, f in shown)
    return "cited for true events of novels: " + ", ".join(f"{grades[name]} {name}" for name in names)
