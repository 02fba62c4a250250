"""The evidence that a phrase of a sentence is the answer to a question."""

import numpy as np

from talegraph.english.grammar.function_words import DEMONSTRATIVES
from talegraph.english.verbs import meanings
from talegraph.questions.answering.phrase_features import position_features, shape_features
from talegraph.questions.answering.word_features import entity_features, meaning_features, syntax_features
from talegraph.questions.retrieval.first_pass import Features
from talegraph.questions.retrieval.matching import Match
from talegraph.search.index.kinds import kind_of_word
from talegraph.search.phrases import Phrase, candidate_phrases


def answer_features(match: Match) -> tuple[list[Phrase], Features]:
    """The phrases that could answer, and a column for each feature: of its head word, and of all of it."""
    phrases = _possible_answers(match)
    if not phrases:
        return [], {}
    start, end, head = np.array(phrases).T
    of_words = syntax_features(match) | meaning_features(match) | entity_features(match)
    of_heads = {name: column[head] for name, column in of_words.items()}
    return phrases, of_heads | position_features(match, start, end) | shape_features(match, start, end, head)


def _possible_answers(match: Match) -> list[Phrase]:
    """Those that say something which the question does not."""
    sentence, question, tokens = match.sentence, match.question, match.sentence.tokens
    is_new = [bool(keys) and token not in match.exact for token, keys in enumerate(sentence.terms)]
    for token in sentence.references.keys() - match.named:
        is_new[token] = True  # "her mother" answers "Who is her mother?"
    # "Whom did Tom visit?" is not answered by Tom.
    excluded = match.named if question.kind == "person" and question.verb not in meanings.NAMING else ()
    return [
        phrase
        for phrase in candidate_phrases(tokens)
        if any(is_new[phrase.start : phrase.end])
        and phrase.head not in excluded
        and (tokens.pos[phrase.head] != "PRON" or phrase.head in sentence.references)
        and (tokens.pos[phrase.head] != "VERB" or question.kind not in ("person", "place", "time"))
        and _stands_alone(match, phrase)
        and not (match.has_other_gender(phrase.head) or match.has_other_owner(phrase.head))
    ]


def _stands_alone(match: Match, phrase: Phrase) -> bool:
    """Not "that parish", nor the "five" of "five years ago"."""
    tokens, (start, end, head) = match.sentence.tokens, phrase
    if match.question.kind == "time" and end < len(tokens) and tokens.heads[head] == end:
        return kind_of_word(tokens, end) != "time" or tokens.pos[head] == "PROPN"
    points_back = tokens.lower[start] in DEMONSTRATIVES and end - start <= 2
    return not points_back or head in match.sentence.references or match.question.kind == "time"
