"""Tables of the story: ties, plot, scenes and places."""

from collections.abc import Iterator
from operator import attrgetter

from talegraph.exports.escaping import one_line
from talegraph.exports.fields import place_fields, plot_fields, scene_fields, tie_fields
from talegraph.exports.selection import Selection
from talegraph.exports.tables.table import PLACE, Row, by_document, numbers, texts
from talegraph.records.analysis import Analysis


def _ties(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    return (_named(analysis, tie_fields(tie)) for tie in selection.ties(analysis))


def _plot(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    events = sorted(selection.plot(analysis), key=attrgetter("start"))
    return (_named(analysis, plot_fields(event)) for event in events)


def _named(analysis: Analysis, row: Row) -> Row:
    names = {c.id: c.name for c in analysis.cast.characters if c.id in (row["source"], row["target"])}
    evidence = one_line(analysis.document.text[row["start"] : row["end"]])
    return row | {
        "source_name": names[row["source"]],
        "target_name": names.get(row["target"]),
        "evidence": evidence,
    }


def _scenes(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    prefix = selection.prefix(analysis.document.id)
    for number, scene in selection.scenes(analysis).items():
        yield scene_fields(scene, analysis.places) | {
            "scene": number,
            "place_id": scene.place and prefix + scene.place,
        }


def _scene_characters(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    for number, scene in selection.scenes(analysis).items():
        for id_ in (*scene.characters, *scene.mentioned):
            yield {"scene": number, "character": id_, "present": id_ in scene.characters}


def _places(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    prefix = selection.prefix(analysis.document.id)
    for place in selection.places(analysis):
        yield place_fields(place) | {"place_id": prefix + place.id, "aliases": "; ".join(place.aliases)}


_PAIR = texts("source target source_name target_name kind")
TABLES = {
    "ties": by_document(
        _PAIR
        | texts("role converse category tone")
        | {"confidence": float, **PLACE, "evidence": str, "since": int, "until": int, "basis": str},
        _ties,
    ),
    "plot": by_document(
        _PAIR | numbers("confidence importance", float) | PLACE | texts("evidence reason"), _plot
    ),
    "scenes": by_document(
        numbers("scene")
        | PLACE
        | texts("characters mentioned place_id place narrator")
        | {"confidence": float, "reason": str},
        _scenes,
    ),
    "scene_characters": by_document({"scene": int, "character": str, "present": bool}, _scene_characters),
    "places": by_document(texts("place_id name aliases") | {"named": bool, "mentions": int}, _places),
}
