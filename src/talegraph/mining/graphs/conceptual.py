"""A conceptual graph for each sentence (the paper's Figure 1).

Predicates and their roles come from the events. The words that describe a noun are its attributes, and a
noun that hangs from another by a preposition is linked by that preposition:

    health <-attribute- effect <-agent- include -patient-> problem -attribute-> hormonal
                          '-on-> human
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from talegraph.mining.graphs.columns import graph_table
from talegraph.records.cast import SURE, Cast
from talegraph.records.events import Event
from talegraph.records.reading import Tokens


@dataclass(frozen=True, slots=True)
class Concept:
    word: str  # a lemma, or a whole name
    status: str = ""  # for a predicate: asserted, negated, hypothetical or asked


@dataclass(frozen=True, slots=True)
class Link:
    head: int  # into the graph's concepts
    role: str  # an event's role, or "oblique" between two nouns
    dependant: int
    preposition: str = ""


@dataclass(frozen=True, slots=True)
class ConceptualGraph:
    start: int  # the sentence, in characters
    end: int
    concepts: tuple[Concept, ...]
    links: tuple[Link, ...]


# A novel has 130,000 concepts and links, most of them alike.
_concept, _link = lru_cache(1 << 15)(Concept), lru_cache(1 << 15)(Link)


def character_names(cast: Cast) -> dict[int, str]:
    """The name for each token that heads a name or a pronoun that is surely one character's."""
    names = {character.id: character.name for character in cast.characters}
    return {
        reference.head_token: names[reference.characters[0]]
        for reference in cast.references
        if len(reference.characters) == 1 and reference.form != "description" and reference.confidence >= SURE
    }


def conceptual_graphs(
    tokens: Tokens, events: Sequence[Event], names: Mapping[int, str], sentences: range | None = None
) -> Iterator[ConceptualGraph]:
    """One graph for each sentence, or for each of `sentences`. A token in `names` stands for that name."""
    table = graph_table(tokens, events, names, sentences)
    concepts = tuple(map(_concept, table.word, table.status))
    links = tuple(map(_link, table.head, table.role, table.dependant, table.preposition))
    concept_runs = pairwise([*table.first_concept, len(concepts)])
    link_runs = pairwise([*table.first_link, len(links)])
    for start, end, concept_run, link_run in zip(table.start, table.end, concept_runs, link_runs):
        yield ConceptualGraph(start, end, concepts[slice(*concept_run)], links[slice(*link_run)])
