"""Scenes and places by name, and the cast of some chapters, from the tables alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from talegraph.errors import UnknownNameError
from talegraph.records.document import Document, chapter_at
from talegraph.records.edges import EdgeFilter
from talegraph.records.listings import Member
from talegraph.records.story.scenes import ListedPlace, ListedScene, Place
from talegraph.store.names import find_distinct, join_books, plain, suggestions
from talegraph.store.queries import Store

_OPENING = re.compile(r"(?:\s*\S+){1,20}")


def list_scenes(
    store: Store, ids: Sequence[str], chosen: EdgeFilter, names: Sequence[str] = (), place: str | None = None
) -> list[ListedScene]:
    """In the order of the books: all, or those in which all of the named are present, at a place."""
    with store.reading():
        members = store.members(ids)
        bearers = [
            {(id_, m.id) for m in found for id_ in m.documents} for found in find_distinct(names, members)
        ]
        ids = [id_ for id_ in ids if all(any(id_ == own for own, _ in each) for each in bearers)]
        places = None if place is None else _find_places(store, ids, place)
        called = {(id_, member.id): member.name for member in members for id_ in member.documents}
        return [
            scene
            for id_ in ids
            for scene in _scenes(store, id_, called, chosen)
            if all(any((id_, present) in each for present in scene.character_ids) for each in bearers)
            if places is None or (id_, scene.place_id) in places
        ]


def _scenes(
    store: Store, id_: str, called: dict[tuple[str, str], str], chosen: EdgeFilter
) -> Iterator[ListedScene]:
    text, chapters = store.text(id_), store.chapters(id_)
    places = dict(store.rows("SELECT id, name FROM places WHERE document = ?", id_))
    for number, scene in enumerate(store.scenes(id_)):
        if chosen.covers(scene.chapter):
            opening = _OPENING.match(text, scene.start, scene.end)
            yield ListedScene(
                document=id_,
                number=number,
                chapter=None if scene.chapter is None else scene.chapter + 1,
                chapter_title="" if scene.chapter is None else chapters[scene.chapter].title,
                start=scene.start,
                end=scene.end,
                words=len(text[scene.start : scene.end].split()),
                opening=" ".join(opening[0].split()) if opening else "",
                characters=tuple(called[id_, each] for each in scene.characters),
                mentioned=tuple(called[id_, each] for each in scene.mentioned),
                place=places.get(scene.place),
                narrator=scene.narrator and called[id_, scene.narrator],
                character_ids=scene.characters,
                mentioned_ids=scene.mentioned,
                place_id=scene.place,
                narrator_id=scene.narrator,
                confidence=scene.confidence,
                reason=scene.reason,
            )


def _find_places(store: Store, ids: Sequence[str], name: str) -> set[tuple[str, str]]:
    """The documents and ids of the places that go by a name or, failing that, have it in part."""
    known = {
        (id_, place, alias): f" {plain(alias)} "
        for id_ in ids
        for place, alias in store.rows("SELECT place, alias FROM place_aliases WHERE document = ?", id_)
    }
    typed = f" {plain(name)} "
    exact = {key[:2] for key, spelling in known.items() if typed == spelling or name == key[1]}
    if found := exact or {key[:2] for key, spelling in known.items() if typed in spelling}:
        return found
    raise UnknownNameError(f"no place {name!r}{suggestions(name, {alias: alias for *_, alias in known})}")


def list_places(
    store: Store, ids: Sequence[str], chosen: EdgeFilter, name: str | None = None
) -> list[ListedPlace]:
    """Those of each document in turn: the named ones first, and then by their mentions."""
    with store.reading():
        wanted = None if name is None else _find_places(store, ids, name)
        set_in: dict[tuple[str, str | None], list[ListedScene]] = defaultdict(list)
        for scene in list_scenes(store, ids, chosen):
            set_in[scene.document, scene.place_id].append(scene)
        found = []
        for id_ in ids:
            document = store.document(id_)
            own = (
                _listed(place, document, set_in[id_, place.id], chosen)
                for place in store.places(id_)
                if wanted is None or (id_, place.id) in wanted
            )
            found += sorted(
                (p for p in own if p.mentions or p.scenes), key=lambda p: (not p.named, -p.mentions)
            )
        return found


def _listed(
    place: Place, document: Document, scenes: Sequence[ListedScene], chosen: EdgeFilter
) -> ListedPlace:
    numbers = (chapter_at(document, start) for start, _ in place.mentions)
    chapters = [number for number in numbers if chosen.covers(number and number - 1)]
    there = Counter(each for scene in scenes for each in zip(scene.character_ids, scene.characters))
    people = [each for each, _ in there.most_common()]
    return ListedPlace(
        document=document.id,
        id=place.id,
        name=place.name,
        aliases=place.aliases,
        named=place.named,
        mentions=len(chapters),
        mentioned_in=tuple(dict.fromkeys(filter(None, chapters))),
        scenes=tuple(scene.number for scene in scenes),
        chapters=tuple(dict.fromkeys(scene.chapter for scene in scenes if scene.chapter)),
        characters=tuple(name for _, name in people),
        character_ids=tuple(id_ for id_, _ in people),
    )


def list_cast(store: Store, ids: Sequence[str], chosen: EdgeFilter) -> list[Member]:
    """Those who are mentioned or speak in the chosen chapters, with their counts there."""
    if chosen.chapters is None:
        return store.members(ids)
    within = 'JOIN chapters AS c ON c.document = d.id AND t.start >= c.start AND t.start < c."end"'
    within += " WHERE d.id = ? AND c.number BETWEEN ? AND ? GROUP BY 1"
    queries = (
        f"SELECT character, count(*) FROM documents AS d JOIN mentions AS t USING (document_key) {within}",
        f"SELECT speaker, count(*) FROM documents AS d JOIN quotes AS t ON t.document = d.id {within}",
    )
    found = []
    with store.reading():
        for id_ in ids:
            mentions, quotes = (Counter(dict(store.rows(query, id_, *chosen.chapters))) for query in queries)
            own = (replace(m, mentions=mentions[m.id], quotes=quotes[m.id]) for m in store.members([id_]))
            found += sorted((m for m in own if m.mentions or m.quotes), key=lambda member: -member.mentions)
        return join_books(found) if store.series else found
