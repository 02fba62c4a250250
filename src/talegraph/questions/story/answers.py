"""The short answer that the plot and the ties give."""

from collections.abc import Sequence

from talegraph.english.questions import OPENING_A_SETTING
from talegraph.questions.answering.conclusion import Answer
from talegraph.questions.retrieval.candidates import Candidates
from talegraph.questions.retrieval.ranking import Ranked
from talegraph.questions.story.facts import Fact

_SURE_ENOUGH = 0.8  # the least confidence of an event or a tie that is given as an answer
_IN_SCENE = 0.25  # the nearness of a word 20 sentences away


def answer_from_story(candidates: Candidates, ranked: Sequence[Ranked]) -> Answer | None:
    """Everyone who surely fits, each with a sentence. `ranked` has those of all the facts."""
    sure: dict[str, tuple[float, Ranked]] = {}
    by_number = {each.number: each for each in ranked}
    for fact in candidates.known.facts:
        if fact.confidence >= _SURE_ENOUGH and (source := _source(candidates, fact, by_number)):
            sure.setdefault(fact.answer, (fact.confidence, source))
    if not sure:
        return None
    confidences, sources = zip(*sure.values())
    *others, last = sure
    return Answer(f"{', '.join(others)} and {last}" if others else last, min(confidences), sources)


def _source(candidates: Candidates, fact: Fact, by_number: dict[int, Ranked]) -> Ranked | None:
    """The fact's clearest sentence, or if the question gives a setting, one that is in it."""
    template = candidates.known.template
    assert template is not None
    sources = [by_number[number] for number in fact.sentences]
    if not template.rest:
        return sources[0]
    setting = [column for column, term in enumerate(candidates.terms) if term.token in template.rest]
    opening = candidates.question.tokens.lower[template.rest[0]]
    if not setting or opening not in OPENING_A_SETTING or candidates.question.kind == "truth":
        return None
    nearness = candidates.in_scene[candidates.sentences.searchsorted(fact.sentences)][:, setting].min(1)
    return next((each for each, near in zip(sources, nearness) if near >= _IN_SCENE), None)
