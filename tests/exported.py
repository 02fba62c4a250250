"""A small analysis, written out, for the tests of exports."""

import csv
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import parses
from libraries import save_analyses

from talegraph.events import find_events
from talegraph.exports import export_store
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast, Character, Quote, Reference
from talegraph.records.document import Chapter
from talegraph.records.events import Relation
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.ties import Bond, Ground

SOURCE = """Ada/NNP/nsubj helped/VBD/root Ben/NNP/obj .

Ada/NNP/nsubj aided/VBD/root Ben/NNP/obj .

Ada/NNP/nsubj scolded/VBD/root Ben/NNP/obj .

Ben/NNP/nsubj thanked/VBD/root Cora/NNP/obj .

Cora/NNP/nsubj doubted/VBD/root Ada/NNP/obj .

Go/VB/ccomp said/VBD/root Ben/NNP/nsubj ."""
EVENTS = [
    ("ada", "help", "ben", "help", "social", "asserted"),
    ("ada", "aid", "ben", "help", "social", "asserted"),
    ("ada", "scold", "ben", "scold", "communication", "asserted"),
    ("ben", "thank", "cora", "thank", "communication", "asserted"),
    ("cora", "doubt", "ada", "doubt", "cognition", "negated"),
]
HOSTILE = "=SUM(A1) </script><!-- \"a\" 'b' &lt; \\N $x^$ ]]> \x07\\"


def story(id="mill.txt", ada="Ada"):
    """Two chapters: Ada helps Ben twice in the first, and the rest happens in the second."""
    document, reading = parses.document(SOURCE, id=id), parses.reading(SOURCE)
    middle = document.paragraphs[2][0]
    chapters = (Chapter("One", 0, middle), Chapter("Two", middle, len(document.text)))
    names = {"ben": "Ben", "ada": ada, "cora": "Cora"}
    words = reading.tokens.lower
    cast = Cast(
        tuple(Character(id, name, (name,)) for id, name in names.items()),
        tuple(Reference(n, n + 1, n, (word,), "name") for n, word in enumerate(words) if word in names),
        (Quote(20, 21, "ben"),),
    )
    places = [(n, int(n > 1), *span) for n, span in enumerate(document.paragraphs)]
    relations = tuple(
        Relation(a, b, verb, verb, kind, label, f"{label}.v.01", status, None, *place)
        for (a, verb, b, label, kind, status), place in zip(EVENTS, places)
    )
    return Analysis(
        replace(document, chapters=chapters), reading, cast, find_events(reading.tokens), relations
    )


def tie(source, kind, role, target, converse, category="family", **more):
    evidence = (Ground(0, *story().document.paragraphs[0]),)
    return Bond(source, target, kind, role, converse, category, "stated", "warm", 0.9, evidence, **more)


def family_story(id="mill.txt", ada="Ada"):
    """Ada rescues Ben and, in the second chapter, marries him. Her sister Cora dies."""
    analysis = story(id, ada)
    first, _, wedding, death, *_ = analysis.document.paragraphs
    plot = (
        PlotEvent("marry", "ada", "ben", 0.9, 0.9, 1, *wedding, (first, wedding)),
        PlotEvent("die", "cora", None, 0.7, 0.8, 1, *death, (death,)),
        PlotEvent("rescue", "ada", "ben", 0.8, 0.6, 0, *first, (first,)),
    )
    ties = (
        tie("ada", "spouse", "wife", "ben", "husband", since=Ground(1, *wedding)),
        tie("ben", "friend", "friend", "ada", "friend", "social", until=Ground(1, *wedding)),
        tie("cora", "sibling", "sister", "ada", "sister"),
    )
    return replace(analysis, plot=plot, ties=ties)


def export(analyses, path, format=None, *, series=False, **choices):
    """By way of a library, which is gone afterwards."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        store = save_analyses(Path(folder, "a.tale"), analyses)
        if series:
            with store.writing() as db:
                db.execute("REPLACE INTO settings VALUES ('series', '1')")
        return export_store(store, path, format, **choices)


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
