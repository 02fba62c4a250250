"""People without a name who matter enough to be characters: the driver in a short story, not in a novel."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from talegraph.cast.characters import new_id
from talegraph.cast.discourse.beliefs import Beliefs
from talegraph.cast.discourse.book import Discourse
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.names.mentions import NameMention, parse_name
from talegraph.cast.prose import Prose
from talegraph.cast.resolved_names import ResolvedNames
from talegraph.english.folding import fold
from talegraph.english.people.descriptions import INDEFINITE, UNNAMED
from talegraph.records.cast import Character

_LEAST_SHARE = 1 / 200  # of all the mentions in the text


class Unnamed(NamedTuple):
    entity: int
    mentions: list[NameMention]  # their descriptions, the commonest first; or else their first pronoun
    pronouns: str
    pronoun_confidence: float

    @property
    def aliases(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(mention.spelling for mention in self.mentions))

    def is_among(self, names: Iterable[str]) -> bool:
        return not set(map(fold, self.aliases)).isdisjoint(map(fold, names))


def find_unnamed(names: ResolvedNames, discourse: Discourse, beliefs: Beliefs) -> Iterator[Unnamed]:
    """Each is referred to again, or speaks. A name that was found to be nobody's, or dropped, gives none."""
    mentions, who = discourse.mentions, beliefs.who[:-1]
    parts = np.append(who[mentions.kind != Kind.PREDICATE], beliefs.speakers.best()[0])
    entities, counts = np.unique(parts[parts >= discourse.people.count], return_counts=True)
    refused = np.isin(
        mentions.head, [token for name in names.refused for token in range(name.start, name.end)]
    )
    for entity in entities[counts > max(1, _LEAST_SHARE * len(mentions))].tolist():
        own = who == entity
        if not own.any() or refused[own].any():
            continue
        she, he = (int((own & (mentions.gender == sign)).sum()) for sign in (1, -1))
        pronouns = "she" if she > he else "he" if he > she else ""
        rows = np.flatnonzero(own & (mentions.kind == Kind.DESCRIPTION) & ~mentions.vocative)
        spans = [
            (min(start, head), head)
            for start, head in zip(mentions.start[rows].tolist(), mentions.head[rows].tolist())
        ]
        found = [(*span, _phrase(names.prose, *span)) for span in spans]
        found = found or [(head, head, UNNAMED[pronouns]) for head in mentions.head[own][:1].tolist()]
        uses = Counter(phrase for _, _, phrase in found)
        described = [
            NameMention(
                _after_names(names, start, head), head + 1, head, parse_name(phrase), phrase, role=True
            )
            for start, head, phrase in sorted(found, key=lambda each: -uses[each[2]])
        ]
        yield Unnamed(entity, described, pronouns, round(max(she, he) / (she + he + 0.1), 2))


def _after_names(names: ResolvedNames, start: int, head: int) -> int:
    """In "Lily's mother" or "her mother", the owner stays a mention of their own."""
    return head if any(names.prose.tokens.deprels[t] == "nmod:poss" for t in range(start, head)) else start


def _phrase(prose: Prose, start: int, head: int) -> str:
    """ "A tall man" is "the tall man" from then on."""
    tokens = prose.tokens
    first, *rest = prose.document.text[tokens.start[start] : tokens.end[head]].replace("_", "").split()
    if rest and first.lower() in INDEFINITE:
        first = "the"
    return " ".join([first if tokens.pos[start] == "PROPN" else first.lower(), *rest])


def unnamed_character(one: Unnamed, taken: set[str]) -> Character:
    """Its id is added to those that are `taken`."""
    return Character(
        new_id(one.aliases[0], taken),
        one.aliases[0],
        one.aliases,
        one.pronouns,
        pronoun_confidence=one.pronoun_confidence,
        pronoun_reason="pronouns in the text" if one.pronouns else "",
    )
