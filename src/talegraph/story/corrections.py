"""Corrections to edges, the plot and ties. Each is laid over its stage's result, before the next stage."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from talegraph.cast.corrections.who import Who, in_force, token_at
from talegraph.english.people.roles import CATEGORIES, ROLES, converse, converse_role, role_for
from talegraph.labels.default import label_in_context
from talegraph.labels.uses import Use
from talegraph.records.analysis import Analysis
from talegraph.records.cast import CORRECTED, PERSON, Correction
from talegraph.records.corrections import OF_EDGES, OF_PLOT, OF_TIES
from talegraph.records.events import ASSERTED, Relation
from talegraph.records.story.plot import MUTUAL_KINDS, PlotEvent
from talegraph.records.story.ties import Bond, Ground
from talegraph.story.interactions import Pair, pair_of
from talegraph.story.lookup import Lookup
from talegraph.story.tone.tones import FAINT

_WORTH_ADDING = 0.5  # the least importance of an event, or significance of an edge, that someone has set


def _with_people(
    book: Analysis, corrections: Sequence[Correction], actions: Sequence[str], document: str = ""
) -> Iterable[tuple[Correction, tuple[str, ...]]]:
    """Those whose people are in this book, and are different people, each with their ids."""
    if not (chosen := in_force(corrections, *actions, document=document)):
        return []
    who = Who(book.cast.characters)
    return [(each, ids) for each in chosen if (ids := who.ids(each.names)) and len(set(ids)) == len(ids)]


def _cited(lookup: Lookup, correction: Correction) -> Ground | None:
    if correction.position is None or correction.document not in (None, lookup.analysis.document.id):
        return None
    return Ground(*lookup.place(max(token_at(lookup.tokens, correction.position), 0)))


def event_at(book: Analysis, position: int | None, verb: str = "") -> int | None:
    """Of the events in a position's sentence, the nearest that has this verb or, failing that, any."""
    tokens = book.reading.tokens
    token = token_at(tokens, position)
    sentence = tokens.sentence_of[token] if token >= 0 else None
    found = [
        (event.verb not in verb.split(), abs(event.token - token), number)
        for number, event in enumerate(book.events)
        if event.sentence == sentence
    ]
    return min(found)[2] if found else None


def amend_edges(book: Analysis, corrections: Sequence[Correction]) -> Analysis:
    """An edge takes the place of those that its verb gave between the same two."""
    relations, lookup = book.relations, Lookup(book)
    for each, ids in _with_people(book, corrections, OF_EDGES, book.document.id):
        if (event := event_at(book, each.position)) is None:
            continue
        same = [r for r in relations if r.event == event and {r.source, r.target} == set(ids)]
        if each.action == "no-edge":
            relations = tuple(r for r in relations if r not in same or (r.source, r.target) != ids)
        else:
            known = next((r for r in relations if (r.event, r.phrase) == (event, each.value)), None)
            new = replace(
                known or _relation(lookup, event, each.value),
                source=ids[0],
                target=ids[1],
                status=ASSERTED,
                confidence=each.confidence,
            )
            others = [r for r in relations if r not in same]
            relations = tuple(sorted([*others, new], key=lambda relation: relation.event))
    return replace(book, relations=relations)


def _relation(lookup: Lookup, number: int, phrase: str) -> Relation:
    event = lookup.analysis.events[number]
    if event.verb not in phrase.split():
        event = replace(event, verb=phrase.split()[0], particle="")
    [label] = label_in_context(lookup.tokens, [Use(event, phrase)])
    speaker = quote.speaker if (quote := lookup.quote(event.token)) else None
    described = event.verb, phrase, label.supersense.removeprefix("verb."), label.word, label.synset
    place = lookup.place(event.token)
    return Relation("", "", *described, ASSERTED, speaker, number, *place, 1, _WORTH_ADDING)


def is_event(event: PlotEvent, kind: str, ids: Sequence[str]) -> bool:
    parties = [event.source, *filter(None, [event.target])]
    return event.kind == kind and (
        parties == list(ids) or (kind in MUTUAL_KINDS and parties[::-1] == list(ids))
    )


def tells_of(event: PlotEvent, kind: str, ids: Sequence[str]) -> bool:
    """A killing tells of the death too."""
    return is_event(event, kind, ids) or (kind, event.kind, [event.target]) == ("die", "kill", list(ids))


