"""From ranked sentences to one short answer, or to none.

A sentence gives no answer if it denies or only supposes the event, has the people the wrong way round, or
has too little of the question. Sentences that give the same answer add their weight together.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from talegraph.mining.gru import log_softmax
from talegraph.questions.matching import Match
from talegraph.questions.phrases import Phrase
from talegraph.questions.ranking import Weighed

_RIVALS = 10
_SURELY_RELEVANT, _RELEVANT = 4.0, 1.0  # the cross-encoder's log odds


class Answer(NamedTuple):
    text: str
    source: int  # into the sentences given


def conclude(ranked: Sequence[tuple[float, Weighed]], relevance: Callable[[Match], float]) -> Answer | None:
    """`ranked` has the likeliest sentence first. `relevance` is asked only where words leave doubt."""
    votes: dict[object, list[tuple[float, Answer]]] = defaultdict(list)
    for source, (probability, weighed) in enumerate(ranked):
        if offer := _offer(weighed):
            key, text, confidence = offer
            votes[key].append((probability * confidence, Answer(text, source)))
    doubts = 0
    for group in sorted(votes.values(), key=lambda group: -sum(weight for weight, _ in group)):
        for _, answer in group:
            match = ranked[answer.source][1].match
            needed = _relevance_needed(match)
            if needed is None or ((doubts := doubts + 1) == 1 and relevance(match) >= needed):
                return answer
    return None


def _relevance_needed(match: Match) -> float | None:
    """None if the words alone show that the sentence is about the question."""
    question = match.question
    common = [
        places
        for term, places in zip(match.terms, match.places)
        if question.tokens.pos[term.token] != "PROPN"
    ]
    covered = sum(term.weight for term, places in zip(match.terms, match.places) if places)
    verb_missing = (
        any(question.event and term.token == question.event.token for term in match.terms) and not match.verbs
    )
    if len(common) <= 2:  # "Who poisoned the tea?" has no word to spare
        return (
            None if covered > 0.55 and not verb_missing and (any(common) or not common) else _SURELY_RELEVANT
        )
    return None if covered > 0.4 and sum(map(bool, common)) >= 2 else _RELEVANT


def _offer(weighed: Weighed) -> tuple[object, str, float] | None:
    """What a sentence would answer: a key that is the same for the same thing, its words, and how surely."""
    match = weighed.match
    if match.question.kind == "truth":
        return _yes_or_no(match)
    if match.refuted or not weighed.phrases:
        return None
    phrase, confidence = safest_phrase(weighed.phrases, weighed.phrase_scores)
    if _is_unreal(match, phrase.head):
        return None
    sentence = match.sentence
    text = sentence.text(phrase.start, phrase.end)
    reference = sentence.references.get(phrase.head)
    if reference is None:
        return text.lower(), text, confidence
    if reference.form == "pronoun" or (reference.form == "description" and match.question.kind == "person"):
        text = " and ".join(sentence.names(phrase.head))
    return sentence.names(phrase.head), text, confidence


def safest_phrase(phrases: Sequence[Phrase], scores: np.ndarray) -> tuple[Phrase, float]:
    """The phrase that overlaps most with the likely ones, and that expected overlap."""
    rivals = np.argsort(-scores, kind="stable")[:_RIVALS]
    start, end, _ = np.array(phrases)[rivals].T
    common = np.maximum(np.minimum.outer(end, end) - np.maximum.outer(start, start), 0)
    expected = 2 * common / np.add.outer(end - start, end - start) @ np.exp(log_softmax(scores))[rivals]
    return phrases[rivals[expected.argmax()]], float(expected.max())


def _is_unreal(match: Match, token: int) -> bool:
    """Whether the word takes part only in events that the question cannot take as fact."""

    def has(event_arguments: Sequence[tuple[str, int, str]]) -> bool:
        return any(argument == token for _, argument, _ in event_arguments)

    if asked := [found for found in match.events if has(found.event.arguments)]:
        return all(found.clashing or not found.possible for found in asked)
    own = [event for event in match.sentence.events.values() if has(event.arguments)]
    return bool(own) and not match.events and not any(map(match.allows, own))


def _yes_or_no(match: Match) -> tuple[object, str, float] | None:
    if all(match.places):
        for found in match.events:
            if found.agreeing == 1 and found.event.status in ("asserted", "negated"):
                word = "yes" if found.event.status == "asserted" else "no"
                return word, word, 1.0
    return None
