from dataclasses import fields, replace

import numpy as np
import parses
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from libraries import save_analyses

from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast, Character, Doubt, Quote, Reference
from talegraph.records.document import Chapter, Skipped, Speech
from talegraph.records.events import Argument, Event, Relation
from talegraph.store.packing import pack_arrays, pack_reading, unpack_arrays, unpack_reading
from talegraph.store.rows.lazy import LazyRecords

SENTENCE = "Zoë/NNP/nsubj helped/VBD/root Tom/NNP/obj ."
ARRAYS = arrays.arrays(st.sampled_from(["<i4", "u1", "<f2", "?"]), arrays.array_shapes(min_side=0))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.dictionaries(st.text(), ARRAYS, max_size=3), st.lists(st.text()), st.booleans(), st.booleans())
def test_arrays_come_back_as_they_went(columns, meta, compress, planes):
    unpacked, found = unpack_arrays(pack_arrays(columns, meta, compress=compress, planes=planes))
    assert found == meta and list(unpacked) == list(columns)
    for name, column in columns.items():
        np.testing.assert_array_equal(unpacked[name], column, strict=True)


@pytest.mark.parametrize("index", [0, 9, -1, slice(7, None), slice(None, None, -2), slice(25, 29)])
def test_lazy_records_are_looked_up_as_in_a_tuple(index):
    records = tuple("abcdefghijklmnopqrst")
    lazy = LazyRecords(len(records), lambda numbers: records[numbers.start : numbers.stop])
    assert (len(lazy), lazy[index], tuple(lazy)) == (20, records[index], records)
    with pytest.raises(IndexError):
        lazy[20]


def test_a_reading_with_a_column_of_a_later_version_is_read_without_it():
    reading = parses.reading(SENTENCE)
    columns, strings = unpack_arrays(pack_reading(reading))
    later = pack_arrays({"tokens.mood": np.zeros(4), "scenes.start": np.zeros(1)} | columns, strings)
    assert unpack_reading(later, [0]).tokens.words == reading.tokens.words


def test_an_analysis_comes_back_as_it_went(tmp_path):
    document = parses.document(SENTENCE, id="zoë.txt")
    end = len(document.text)
    document = replace(document, chapters=(Chapter("I", 0, end),), speeches=(Speech("Chorus", 0, end),))
    document = replace(document, parses=("(h / help-01)",), parse_format="penman")
    document = replace(document, skipped=(Skipped("contents", 12),))
    cast = Cast(
        (
            Character("zoe", "Zoë", ("Zoë", "Zo"), "she", True, (("Zo", "why"),), 0.7, "a title"),
            Character("tom", "Tom", ()),
        ),
        (
            Reference(0, 1, np.int32(0), ("zoe",), "name"),
            Reference(2, 3, 2, ("zoe", "tom"), "pronoun", 0.3, "a pair"),
        ),
        (Quote(0, 4, None, ("tom", "zoe"), "a guess", np.float32(0.25)),),
        (Doubt("merge", ("Zoë", "Tom"), "why not", 0.5),),
    )
    events = (Event(1, 0, "help", "", "asserted", (Argument("agent", 0), Argument("patient", 2))),)
    relations = (Relation("zoe", "tom", "help", "help", "social", "aid", "", "asked", "tom", 0, 0, 0, end),)
    reading = parses.reading(SENTENCE)

    store = save_analyses(tmp_path / "a.tale", [Analysis(document, reading, cast, events, relations)])

    found = store.analysis("zoë.txt")
    assert (found.document, found.cast, found.events, found.relations) == (document, cast, events, relations)
    lazy = store.analysis("zoë.txt", lazy=True)
    assert (lazy.events[:], lazy.cast.references[:]) == (events, cast.references)
    assert found.events[0].arguments[1].role == "patient"
    for table in ("tokens", "mentions", "quotations"):
        for column in fields(getattr(reading, table)):
            both = (getattr(getattr(r, table), column.name) for r in (found.reading, reading))
            np.testing.assert_array_equal(*both, strict=True)
    view = store.rows("SELECT chapter, source, verb, target, evidence FROM edges")
    assert view == [(1, "Zoë", "help", "Tom", document.text)]
