"""The public API. Each method is a few lines that call the step which does the work.

Heavy steps are imported where they are called, so that a listing starts quickly.
"""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from talegraph.errors import LibraryError, UnknownNameError
from talegraph.records.cast import PERSON, Correction, Doubt
from talegraph.records.document import Chapter
from talegraph.records.edges import EdgeFilter, EdgeOptions
from talegraph.records.listings import (
    BuildReport,
    DocumentInfo,
    ListedEdge,
    ListedEvent,
    ListedTie,
    Member,
)
from talegraph.records.versions import Versions
from talegraph.store import Store
from talegraph.store.listings.edges import list_edges
from talegraph.store.metadata import metadata_of
from talegraph.store.names import better_known_namesake, one_of

if TYPE_CHECKING:
    from networkx import MultiGraph
    from pandas import DataFrame
    from spacy.tokens import Doc

    from talegraph.models.chat import ChatModel
    from talegraph.pipeline.audit.marks import Audit
    from talegraph.pipeline.review.by_model import ModelReview
    from talegraph.pipeline.review.reviewer import Reviewer
    from talegraph.questions import Questions
    from talegraph.questions.replies import Reply
    from talegraph.records.analysis import Analysis
    from talegraph.records.corpus.comparison import Comparison
    from talegraph.records.corrections import CorrectionReport, SavedCorrection
    from talegraph.records.review import Answer, Question, ReviewReport
    from talegraph.records.story.network import Measures, Profile, Relationship
    from talegraph.records.story.scenes import ListedPlace, ListedScene
    from talegraph.records.story.text import Line, ProseAnswer, TextSpan
    from talegraph.search.results import Clusters, FoundEvents, SentenceGraph
    from talegraph.store.listings.stats import Stats
    from talegraph.store.queries import Analyses


def _of_events(filters: EdgeOptions) -> EdgeFilter:
    if filters.get("network"):
        raise UnknownNameError("`network=` is for measures, graphs and exports")
    return EdgeFilter(**filters)


