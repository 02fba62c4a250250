"""Answers checked against their questions, and saved as corrections."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from talegraph.cast.corrections.who import Who
from talegraph.errors import TalegraphError
from talegraph.pipeline.corrections.saving import correct
from talegraph.records.cast import CORRECTED, Correction
from talegraph.records.corrections import ACTIONS, Stage
from talegraph.records.review import UNSURE, Answer, Excerpt, Question, ReviewReport
from talegraph.review.statements import read_statement, word_for
from talegraph.store import Store
from talegraph.store.names import one_of
from talegraph.story.corrections import is_tie, tells_of
from talegraph.story.lookup import Lookup


class _Made(NamedTuple):
    answer: Answer
    correction: Correction
    confirms: bool  # it says what was found


def save_answers(
    store: Store, answers: Sequence[Answer], known: Mapping[str, Question], by: str, revision: str | None
) -> ReviewReport:
    """`known` has the questions that answers name by id."""
    checker, made, dropped = _Checker(store), dict[Correction, _Made](), []
    for answer in answers:
        question = known.get(answer.question) if isinstance(answer.question, str) else answer.question
        try:
            if question is None:
                raise TalegraphError("no open question has this id; it may have been answered")
            for effect, confirms in list(checker.effects(question, answer)):
                effect = replace(effect, document=question.document, by=by)
                same = replace(effect, position=None) if ACTIONS[effect.action].optional else effect
                made.setdefault(same, _Made(answer, effect, confirms))
        except TalegraphError as error:
            dropped.append((answer, str(error)))
    ordered, contrary = _reconciled(made.values())
    dropped += [(each.answer, "other answers give these two a tie") for each in contrary]
    corrections = [each.correction for each in ordered]
    report = correct(store, corrections, None, revision=revision, skip_faulty=True, asked=True)
    refused = dict(report.refused)
    dropped += [(each.answer, refused[each.correction]) for each in ordered if each.correction in refused]
    kept = zip((each for each in ordered if each.correction not in refused), report.corrections)
    return ReviewReport(report, tuple(dropped), tuple(saved.number for each, saved in kept if each.confirms))


def _reconciled(made: Iterable[_Made]) -> tuple[list[_Made], list[_Made]]:
    """Those to save, in their turn, and the merges that a tie contradicts. A pair's first tie is its main."""
    kept, contrary, tied = [], [], set[tuple[str | None, frozenset[str]]]()
    for each in sorted(made, key=lambda each: _turn(each.correction)):
        action, pair = each.correction.action, (each.correction.document, frozenset(each.correction.names))
        if action == "merge" and pair in tied:
            contrary.append(each)
        elif action == "tie" and pair in tied:
            kept.append(each._replace(correction=replace(each.correction, action="add-tie")))
        else:
            kept.append(each)
        if action in ("tie", "add-tie"):
            tied.add(pair)
    return kept, contrary


def _turn(correction: Correction) -> tuple[bool, bool, bool]:
    """Splits make people whom others may name, and merges end names. What one passage shows outranks what
    another does not.
    """
    action = correction.action
    return action != "split", ACTIONS[action].redoes <= Stage.SPEAKERS, not action.startswith("no-")


class _Checker:
    def __init__(self, store: Store) -> None:
        self._lookup, self._answered = cache(lambda id_: Lookup(store.analysis(id_))), set[str]()

    def effects(self, question: Question, answer: Answer) -> Iterator[tuple[Correction, bool]]:
        """Each with whether it only confirms."""
        choices = {choice.casefold(): choice for choice in question.choices}
        choice = choices.get(" ".join(answer.choice.split()).casefold())
        if choice is None and not question.people:
            raise TalegraphError(f"it is not {one_of(question.choices, len(question.choices))}")
        passage = None if choice == UNSURE else self._cited(question, answer.passage)
        if choice is None and passage:
            yield question.effects[0], True
            for text in filter(str.strip, answer.choice.split(";")):
                for said in read_statement(text, question.people):
                    yield self._stated(said, question.document, passage)
        elif choice:
            if question.id in self._answered:
                raise TalegraphError("the question is answered twice, and the first answer counts")
            self._answered.add(question.id)
            effect = question.effects[question.choices.index(choice)]
            if passage and ACTIONS[effect.action].optional:
                effect = self._placed(effect, question.document, passage)
            yield effect, choice in (question.current, UNSURE)

    def _cited(self, question: Question, at: int | None) -> Excerpt:
        if not (
            cited := [each for each in question.passages if at is not None and each.start <= at < each.end]
        ):
            raise TalegraphError("it cites none of the question's passages")
        passage = max(cited)
        if (
            self._lookup(question.document).analysis.document.text[passage.start : passage.end]
            != passage.text
        ):
            raise TalegraphError("the text has changed since the question was asked")
        return passage

    def _placed(self, effect: Correction, document: str, passage: Excerpt) -> Correction:
        """In the sentence that has a word for it, or else in the one that the passage was chosen for."""
        lookup = self._lookup(document)
        first, last = lookup.tokens.start.searchsorted([passage.start, passage.end]).tolist()
        focus = int(lookup.tokens.start.searchsorted(passage.focus))
        token = word_for(
            lookup, sorted(range(first, last), key=lambda token: abs(token - focus)), effect.value
        )
        return replace(effect, position=int(lookup.tokens.start[token]))

    def _stated(self, said: Correction, document: str, passage: Excerpt) -> tuple[Correction, bool]:
        if not ACTIONS[said.action].place:
            return said, False
        book = self._lookup(document).analysis
        ids = Who(book.cast.characters).ids(said.names) or ("", "")
        bonds = [bond for bond in book.ties if said.action == "tie" and is_tie(bond, "", ids)]
        was_found = any(tells_of(event, said.value, ids) for event in book.plot) or any(
            is_tie(bond, said.value, ids) for bond in bonds
        )
        if any(bond.basis.startswith(CORRECTED) for bond in bonds):
            said = replace(said, action="add-tie")
        return self._placed(said, document, passage), was_found
