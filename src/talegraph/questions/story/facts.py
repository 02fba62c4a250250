"""The plot events and ties that fit a question's template, or rule it out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from talegraph.english.people.roles import Role, converse, role_for
from talegraph.english.questions import STEP_KIN
from talegraph.questions.retrieval.keywords import Term
from talegraph.questions.retrieval.query import Question
from talegraph.questions.story.templates import Template, template_of
from talegraph.records.cast import Character
from talegraph.records.story.plot import MUTUAL_KINDS, PlotEvent
from talegraph.search.index.catalogue import Catalogue
from talegraph.search.index.sentences import Book
from talegraph.search.index.terms import is_title

_DOCUMENTS_READ = 3
_SENTENCES_KEPT = 3


class Fact(NamedTuple):
    answer: str  # a character's name, "yes" or "no"
    character: str  # the id of that character, or of the first party
    confidence: float
    sentences: tuple[int, ...]  # by their numbers in the library, the clearest first


class Known(NamedTuple):
    """What the story has to say to a question."""

    template: Template | None = None
    facts: Sequence[Fact] = ()  # the surest first


class _Link(NamedTuple):
    """An event or a tie of the kind that is asked for, whoever its parties are."""

    source: str
    target: str | None
    confidence: float
    starts: Sequence[int]  # of its sentences


def look_up(catalogue: Catalogue, question: Question, terms: Sequence[Term]) -> Known:
    """In the first document that knows, among those that say most of the people who are named."""
    index, known = catalogue.index, Known()
    naming = index.holding(f"person:{key}" for term in terms for key in term.keys)
    for number, _ in Counter(index.document[naming].tolist()).most_common(_DOCUMENTS_READ):
        document = index.documents[number]
        book = catalogue.book(document)
        if template := template_of(question, book):
            links = [*_events(catalogue, document, template), *_ties(catalogue, book, template)]
            if template.at_last and template.event == "marry":
                links = _outliving(links, catalogue.store.plot(document))
            links.sort(key=lambda link: -link.confidence)
            facts = [
                Fact(answer, id_, link.confidence, _sentences(catalogue, document, link))
                for answer, id_, link in _answers(links, template, book, question.kind == "truth")
            ]
            known = Known(template, facts)
            if facts:
                break
    return known


def _outliving(marriages: Sequence[_Link], plot: Sequence[PlotEvent]) -> list[_Link]:
    """A widow may marry again, whether or not the plot has found it."""
    dead = {{"die": event.source, "kill": event.target}.get(event.kind) for event in plot}
    return [link for link in marriages if link.source not in dead and link.target not in dead]


def _sentences(catalogue: Catalogue, document: str, link: _Link) -> tuple[int, ...]:
    starts = [*dict.fromkeys(link.starts)][:_SENTENCES_KEPT]
    return tuple(catalogue.index.sentence_at(document, start) for start in starts)


def _events(catalogue: Catalogue, document: str, template: Template) -> Iterator[_Link]:
    for event in catalogue.store.plot(document) if template.event else ():
        starts = [event.start, *(start for start, _ in event.tellings)]
        if event.kind == template.event:
            yield _Link(event.source, event.target, event.confidence, starts)
            if event.kind in MUTUAL_KINDS and event.target:
                yield _Link(event.target, event.source, event.confidence, starts)
        elif (event.kind, template.event) == ("kill", "die") and event.target:
            yield _Link(event.target, None, event.confidence, starts)


def _ties(catalogue: Catalogue, book: Book, template: Template) -> Iterator[_Link]:
    if template.role is None:
        return
    for tie in catalogue.store.ties(book.analysis.document.id):
        starts = [ground.start for ground in tie.evidence]
        forward = tie.source, tie.target, tie.kind, tie.role
        backward = tie.target, tie.source, tie.kind and converse(tie.kind), tie.converse
        for holder, other, kind, word in (forward, backward):
            if kind == template.role.tie and _fits(template.role, word, book.characters[holder].pronouns):
                yield _Link(holder, other, tie.confidence, starts)


def _fits(asked: Role, word: str, gender: str) -> bool:
    """A cook is a servant, but a servant need not be a cook."""
    is_general = asked.name in (asked.tie, role_for(asked.tie, asked.gender)) and word not in STEP_KIN
    return word == asked.name or (is_general and asked.gender in ("", gender))


def _answers(
    links: Sequence[_Link], template: Template, book: Book, is_yes_or_no: bool
) -> Iterator[tuple[str, str, _Link]]:
    fitting = [
        link
        for link in links
        if template.source in (None, link.source) and template.target in (None, link.target)
    ]
    if is_yes_or_no:
        yield from (("yes", link.source, link) for link in fitting)
        if not fitting and (rival := _ruling_out(links, template)):
            yield "no", rival.source, rival
        return
    for link in fitting[: 1 if template.source is None and _has_one_source(template) else None]:
        if id_ := link.target if template.source else link.source:
            asked = book.characters[template.source or template.target or id_]
            yield telling_name(book.characters[id_], asked), id_, link


def telling_name(answer: Character, asked: Character) -> str:
    """That Mr. Hale married "Mrs. Hale" says nothing, if the book also calls her something else."""
    *title, surname = answer.name.split()
    if len(title) != 1 or not is_title(title[0]) or surname != asked.name.split()[-1]:
        return answer.name
    other = next((alias for alias in answer.aliases if surname not in alias.split()), None)
    return f"{answer.name} ({other})" if other else answer.name


def _has_one_source(template: Template) -> bool:
    """Nobody has two killers or two mothers."""
    role = template.role
    return template.event == "kill" or (role is not None and role.tie == "parent" and bool(role.gender))


def _ruling_out(links: Sequence[_Link], template: Template) -> _Link | None:
    """The plot misses much, so its silence is no denial. People remarry, so both must have other spouses."""
    of_target = next((link for link in links if link.target == template.target), None)
    if _has_one_source(template):
        return of_target
    of_source = next((link for link in links if link.source == template.source), None)
    if template.role and template.role.tie == "spouse" and of_source and of_target:
        return of_source._replace(confidence=min(of_source.confidence, of_target.confidence))
    return None
