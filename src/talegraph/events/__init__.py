"""Events from the parse, clause by clause: a predicate, its roles, and whether it is said to happen."""

from dataclasses import replace

from talegraph.events.clauses import find_clauses
from talegraph.events.nominals import nominal_events
from talegraph.events.roles import Roles
from talegraph.events.status import Statuses
from talegraph.events.unreal import unreal_clauses
from talegraph.records.events import ASSERTED, HYPOTHETICAL, Event
from talegraph.records.reading import Tokens

__all__ = ["find_events"]


def find_events(tokens: Tokens) -> tuple[Event, ...]:
    """One event for each verb and copula, and for each noun that stands for a verb, in text order."""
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
    by_head = {clause.head: clause for clause in clauses}
    unreal = {clause.predicate for clause in unreal_clauses(tokens, by_head) if clause.status == ASSERTED}
    events = [replace(event, status=HYPOTHETICAL) if event.token in unreal else event for event in events]
    events += nominal_events(tokens, by_head)
    events.sort(key=lambda event: event.token)
    return tuple(events)
