import pickle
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
from talegraph.records.document import Chapter, Speech
from talegraph.records.events import Argument, Event, Relation
from talegraph.store.packing import pack_arrays, unpack_arrays
from talegraph.store.parts import pack_events, unpack_events

SENTENCE = "Zoë/NNP/nsubj helped/VBD/root Tom/NNP/obj ."
ARRAYS = arrays.arrays(st.sampled_from(["<i4", "u1", "<f2", "?"]), arrays.array_shapes(min_side=0))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.dictionaries(st.text(), ARRAYS, max_size=3), st.lists(st.text()), st.booleans())
def test_arrays_come_back_as_they_went(columns, meta, compress):
    unpacked, found = unpack_arrays(pack_arrays(columns, meta, compress=compress))
    assert found == meta and list(unpacked) == list(columns)
    for name, column in columns.items():
        np.testing.assert_array_equal(unpacked[name], column, strict=True)


@pytest.mark.parametrize("index", [0, 2, -1, slice(1, None), slice(None, None, -2), slice(5, 9)])
def test_saved_events_are_looked_up_as_in_a_tuple(index):
    events = tuple(Event(n, n, "go", "", "asserted", (Argument("place", n, "to"),) * n) for n in range(3))
    saved = unpack_events(pack_events(events))
    assert (len(saved), saved[index]) == (3, events[index])
    with pytest.raises(IndexError):
        saved[3]
    assert pickle.loads(pickle.dumps(saved)) == events
    assert (len(saved), saved[index]) == (3, events[index])


def test_an_analysis_comes_back_as_it_went(tmp_path):
    document = parses.document(SENTENCE, id="zoë.txt")
    end = len(document.text)
    document = replace(document, chapters=(Chapter("I", 0, end),), speeches=(Speech("Chorus", 0, end),))
    document = replace(document, cast_list=("Chorus",), parses=("(h / help-01)",), parse_format="penman")
    cast = Cast(
        (Character("zoe", "Zoë", ("Zoë",), "she", True, (("Zoë", "why"),)), Character("tom", "Tom", ())),
        (Reference(0, 1, np.int32(0), ("zoe",), "name"), Reference(2, 3, 2, ("tom",), "name")),
        (Quote(0, 4, None, ("tom",)),),
        (Doubt("merge", ("Zoë", "Tom"), "why not", 0.5),),
    )
    events = (Event(1, 0, "help", "", "asserted", (Argument("agent", 0), Argument("patient", 2))),)
    relations = (Relation("zoe", "tom", "help", "help", "social", "aid", "", "asked", "tom", 0, 0, 0, end),)
    reading = parses.reading(SENTENCE)

    store = save_analyses(tmp_path / "a.tale", [Analysis(document, reading, cast, events, relations)])

    found = store.analysis("zoë.txt")
    assert (found.document, found.cast, found.events, found.relations) == (document, cast, events, relations)
    assert found.events[0].arguments[1].role == "patient"
    for table in ("tokens", "mentions", "quotations"):
        for column in fields(getattr(reading, table)):
            both = (getattr(getattr(r, table), column.name) for r in (found.reading, reading))
            np.testing.assert_array_equal(*both, strict=True)
    view = store.rows("SELECT chapter, source, verb, target, evidence FROM edges")
    assert view == [(1, "Zoë", "help", "Tom", document.text)]
