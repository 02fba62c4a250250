"""All that the scorers need of one book, and that no pass changes."""

from dataclasses import dataclass

import numpy as np

from talegraph.cast.coreference.nominals import Nominals, tabulate_nominals
from talegraph.cast.coreference.wording import pronoun_wording
from talegraph.cast.discourse.mentions import MentionTable, tabulate_mentions
from talegraph.cast.discourse.people import People, tabulate_people
from talegraph.cast.quotations.turns import Turns, tabulate_turns
from talegraph.cast.resolved_names import ResolvedNames


@dataclass(frozen=True, eq=False)
class Discourse:
    mentions: MentionTable
    people: People
    turns: Turns
    nominals: Nominals
    wording: dict[str, np.ndarray]  # features of the words around each mention
    writers: np.ndarray  # who "I" would be in the narration around each mention


def tabulate(names: ResolvedNames) -> Discourse:
    mentions = tabulate_mentions(names)
    people = tabulate_people(names, mentions.gender)
    return Discourse(
        mentions,
        people,
        tabulate_turns(names, mentions),
        tabulate_nominals(names.prose, mentions, people),
        pronoun_wording(names.prose, mentions),
        np.array([names.writers[token] for token in mentions.head.tolist()], dtype=int),
    )
