"""The terms of a question, weighed against a library."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from talegraph.english.grammar.function_words import QUANTITIES
from talegraph.questions.retrieval.query import Question
from talegraph.search.index.inverted import InvertedIndex
from talegraph.search.index.terms import is_title, name_term, sense_terms, similar_stems, stems, word_terms


class Term(NamedTuple):
    keys: frozenset[str]  # any of these is a match
    senses: frozenset[str]  # any of these is a near match
    token: int
    weight: float  # its share of the question's inverse document frequency
    sentences: np.ndarray  # those that match
    related: np.ndarray  # those, and those that nearly match
    person: bool  # whether it names a character
    similar: dict[str, float]  # in fiction, the stems that are close in meaning, with their cosines


def search_terms(question: Question, index: InvertedIndex) -> list[Term]:
    tokens = question.tokens
    found: dict[frozenset[str], tuple[int, np.ndarray]] = {}
    for token, keys in _keys(question, index):
        found.setdefault(keys, (token, index.holding(keys)))
    rarity = {
        keys: math.log(1 + (len(index) + 1) / (len(holders) + 1)) for keys, (_, holders) in found.items()
    }
    total = sum(rarity.values())
    terms = []
    for keys, (token, holders) in found.items():
        named = tokens.pos[token] == "PROPN" or tokens.words[token].istitle() or " " in max(keys, key=len)
        person = named and len(index.holding(f"person:{key}" for key in keys)) > len(holders) / 8
        senses = frozenset() if person else sense_terms(tokens.lemmas[token], tokens.pos[token])
        related = index.holding(keys | senses)
        is_word = index.is_fiction and not person and tokens.pos[token] != "PROPN"
        similar = {
            stem: cosine for key in sorted(keys) if is_word for stem, cosine in similar_stems(key).items()
        }
        terms.append(Term(keys, senses, token, rarity[keys] / total, holders, related, person, similar))
    return terms


def _keys(question: Question, index: InvertedIndex) -> Iterator[tuple[int, frozenset[str]]]:
    """A word of a known name is also matched by the whole name, in fiction or after a title only by that."""
    tokens, terms, token = question.tokens, word_terms(question.tokens), 0
    measure = question.wh is not None and tokens.lower[question.wh] == "how"
    while token < len(tokens):
        ends = range(min(token + 4, len(tokens)), token + 1, -1) if terms[token] else ()
        runs = ((end, name_term(" ".join(tokens.words[token:end]))) for end in ends if terms[end - 1])
        known = ((end, name) for end, name in runs if " " in name and len(index.holding([name])))
        end, name = next(known, (token + 1, ""))
        if name and (index.is_fiction or is_title(tokens.words[token])):
            run = range(token, end)
            yield next((part for part in run if tokens.heads[part] not in run), token), frozenset({name})
        elif not (measure and tokens.lower[token] in QUANTITIES):
            for part in range(token, end):
                # "Found" can be a form of "find", or a verb of its own.
                spelt = (
                    stems(tokens.words[part]) if tokens.pos[part] == "VERB" and len(terms[part]) == 1 else ()
                )
                yield from ((part, frozenset({stem, name, *spelt} - {""})) for stem in terms[part])
        token = end
