"""Tables of events: every clause, the words that fill its roles, and the relations between characters."""

from collections.abc import Iterator

from talegraph.exports.escaping import one_line
from talegraph.exports.fields import relation_fields
from talegraph.exports.selection import Selection
from talegraph.exports.tables.table import PLACE, Row, by_document, numbers, texts
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE
from talegraph.records.events import Event
from talegraph.story.lookup import Lookup


def _relations(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    for relation in selection.relations(analysis):
        evidence = one_line(analysis.document.text[relation.start : relation.end])
        yield relation_fields(relation) | {"evidence": evidence, "event": relation.event}


def _people(lookup: Lookup, token: int) -> tuple[str, ...]:
    return lookup.people.get(token, ()) if lookup.confidence.get(token, 1) >= SURE else ()


def _supersense(lookup: Lookup, event: Event) -> str:
    return lookup.tokens.supersenses[event.token].removeprefix("verb.")


def _chosen(selection: Selection, lookup: Lookup) -> Iterator[tuple[int, Event]]:
    """Those that give a chosen relation, and all others that fit the filters."""
    analysis, chosen = lookup.analysis, selection.edge_filter
    related = {relation.event for relation in selection.relations(analysis)}
    kept = {character.id for character in selection.characters(analysis)}
    for number, event in enumerate(analysis.events):
        if number in related or (
            not chosen.labels
            and (not chosen.chapters or chosen.covers(lookup.chapter(event.token)))
            and (
                not chosen.verbs
                or not {event.verb, f"{event.verb} {event.particle}"}.isdisjoint(chosen.verbs)
            )
            and (not chosen.supersenses or _supersense(lookup, event) in chosen.supersenses)
            and (
                not (selection.top or selection.only)
                or any(kept.intersection(_people(lookup, each.token)) for each in event.arguments)
            )
        ):
            yield number, event


def _events(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    lookup = Lookup(analysis)
    for number, event in _chosen(selection, lookup):
        chapter, start, end = lookup.place(event.token)
        quote = lookup.quote(event.token)
        yield {
            "event": number,
            "verb": event.verb,
            "particle": event.particle,
            "supersense": _supersense(lookup, event),
            "status": event.status,
            "speaker": quote and quote.speaker,
            **{
                f"{role}s": dict.fromkeys(
                    id_ for a in event.arguments if a.role == role for id_ in _people(lookup, a.token)
                )
                for role in ("agent", "patient")
            },
            "chapter": None if chapter is None else chapter + 1,
            "start": start,
            "end": end,
            "evidence": one_line(analysis.document.text[start:end]),
        }


def _roles(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    """A "they" has a row for each character who is meant."""
    lookup = Lookup(analysis)
    tokens = lookup.tokens
    for number, event in _chosen(selection, lookup):
        for role, token, preposition in event.arguments:
            start, end = tokens.span(token, token + 1)
            filler = {"word": tokens.words[token], "lemma": tokens.lemmas[token], "start": start, "end": end}
            for id_ in _people(lookup, token) or [None]:
                yield {"event": number, "role": role, "preposition": preposition, "character": id_} | filler


TABLES = {
    "relations": by_document(
        texts("source target verb phrase label supersense synset status speaker")
        | {"asserted": bool, **PLACE, "evidence": str}
        | numbers("confidence significance", float)
        | {"generator": str, "event": int},
        _relations,
    ),
    "events": by_document(
        numbers("event")
        | texts("verb particle supersense status speaker agents patients")
        | PLACE
        | texts("evidence"),
        _events,
    ),
    "roles": by_document(
        numbers("event") | texts("role preposition character word lemma") | numbers("start end"), _roles
    ),
}
