"""How the plots of unseen texts compare with their labels."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from talegraph.story.plot.claim_features import MAIN, UNTRUE
from talegraph.story.plot.cues import Claim
from talegraph.story.plot.deciding import SURE_ENOUGH, Finding, decide
from training.plot.refitting import Result


def report(results: Sequence[Result]) -> Iterator[str]:
    """`true` is the share of the shown events that the labels hold, `found` the share of the listed main
    events that are shown, and `fooled` the share of the listed untrue ones."""
    yield "corpus   texts  least  shown  true  found  fooled"
    for corpus in dict.fromkeys(result.example.corpus for result in results):
        own = [result for result in results if result.example.corpus == corpus]
        for least in SURE_ENOUGH - 0.1, SURE_ENOUGH, SURE_ENOUGH + 0.1:
            plots = [decide(result.evidence, result.chances, least) for result in own]
            true = [_is_true(result, finding) for result, plot in zip(own, plots) for finding in plot]
            found, fooled = (_share_shown(own, plots, standing) for standing in (MAIN, UNTRUE))
            figures = (
                f"{least:.2f}  {len(true) / len(own):5.1f}  {np.mean(true):.2f}   {found:.2f}    {fooled:.2f}"
            )
            yield f"{corpus:8} {len(own):5}   {figures}"
    yield from _calibration(results)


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


def _calibration(results: Sequence[Result]) -> Iterator[str]:
    findings = [
        (result, finding) for result in results for finding in decide(result.evidence, result.chances)
    ]
    yield "confidence  events  true"
    for low, high in pairwise(np.linspace(SURE_ENOUGH, 1, 5)):
        true = [_is_true(*each) for each in findings if low < each[1].confidence <= high]
        yield f"{low:.2f}-{high:.2f}   {len(true):6}  {np.mean(true):.2f}"
