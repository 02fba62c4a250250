"""From ranked sentences to one short answer, or to none.

A sentence gives no answer if it denies or only supposes the event, has the people the wrong way round, or
has too little of the question. Sentences that give the same answer add their weight together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from talegraph.mining.gru import log_softmax
from talegraph.questions.matching import MUTUAL, Match
from talegraph.questions.phrases import Phrase
from talegraph.questions.ranking import Weighed
from talegraph.questions.terms import name_term, stems

_RIVALS = 10
_ANSWERS_TRIED = 2
_LEAST_WEIGHT = 0.02
_FILLER_ODDS = 3.0  # log odds
# Of the first sentence's probability. An article says a thing once, and a novel often returns to it.
_LEAST_SHARE = {"articles": 1.0, "fiction": 0.05}
_SURELY_RELEVANT, _RELEVANT = 4.0, 1.0  # the cross-encoder's log odds


class Answer(NamedTuple):
    text: str
    source: int  # into the sentences given


def conclude(
    ranked: Sequence[tuple[float, Weighed]], relevance: Callable[[Match], float], genre: str
) -> Answer | None:
    """`ranked` has the likeliest sentence first. `relevance` is asked only where words leave doubt."""
    votes: dict[object, list[tuple[float, Answer]]] = defaultdict(list)
    for source, (probability, weighed) in enumerate(ranked):
        if probability < ranked[0][0] * _LEAST_SHARE[genre] and not _states_it(weighed.match):
            continue
        for key, text, confidence in _offers(weighed):
            votes[key].append((probability * confidence, Answer(text, source)))
    is_about = cache(lambda source: _is_about(ranked[source][1].match, relevance))
    for group in sorted(votes.values(), key=_total, reverse=True)[:_ANSWERS_TRIED]:
        for _, answer in sorted(group, reverse=True)[:_ANSWERS_TRIED]:
            if _total(group) >= _LEAST_WEIGHT and is_about(answer.source):
                return answer
    return None


def _states_it(match: Match) -> bool:
    return all(match.places) and any(found.possible and found.agreeing == 1 for found in match.events)


def _total(votes: Sequence[tuple[float, Answer]]) -> float:
    return sum(weight for weight, _ in votes)


def _is_about(match: Match, relevance: Callable[[Match], float]) -> bool:
    """Whether the words show that a sentence is about the question, or else the cross-encoder does."""
    common = [bool(places) for term, places in zip(match.terms, match.places) if not term.person]
    covered = sum(term.weight for term, places in zip(match.terms, match.places) if places)
    event = match.question.event
    verb_missing = not match.verbs and any(event and term.token == event.token for term in match.terms)
    if len(common) <= 2:  # "Who poisoned the tea?" has no word to spare
        speaker = name_term(match.sentence.speaker() or "")
        absent = any(
            t.person and not places and speaker not in t.keys for t, places in zip(match.terms, match.places)
        )
        evident = covered > 0.5 and not (verb_missing or absent) and (any(common) or not common)
        return evident or relevance(match) >= _SURELY_RELEVANT
    return (covered > 0.35 and sum(common) >= 2) or relevance(match) >= _RELEVANT


def _offers(weighed: Weighed) -> Iterator[tuple[object, str, float]]:
    """What a sentence could answer: a key that is the same for the same thing, its words, and how surely."""
    match = weighed.match
    if match.question.kind == "truth":
        yield from _yes_or_no(match)
    elif weighed.phrases and not match.refuted:
        offered: dict[object, tuple[str, float]] = {}
        for phrase, confidence in safest_phrases(weighed.phrases, weighed.phrase_scores + _favour(weighed)):
            if _has_other_role(match, phrase.head):
                continue
            if _is_unreal(match, phrase.head):
                break  # what is left would be a guess
            key, text = answer_of(match, phrase)
            if not set(stems(text)) <= set(stems(match.question.text)):
                offered.setdefault(key, (text, confidence))
        yield from ((key, *offer) for key, offer in offered.items())


def _favour(weighed: Weighed) -> np.ndarray:
    """When the sentence states the very event, what fills the open role beats whatever else is near."""
    tokens, fillers = weighed.match.sentence.tokens, weighed.match.fillers
    names = {child for head in fillers for child in tokens.children[head] if tokens.deprels[child] == "appos"}
    return _FILLER_ODDS * np.array(
        [phrase.head in fillers or phrase.head in names for phrase in weighed.phrases]
    )


def answer_of(match: Match, phrase: Phrase) -> tuple[object, str]:
    """A pronoun is answered by its character's name, and so is a description when a person is wanted."""
    sentence = match.sentence
    text = sentence.text(phrase.start, phrase.end)
    reference = sentence.references.get(phrase.head)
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
    if question.kind != "person" or question.verb in MUTUAL or question.preposition:
        return False
    arguments = (argument for found in match.events for argument in found.event.arguments)
    acts = {argument.role == "agent" for argument in arguments if argument.token == token}
    return bool(acts) and ("agent" in question.open_roles) not in acts


def _is_unreal(match: Match, token: int) -> bool:
    """Whether the word takes part only in events that the question cannot take as fact."""

    def has(event_arguments: Sequence[tuple[str, int, str]]) -> bool:
        return any(argument == token for _, argument, _ in event_arguments)

    if asked := [found for found in match.events if has(found.event.arguments)]:
        return all(found.clashing or not found.possible for found in asked)
    own = [event for event in match.sentence.events.values() if has(event.arguments)]
    return bool(own) and not match.events and not any(map(match.allows, own))


def _yes_or_no(match: Match) -> Iterator[tuple[object, str, float]]:
    if all(match.places):
        for found in match.events:
            if found.agreeing == 1 and found.event.status in ("asserted", "negated"):
                word = "yes" if found.event.status == "asserted" else "no"
                yield word, word, 1.0
