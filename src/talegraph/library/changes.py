"""Corrections, audits and reviews, which read no book again."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from talegraph.errors import LibraryError
from talegraph.library.documents import Documents
from talegraph.records.cast import PERSON, Correction

if TYPE_CHECKING:
    from talegraph.models.chat import ChatModel
    from talegraph.pipeline.audit.marks import Audit
    from talegraph.pipeline.review.by_model import ModelReview
    from talegraph.pipeline.review.reviewer import Reviewer
    from talegraph.records.corrections import CorrectionReport, SavedCorrection
    from talegraph.records.review import Answer, Question, ReviewReport


class Changes(Documents):
    def correct(
        self,
        *corrections: Correction,
        document: str | None = None,
        revision: str | None = None,
        skip_faulty: bool = False,
    ) -> CorrectionReport:
        """Save corrections and apply them, all or none. The document is needed if the names do not settle it.

        With a `revision`, a library that has changed since refuses them. With `skip_faulty`, those that
        would raise are reported and the rest are saved.
        """
        from talegraph.pipeline.corrections.saving import correct

        report = correct(self.store, corrections, document, revision=revision, skip_faulty=skip_faulty)
        self._refresh_page()
        return report

    def merge(self, *names: str, name: str = "", document: str | None = None) -> None:
        """Make the characters with these names one, to be shown as `name` if that is given."""
        self.correct(Correction("merge", names, value=name), document=document)

    def split(self, *aliases: str, document: str | None = None) -> None:
        """Make these aliases a character of their own."""
        self.correct(Correction("split", aliases), document=document)

    def rename(self, old: str, new: str, *, document: str | None = None) -> None:
        """Give a character another name."""
        self.correct(Correction("rename", (old, new)), document=document)

    def drop(self, *names: str, document: str | None = None) -> None:
        """Take names that are not characters out of the cast."""
        self.correct(*(Correction("drop", (name,)) for name in names), document=document)

    def add(self, *aliases: str, document: str | None = None) -> None:
        """Add a character who was missed, by the words that the text uses for them."""
        self.correct(Correction("add", aliases), document=document)

    def set_speaker(self, position: int, name: str | None, *, document: str | None = None) -> None:
        """Say who speaks the quotation that holds this position of the text; None for someone unknown."""
        self.correct(Correction("speaker", () if name is None else (name,), position), document=document)

    def find_quotation(self, words: str, document: str | None = None) -> tuple[str, int]:
        """The document and position of these words, in the one quotation that holds them."""
        from talegraph.pipeline.corrections.finding import find_quotation

        return find_quotation(self.store, words, self.document_ids(document))

    def find_words(self, words: str, document: str | None = None) -> tuple[str, int, int]:
        """The document, start and end of words that stand only once, or of those of them in [brackets]."""
        from talegraph.pipeline.corrections.finding import find_words

        return find_words(self.store, words, self.document_ids(document))

    def corrections(self, by: str | None = None) -> list[SavedCorrection]:
        """The corrections, in the order in which they were made: all, or those `by` "person" or a model."""
        return [saved for saved in self.store.corrections() if by in (None, saved.correction.by)]

    def undo(self, number: int | None = None, *, dependents: str | None = None) -> SavedCorrection:
        """Take back the correction with this number, or the last one."""
        undone = self.take_back(*([] if number is None else [number]), dependents=dependents).corrections
        return next((saved for saved in undone if saved.number == number), undone[-1])

    def take_back(
        self, *numbers: int, by: str | None = None, dependents: str | None = None, revision: str | None = None
    ) -> CorrectionReport:
        """Undo these corrections, all those `by` one giver, or else the last.

        If others depend on them this raises, unless `dependents` says to "undo" or to "keep" those.
        """
        from talegraph.pipeline.corrections.saving import undo

        report = undo(self.store, numbers, by=by, dependents=dependents, revision=revision)
        self._refresh_page()
        return report

    def write_cast_file(
        self, path: str | PathLike[str], *, document: str | None = None, overwrite: bool = False
    ) -> Path:
        """Write the cast as a CSV file, to edit in a spreadsheet."""
        from talegraph.exports.cast_file import write_cast_file

        return write_cast_file(self.store, path, document, overwrite=overwrite)

    def read_cast_file(self, path: str | PathLike[str], *, document: str | None = None) -> list[Correction]:
        """The corrections that would make the cast agree with an edited file. Pass them to `correct`."""
        from talegraph.exports.cast_file import read_cast_file

        return read_cast_file(self.store, path, document)

    def write_audit(
        self,
        path: str | PathLike[str],
        *,
        size: int = 50,
        seed: int = 0,
        kinds: Sequence[str] = (),
        document: str | None = None,
        overwrite: bool = False,
    ) -> Path:
        """Write a random sample of each kind of finding as a CSV file, to mark in a spreadsheet."""
        from talegraph.pipeline.audit.sampling import write_sample

        ids = self.document_ids(document)
        return write_sample(self.store, path, ids, size=size, seed=seed, kinds=kinds, overwrite=overwrite)

    def audit(self, path: str | PathLike[str], *, save: bool = False) -> Audit:
        """The accuracy that a marked sample shows. `save` corrects what it marks as wrong."""
        from talegraph.pipeline.audit.marks import audit

        result = audit(self.store, path, save=save)
        if save:
            self._refresh_page()
        return result

    def review(
        self,
        document: str | None = None,
        *,
        budget: int | None = None,
        kinds: Sequence[str] = (),
        by: str = PERSON,
        context: int | None = None,
    ) -> list[Question]:
        """The open questions whose answers would change the result most, within a budget of tokens.

        Those that the giver `by` has been unsure of are left out. More fit if a request may have a large
        `context` of tokens, since fewer passages are then shown twice.
        """
        return self._reviewer.questions(self.document_ids(document), budget, kinds, by, context)

    def answer_review(
        self, answers: Iterable[Answer], *, by: str, revision: str | None = None
    ) -> ReviewReport:
        """Save answers as corrections `by` "person" or a model. Faulty ones are dropped, each with why."""
        report = self._reviewer.save(list(answers), by, revision)
        self._refresh_page()
        return report

    def review_with(
        self,
        model: ChatModel,
        document: str | None = None,
        *,
        budget: int | None = None,
        kinds: Sequence[str] = (),
        limit: int | None = None,
        context: int | None = None,
        dry_run: bool = False,
    ) -> ModelReview:
        """Put the open questions to a language model, `context` tokens at a time, and save its answers.

        If the server fails, the result says so under `stopped`, and the same call goes on from there.
        """
        from talegraph.pipeline.review.by_model import ModelRun

        ids = self.document_ids(document)
        run = ModelRun(self.store, self._reviewer, model, ids, budget, kinds, limit, context)
        done = run.run(dry_run, self._progress)
        if done.report:
            self._refresh_page()
        return done

    def write_review(
        self, questions: Sequence[Question], path: str | PathLike[str], *, overwrite: bool = False
    ) -> Path:
        """Write questions as JSON Lines, each with an empty answer to fill in."""
        from talegraph.pipeline.review.files import write_questions

        return write_questions(self.store, questions, Path(path), overwrite)

    def read_answers(self, path: str | PathLike[str]) -> list[Answer]:
        """The answers in a file. Pass them to `answer_review`."""
        from talegraph.pipeline.review.files import read_answers

        return read_answers(Path(path))

    @cached_property
    def _reviewer(self) -> Reviewer:
        from talegraph.pipeline.review.reviewer import Reviewer

        return Reviewer(self.store)

    def relabel(
        self,
        labels: str,
        *,
        model: str | PathLike[str] | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> None:
        """Label the relations by the "default" method or the "paper" one, without reading again."""
        from talegraph.pipeline.revising import change_settings, labelling_settings, revise

        change_settings(self.store, labelling_settings(labels, model))
        revise(self.store, progress)
        self._refresh_page()

    def remove(self, *documents: str, corrections: bool = False) -> list[str]:
        """Take documents out and return their ids. Their corrections wait for them, unless those go too."""
        from talegraph.pipeline.corrections.saving import remove

        ids = remove(self.store, documents, with_corrections=corrections)
        self._refresh_page()
        return ids

    def putting_off_page(self, put_off: Callable[[Callable[[], None]], None]) -> Self:
        """For a server: the same library, which after a change leaves it to `put_off` to write the page."""
        other = copy(self)
        other._put_off = put_off
        return other

    def _refresh_page(self) -> None:
        """The change is saved by now, so a page that cannot be written is no reason to fail."""
        from talegraph.explorer import refresh_page

        def write() -> None:
            try:
                refresh_page(self.store)
            except (LibraryError, OSError) as error:  # the library may have been moved meanwhile
                warnings.warn(f"the explorer is out of date: {error}", stacklevel=4)

        if self._put_off:
            self._put_off(write)
        else:
            write()
