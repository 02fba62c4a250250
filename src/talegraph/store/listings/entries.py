"""Characters' entries in the story bible. What a document says of them is found on first need, and saved."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Raw

from talegraph.english.folding import fold
from talegraph.english.grammar.function_words import ARTICLES
from talegraph.errors import UnknownNameError
from talegraph.records.cast import SURE
from talegraph.records.edges import EdgeFilter
from talegraph.records.listings import Member
from talegraph.records.story.network import Citation, Description, Entry, Profile
from talegraph.records.story.scenes import ListedScene
from talegraph.records.story.ties import Ground
from talegraph.store import parts
from talegraph.store.listings.network import chronicles_by_cast
from talegraph.store.listings.scenes import list_scenes
from talegraph.store.listings.story import citer, list_named_ties, list_plot
from talegraph.store.names import one_of, plain
from talegraph.store.queries import Store
from talegraph.story.interactions import Trait
from talegraph.story.profiles.summaries import profile

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis

_SAVED_AS = "entries/1"  # a change in what is found needs a new name
_Phrase = tuple[str, str, str, int, str | None, int | None, int, int]  # as in story/profiles/phrases.py

_SENTENCE = """
    SELECT chapter - 1, start, "end" FROM sentences
    WHERE document_key = (SELECT document_key FROM documents WHERE id = ?) AND start <= ?
    ORDER BY number DESC LIMIT 1"""
_PLACES = """
    SELECT character, start FROM mentions JOIN documents USING (document_key)
    WHERE id = ?1 AND confidence >= ?2
    UNION ALL SELECT speaker, start FROM quotes WHERE document = ?1 AND confidence >= ?2
    ORDER BY start"""


class _Found(NamedTuple):
    """Each by character, and decoded only for those who are asked about."""

    phrases: dict[str, Raw]
    appearances: dict[str, Raw]
    traits: dict[str, Raw]


class _Use(NamedTuple):
    kind: str
    words: str
    weight: int
    speaker: str | None  # a name; "" if it is not sure, and None in the narration
    citation: Citation


def full_profile(store: Store, ids: Sequence[str], member: Member, chosen: EdgeFilter) -> Profile:
    with store.reading():
        found = prepare_entries(store, ids if store.series else member.documents)
        [entry], [books] = _entries(store, found, [member], chosen), chronicles_by_cast(store, list(found))
    traits = [parts.decode(each.traits.get(member.id, b"[]"), list[Trait]) for each in found.values()]
    described = {field.name: getattr(entry, field.name) for field in fields(Entry)}
    return replace(profile(member.id, books, traits, chosen), aliases=member.aliases, **described)


def named_so_far(opening: Store, ids: Sequence[str], name: str, whole: Store) -> Member | None:
    """Who goes by a name in the opening chapters; None for a name that only the whole book has.

    "Ada Reed" finds someone who is so far only "Ada". No other alias is tried, since it could be a disguise.
    """
    try:
        found = opening.find_members(name, ids)
    except UnknownNameError as error:
        try:
            later = whole.find_members(name, ids)
        except UnknownNameError:
            raise error from None  # whose suggestions give nothing away
        typed = set(plain(name).split())
        parts_of_it = {alias for each in later for alias in each.aliases if set(plain(alias).split()) < typed}
        found = [member for member in opening.members(ids) if parts_of_it.intersection(member.aliases)][:1]
    if len(found) > 1:
        raise UnknownNameError(f"{name!r} could be {one_of(f'{m.name} in {m.documents[0]}' for m in found)}")
    return next(iter(found), None)


def absent_profile(name: str) -> Profile:
    return Profile(plain(name).replace(" ", "-"), name, (), 0, 0, 0, 0.0, (), (), (), ())


def list_entries(
    store: Store, ids: Sequence[str], members: Sequence[Member], chosen: EdgeFilter
) -> list[Entry]:
    """For members of one cast: that of a document, or of these books of a series."""
    with store.reading():
        return _entries(store, prepare_entries(store, ids), members, chosen)


def _entries(
    store: Store, found: Mapping[str, _Found], members: Sequence[Member], chosen: EdgeFilter
) -> list[Entry]:
    ids, cite, wanted = list(found), citer(store), {member.id for member in members}
    scenes, plot = list_scenes(store, ids, chosen), list_plot(store, ids, (), chosen, None)
    ties, names = list_named_ties(store, ids, ()), {each.id: each.name for each in store.members(ids)}
    places = defaultdict(list)  # where each is surely mentioned or speaks
    for id_ in ids:
        for character, start in store.rows(_PLACES, id_, SURE):
            if character in wanted:
                places[id_, character].append(start)

    def sentence(id_: str, position: int) -> Citation:
        return cite(id_, Ground(*store.rows(_SENTENCE, id_, position)[0]))

    def said(character: str) -> Iterator[_Use]:
        for id_ in ids:
            own = parts.decode(found[id_].phrases.get(character, b"[]"), list[_Phrase])
            for kind, words, head, weight, speaker, chapter, start, end in own:
                if chosen.covers(chapter):
                    voice = speaker and names.get(speaker, "")
                    yield _Use(kind, words, weight, voice, cite(id_, Ground(chapter, start, end, head)))

    def entry(character: str) -> Entry:
        spans = [s for s in scenes if character in s.character_ids or character in s.mentioned_ids]
        own = tuple(scene for scene in spans if character in scene.character_ids)
        mentions = {id_: places[id_, character] for id_ in ids}
        acts = {id_: parts.decode(found[id_].appearances.get(character, b"[]"), list[int]) for id_ in ids}
        seen, present = _within(spans, mentions), _within(own, acts) or _within(own, mentions)
        return Entry(
            descriptions=_grouped(said(character)),
            ties=tuple(tie for tie in ties if character in (tie.source_id, tie.target_id)),
            plot=tuple(event for event in plot if character in (event.source_id, event.target_id)),
            first_mention=sentence(*seen[0]) if seen else None,
            first_appearance=sentence(*present[0]) if present else None,
            last_appearance=sentence(*present[-1]) if present else None,
            scenes=own,
        )

    return [entry(member.id) for member in members]


def _within(scenes: Sequence[ListedScene], positions: Mapping[str, list[int]]) -> list[tuple[str, int]]:
    """Of each document's sorted positions, those in the scenes."""
    return [
        (scene.document, position)
        for scene in scenes
        for own in [positions[scene.document]]
        for position in own[bisect_left(own, scene.start) : bisect_left(own, scene.end)]
    ]


