"""People without a name who matter enough to be characters: the driver in a short story, but not in a novel."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from talegraph.cast.discourse.beliefs import Beliefs
from talegraph.cast.discourse.book import Discourse
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.prose import Prose
from talegraph.english.folding import fold
from talegraph.english.people.descriptions import INDEFINITE, UNNAMED
from talegraph.records.cast import Character

_LEAST_SHARE = 1 / 200  # of all the mentions in the text


class Unnamed(NamedTuple):
    entity: int
    aliases: tuple[str, ...]  # the best first
    pronouns: str
    pronoun_confidence: float


def find_unnamed(prose: Prose, discourse: Discourse, beliefs: Beliefs) -> Iterator[Unnamed]:
    """Each is referred to again, or speaks."""
    mentions, who = discourse.mentions, beliefs.who[:-1]
    parts = np.append(who[mentions.kind != Kind.PREDICATE], beliefs.speakers.best()[0])
    entities, counts = np.unique(parts[parts >= discourse.people.count], return_counts=True)
    for entity in entities[counts > max(1, _LEAST_SHARE * len(mentions))].tolist():
        own = who == entity
        she, he = (int((own & (mentions.gender == sign)).sum()) for sign in (1, -1))
        pronouns = "she" if she > he else "he" if he > she else ""
        described = np.flatnonzero(own & (mentions.kind == Kind.DESCRIPTION) & ~mentions.vocative)
        phrases = Counter(
            _phrase(prose, *span) for span in zip(mentions.start[described], mentions.head[described])
        )
        aliases = tuple(phrase for phrase, _ in phrases.most_common()) or (UNNAMED[pronouns],)
        yield Unnamed(entity, aliases, pronouns, round(max(she, he) / (she + he + 0.1), 2))


def _phrase(prose: Prose, start: int, head: int) -> str:
    """ "A tall man" is "the tall man" from then on."""
    tokens = prose.tokens
    first, *rest = prose.document.text[tokens.start[start] : tokens.end[head]].replace("_", "").split()
    if rest and first.lower() in INDEFINITE:
        first = "the"
    return " ".join([first if tokens.pos[start] == "PROPN" else first.lower(), *rest])


def unnamed_character(one: Unnamed, taken: set[str]) -> Character:
    """Its id is added to those that are `taken`."""
    slug = re.sub(r"\W+", "-", fold(one.aliases[0]).replace("'", "")).strip("-") or "character"
    id_ = next(
        id_ for number in count(1) if (id_ := slug if number == 1 else f"{slug}--{number}") not in taken
    )
    taken.add(id_)
    return Character(
        id_,
        one.aliases[0],
        one.aliases,
        one.pronouns,
        pronoun_confidence=one.pronoun_confidence,
        pronoun_reason="pronouns in the text" if one.pronouns else "",
    )
