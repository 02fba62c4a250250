"""The evidence that a phrase of a sentence is the answer to a question."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from talegraph.events.words import PLACE_PREPOSITIONS, preposition_of
from talegraph.lexicon import wordnet
from talegraph.lexicon.speech import SPEECH_VERBS
from talegraph.questions.kinds import ANSWERED_BY, kind_of_word
from talegraph.questions.matching import Match
from talegraph.questions.phrases import Phrase, candidate_phrases
from talegraph.questions.retrieval import Features
from talegraph.records.reading import Tokens

_NAMING = frozenset("call name term know dub title refer".split())
_MENTIONS_OF_KIND = {"person": ("PER", "ORG"), "place": ("LOC", "FAC", "GPE")}
_CAUSES = frozenset("because due to since for so as by through".split())


def answer_features(match: Match) -> tuple[list[Phrase], Features]:
    """The phrases that could answer, and a column for each feature."""
    sentence = match.sentence
    tokens, terms = sentence.tokens, sentence.terms
    fresh = np.array([bool(keys) and token not in match.exact for token, keys in enumerate(terms)])
    fresh[list(sentence.references.keys() - match.named)] = True  # "her mother" answers "Who is her mother?"
    # "Whom did Tom visit?" is not answered by Tom.
    excluded = match.named if match.question.kind == "person" and match.question.verb not in _NAMING else ()
    phrases = [
        phrase
        for phrase in candidate_phrases(tokens)
        if fresh[phrase.start : phrase.end].any()
        and phrase.head not in excluded
        and _stands_alone(match, phrase)
        and (tokens.pos[phrase.head] != "PRON" or phrase.head in sentence.references)
    ]
    if not phrases:
        return [], {}
    start, end, head = np.array(phrases).T
    by_head = {
        name: column[head] for name, column in (_syntax(match) | _meaning(match) | _entities(match)).items()
    }
    return phrases, by_head | _position(match, start, end) | _shape(match, start, end, head)


def _stands_alone(match: Match, phrase: Phrase) -> bool:
    """Not "that parish", nor the "five" of "five years ago"."""
    tokens, (start, end, head) = match.sentence.tokens, phrase
    if match.question.kind == "time" and end < len(tokens) and tokens.heads[head] == end:
        return kind_of_word(tokens, end) != "time" or tokens.pos[head] == "PROPN"
    points_back = tokens.lower[start] in ("this", "that", "these", "those", "such") and end - start <= 2
    return not points_back or head in match.sentence.references or match.question.kind == "time"


def _share(flags: Sequence[float] | np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """The sum of a token column over each phrase."""
    sums = np.concatenate([[0], np.cumsum(flags)])
    return sums[end] - sums[start]


def _position(match: Match, start: np.ndarray, end: np.ndarray) -> Features:
    """Where the question's words lie around a phrase."""
    question, tokens = match.question, match.sentence.tokens
    left, right = np.zeros((2, len(match.terms), len(start)))
    for row, places in enumerate(match.places):
        for token in places:
            left[row] = np.maximum(left[row], (token < start) / np.sqrt(np.maximum(start - token, 1)))
            right[row] = np.maximum(right[row], (token >= end) / np.sqrt(np.maximum(token - end + 1, 1)))
    weights = np.array([term.weight for term in match.terms])
    leads = np.array([question.inverted or term.token < (question.wh or 0) for term in match.terms], bool)[
        :, None
    ]
    matched = np.array([token in match.exact for token in range(len(tokens))])
    words = ["", *(lemma.lower() for lemma in tokens.lemmas), ""]
    before = np.array([words[at - (words[at] in ("the", "a", "an", '"'))] for at in start], dtype=object)
    after = np.array(words, dtype=object)[end + 1]
    asked = [
        lemma.lower() for lemma, pos in zip(question.tokens.lemmas, question.tokens.pos) if pos != "PUNCT"
    ]
    focus = "?" if question.focus is None else question.tokens.lemmas[question.focus]
    following = question.tokens.lemmas[question.wh_end : question.wh_end + 1]
    return {
        "words_around": weights @ np.maximum(left, right),
        "words_on_their_side": weights @ np.where(leads, left, right),
        "words_inside": _share(matched, start, end) / (end - start),
        "any_word_inside": _share(matched, start, end) > 0,
        "word_just_after": np.append(matched, False)[end],
        "after_last_word": before == (asked[-1] if asked else "?"),
        "after_preposition": before == (question.preposition or "?"),
        "before_next_word": after == (following[0] if following else "?"),
        "before_focus": after == focus,
        "holds_focus": _share([word == focus for word in words[1:-1]], start, end) > 0,
        "after_cause": np.array([word in _CAUSES for word in before])
        * (question.kind in ("reason", "manner")),
    }