def amend_plot(book: Analysis, corrections: Sequence[Correction]) -> Analysis:
    plot, lookup = list(book.plot), Lookup(book)
    for each, ids in _with_people(book, corrections, OF_PLOT):
        found = next((event for event in plot if is_event(event, each.value, ids)), None)
        cited = _cited(lookup, each)
        if found and (cited or each.action == "no-plot"):
            plot.remove(found)
        if (each.action, each.value, each.by) == ("no-plot", "die", PERSON):
            plot = [e for e in plot if not tells_of(e, "die", ids) or e.reason in ("", CORRECTED)]
        if cited:
            importance = max(found.importance if found else 0, _WORTH_ADDING)
            tellings = tuple(sorted({(cited.start, cited.end), *(found.tellings if found else ())}))
            target, sure = ids[1] if ids[1:] else None, each.confidence
            event = PlotEvent(
                each.value, ids[0], target, sure, importance, cited.chapter, cited.start, cited.end
            )
            plot.append(replace(event, tellings=tellings, reason=each.reason))
    killed = {event.target for event in plot if event.kind == "kill"}
    plot = [e for e in plot if e.kind != "die" or e.source not in killed or e.reason == CORRECTED]
    return replace(book, plot=tuple(sorted(plot, key=lambda event: -event.importance)))


def kind_of(word: str) -> str | None:
    """
    >>> kind_of("mother"), kind_of("aunt or uncle"), kind_of("boat")
    ('parent', 'aunt or uncle', None)
    """
    return word if word in CATEGORIES else ROLES[word].tie if word in ROLES else None


def is_tie(bond: Bond, word: str, ids: Sequence[str]) -> bool:
    """Whether a bond says that the first is this to the second or, with no word, anything."""
    if bond.kind is None or {bond.source, bond.target} != set(ids):
        return False
    return not word or kind_of(word) == (bond.kind if bond.source == ids[0] else converse(bond.kind))


def amend_ties(book: Analysis, corrections: Sequence[Correction]) -> Analysis:
    if not in_force(corrections, *OF_TIES):
        return book
    pairs: dict[Pair, list[Bond]] = defaultdict(list)
    for bond in book.ties:
        pairs[pair_of(bond.source, bond.target)].append(bond)
    lookup = Lookup(book)
    for each, ids in _with_people(book, corrections, OF_TIES):
        bonds = pairs[pair_of(*ids)]
        others = [bond for bond in bonds if bond.kind and not is_tie(bond, each.value, ids)]
        if each.action == "no-tie":
            bonds[:] = others or [_tone_alone(bond, each) for bond in bonds[:1]]
        elif (new := _bond(lookup, each, ids, bonds)) and each.action == "tie":
            bonds[:] = [new, *(bond for bond in others if bond.until)]
        elif new:
            place = next((n for n, bond in enumerate(bonds) if is_tie(bond, each.value, ids)), len(others))
            bonds[:] = [*others[:place], new, *others[place:]]
    return replace(book, ties=tuple(bond for bonds in pairs.values() for bond in bonds))


def _tone_alone(bond: Bond, correction: Correction) -> Bond:
    if bond.kind is None:
        return bond
    untied = replace(bond, kind=None, role="", converse="", since=None, until=None)
    return replace(untied, category="social", basis=correction.reason)


def _bond(lookup: Lookup, correction: Correction, ids: Sequence[str], bonds: Sequence[Bond]) -> Bond | None:
    """It keeps the pair's tone and, if they were found to have this tie, its sentences."""
    same = next((bond for bond in bonds if is_tie(bond, correction.value, ids)), None)
    evidence = [*filter(None, [_cited(lookup, correction)]), *(same.evidence if same else ())]
    evidence = evidence or _together(lookup, ids)
    if not evidence or not (kind := kind_of(word := correction.value)):
        return None
    pronouns = {character.id: character.pronouns for character in lookup.analysis.cast.characters}
    role = role_for(kind, pronouns[ids[0]]) if word == kind else ROLES[word].name
    words = role, converse_role(role, converse(kind), pronouns[ids[1]])
    shown = tuple({ground.start: ground for ground in evidence}.values())
    bond = Bond(
        ids[0], ids[1], kind, *words, CATEGORIES[kind], correction.reason, FAINT, correction.confidence, shown
    )
    if same:
        bond = replace(bond, since=same.since, until=same.until)
    for old in bonds[:1]:
        sides = [(old.source_tone, old.source_warmth), (old.target_tone, old.target_warmth)]
        own, other = sides if old.source == bond.source else sides[::-1]
        bond = replace(bond, tone=old.tone, source_tone=own[0], source_warmth=own[1])
        bond = replace(bond, target_tone=other[0], target_warmth=other[1])
    return bond


def _together(lookup: Lookup, ids: Sequence[str]) -> list[Ground]:
    """The first sentence with both or, failing that, the one in which they come nearest."""
    latest, nearest = dict[str, int](), []
    for reference in lookup.analysis.cast.references:
        for id_ in set(ids).intersection(reference.characters):
            latest[id_] = lookup.tokens.sentence_of[reference.head_token]
            gap = abs(latest[ids[0]] - latest[ids[1]]) if len(latest) == 2 else len(lookup.tokens)
            nearest.append((gap, reference.form != "name", reference.head_token))
    return [Ground(*lookup.place(min(nearest)[2]))] if nearest else []
