"""What differs between two states of a document: before and after a correction, or in two drafts."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress
from operator import attrgetter
from typing import Any, NamedTuple

from talegraph.english.people.roles import ROLES, converse
from talegraph.english.story.plot_wording import retell
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast, Character, Correction, differing
from talegraph.records.corrections import OF_EDGES, OF_PLOT, OF_TIES, Change
from talegraph.records.document import Span
from talegraph.records.events import Relation
from talegraph.records.story.plot import MUTUAL_KINDS, PlotEvent
from talegraph.records.story.ties import Bond
from talegraph.store import Store
from talegraph.store.names import plain


class Snapshot(NamedTuple):
    """Without its passages, it can be compared with that of another draft."""

    cast: Cast
    plot: Sequence[PlotEvent]
    ties: Sequence[Bond]
    relations: Sequence[Relation] = ()
    starts: Sequence[int] = ()  # of the tokens
    ends: Sequence[int] = ()


class _Fact(NamedTuple):
    meaning: Hashable  # two facts of one key differ if this does
    words: str
    people: frozenset[str] = frozenset()
    span: Span | None = None
    kinds: tuple[str, ...] = ()  # of an event, or of a tie either way round


def snapshot(book: Analysis) -> Snapshot:
    tokens = book.reading.tokens
    return Snapshot(book.cast, book.plot, book.ties, book.relations, tokens.start.data, tokens.end.data)


def draft_snapshot(store: Store, document_id: str) -> Snapshot:
    cast = Cast(store.characters(document_id), (), ())
    return Snapshot(cast, store.plot(document_id), store.ties(document_id))


def compare(
    document_id: str, before: Snapshot, after: Snapshot, corrections: Sequence[Correction] = ()
) -> Iterator[Change]:
    """Without what the corrections themselves say. To be renamed or merged changes nothing of one's own."""
    heirs = _heirs(before.cast.characters, after.cast.characters)
    selves = {each.id: each.id for each in after.cast.characters}
    before, after = _differing(before, after, heirs)
    old, new = _facts(before, heirs), _facts(after, selves)
    ids: dict[str, set[str]] = {}
    for side, own in (before, heirs), (after, {}):
        for each in side.cast.characters:
            for alias in each.name, *each.aliases:
                ids.setdefault(plain(alias), set()).add(own.get(each.id, each.id))
    named = [(each, {id_ for name in each.names for id_ in ids.get(plain(name), ())}) for each in corrections]
    for key in old | new:
        was, now = old.get(key), new.get(key)
        if was and now and was.meaning == now.meaning:
            continue
        fact = now or was
        if fact and not any(_says(each, people, key[0], fact) for each, people in named):
            words = (side.words if side else "" for side in (was, now))
            yield Change(key[0], document_id, next(words), next(words), fact.span[0] if fact.span else None)


def _heirs(before: Sequence[Character], after: Sequence[Character]) -> dict[str, str]:
    """Each goes on as whoever now has their commonest alias that is left."""
    bearers = {plain(alias): each.id for each in reversed(after) for alias in each.aliases}
    same = {(each.id, each.aliases) for each in after}
    return {
        each.id: each.id
        if (each.id, each.aliases) in same
        else next(filter(None, (bearers.get(plain(alias)) for alias in each.aliases)), f"gone {each.id}")
        for each in before
    }


def _differing(before: Snapshot, after: Snapshot, heirs: Mapping[str, str]) -> tuple[Snapshot, Snapshot]:
    """Without the many mentions, quotations and edges that stay the same, which are slow to put in words."""
    inherited = cache(lambda ids: tuple(heirs[id_] for id_ in ids))
    sides = before.cast.references, after.cast.references
    if all(heirs.get(each.id, each.id) == each.id for each in after.cast.characters):  # no id changed hands
        sides = differing(*sides)
    references = _unmatched(
        (sides[0], lambda r: (r.start_token, r.end_token, inherited(r.characters))),
        (sides[1], attrgetter("start_token", "end_token", "characters")),
    )
    quotes = _unmatched(
        (before.cast.quotes, lambda q: (q.start_token, q.end_token, q.speaker and heirs[q.speaker])),
        (after.cast.quotes, attrgetter("start_token", "end_token", "speaker")),
    )
    relations = _unmatched(
        (before.relations, lambda r: (r.event, heirs[r.source], heirs[r.target], r.phrase)),
        (after.relations, attrgetter("event", "source", "target", "phrase")),
    )
    old, new = (
        state._replace(cast=replace(state.cast, references=mentioned, quotes=said), relations=edges)
        for state, mentioned, said, edges in zip((before, after), references, quotes, relations)
    )
    return old, new


