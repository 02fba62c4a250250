"""The open questions that are worth most, within a budget of tokens."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from talegraph.models.chat import tokens_in
from talegraph.pipeline.recipe import Recipes
from talegraph.records.cast import Correction
from talegraph.records.review import KINDS, NONE, UNSURE, Question
from talegraph.review.leads import Lead, Leads
from talegraph.review.requests import LARGEST, tokens_of
from talegraph.store import Store
from talegraph.store.writing import digest
from talegraph.story.lookup import Lookup
from talegraph.story.plot.candidates import claim_of

TOKENS_A_WORD = 0.3  # the default budget: about a quarter of what the text itself would take
_FAIR_SHARES = 4  # a document gets no more of the budget than this many times its share of the words


def open_questions(
    store: Store,
    ids: Sequence[str],
    budget: int | None,
    kinds: Sequence[str],
    giver: str,
    context: int | None,
) -> list[Question]:
    """Within a transaction. Those that the giver has been unsure of are left out."""
    words, recipes = dict(store.rows("SELECT id, words FROM documents")), Recipes(store)
    whole = sum(words[id_] for id_ in ids)
    budget = budget or max(int(whole * TOKENS_A_WORD), LARGEST)
    made = (saved.correction for saved in store.corrections())
    passed = {c.value for c in made if c.action == "read" or (c.action, c.by) == ("unsure", giver)}
    found: list[Question] = []
    for document in ids:
        share = min(budget, max(LARGEST, budget * _FAIR_SHARES * words[document] // max(whole, 1)))
        leads = {id_: lead for id_, lead in _leads(store, recipes, document, kinds) if id_ not in passed}
        found += _within(list(_worthiest(leads, document, 2 * share)), share, context)
    found.sort(key=lambda question: -question.worth)
    firsts = {question.id: question for question in reversed(found)}  # a series asks in one of its books
    return _within([question for question in found if firsts[question.id] is question], budget, context)


def find_questions(store: Store, ids: set[str]) -> dict[str, Question]:
    """Those that are open. In a series, each as the book has it in which it is worth most."""
    found, recipes = dict[str, Question](), Recipes(store)
    for document in store.ids():
        if not (missing := ids if recipes.series else ids - found.keys()):
            break
        kinds = [kind for kind in KINDS if any(id_[:1] == kind[0] for id_ in missing)]
        for id_, lead in _leads(store, recipes, document, kinds):
            if id_ in missing and (id_ not in found or lead.worth > found[id_].worth):
                found[id_] = _question(id_, document, lead)
    return found


def _leads(store: Store, recipes: Recipes, document: str, kinds: Sequence[str]) -> Iterator[tuple[str, Lead]]:
    """Each with its id. In a series, an event that a book shows is asked about only there."""
    book = store.analysis(document)
    others = [id_ for id_ in store.ids() if id_ != document] if recipes.series else []
    recipe = recipes.for_series if others else recipes.for_document(document)
    texts = [book.document, *map(store.document, others if recipe.kept else ())]
    leads = Leads(Lookup(book), recipe.placed_in(texts).corrections)
    elsewhere = {claim_of(e.kind, e.source, e.target) for id_ in others for e in store.plot(id_)}
    elsewhere -= {claim_of(each.kind, each.source, each.target) for each in book.plot}
    for kind in kinds:
        owner = None if recipes.series and kind not in ("speaker", "passage") else document
        for lead in leads.of(kind):
            if lead.worth > 0 and lead.key not in elsewhere:
                yield f"{kind[0]}{digest(owner, kind, list(lead.key))[:9]}", lead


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

    def cost(number: int) -> int:
        return tokens_of(questions[:number], context or LARGEST)

    if cost(len(questions)) <= budget:
        return questions
    return questions[: bisect_right(range(1, len(questions) + 1), budget, key=cost)]
