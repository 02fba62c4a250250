"""From an article's ranked sentences to one short answer, or to none.

A sentence gives no answer if it denies or only supposes the event, or has the people the wrong way round.
Sentences that give the same answer add their weight together.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from talegraph.english.verbs import meanings
from talegraph.models.scorers import log_softmax
from talegraph.questions.answering.support import is_supporting
from talegraph.questions.models import Models
from talegraph.questions.retrieval.matching import Match
from talegraph.questions.retrieval.ranking import Ranked, Weighed
from talegraph.search.index.terms import stems
from talegraph.search.phrases import Phrase

_RIVALS = 10
_TRIED = 2  # answers, and sentences for each
_LEAST_VOTES = 0.02
_FILLER_ODDS = 3.0  # log odds
_AGREEMENT = 0.7  # the power of a vote: below 1, several likely sentences outweigh one likelier


class Answer(NamedTuple):
    text: str
    confidence: float
    sources: Sequence[Ranked]


class _Offer(NamedTuple):
    key: object  # the same for the same thing
    text: str
    sureness: float


class _Vote(NamedTuple):
    weight: float
    offer: _Offer
    source: Ranked


def conclude(ranked: Sequence[Ranked], models: Models) -> Answer | None:
    """`ranked` has the likeliest sentence first."""
    votes: dict[object, list[_Vote]] = defaultdict(list)
    for each in ranked:
        if each.probability >= ranked[0].probability or _states_it(each.weighed.match):
            for offer in _offers(each.weighed):
                votes[offer.key].append(_Vote(each.probability * offer.sureness, offer, each))
    groups = sorted(votes.values(), key=lambda group: -sum(vote.weight**_AGREEMENT for vote in group))
    for group in groups[:_TRIED]:
        total = sum(vote.weight for vote in group)
        for _, offer, source in sorted(group, key=lambda vote: -vote.weight)[:_TRIED]:
            if total >= _LEAST_VOTES and is_supporting(source.weighed.match, models):
                return Answer(offer.text, min(total, 1.0), [source])
    return None


def source_first(ranked: Sequence[Ranked], answer: Answer | None) -> list[Ranked]:
    sources = {each.number: each for each in answer.sources} if answer else {}
    return [*sources.values(), *(each for each in ranked if each.number not in sources)]


def _states_it(match: Match) -> bool:
    is_stated = any(found.possible and found.agreeing == 1 for found in match.events)
    return all(match.places) and is_stated


def _offers(weighed: Weighed) -> Iterator[_Offer]:
    """What a sentence could answer."""
    match = weighed.match
    if match.question.kind == "truth":
        yield from (_Offer(word, word, 1.0) for word in yes_or_no(match))
    elif weighed.phrases and not match.refuted and not match.has_only_other_owners:
        offered: dict[object, _Offer] = {}
        for phrase, confidence in safest_phrases(weighed.phrases, weighed.phrase_scores + _favour(weighed)):
            if _has_other_role(match, phrase.head):
                continue
            if _is_unreal(match, phrase.head) or _is_guessed_pronoun(match, phrase.head):
                break  # what is left would be a guess
            key, text = _answer_of(match, phrase)
            if not set(stems(text)) <= set(stems(match.question.text)):
                offered.setdefault(key, _Offer(key, text, confidence))
        yield from offered.values()


def _favour(weighed: Weighed) -> np.ndarray:
    """When the sentence states the very event, what fills the open role beats whatever else is near."""
    tokens, fillers = weighed.match.sentence.tokens, weighed.match.fillers
    names = {child for head in fillers for child in tokens.children[head] if tokens.deprels[child] == "appos"}
    return _FILLER_ODDS * np.array(
        [phrase.head in fillers or phrase.head in names for phrase in weighed.phrases]
    )


def _answer_of(match: Match, phrase: Phrase) -> tuple[object, str]:
    """A pronoun is answered by its character's name, and so is a description when a person is wanted."""
    sentence = match.sentence
    text = sentence.text(phrase.start, phrase.end)
    reference = sentence.sure_references.get(phrase.head)
    if reference is None:
        return text.lower().removeprefix("the "), text
    names = sentence.names(phrase.head)
    if reference.form == "pronoun" or (reference.form == "description" and match.question.kind == "person"):
        text = " and ".join(names)
    return names, text


def safest_phrases(phrases: Sequence[Phrase], scores: np.ndarray) -> list[tuple[Phrase, float]]:
    """The likely phrases, each with its expected overlap with the answer, the greatest first."""
    rivals = np.argsort(-scores, kind="stable")[:_RIVALS]
    start, end, _ = np.array(phrases)[rivals].T
    common = np.maximum(np.minimum.outer(end, end) - np.maximum.outer(start, start), 0)
    expected = 2 * common / np.add.outer(end - start, end - start) @ np.exp(log_softmax(scores))[rivals]
    return [(phrases[rivals[each]], float(expected[each])) for each in np.argsort(-expected, kind="stable")]


def _has_other_role(match: Match, token: int) -> bool:
    """The man who was shot does not answer "Who shot the man?"."""
    question = match.question
    if question.kind != "person" or question.verb in meanings.SYMMETRIC or question.preposition:
        return False
    arguments = (argument for found in match.events for argument in found.event.arguments)
    acts = {argument.role == "agent" for argument in arguments if argument.token == token}
    return bool(acts) and ("agent" in question.open_roles) not in acts


def _is_guessed_pronoun(match: Match, token: int) -> bool:
    return match.sentence.tokens.pos[token] == "PRON" and token not in match.sentence.sure_references


def _is_unreal(match: Match, token: int) -> bool:
    """Whether the word takes part only in events that the question cannot take as fact."""

    def has(event_arguments: Sequence[tuple[str, int, str]]) -> bool:
        return any(argument == token for _, argument, _ in event_arguments)

    if asked := [found for found in match.events if has(found.event.arguments)]:
        return all(found.clashing or not found.possible for found in asked)
    own = [event for event in match.sentence.events.values() if has(event.arguments)]
    return bool(own) and not match.events and not any(map(match.allows, own))


def yes_or_no(match: Match) -> Iterator[str]:
    """For each event of the sentence that is the question's, whether it happens."""
    if all(match.places):
        for found in match.events:
            if found.agreeing == 1 and found.event.status in ("asserted", "negated"):
                yield "yes" if found.event.status == "asserted" else "no"