def _grouped(said: Iterator[_Use]) -> tuple[Description, ...]:
    """The narration's come before what characters say; then the most telling, and the fullest."""
    groups = defaultdict(list)
    for use in sorted(said, key=lambda use: use.speaker is not None):
        bare = [word for word in fold(use.words.replace(",", "")).split() if word not in ARTICLES]
        groups[use.kind, *bare].append(use)

    def rank(uses: list[_Use]) -> tuple[bool, int, int]:
        return uses[0].speaker is not None, -uses[0].weight - len(uses), -min(uses[0].words.count(" "), 3)

    return tuple(
        Description(first.words, first.kind, first.speaker is not None, first.speaker or None, evidence)
        for uses in sorted(groups.values(), key=rank)
        for first, evidence in [(uses[0], tuple(use.citation for use in uses))]
    )


def prepare_entries(store: Store, ids: Sequence[str]) -> dict[str, _Found]:
    """For many documents, call it first and outside a transaction: they are then saved in batches."""
    return {id_: parts.unpack(blob, _Found) for id_, blob in store.derived_each(_SAVED_AS, _find, ids=ids)}


def _find(analysis: Analysis) -> bytes:
    from talegraph.story.lookup import Lookup
    from talegraph.story.profiles.phrases import phrases_by_character
    from talegraph.story.profiles.traits import traits_by_character
    from talegraph.story.scenes.columns import Columns
    from talegraph.story.scenes.presence import appearances

    lookup = Lookup(analysis)
    return parts.pack(
        [phrases_by_character(lookup), appearances(Columns(lookup)), traits_by_character(lookup)]
    )
