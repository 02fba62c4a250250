"""What speaks for each word of a sentence as the head of the answer. Each column has a row a token."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from talegraph.english.grammar import prepositions
from talegraph.english.speech import SPEECH_VERBS
from talegraph.english.verbs import meanings
from talegraph.english.wordnet import synsets as wordnet
from talegraph.events.kinds import preposition_of
from talegraph.questions.kinds import ANSWERED_BY
from talegraph.questions.retrieval.first_pass import Features
from talegraph.questions.retrieval.matching import Match
from talegraph.records.reading import Tokens
from talegraph.search.index.kinds import PLACE_MENTIONS, kind_of_word

_MENTIONS_OF_KIND = {"person": ("PER", "ORG"), "place": PLACE_MENTIONS}


def syntax_features(match: Match) -> Features:
    """How each token is tied to the question's words in the parse and in the events."""
    tokens = match.sentence.tokens
    everything, deprels = np.arange(len(tokens)), np.array(tokens.deprels, dtype=object)
    matched = np.isin(everything, [token for places in match.places for token in places])
    nearness = np.zeros(len(tokens))
    for term, places in zip(match.terms, match.places):
        nearness += term.weight * _nearness(tokens, places)
    return (
        _in_asked_events(match)
        | _in_any_event(match, matched)
        | {
            "near_in_parse": nearness,
            "near_verb": _nearness(tokens, match.verbs),
            "head_is_asked": np.isin(everything, [*match.exact]),
            "governor_is_asked": matched[tokens.head] & (tokens.head != everything),
            "modifier": np.isin(deprels, ("compound", "amod", "advmod", "nmod:poss")),
            "conjunct": deprels == "conj",
            "addressed": deprels == "vocative",
            "owner": deprels == "nmod:poss",
        }
    )


def _in_asked_events(match: Match) -> Features:
    """In the events that have the question's verb."""
    question = match.question
    any_role, open_role, agreement = np.zeros((3, len(match.sentence.tokens)))
    for found in match.events:
        for role, token, preposition in found.event.arguments:
            any_role[token] = 1
            if role in question.open_roles or (preposition and preposition == question.preposition):
                open_role[token], agreement[token] = 1, max(agreement[token], found.agreeing)
    return {"argument_of_verb": any_role, "open_role": open_role, "other_roles_agree": agreement}


def _in_any_event(match: Match, matched: np.ndarray) -> Features:
    """A word is `equated` with one of the question's by "be", a verb of naming, or an apposition."""
    tokens = match.sentence.tokens
    open_role, only_speaks, equated = np.zeros((3, len(tokens)))
    for event in match.sentence.events.values():
        meets_question = any(matched[argument.token] for argument in event.arguments)
        for role, token, _ in event.arguments:
            only_speaks[token] = role == "agent" and event.verb in SPEECH_VERBS and not matched[event.token]
            if meets_question and role in match.question.open_roles:
                open_role[token] = 1
            if meets_question and event.verb in {"be", *meanings.NAMING} and role not in ("place", "time"):
                equated[token] = 1
    for token, (head, deprel) in enumerate(zip(tokens.heads, tokens.deprels)):
        if deprel == "appos":
            equated[token] = matched[head]
            equated[head] = max(equated[head], matched[token])
    return {"open_role_of_other_verb": open_role, "only_speaks": only_speaks, "equated": equated}


def _nearness(tokens: Tokens, sources: Sequence[int]) -> np.ndarray:
    """1/d for a token that is d arcs from the nearest source; a source itself counts as 2 away."""
    distance, waiting = dict.fromkeys(sources, 0), list(sources)
    for token in waiting:
        for other in (tokens.heads[token], *tokens.children[token]):
            if other not in distance:
                distance[other] = distance[token] + 1
                waiting.append(other)
    return np.array([1 / (distance[token] or 2) if token in distance else 0 for token in range(len(tokens))])


def meaning_features(match: Match) -> Features:
    """Whether each token is the kind of thing that was asked for."""
    question, sentence = match.question, match.sentence
    tokens = sentence.tokens
    kinds = [
        "person" if token in sentence.references else kind_of_word(tokens, token)
        for token in range(len(tokens))
    ]
    best, possible = ANSWERED_BY[question.kind]
    focus = question.focus
    supersense = "?" if focus is None else question.tokens.supersenses[focus] or "?"
    pos = np.array(tokens.pos, dtype=object)
    return {
        "right_kind": np.array([kind in best for kind in kinds]),
        "possible_kind": np.array([kind in possible for kind in kinds]),
        "unasked_number": np.array([kind in {"time", "number"} - best - possible for kind in kinds]),
        "wrong_kind": np.array([kind not in best and kind not in possible for kind in kinds])
        * (question.kind in ("person", "place", "time", "number")),
        "sort_of_focus": np.array(
            [
                tag.startswith("NN") and not question.focus_senses.isdisjoint(broader_senses(lemma.lower()))
                for lemma, tag in zip(tokens.lemmas, tokens.tags)
            ]
        ),
        "supersense_of_focus": np.array(tokens.supersenses, dtype=object) == supersense,
        "verb_or_adverb": np.array(
            [tag in ("VERB", "ADV") and kind != "time" for tag, kind in zip(pos, kinds)]
        ),
        "name_wanted": (pos == "PROPN") * (focus is not None or question.kind in ("person", "place")),
    }


def entity_features(match: Match) -> Features:
    """Characters, places and times."""
    sentence, kind = match.sentence, match.question.kind
    tokens, size = sentence.tokens, len(sentence.tokens)
    character, pronoun, several, prominence, described, doubt, own_role = np.zeros((7, size))
    for token, reference in sentence.references.items():
        character[token], pronoun[token] = 1, reference.form == "pronoun"
        several[token] = len(reference.characters) > 1
        prominence[token] = 1 / sentence.book.ranks[reference.characters[0]]
        described[token] = token in match.exact and token not in match.named
        doubt[token] = 1 - reference.confidence
    for event in sentence.events.values():
        own_role[[argument.token for argument in event.arguments if argument.role == kind]] = 1
    wanted = _MENTIONS_OF_KIND.get(kind, ())
    placed = [
        kind == "place" and preposition_of(tokens, token) in prepositions.OF_PLACE for token in range(size)
    ]
    return {
        "character_wanted": character * (kind == "person"),
        "character_unwanted": character * (kind != "person"),
        "pronoun": pronoun,
        "doubtful_reference": doubt,
        "place_name": (np.array(tokens.pos) == "PROPN") * (1 - character) * (kind == "place"),
        "several_characters": several,
        "main_character": prominence,
        "described_as_asked": described,
        "place_or_time_role": own_role,
        "after_place_preposition": np.array(placed),
        "mention_of_kind": np.array([sentence.mention_types.get(token) in wanted for token in range(size)]),
        "everyday_noun": np.array([_commonness(lemma) for lemma in tokens.lemmas]),
    }


@lru_cache(maxsize=1 << 14)
def _commonness(noun: str) -> float:
    return float(np.log1p(sum(sense.uses for sense in wordnet.senses(noun, "noun")))) / 5


@lru_cache(maxsize=1 << 14)
def broader_senses(noun: str) -> frozenset[wordnet.Synset]:
    senses = wordnet.senses(noun, "noun")[:2]
    return frozenset(synset for sense in senses for synset in wordnet.ancestors(sense.synset))