class Library:
    """A library file, as `talegraph.build` and `talegraph.open` give it. There is nothing to close.

    Characters are named by any alias, and documents by id, title or file name. `document=` also chooses
    several by their metadata, as "author=Austen" or "year=1800..1850".
    """

    def __init__(
        self,
        store: Store,
        serve: Callable[[Library, int | None], str],
        report: BuildReport | None = None,
        progress: Callable[[str, float], None] | None = None,
    ) -> None:
        """`serve` starts the server for `view`. It is passed in because the server is built on this class."""
        self.store, self.report = store, report
        self._serve, self._progress = serve, progress
        self._openings: dict[tuple[object, ...], Library] = {}  # only the latest
        self._put_off: Callable[[Callable[[], None]], None] | None = None

    def __repr__(self) -> str:
        return f"<Library {self.path.name!r}, documents: {len(self.store.ids())}>"

    # Documents, cast, edges, plot and ties

    @property
    def path(self) -> Path:
        return self.store.path

    @property
    def series(self) -> bool:
        """Whether the books share one cast."""
        return self.store.series

    @property
    def writable(self) -> bool:
        """Whether corrections can be saved, which takes the file and its folder."""
        return all(os.access(path, os.W_OK) for path in (self.path, self.path.parent))

    def documents(self, document: str | None = None) -> list[DocumentInfo]:
        """Each document's id, title, class and counts."""
        ids = set(self.document_ids(document))
        return [info for info in self.store.documents() if info.id in ids]

    def metadata(self, document: str | None = None) -> dict[str, dict[str, str]]:
        """Each document's columns, such as author and year, by its id."""
        with self.store.reading():
            found = metadata_of(self.store)
            return {id_: found[id_] for id_ in self.document_ids(document)}

    def document_ids(self, document: str | None = None) -> list[str]:
        """The ids of the documents that are named or chosen, or those of all."""
        return self.store.find_documents(document)

    def text(self, document: str | None = None) -> str:
        """A document's whole text, which every position counts in."""
        return self.store.text(self.document_id(document))

    def span(
        self,
        start: int | None = None,
        end: int | None = None,
        *,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        context: int = 0,
    ) -> TextSpan:
        """The text between two positions, or of some chapters, with up to `context` characters each side."""
        from talegraph.store.listings.text import span_in

        chosen = EdgeFilter(chapters=chapters)
        return span_in(self.store, self.document_id(document), start, end, chosen, context)

    def occurrences(
        self,
        words: str,
        *,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        context: int = 0,
    ) -> list[TextSpan]:
        """Each place of a phrase, whatever its case and line breaks. "marr*" finds "married"."""
        from talegraph.store.listings.text import find_phrase

        chosen = EdgeFilter(chapters=chapters)
        return find_phrase(self.store, self.document_ids(document), words, chosen, context)

    def lines(
        self,
        name: str,
        *,
        to: str | None = None,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
    ) -> list[Line]:
        """What one character says, to anybody or `to` one other, in the order of the book."""
        from talegraph.store.listings.text import list_lines

        return list_lines(self.store, self.document_ids(document), name, to, EdgeFilter(chapters=chapters))

    def versions(self, document: str | None = None) -> Versions:
        """The versions of talegraph and of the models that made a document."""
        return self.store.versions(self.document_id(document))

    def chapters(self, document: str | None = None) -> tuple[Chapter, ...]:
        """A document's chapters. Filters number them from 1."""
        return self.store.chapters(self.document_id(document))

    def analysis(self, document: str | None = None) -> Analysis:
        """All that is known about a document: its text, tokens, cast, events, relations, plot and ties."""
        return self.store.analysis(self.document_id(document))

    def analyses(self, document: str | None = None) -> Analyses:
        """Every analysis, loaded one at a time."""
        return self.store.analyses(self.document_ids(document))

    def document_id(self, document: str | None = None) -> str:
        """The id of the document named, or of the only one."""
        if document is not None:
            return self.store.find_document(document)
        ids = self.store.ids()
        if not ids:
            raise UnknownNameError(f"{self.path.name} has no documents")
        if len(ids) > 1:
            raise UnknownNameError(f"say which document is meant, with `document=`: {one_of(ids)}")
        return ids[0]

    def until(self, chapter: int, document: str | None = None) -> Library:
        """The library as if its books, or those chosen, ended with this chapter. It cannot be changed.

        Nothing from later shows in it: no alias, name, tie, event or passage. In a series, the books before
        the chosen one stay whole. `chapters=` does this in `cast`, `plot`, `scenes`, `places`, `profile`
        and `ask`, and for the story bible.
        """
        from talegraph.pipeline.openings import opening_of

        ids = self.document_ids(document)
        key = self.revision(), chapter, *ids
        if (opening := self._openings.get(key)) is None:
            store = opening_of(self.store, ids, chapter, self._progress)
            if store is self.store:
                return self
            opening = Library(store, self._serve, progress=self._progress)
            self._openings = {key: opening}
        return opening

    def _so_far(self, document: str | None, chosen: EdgeFilter) -> tuple[Library, list[str], EdgeFilter]:
        ids = self.document_ids(document)
        return self.until(chosen.chapters[1], document) if chosen.chapters else self, ids, chosen

    def cast(self, document: str | None = None, *, chapters: tuple[int, int] | None = None) -> list[Member]:
        """The characters of each document in turn, or of the whole series; the most mentioned first."""
        from talegraph.store.listings.scenes import list_cast

        library, ids, chosen = self._so_far(document, EdgeFilter(chapters=chapters))
        return list_cast(library.store, ids, chosen)

    def characters(self, name: str, document: str | None = None) -> list[Member]:
        """Those who go by a name, in any document."""
        return self.store.find_members(name, self.document_ids(document))

    def character(self, name: str, document: str | None = None) -> Member:
        """The one character who goes by a name."""
        found = self.characters(name, document)
        if len(found) > 1:
            choices = one_of(f"{member.name} in {member.documents[0]}" for member in found)
            elsewhere = len({member.documents for member in found}) > 1 and not self.series
            advice = "; say which document is meant, with `document=`" if elsewhere else ""
            raise UnknownNameError(f"{name!r} could be {choices}{advice}")
        return found[0]

    def alias_reasons(self, name: str, document: str | None = None) -> dict[str, str]:
        """Each of a character's aliases, with why it is theirs."""
        with self.store.reading():
            member = self.character(name, document)
            books = (character for id_ in member.documents for character in self.store.characters(id_))
            reasons = dict(
                pair for character in books if character.id == member.id for pair in character.reasons
            )
        return {alias: reasons.get(alias, "") for alias in member.aliases}

    def namesake(self, name: str, document: str | None = None) -> Member | None:
        """A better known character whom a reader may mean by another's alias, such as a bare surname."""
        return better_known_namesake(name, self.cast(document))

    def doubts(self, document: str | None = None) -> list[tuple[str, Doubt]]:
        """The merges and splits most worth checking, each with its document's id."""
        with self.store.reading():
            found = [(id_, doubt) for id_ in self.document_ids(document) for doubt in self.store.doubts(id_)]
        if self.series:
            found = list({(doubt.action, doubt.names): (id_, doubt) for id_, doubt in found}.values())
        return sorted(found, key=lambda pair: -pair[1].weight)

    def edges(
        self,
        *names: str,
        document: str | None = None,
        limit: int | None = None,
        **filters: Unpack[EdgeOptions],
    ) -> list[ListedEdge]:
        """Edges with evidence, the most significant first: all, one character's, or those among several."""
        return list_edges(self.store, self.document_ids(document), names, _of_events(filters), limit)

    def plot(
        self,
        *names: str,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        limit: int | None = None,
    ) -> list[ListedEvent]:
        """The main events in the book's order: all, one character's, or those among several.

        `limit` keeps that many of the most important.
        """
        from talegraph.store.listings.story import list_plot

        library, ids, chosen = self._so_far(document, EdgeFilter(chapters=chapters))
        return list_plot(library.store, ids, names, chosen, limit)

    def scenes(
        self,
        *names: str,
        place: str | None = None,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
    ) -> list[ListedScene]:
        """The scenes in the book's order: all, or those in which all of the named are present."""
        from talegraph.store.listings.scenes import list_scenes

        library, ids, chosen = self._so_far(document, EdgeFilter(chapters=chapters))
        return list_scenes(library.store, ids, chosen, names, place)

    def places(
        self, name: str | None = None, *, document: str | None = None, chapters: tuple[int, int] | None = None
    ) -> list[ListedPlace]:
        """The places of each document in turn, the named ones first: all, or those that go by a name."""
        from talegraph.store.listings.scenes import list_places

        library, ids, chosen = self._so_far(document, EdgeFilter(chapters=chapters))
        return list_places(library.store, ids, chosen, name)

    def ties(self, *names: str, document: str | None = None) -> list[ListedTie]:
        """Who is what to whom, the main characters first: all, one character's, or those among several."""
        from talegraph.store.listings.story import list_named_ties

        return list_named_ties(self.store, self.document_ids(document), names)

    # What is worked out on first need

    def relationships(
        self, *names: str, document: str | None = None, **filters: Unpack[EdgeOptions]
    ) -> list[Relationship]:
        """One record a pair, with kinship, warmth and timeline: all, one character's, or among several."""
        from talegraph.store.listings.network import list_relationships

        return list_relationships(self.store, self.document_ids(document), names, _of_events(filters))

    def measures(
        self, document: str | None = None, *, top: int | None = None, **filters: Unpack[EdgeOptions]
    ) -> list[Measures]:
        """Centralities and communities, for each document or for the whole series."""
        from talegraph.store.listings.network import list_measures

        return list_measures(self.store, self.document_ids(document), EdgeFilter(**filters), top)

    def stats(
        self,
        document: str | None = None,
        *,
        top: int | None = None,
        groups: int = 0,
        model: str | PathLike[str] | None = None,
        **filters: Unpack[EdgeOptions],
    ) -> Stats:
        """The measures, with the edge-labelling paper's tables and, on request, its groups of sentences."""
        from talegraph.store.listings.stats import stats_of

        return stats_of(self.store, self.document_ids(document), EdgeFilter(**filters), groups, model, top)

    def compare(
        self, *by: str, document: str | None = None, top: int | None = None, network: str = "contacts"
    ) -> Comparison:
        """Compare books by a column of their metadata, their characters by "pronouns", or both."""
        from talegraph.store.listings.comparison import comparison_of

        return comparison_of(self.store, document, by, top, network)

    def profile(self, name: str, document: str | None = None, **filters: Unpack[EdgeOptions]) -> Profile:
        """A character's entry in the story bible, with what they do and undergo and how much they speak."""
        from talegraph.store.listings.entries import absent_profile, full_profile, named_so_far

        library, ids, chosen = self._so_far(document, _of_events(filters))
        if library is self:
            return full_profile(self.store, ids, self.character(name, document), chosen)
        if member := named_so_far(library.store, ids, name, self.store):
            return full_profile(library.store, ids, member, chosen)
        return absent_profile(name)

    def ask(
        self,
        question: str,
        *,
        method: str = "default",
        limit: int = 5,
        optimiser: str = "adam",
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
    ) -> Reply:
        """A short answer with its sentences. The first question builds the indexes, which takes a while."""
        first, last = EdgeFilter(chapters=chapters).chapters or (0, sys.maxsize)
        ids = self.document_ids(document) if chapters or document is not None else ()
        library = self.until(last, document) if ids else self
        reply = library._questions.ask(
            question, method=method, limit=limit, optimiser=optimiser, since=dict.fromkeys(ids, first)
        )
        if reply.answer and (models := self.store.versions(reply.passages[0].document).reviewers):
            credit = f"the answer may rest on corrections by {' and '.join(models)}"
            return replace(reply, warnings=(*reply.warnings, credit))
        return reply

    def ask_model(
        self,
        question: str,
        model: ChatModel,
        *,
        limit: int = 5,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        dry_run: bool = False,
    ) -> ProseAnswer:
        """A language model's answer in prose, which cites the passages that `ask` finds and sends it."""
        from talegraph.questions.prose import answer_in_prose

        found = self.ask(question, limit=limit, document=document, chapters=chapters)
        return answer_in_prose(self.store, found, model, dry_run=dry_run)

    def events(
        self,
        *,
        who: str | None = None,
        did: str | None = None,
        whom: str | None = None,
        what: str | None = None,
        where: str | None = None,
        when: str | None = None,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        unasserted: bool = False,
        limit: int = 50,
    ) -> FoundEvents:
        """The events that fit every slot given, in the order of the text. A limit of 0 gives all."""
        slots = {"who": who, "did": did, "whom": whom, "what": what, "where": where, "when": when}
        return self._questions.events(
            **slots, document=document, chapters=chapters, unasserted=unasserted, limit=limit
        )

    def clusters(
        self,
        *,
        objects: str | None = None,
        n: int = 2,
        holding: Sequence[str] = (),
        document: str | None = None,
        limit: int = 20,
        front: bool = True,
    ) -> Clusters:
        """The conceptual n-grams that classes, documents, chapters or characters share."""
        return self._questions.clusters(
            objects=objects, n=n, holding=holding, document=document, limit=limit, front=front
        )

    def sentence_graph(
        self, position: int, document: str | None = None, *, strict: bool = False
    ) -> SentenceGraph:
        """The conceptual graph and n-grams of the sentence at a position. `strict` gives only the paper's."""
        return self._questions.sentence_graph(self.document_id(document), position, strict=strict)

    @cached_property
    def _questions(self) -> Questions:
        from talegraph.questions import Questions

        return Questions(self.store, progress=self._progress)

    # Changes, which read no book again

    def revision(self) -> str:
        """A token that changes whenever a document, a correction or a label does."""
        return self.store.revision()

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

    def putting_off_page(self, put_off: Callable[[Callable[[], None]], None]) -> Library:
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
            except LibraryError as error:
                warnings.warn(f"the explorer is out of date: {error}", stacklevel=4)

        if self._put_off:
            self._put_off(write)
        else:
            write()

    # Files, the explorer and other programs

    def export(
        self,
        path: str | PathLike[str],
        format: str | None = None,
        *,
        document: str | None = None,
        top: int | None = None,
        names: Sequence[str] = (),
        table: str | None = None,
        figure: str | None = None,
        evidence_only: bool = False,
        overwrite: bool = False,
        **filters: Unpack[EdgeOptions],
    ) -> list[Path]:
        """Write the library in the format named, or that of the extension. Returns the files written."""
        from talegraph.exports import export_store

        chosen = EdgeFilter(**filters)
        if (format or Path(path).suffix.lstrip(".")).lower() == "html":
            first, last = chosen.chapters or (1, None)
            if top or names or table or figure or first > 1 or chosen != EdgeFilter(chapters=chosen.chapters):
                raise UnknownNameError(
                    "the explorer has filters of its own, so html takes only `document=`, "
                    "and `chapters=` from the first"
                )
            choices = {"evidence_only": evidence_only, "overwrite": overwrite}
            return [self.write_page(path, document=document, until=last, **choices)]
        if evidence_only:
            raise UnknownNameError("`evidence_only=` is for the explorer, whose format is html")
        store = self.store
        if chosen.chapters and (format or Path(path).suffix.lstrip(".")).lower() in ("markdown", "md"):
            library, ids, _ = self._so_far(document, chosen)
            store, document = library.store, ids[0] if len(ids) == 1 else None
        return export_store(
            store,
            path,
            format,
            document=document,
            edge_filter=chosen,
            top=top,
            names=[names] if isinstance(names, str) else names,
            table=table,
            figure=figure,
            overwrite=overwrite,
        )

    def write_comparison(
        self,
        comparison: Comparison,
        path: str | PathLike[str],
        *,
        table: str | None = None,
        overwrite: bool = False,
    ) -> list[Path]:
        """Write its figure or one of its tables, by the extension, or all of its tables into a folder."""
        from talegraph.exports.tables.comparison import write_comparison

        return write_comparison(self.store, comparison, Path(path), table, overwrite)

    def write_page(
        self,
        path: str | PathLike[str] | None = None,
        *,
        document: str | None = None,
        until: int | None = None,
        evidence_only: bool = False,
        overwrite: bool = False,
    ) -> Path:
        """Write the explorer as one HTML file, by default beside the library.

        A page to share can end with the chapter `until`, and hold only the sentences that are its evidence.
        """
        from talegraph.explorer import write_page

        opening = None if until is None else self.until(until, document).store
        return write_page(
            self.store,
            path,
            document=document,
            opening=opening,
            evidence_only=evidence_only,
            overwrite=overwrite,
        )

    def page_data(self, document: str | None = None, *, series: bool = False) -> dict[str, Any]:
        """What the explorer draws of a document, of the whole series, or of the library. It may change."""
        from talegraph.explorer import page_data

        return page_data(self.store, None if document is None else self.document_id(document), series=series)

    def view(self, port: int | None = None) -> str:
        """Serve the explorer on 127.0.0.1 until this program ends, and return its address at once."""
        return self._serve(self, port)

    def _repr_html_(self) -> str:
        from talegraph.explorer import notebook_html

        return notebook_html(self.store)

    def graph(
        self, document: str | None = None, *, top: int | None = None, **filters: Unpack[EdgeOptions]
    ) -> MultiGraph:
        """The labelled edges, or another `network`, for NetworkX. `top` keeps the most mentioned."""
        from talegraph.exports.graphs.networks import to_networkx
        from talegraph.exports.selection import selection_of

        with self.store.reading():
            return to_networkx(selection_of(self.store, document, EdgeFilter(**filters), top=top))

    def data_frame(
        self,
        table: str = "edges",
        *,
        document: str | None = None,
        top: int | None = None,
        **filters: Unpack[EdgeOptions],
    ) -> DataFrame:
        """A table of the CSV export, for pandas."""
        from talegraph.exports.adapters import data_frame
        from talegraph.exports.selection import selection_of

        with self.store.reading():
            return data_frame(selection_of(self.store, document, EdgeFilter(**filters), top=top, table=table))

    def to_spacy(self, document: str | None = None, *, dependencies: str = "universal") -> Doc:
        """A document as a spaCy `Doc`, with its characters and quotations as spans.

        With `dependencies="english"` its parse is as spaCy's English models give it.
        """
        from talegraph.exports.adapters import to_spacy

        return to_spacy(self.analysis(document), dependencies)
