"""Events that a noun names: "her hatred of him", "after his marriage to Ann"."""

from collections.abc import Iterator, Mapping

import numpy as np

from talegraph.english.verbs.nominals import LOOKING_BACK, NOMINALS, PROSPECTIVE_NOMINALS, UNREALISED
from talegraph.events.clauses import Clause
from talegraph.events.kinds import is_person, preposition_of
from talegraph.records.events import ASSERTED, HYPOTHETICAL, Argument, Event
from talegraph.records.reading import Tokens

_VERBS = NOMINALS | PROSPECTIVE_NOMINALS
_NOUNS = frozenset(noun for noun, _ in _VERBS)


def nominal_events(tokens: Tokens, clauses: Mapping[int, Clause]) -> Iterator[Event]:
    """One for each such noun that has both its people. `clauses` are by their heads."""
    for noun in np.flatnonzero(tokens.lemmas_among(_NOUNS)).tolist():
        children = tokens.children[noun]
        owners = [child for child in children if tokens.deprels[child] == "nmod:poss"]
        if not owners or noun in clauses:
            continue
        for other in children:
            key = tokens.lemmas[noun], preposition_of(tokens, other)
            if key in _VERBS and is_person(tokens, other):
                verb, _, preposition = _VERBS[key].partition(" ")
                role = {"": "patient", "to": "recipient", "with": "companion"}[preposition]
                arguments = Argument("agent", owners[0]), Argument(role, other, preposition)
                status = _status(tokens, noun, clauses, is_prospective=key in PROSPECTIVE_NOMINALS)
                yield Event(noun, tokens.sentence_of[noun], verb, "", status, arguments)
                break


def _status(tokens: Tokens, noun: int, clauses: Mapping[int, Clause], *, is_prospective: bool) -> str:
    """What somebody owns is taken to exist, whatever the clause says of it."""
    if any(tokens.lower[child] in UNREALISED for child in tokens.children[noun]):
        return HYPOTHETICAL
    if not is_prospective:
        return ASSERTED
    clause = clauses.get(tokens.heads[noun])
    is_past = preposition_of(tokens, noun) in LOOKING_BACK and clause and clause.status != HYPOTHETICAL
    return ASSERTED if is_past else HYPOTHETICAL
