"""A document's scenes and places as rows, and as records again."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from talegraph.records.story.scenes import Place, Scene
from talegraph.store.rows.fields import columns_of, records_in, transposed
from talegraph.store.rows.tables import Tables


def scene_tables(scenes: Sequence[Scene], places: Sequence[Place]) -> Tables:
    people = [
        (number, order, character, int(order < len(scene.characters)))
        for number, scene in enumerate(scenes)
        for order, character in enumerate(scene.characters + scene.mentioned)
    ]
    aliases = [(place.id, *alias) for place in places for alias in enumerate(place.aliases)]
    mentions = [(place.id, start, end) for place in places for start, end in place.mentions]
    return {
        "places": columns_of(Place, places, without=["aliases", "mentions"]),
        "place_aliases": transposed(aliases, "place", "number", "alias"),
        "place_mentions": transposed(mentions, "place", "start", "end"),
        "scenes": columns_of(Scene, scenes, without=["characters", "mentioned"])
        | {"chapter": [None if scene.chapter is None else scene.chapter + 1 for scene in scenes]},
        "scene_characters": transposed(people, "scene", "number", "character", "present"),
    }


def scenes(db: sqlite3.Connection, document_id: str) -> tuple[Scene, ...]:
    people: dict[tuple[int, bool], tuple[str, ...]] = defaultdict(tuple)
    query = "SELECT scene, present, character FROM scene_characters WHERE document = ? ORDER BY scene, number"
    for scene, present, character in db.execute(query, [document_id]):
        people[scene, bool(present)] += (character,)
    return records_in(
        db,
        "scenes",
        Scene,
        document_id,
        {"chapter": "chapter - 1"},
        characters=(people[scene, True] for scene in count()),
        mentioned=(people[scene, False] for scene in count()),
    )


def places(db: sqlite3.Connection, document_id: str) -> tuple[Place, ...]:
    aliases, mentions = defaultdict(list), defaultdict(list)
    query = "SELECT place, alias FROM place_aliases WHERE document = ? ORDER BY place, number"
    for place, alias in db.execute(query, [document_id]):
        aliases[place].append(alias)
    query = 'SELECT place, start, "end" FROM place_mentions WHERE document = ? ORDER BY place, start'
    for place, start, end in db.execute(query, [document_id]):
        mentions[place].append((start, end))
    query = "SELECT id, name, named FROM places WHERE document = ? ORDER BY number"
    return tuple(
        Place(id_, name, tuple(aliases[id_]), bool(named), tuple(mentions[id_]))
        for id_, name, named in db.execute(query, [document_id])
    )
