"""The queue of open questions, and answers saved as corrections."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.models.chat import tokens_in
from talegraph.pipeline.recipe import Recipes
from talegraph.pipeline.review.answers import save_answers
from talegraph.records.cast import PERSON, Correction
from talegraph.records.review import KINDS, NONE, UNSURE, Answer, Question, ReviewReport
from talegraph.review.leads import Lead, Leads
from talegraph.review.requests import LARGEST, tokens_of
from talegraph.store import Store
from talegraph.store.names import one_of
from talegraph.store.writing import digest
from talegraph.story.lookup import Lookup
from talegraph.story.plot.candidates import claim_of

TOKENS_A_WORD = 0.3  # the default budget: about a quarter of what the text itself would take
_FAIR_SHARES = 4  # a document gets no more of the budget than this many times its share of the words


class Reviewer:
    """It remembers the questions that it gave out, so that one answer does not outdate the others."""

    def __init__(self, store: Store) -> None:
        self._store, self._given = store, dict[str, Question]()

    def questions(
        self,
        ids: Sequence[str],
        budget: int | None,
        kinds: Sequence[str],
        by: str,
        context: int | None = None,
    ) -> list[Question]:
        kinds = [kinds] if isinstance(kinds, str) else kinds
        if unknown := [kind for kind in kinds if kind not in KINDS]:
            raise UnknownNameError(f"no questions of the kind {unknown[0]!r}: choose {one_of(KINDS)}")
        if budget is not None and budget < 1:
            raise TalegraphError("`budget=` is a number of tokens, at least 1")
        with self._store.reading():
            words = {info.id: info.words for info in self._store.documents()}
            whole = sum(words[id_] for id_ in ids)
            budget = budget or max(int(whole * TOKENS_A_WORD), LARGEST)
            giver = _giver(by)
            made = (saved.correction for saved in self._store.corrections())
            passed = {c.value for c in made if c.action == "read" or (c.action, c.by) == ("unsure", giver)}
            found: list[Question] = []
            for document in ids:
                share = min(budget, max(LARGEST, budget * _FAIR_SHARES * words[document] // max(whole, 1)))
                leads = {
                    id_: lead for id_, lead in self._leads(document, kinds or KINDS) if id_ not in passed
                }
                found += _within(list(_worthiest(leads, document, 2 * share)), share, context)
        found.sort(key=lambda question: -question.worth)
        firsts = {question.id: question for question in reversed(found)}  # a series asks in one of its books
        chosen = _within([question for question in found if firsts[question.id] is question], budget, context)
        self._given |= {question.id: question for question in chosen}
        return chosen

    def _leads(self, document: str, kinds: Sequence[str]) -> Iterator[tuple[str, Lead]]:
        """Each with its id. In a series, an event that a book shows is asked about only there."""
        store, book = self._store, self._store.analysis(document)
        recipe = Recipes(store).for_document(document)
        others = [id_ for id_ in store.ids() if id_ != document] if store.series else []
        if others:
            recipe = Recipes(store).for_series
        texts = [book.document, *map(store.document, others if recipe.kept else ())]
        leads = Leads(Lookup(book), recipe.placed_in(texts).corrections)
        elsewhere = {claim_of(e.kind, e.source, e.target) for id_ in others for e in store.plot(id_)}
        elsewhere -= {claim_of(each.kind, each.source, each.target) for each in book.plot}
        for kind in dict.fromkeys(kinds):
            owner = None if store.series and kind not in ("speaker", "passage") else document
            for lead in leads.of(kind):
                if lead.worth > 0 and lead.key not in elsewhere:
                    yield f"{kind[0]}{digest(owner, kind, list(lead.key))[:9]}", lead

    def save(self, answers: Sequence[Answer], by: str, revision: str | None) -> ReviewReport:
        with self._store.writing():
            known = self._find({each.question for each in answers if isinstance(each.question, str)})
            report = save_answers(self._store, answers, known, _giver(by), revision)
        dropped = [answer for answer, _ in report.dropped]
        for answer in answers:
            if answer not in dropped:
                self._given.pop(
                    answer.question if isinstance(answer.question, str) else answer.question.id, None
                )
        return report

    def _find(self, ids: set[str]) -> dict[str, Question]:
        found = {id_: self._given[id_] for id_ in ids if id_ in self._given}
        best: dict[str, float] = {}
        for document in self._store.ids():
            if not (missing := ids - (found.keys() - best.keys() if self._store.series else found.keys())):
                break
            for id_, lead in self._leads(document, [k for k in KINDS if any(i[:1] == k[0] for i in missing)]):
                if id_ in missing and lead.worth > best.get(id_, 0):
                    found[id_], best[id_] = _question(id_, document, lead), lead.worth
        return found


def _giver(by: str) -> str:
    if not (name := " ".join(by.split())):
        raise TalegraphError(f"`by=` is {PERSON!r} or the name of a model")
    return PERSON if name.casefold() == PERSON else name


def _question(id_: str, document: str, lead: Lead) -> Question:
    effects = lead.effects() or {NONE: Correction("read", (lead.text,), value=id_)}
    effects[UNSURE] = Correction("unsure", (lead.text,), value=id_)
    asked = lead.kind, lead.text, tuple(effects), lead.current, lead.passages()
    return Question(id_, document, *asked, lead.worth, lead.names, tuple(effects.values()), lead.people())


def _worthiest(leads: dict[str, Lead], document: str, budget: int) -> Iterator[Question]:
    """Until their passages alone would use up the budget."""
    seen = set[str]()
    for id_, lead in sorted(leads.items(), key=lambda pair: -pair[1].worth):
        if budget < 0:
            return
        yield (question := _question(id_, document, lead))
        new = {passage.glossed for passage in question.passages} - seen
        budget -= tokens_in("".join(new))
        seen |= new


def _within(questions: list[Question], budget: int, context: int | None) -> list[Question]:
    """As many of the first as fit, in requests of `context` tokens."""
    sizes = range(1, len(questions) + 1)
    return questions[
        : bisect_right(sizes, budget, key=lambda n: tokens_of(questions[:n], context or LARGEST))
    ]