def _unmatched(*sides: tuple[Sequence, Callable[[Any], Hashable]]) -> list[tuple]:
    """Of each side's records, those whose key the other side has more or less often."""
    keys = [list(map(key, records)) for records, key in sides]
    odd = {key for key, _ in Counter(keys[0]).items() ^ Counter(keys[1]).items()}
    return [tuple(compress(records, map(odd.__contains__, own))) for (records, _), own in zip(sides, keys)]


def _facts(state: Snapshot, ids: Mapping[str, str]) -> dict[tuple, _Fact]:
    """By keys that begin with what they are."""
    names = {each.id: each.name for each in state.cast.characters}

    def listed(people: Sequence[str]) -> str:
        return " and ".join(names[id_] for id_ in people)

    def both(*people: str | None) -> frozenset[str]:
        return frozenset(ids[id_] for id_ in people if id_)

    facts: dict[tuple, _Fact] = {}
    for id_, name in names.items():
        is_merged = ("character", ids[id_]) in facts
        facts["character", f"merged {id_}" if is_merged else ids[id_]] = _Fact(0, name, both(id_))
    for event in state.plot:
        parties = both(event.source, event.target)
        source = None if event.kind in MUTUAL_KINDS else ids[event.source]
        words = retell(event.kind, names[event.source], event.target and names[event.target])
        facts["plot event", event.kind, source, parties] = _Fact(0, words, parties, kinds=(event.kind,))
    for tie in state.ties:
        if tie.kind:
            key = min(
                (ids[tie.source], ids[tie.target], tie.kind),
                (ids[tie.target], ids[tie.source], converse(tie.kind)),
            )
            words = f"{names[tie.source]} is {names[tie.target]}’s {tie.role}"
            facts["tie", key] = _Fact(
                0, words, both(tie.source, tie.target), None, (tie.kind, converse(tie.kind))
            )
    for quote in state.cast.quotes:
        span = state.starts[quote.start_token], state.ends[quote.end_token - 1]
        words = names[quote.speaker] if quote.speaker else "someone unknown"
        facts["quotation", span] = _Fact(both(quote.speaker), words, span=span)
    for reference in state.cast.references:
        span = state.starts[reference.start_token], state.ends[reference.end_token - 1]
        facts["mention", span] = _Fact(both(*reference.characters), listed(reference.characters), span=span)
    seen = Counter[tuple]()
    for relation in state.relations:
        edge = relation.event, ids[relation.source], ids[relation.target], relation.phrase
        seen[edge] += 1
        words = f"{names[relation.source]} —{relation.phrase}→ {names[relation.target]}"
        span = relation.start, relation.end
        facts["edge", edge, seen[edge]] = _Fact(0, words, both(relation.source, relation.target), span)
    return facts


_SAID_BY = {
    "character": ("merge", "split", "add", "drop"),
    "plot event": OF_PLOT,
    "tie": OF_TIES,
    "quotation": ("speaker", "speech", "no-speech"),
    "mention": ("mention",),
    "edge": OF_EDGES,
}


def _says(correction: Correction, people: set[str], what: str, fact: _Fact) -> bool:
    if correction.action not in _SAID_BY[what] or not fact.people <= people:
        return False
    if fact.kinds and correction.value:
        return correction.value in fact.kinds or (
            correction.value in ROLES and ROLES[correction.value].tie in fact.kinds
        )
    return fact.span is None or fact.span[0] <= (correction.position or 0) < fact.span[1]
