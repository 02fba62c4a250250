"""Events from the parse, clause by clause: a predicate, its roles, and whether it is said to happen."""

from talegraph.events.clauses import find_clauses
from talegraph.events.roles import Roles
from talegraph.events.status import Statuses
from talegraph.records.events import Event
from talegraph.records.reading import Tokens

__all__ = ["find_events"]


def find_events(tokens: Tokens) -> tuple[Event, ...]:
    """One event for each verb and copula, in text order."""
    clauses = find_clauses(tokens)
    roles, statuses, sentence_of = Roles(tokens), Statuses(tokens), tokens.sentence_of
    events = [
        Event(
            clause.predicate,
            sentence_of[clause.predicate],
            clause.verb,
            clause.particle,
            statuses.decide(clause),
            roles.arguments(clause),
        )
        for clause in clauses
    ]
    events.sort(key=lambda event: event.token)
    return tuple(events)
