"""Whether a sentence of an article supports an answer, or is only the least bad of the candidates.

An article uses the question's words, so the words decide, and the cross-encoder where they leave doubt.
"""

from talegraph.questions.models import Models
from talegraph.questions.retrieval.matching import Match
from talegraph.search.index.terms import name_term

_FEW_WORDS = 2  # "Who poisoned the tea?" has none to spare
_SURELY_RELEVANT, _RELEVANT = 4.0, 1.0  # the cross-encoder's log odds


def is_supporting(match: Match, models: Models) -> bool:
    needed = _SURELY_RELEVANT if _is_short(match) else _RELEVANT
    return _is_evident(match) or models.relevance(match) >= needed


def _is_short(match: Match) -> bool:
    return sum(not term.person for term in match.terms) <= _FEW_WORDS


def _is_evident(match: Match) -> bool:
    """Whether the sentence's own words show that it is about the question."""
    common = [bool(places) for term, places in zip(match.terms, match.places) if not term.person]
    covered = sum(term.weight for term, places in zip(match.terms, match.places) if places)
    if not _is_short(match):
        return covered > 0.35 and sum(common) >= 2
    return covered > 0.5 and not (_lacks_verb(match) or _lacks_person(match)) and (any(common) or not common)


def _lacks_verb(match: Match) -> bool:
    """Whether the sentence has neither the question's verb nor a relative."""
    event = match.question.event
    return bool(event and not match.verbs and any(term.token == event.token for term in match.terms))


def _lacks_person(match: Match) -> bool:
    speaker = name_term(match.sentence.speaker() or "")
    missing = (term for term, places in zip(match.terms, match.places) if term.person and not places)
    return any(speaker not in term.keys for term in missing)
