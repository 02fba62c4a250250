"""Printing what a correction, an undo or a new draft has changed."""

import shlex
from collections import Counter
from collections.abc import Sequence

from talegraph.cli.output import count, print_heading, print_more, print_text
from talegraph.records.corrections import Change, CorrectionReport, SavedCorrection
from talegraph.records.listings import BuildReport
from talegraph.records.review import ReviewReport

_OF_THE_STORY = "character", "tie", "plot event"
_SHOWN = 12


def print_saved(report: CorrectionReport) -> None:
    if not report.corrections:
        return print_text("There was nothing to correct.")
    for saved in report.corrections:
        print_text(f"{saved.number}. {saved.summary}")
    _print_effects(report)
    return print_text(
        f"Saved {count(len(report.corrections), 'correction')}; talegraph undo takes back the last.", "dim"
    )


def print_reviewed(report: ReviewReport) -> None:
    saved = report.saved.corrections
    for answer, why in report.dropped[:_SHOWN]:
        id_ = answer.question if isinstance(answer.question, str) else answer.question.text
        print_text(f"Dropped the answer to {id_}: {why}.", "yellow")
    if not saved:
        return print_text(f"Saved nothing, and dropped {count(len(report.dropped), 'answer')}.")
    changed = [each for each in saved if each.number not in report.confirming and not each.lapsed]
    dropped = f", and dropped {len(report.dropped)}" if report.dropped else ""
    print_text(
        f"Saved {count(len(saved), 'answer')}{dropped}. Different from what was found: {len(changed)}."
    )
    for each in changed[:_SHOWN]:
        print_text(f"{each.number}. {each.summary}", indent=2)
    print_more(len(changed[_SHOWN:]), "correction")
    for each in filter(lambda each: each.lapsed, saved):
        print_text(f"Correction {each.number} ({each.summary}) does not apply: {each.lapsed}.", "yellow")
    _print_effects(report.saved)
    group = shlex.join(["--by", saved[0].correction.by])
    return print_text(f"talegraph corrections {group} lists them, and undo {group} takes all back.", "dim")


def print_undone(report: CorrectionReport) -> None:
    for saved in report.corrections:
        print_text(f"Took back: {saved.summary}")
    _print_effects(report)


def print_redraft(report: BuildReport) -> None:
    """The corrections that have stopped applying are among the report's notes."""
    if report.drafts:
        print_heading(
            f"Since the last draft: {_tally(report.changes) or 'the same characters, ties and plot'}"
        )
        _print_changes(report.changes)
    _print_turned((), report.restored)


def _print_effects(report: CorrectionReport) -> None:
    print_text(f"It also changed {_tally(report.changes)}." if report.changes else "Nothing else changed.")
    speakers = [change for change in report.changes if change.what == "quotation"]
    story = [change for change in report.changes if change.what in _OF_THE_STORY]
    _print_changes(story + speakers if len(speakers) <= _SHOWN / 2 else story)
    _print_turned(report.lapsed, report.restored)


def _tally(changes: Sequence[Change]) -> str:
    return ", ".join(count(number, what) for what, number in Counter(c.what for c in changes).items())


def _print_changes(changes: Sequence[Change]) -> None:
    several = len({change.document for change in changes}) > 1
    for change in changes[:_SHOWN]:
        if change.what == "quotation":
            line = f"the speaker at @{change.position}: {change.before or 'none'} → {change.after or 'none'}"
        else:
            line = f"+ {change.after}" if change.after else f"− {change.before}"
        print_text(f"{line} ({change.document})" if several else line, indent=2)
    print_more(len(changes[_SHOWN:]), "change")


def _print_turned(lapsed: Sequence[SavedCorrection], restored: Sequence[SavedCorrection]) -> None:
    for saved in lapsed:
        print_text(
            f"Correction {saved.number} ({saved.summary}) no longer applies: {saved.lapsed}.", "yellow"
        )
    for saved in restored:
        print_text(f"Correction {saved.number} ({saved.summary}) applies again.")
