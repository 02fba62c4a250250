"""Whether a sentence supports an answer, or is only the least bad of the candidates.

An article uses the question's words, so the words decide, and the cross-encoder where they leave doubt.
A novel seldom does. There the scene round the sentence counts too, and so does how many sentences agree,
and an answer is given only where such answers are nearly always right.
"""

from typing import NamedTuple

import numpy as np

from talegraph.questions.genres import FICTION, Genre
from talegraph.questions.models import Models
from talegraph.questions.retrieval.first_pass import Features
from talegraph.questions.retrieval.keywords import Term
from talegraph.questions.retrieval.matching import Match
from talegraph.questions.retrieval.ranking import Ranked, weigh
from talegraph.records.events import ASSERTED
from talegraph.search.index.terms import name_term

_FEW_WORDS = 2  # "Who poisoned the tea?" has none to spare
_SURELY_RELEVANT, _RELEVANT = 4.0, 1.0  # the cross-encoder's log odds
_CLOSE_BY, _OUT_OF_SCENE = 0.4, 0.05  # the nearness of a word 13 sentences away, and 43
_LEAST_VOTES = 0.02
_LEAST_CONFIDENCE = 0.7  # in fiction; training/ranking/support.py shows what others would give
_LONG_NAME = 3  # words
_CLEAR_LEAD = 5  # times the votes of any other answer


class Backing(NamedTuple):
    """What speaks for an answer."""

    text: str
    source: Ranked
    head: int | None  # of its phrase in that sentence; "yes" and "no" have none
    votes: float  # the share of the probability that is in sentences which give it
    voters: int  # the number of those sentences
    stating: int  # how many of them have it in the open role of the question's very event
    rival_votes: float  # the most that another answer has


def confidence_in(backing: Backing, genre: Genre, models: Models) -> float | None:
    """How well the text backs the answer, from 0 to 1, or None if the sentence does not support it."""
    match = backing.source.weighed.match
    if genre.name == FICTION.name:
        return _confidence_in_fiction(backing, genre)
    needed = _SURELY_RELEVANT if _is_short(match) else _RELEVANT
    supported = backing.votes >= _LEAST_VOTES and (_is_evident(match) or models.relevance(match) >= needed)
    return min(backing.votes, 1.0) if supported else None


def _confidence_in_fiction(backing: Backing, genre: Genre) -> float | None:
    if is_beside_the_point(backing):
        return None
    [odds] = weigh(support_features(backing), genre.weights["support"])
    confidence = float(1 / (1 + np.exp(-odds)))
    if _is_stated_and_unrivalled(backing):
        return max(confidence, _LEAST_CONFIDENCE)
    return confidence if confidence >= _LEAST_CONFIDENCE and backing.head is not None else None


def _is_stated_and_unrivalled(backing: Backing) -> bool:
    """Whether the sentence has the question's very event, and no other answer comes near."""
    match = backing.source.weighed.match
    is_stated = _names_everyone(match) if backing.head is None else backing.head in match.fillers
    return is_stated and backing.votes > _CLEAR_LEAD * backing.rival_votes


def _names_everyone(match: Match) -> bool:
    """A yes or no must not hang on a pronoun, since some "she" in a novel does nearly everything."""
    pos = match.sentence.tokens.pos
    people = (places for term, places in zip(match.terms, match.places) if term.person)
    return all(any(pos[token] != "PRON" for token in places) for places in people)


def support_features(backing: Backing) -> Features:
    """A main character is in many sentences by chance, and a common word in many scenes."""
    weighed = backing.source.weighed
    sentence = weighed.match.sentence
    reference = None if backing.head is None else sentence.references.get(backing.head)
    is_nobody = weighed.match.question.kind == "person" and backing.head not in sentence.sure_references
    unasserted = [event.status != ASSERTED for event in sentence.events.values()]
    features = {
        "constant": 1.0,
        "votes": backing.votes,
        "log_votes": np.log(backing.votes + 0.005),
        "stating": np.log1p(backing.stating),
        "no_character": float(is_nobody),
        "unasserted": sum(unasserted) / max(len(unasserted), 1),
        "words": np.log(min(len(backing.text.split()), _LONG_NAME)),
        "rival_votes": np.log(backing.rival_votes + 0.01),
        "voters": np.log(backing.voters),
        "best_phrase": max(weighed.phrase_scores, default=0.0),
        "main_character": 1 / sentence.book.ranks[reference.characters[0]] if reference else 0.0,
        "farthest_word": backing.source.in_scene.min(),
        "rarest_word": np.log1p(min(len(term.sentences) for term in weighed.match.terms)),
    }
    return {name: np.array([value]) for name, value in features.items()}


def _is_short(match: Match) -> bool:
    return sum(not term.person for term in match.terms) <= _FEW_WORDS


def _common_words_found(match: Match) -> list[bool]:
    return [bool(places) for term, places in zip(match.terms, match.places) if not term.person]


def _is_evident(match: Match) -> bool:
    """Whether the sentence's own words show that it is about the question."""
    common = _common_words_found(match)
    covered = sum(term.weight for term, places in zip(match.terms, match.places) if places)
    if not _is_short(match):
        return covered > 0.35 and sum(common) >= 2
    return (
        covered > 0.5 and not (_missing_verb(match) or _lacks_person(match)) and (any(common) or not common)
    )


def _missing_verb(match: Match) -> Term | None:
    """The question's verb, if the sentence has neither it nor a relative."""
    event = match.question.event
    return next(
        (term for term in match.terms if event and term.token == event.token and not match.verbs), None
    )


def _lacks_person(match: Match) -> bool:
    speaker = name_term(match.sentence.speaker() or "")
    missing = (term for term, places in zip(match.terms, match.places) if term.person and not places)
    return any(speaker not in term.keys for term in missing)


def _is_done_to_something_else(match: Match) -> bool:
    """As "Clara baked a pie" is, when the question is "Who baked the bread?"."""
    event, pos = match.question.event, match.sentence.tokens.pos
    patients = {each.token for each in event.arguments if each.role == "patient"} if event else set()
    is_missing = any(
        t.token in patients and not (t.person or places) for t, places in zip(match.terms, match.places)
    )
    own = [each for found in match.events for each in found.event.arguments if each.role == "patient"]
    return is_missing and bool(own) and all(pos[each.token] == "NOUN" for each in own)


def is_beside_the_point(backing: Backing) -> bool:
    """Where all candidates are poor, one still takes the votes. These signs do not depend on its rivals."""
    match, common = backing.source.weighed.match, _common_words_found(backing.source.weighed.match)
    if _is_short(match) and _is_done_to_something_else(match):
        return True
    if _is_evident(match):
        return False
    if not any(common) or (len(common) == 1 and _lacks_person(match)):
        return True
    for term, nearness in zip(match.terms, backing.source.in_scene):
        if nearness < _OUT_OF_SCENE and (_is_short(match) or term.person or not len(term.related)):
            return True
        if nearness > _CLOSE_BY and _is_short(match) and term is _missing_verb(match):
            return True  # the scene tells of such an event, and this is not it
    return False