def _syntax(match: Match) -> Features:
    """How each token is tied to the question's words in the parse and in the events."""
    question, sentence = match.question, match.sentence
    tokens, size = sentence.tokens, len(sentence.tokens)
    heads = tokens.head
    nearness = np.zeros(size)
    for term, places in zip(match.terms, match.places):
        nearness += term.weight * _nearness(tokens, places)
    matched = np.zeros(size, bool)
    matched[[token for places in match.places for token in places]] = True
    open_role, any_role, agreement, equated = np.zeros((4, size))
    for found in match.events:
        for role, token, preposition in found.event.arguments:
            any_role[token] = 1
            if role in question.open_roles or (preposition and preposition == question.preposition):
                open_role[token], agreement[token] = 1, max(agreement[token], found.agreeing)
    fitting, only_speaks = np.zeros((2, size))
    for event in sentence.events.values():
        met = any(matched[argument.token] for argument in event.arguments)
        for role, token, _ in event.arguments:
            fitting[token] = max(fitting[token], met and role in question.open_roles)
            only_speaks[token] = role == "agent" and event.verb in SPEECH_VERBS and not matched[event.token]
            if met and (event.verb == "be" or event.verb in _NAMING) and role not in ("place", "time"):
                equated[token] = 1
    deprels = np.array(tokens.deprels, dtype=object)
    for token in np.flatnonzero(deprels == "appos").tolist():
        equated[token], equated[heads[token]] = (
            matched[heads[token]],
            max(matched[token], equated[heads[token]]),
        )
    return {
        "near_in_parse": nearness,
        "near_verb": _nearness(tokens, match.verbs),
        "head_is_asked": np.array([token in match.exact for token in range(size)]),
        "governor_is_asked": matched[heads] & (heads != np.arange(size)),
        "argument_of_verb": any_role,
        "open_role": open_role,
        "other_roles_agree": agreement,
        "open_role_of_other_verb": fitting,
        "equated": equated,
        "modifier": np.isin(deprels, ("compound", "amod", "advmod", "nmod:poss")),
        "conjunct": deprels == "conj",
        "addressed": deprels == "vocative",
        "owner": deprels == "nmod:poss",
        "only_speaks": only_speaks,
    }


def _nearness(tokens: Tokens, sources: Sequence[int]) -> np.ndarray:
    """1/d for a token that is d arcs from the nearest source; a source itself counts as 2 away."""
    distance, waiting = dict.fromkeys(sources, 0), list(sources)
    for token in waiting:
        for other in (tokens.heads[token], *tokens.children[token]):
            if other not in distance:
                distance[other] = distance[token] + 1
                waiting.append(other)
    return np.array([1 / (distance[token] or 2) if token in distance else 0 for token in range(len(tokens))])


def _meaning(match: Match) -> Features:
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
                tag.startswith("NN") and not question.focus_senses.isdisjoint(_broader(lemma.lower()))
                for lemma, tag in zip(tokens.lemmas, tokens.tags)
            ]
        ),
        "supersense_of_focus": np.array(tokens.supersenses, dtype=object) == supersense,
        "verb_or_adverb": np.array(
            [tag in ("VERB", "ADV") and kind != "time" for tag, kind in zip(pos, kinds)]
        ),
        "name_wanted": (pos == "PROPN") * (focus is not None or question.kind in ("person", "place")),
    }


def _entities(match: Match) -> Features:
    """Characters, places and times."""
    sentence, kind = match.sentence, match.question.kind
    tokens, size = sentence.tokens, len(sentence.tokens)
    character, pronoun, several, prominence, described, own_role = np.zeros((6, size))
    for token, reference in sentence.references.items():
        character[token], pronoun[token] = 1, reference.form == "pronoun"
        several[token] = len(reference.characters) > 1
        prominence[token] = 1 / sentence.book.ranks[reference.characters[0]]
        described[token] = token in match.exact and token not in match.named
    for event in sentence.events.values():
        own_role[[argument.token for argument in event.arguments if argument.role == kind]] = 1
    wanted = _MENTIONS_OF_KIND.get(kind, ())
    placed = [
        kind == "place" and preposition_of(tokens, token) in PLACE_PREPOSITIONS for token in range(size)
    ]
    return {
        "character_wanted": character * (kind == "person"),
        "character_unwanted": character * (kind != "person"),
        "pronoun": pronoun,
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
def _broader(noun: str) -> frozenset[wordnet.Synset]:
    senses = wordnet.senses(noun, "noun")[:2]
    return frozenset(synset for sense in senses for synset in wordnet.ancestors(sense.synset))


def _shape(match: Match, start: np.ndarray, end: np.ndarray, head: np.ndarray) -> Features:
    question, tokens = match.question, match.sentence.tokens
    words, length = np.array(["", *tokens.words, ""], dtype=object), end - start
    pos = np.array(["PUNCT", *tokens.pos, "PUNCT"], dtype=object)
    proper, numeric = pos == "PROPN", pos == "NUM"
    wordy = question.kind in ("reason", "manner", "action") or (
        question.kind == "thing" and question.focus is None
    )
    year = question.focus is not None and question.tokens.lemmas[question.focus] == "year"
    conjuncts = np.bincount(tokens.head, [deprel == "conj" for deprel in tokens.deprels], len(tokens))
    joined = _share(pos[1:-1] == "CCONJ", start, end) > 0
    return {
        "length": np.log(length),
        "length_if_wordy": np.log(length) * wordy,
        "length_if_year": np.log(length) * year,
        "one_word": length == 1,
        "quoted": (words[start] == '"') & np.isin(words[end + 1], ('"', ",", ".")),
        "ends_at_stop": pos[end + 1] == "PUNCT",
        "holds_stop": _share(np.isin(words[1:-1], (",", "(", ")", ";", ":", '"')), start, end) > 0,
        "cuts_name": (proper[start] & proper[start + 1])
        | (proper[end] & proper[end + 1])
        | (numeric[end] & numeric[end + 1])
        | (words[start] == "-")
        | (words[end + 1] == "-"),
        "cuts_list": (conjuncts[head] > 0) & ~joined,
        "cuts_of": words[end + 1] == "of",
        "holds_number": (_share(numeric[1:-1], start, end) > 0) * (question.kind in ("time", "number")),
    }
