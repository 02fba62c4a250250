"""The mentions in an excerpt that could answer, and the words that each would answer with."""

from typing import NamedTuple

import numpy as np

from talegraph.english import dates
from talegraph.english.grammar import prepositions
from talegraph.english.verbs import meanings
from talegraph.questions.aggregation.excerpt import Excerpt
from talegraph.records.tagsets import MENTION_TYPES
from talegraph.search.index.kinds import PLACE_MENTIONS
from talegraph.search.index.sentences import Sentence
from talegraph.search.index.terms import is_title
from talegraph.search.phrases import CLOSE, extents, phrase_of

CALENDAR = dates.MONTHS_AND_WEEKDAYS | dates.FEASTS

_LONGEST_NOUN_PHRASE = 7  # tokens


class Mentions(NamedTuple):
    """A speaker counts as mentioned by the word of the speech that best meets the question."""

    token: np.ndarray  # into the excerpt
    entity: np.ndarray
    is_speaker: np.ndarray


def possible_answers(excerpt: Excerpt) -> Mentions:
    """Those of the kind that is asked for, other than what the question itself names."""
    question, columns = excerpt.question, excerpt.columns
    entity = columns.entity[excerpt.tokens]
    is_repeated = (excerpt.matches == 1).any(0) & (excerpt.character < 0)
    if question.kind != "person":  # "the Rainbow Inn" answers "At which inn?"
        is_repeated &= (
            excerpt.from_children(excerpt.words.with_pos("PROPN") & ~is_repeated, "compound", "flat") == 0
        )
    tokens = np.flatnonzero(_is_of_kind(excerpt) & (entity >= 0) & ~is_repeated)
    spoken = _spoken(excerpt) if question.kind == "person" else tokens[:0]
    entities = np.concatenate([entity[tokens], columns.speaker[excerpt.tokens[spoken]]])
    kept = ~excerpt.is_asked[np.minimum(entities, len(excerpt.book.characters))] | (
        question.verb in meanings.NAMING
    )
    kept &= question.tokens.tags.count("POS") < 2  # "Ada's brother's wife" takes two steps
    is_speaker = np.arange(len(entities)) >= len(tokens)
    return Mentions(np.concatenate([tokens, spoken])[kept], entities[kept], is_speaker[kept])


def is_mention_of(excerpt: Excerpt, *types: str) -> np.ndarray:
    return np.array([each in types for each in (*MENTION_TYPES, None)])[
        excerpt.columns.mention_type[excerpt.tokens]
    ]


def _is_of_kind(excerpt: Excerpt) -> np.ndarray:
    kind, is_character = excerpt.question.kind, excerpt.character >= 0
    is_part = excerpt.words.with_deprel("flat", "compound", "fixed", "goeswith", "nmod:desc", "nummod")
    noun, name = (
        excerpt.words.with_pos("NOUN", "PROPN") & ~is_part,
        excerpt.words.with_pos("PROPN") & ~is_part,
    )
    is_person = is_mention_of(excerpt, "PER") | excerpt.words.with_supersense("noun.person", "noun.animal")
    is_time = excerpt.words.with_supersense("noun.time") | excerpt.is_lemma(
        dates.TIME_NOUNS | dates.DATE_WORDS
    )
    if kind == "person":
        return is_character | (noun & is_person) | name
    if kind == "place":
        is_thing = excerpt.words.with_supersense(
            *(f"noun.{each}" for each in "artifact object location plant".split())
        )
        is_placed = excerpt.has_preposition(prepositions.OF_PLACE)
        is_place = is_mention_of(excerpt, *PLACE_MENTIONS) | (is_placed & is_thing)
        return (noun & is_place) | (name & (is_placed | ~is_character))
    if kind == "time":
        return ~is_part & ((is_time & noun) | excerpt.words.with_pos("NUM")) | (
            name & excerpt.is_lemma(CALENDAR)
        )
    if kind == "number":
        return (excerpt.words.with_pos("NUM") & ~is_part) | (
            excerpt.from_children(excerpt.words.with_pos("NUM"), "nummod") > 0
        )
    return noun if kind == "thing" else np.zeros_like(noun)  # no mention says why, how or whether


def _spoken(excerpt: Excerpt) -> np.ndarray:
    """A token for each sentence with a known speaker."""
    tokens = np.flatnonzero(excerpt.columns.speaker[excerpt.tokens] >= 0)
    closeness = np.array([term.weight for term in excerpt.terms]) @ excerpt.matches[:, tokens]
    tokens = tokens[np.argsort(-closeness, kind="stable")]
    return tokens[np.unique(excerpt.sentence[tokens], return_index=True)[1]]


def wording(sentence: Sentence, token: int, entity: int, kind: str) -> str:
    """A character's name, or as much of its start as the text has there. `token` counts in the book."""
    book, head = sentence.book, token - sentence.first
    characters = book.analysis.cast.characters
    if entity < len(characters) and kind == "person":
        name, reference = characters[entity].name, sentence.references.get(head)
        if reference is None or reference.characters != (characters[entity].id,):
            return name
        written = book.analysis.reading.tokens.span(reference.start_token, reference.end_token)
        words = book.analysis.document.text[slice(*written)].split()
        is_part = reference.form == "name" and name.split()[: len(words)] == words and not is_title(words[-1])
        return " ".join(words) if is_part else name
    tokens = sentence.tokens
    subtrees = extents(tokens)
    start, end, _ = phrase_of(tokens, subtrees, head)
    if end - start > _LONGEST_NOUN_PHRASE:
        start, end, _ = phrase_of(tokens, subtrees, head, CLOSE)
    if kind == "time" and tokens.lower[end : end + 1] and tokens.lower[end] in dates.COUNTING_FROM:
        end += 1
    return sentence.text(start, end)
