"""Questions that the relationships already answer: "Who is Ada's brother?", "Did Tom marry Clara?".

A tie is drawn from the whole book, so it can be right where no single sentence has the question's words.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from talegraph.english.people.roles import ROLES, converse
from talegraph.english.questions import TIE_OF_VERB
from talegraph.questions.retrieval.keywords import Term
from talegraph.questions.retrieval.query import Question
from talegraph.records.cast import Character
from talegraph.records.network import Tie
from talegraph.search.index.catalogue import Catalogue
from talegraph.search.index.sentences import Book

_DOCUMENTS_READ = 3
_EVIDENCE_KEPT = 3


class _Wanted(NamedTuple):
    """What the answer is to the character whom the question names."""

    kind: str  # of tie
    gender: str = ""
    word: str = ""  # where the kind is too wide: a cook is no coachman

    def fits(self, kind: str, word: str, holder: Character) -> bool:
        return kind == self.kind and self.word in ("", word) and self.gender in ("", holder.pronouns)


def tied_sentences(catalogue: Catalogue, question: Question, terms: Sequence[Term]) -> dict[int, str]:
    """The sentences that show the tie which is asked for, each with the id of the character who holds it."""
    wanted, people = _wanted(question), _parties(question, terms)
    if wanted is None or not people or question.statuses != {"asserted"}:
        return {}
    if question.kind == "truth" and len(terms) > len(people) + 1:
        return {}  # a tie does not tell whether they married in London
    index, found = catalogue.index, {}
    mentions = Counter(index.document[people[0].sentences].tolist())
    for number, _ in mentions.most_common(_DOCUMENTS_READ):
        document = index.documents[number]
        book = catalogue.book(document)
        named = [book.character_for(term.keys) for term in people]
        for tie, holder in _holders(catalogue.ties(document), book, question, wanted, named):
            evidence = [each for each in tie.evidence if each.document == document][:_EVIDENCE_KEPT]
            found.update({index.sentence_at(document, each.start): holder for each in evidence})
    return found


def _parties(question: Question, terms: Sequence[Term]) -> list[Term]:
    """The people whose own tie is asked for. Tom is none in "Whom did Tom's sister marry?"."""
    arguments = {argument.token for argument in question.event.arguments} if question.event else set()
    heads = question.tokens.heads
    return [
        term
        for term in terms
        if term.person and (term.token in arguments or heads[term.token] == question.focus)
    ]


def _wanted(question: Question) -> _Wanted | None:
    if question.kind not in ("person", "truth"):
        return None
    if kind := TIE_OF_VERB.get(question.verb):
        asks_object = question.kind == "person" and question.inverted and question.preposition != "by"
        return _Wanted(converse(kind) if asks_object else kind)
    role = ROLES.get(question.focus_noun or "")
    if question.verb != "be" or role is None:
        return None
    is_narrow = role.category == "family" and role.tie != "in-law"
    return _Wanted(role.tie, role.gender, "" if is_narrow else role.name)


def _holders(
    ties: Sequence[Tie], book: Book, question: Question, wanted: _Wanted, named: Sequence[str | None]
) -> Iterator[tuple[Tie, str]]:
    """An inferred tie is left out, since no sentence states it."""
    for tie in (tie for tie in ties if tie.basis != "inferred"):
        forward = tie.source, tie.target, tie.kind, tie.role
        backward = tie.target, tie.source, converse(tie.kind), tie.converse
        for holder, other, kind, word in (forward, backward):
            is_asked = [holder, other] == named if question.kind == "truth" else other == named[0]
            if is_asked and holder in book.characters and wanted.fits(kind, word, book.characters[holder]):
                yield tie, holder
