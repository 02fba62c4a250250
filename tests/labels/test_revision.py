"""Edges that are labelled again after a change to the cast."""

import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

import talegraph
from talegraph.labels import label_relations
from talegraph.labels.revision import Labelled
from talegraph.records.cast import Quote, differing


def changed(chance, cast):
    """With one reference or quotation given to somebody else, doubted or gone."""
    part = chance.choice(["references", "quotes"])
    records, other = list(getattr(cast, part)), chance.choice(cast.characters).id
    place = chance.randrange(len(records))
    people = {"characters": (other,)} if part == "references" else {"speaker": other}
    options = [replace(records[place], **people)], [replace(records[place], confidence=0.3)], []
    records[place : place + 1] = chance.choice(options)
    return replace(cast, **{part: tuple(records)})


def test_they_are_what_labelling_afresh_gives(example, tmp_path):
    book = talegraph.build(example, tmp_path / "example.tale", workers=1, page=False).analysis()
    chance, last, outcomes = random.Random(0), Labelled(), set()
    for _ in range(150):
        arguments = book.document, book.reading, changed(chance, book.cast), book.events
        outcomes.add(afresh := label_relations(*arguments))
        assert label_relations(*arguments, last=last) == afresh
    assert len(outcomes) > 20


QUOTES = st.dictionaries(st.integers(0, 9), st.sampled_from("ab")).map(
    lambda speakers: [Quote(start, start + 1, speakers[start]) for start in sorted(speakers)]
)


@settings(derandomize=True)
@given(QUOTES, QUOTES)
def test_records_that_differ(old, new):
    assert differing(old, new) == ([q for q in old if q not in new], [q for q in new if q not in old])
