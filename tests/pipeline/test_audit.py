import csv
import io
import json

import pytest
from libraries import contents, library_of, run
from quay import QUAY, quote_at

from talegraph import Correction, TalegraphError


@pytest.fixture
def library(tmp_path):
    library = library_of(tmp_path, {"quay.txt": QUAY})
    library.correct(
        Correction("tie", ("Clara", "Tom"), value="cousin"),
        Correction("plot", ("Peter",), QUAY.index("cooked"), value="die"),
    )
    return library


@pytest.fixture
def sample(library, tmp_path):
    return library.write_audit(tmp_path / "sample.csv", size=10)


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def save(path, rows, encoding="utf-8-sig", above="", **style):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), **style)
    writer.writeheader()
    writer.writerows(rows)
    path.write_bytes((above + text.getvalue()).encode(encoding, "replace"))
    return path


def marked(path, yes="yes", no="no"):
    """Two of the references are wrong, one is left open, and all else is right."""
    rows = [row | {"right": yes} for row in rows_of(path)]
    for row, mark in zip((row for row in rows if row["kind"] == "reference"), (no, no, "?")):
        row["right"] = mark
    return rows


def test_a_sample_is_seeded_and_has_each_kind_with_its_passage(library, sample, tmp_path):
    rows = rows_of(sample)
    assert list(dict.fromkeys(row["kind"] for row in rows)) == ["speaker", "reference", "edge", "tie", "plot"]
    assert (
        "[[Her brother Peter cooked it badly.]]"
        in next(r for r in rows if r["claim"] == "Peter dies")["passage"]
    )
    assert rows_of(library.write_audit(tmp_path / "again.csv", size=10)) == rows
    other = rows_of(library.write_audit(tmp_path / "again.csv", size=10, seed=1, kinds=["references"]))
    assert len(other) == 10 and not {row["item"] for row in other} <= {row["item"] for row in rows}


def test_the_figures_and_the_sentence(library, sample):
    result = library.audit(save(sample, marked(sample)))
    references = result.figures[1]
    assert (references.drawn, references.marked, references.right) == (10, 9, 7)
    assert (references.low, references.high) == pytest.approx((0.4526, 0.9368), abs=1e-4)
    assert "7 of 9 references to characters (78%, CI 45% to 94%; drawn from" in result.methods
    assert "made 2 corrections" in result.methods
    assert result.notes == (
        "Not marked, and left out: 1 of 10 references. Leaving out hard rows flatters the figures.",
    )
    assert "45.3% to 93.7%" in run("audit", library.path, sample).stdout
    assert json.loads(run("audit", library.path, sample, "--json").stdout)["changed"] == 0


def test_a_table_saved_in_other_ways_gives_the_same_figures(library, sample, tmp_path):
    rows, other = marked(sample), tmp_path / "other.csv"
    expected = library.audit(save(other, rows))
    reordered = [
        {key.upper(): row[key] for key in reversed(row)} | {"My notes": "hm"} for row in reversed(rows)
    ]
    total = dict.fromkeys(rows[0], "") | {"kind": "Total", "right": "17"}
    for each, style in [
        (marked(sample, "TRUE", "FALSE"), {"delimiter": ";", "encoding": "cp1252"}),
        (marked(sample, "1.0", "0"), {"delimiter": "\t", "encoding": "utf-16"}),
        (marked(sample, " Y", "n "), {"above": "My audit\n\n", "lineterminator": "\r"}),
        (reordered, {"quoting": csv.QUOTE_ALL}),
        ([*rows, rows[0], total], {}),
    ]:
        assert library.audit(save(other, each, **style)) == expected


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"right": "x"}, "line 3: 'right' is 'x'"),
        ({"item": ""}, "line 3: 'item' has been changed"),
        ({"sample": "mine"}, "line 3: 'sample' has been changed"),
        ({"should be": "Tom"}, "line 3: it is marked right"),
        ({"right": "no", "should be": "Zed"}, "line 3: no character 'Zed'"),
    ],
)
def test_a_faulty_table_is_refused_with_its_line_and_nothing_is_lost(library, sample, cells, message):
    rows = marked(sample)
    rows[1] |= cells
    before = save(sample, rows).read_bytes(), contents(library.path)
    with pytest.raises(TalegraphError, match=f"sample.csv: {message}"):
        library.audit(sample, save=True)
    with pytest.raises(TalegraphError, match="has marks"):
        library.write_audit(sample)
    assert (sample.read_bytes(), contents(library.path)) == before


def test_an_unmarked_table_and_two_samples_in_one_are_refused(library, sample, tmp_path):
    assert "no row is marked" in run("audit", library.path, sample).stderr
    rows = marked(sample) + marked(library.write_audit(tmp_path / "other.csv", seed=1))
    assert "is from another sample than line 2" in run("audit", library.path, save(sample, rows)).stderr


def test_marks_are_saved_as_corrections_once_and_the_audit_then_says_so(library, tmp_path):
    sample = library.write_audit(tmp_path / "all.csv", size=99)
    truth = {
        "Peter dies": "",
        "Clara is Tom Baker’s cousin": "wife",
        "Clara —kiss→ Tom Baker": "smile at",
        "Anna Reed —scold→ Clara": "",
    }
    rows = [row | {"right": "no" if row["claim"] in truth else "yes"} for row in rows_of(sample)]
    rows = [row | {"should be": truth.get(row["claim"], "")} for row in rows]
    next(row for row in rows if '[["The boat' in row["passage"]).update({"right": "", "should be": "Peter"})
    first = library.audit(save(sample, rows), save=True)
    assert (first.notes, len(first.saved.corrections)) == ((), 6)
    assert quote_at(library, "The boat").speaker == "peter"
    assert [tie.role for tie in library.ties("Clara", "Tom")] == ["wife"]
    assert "die" not in {event.kind for event in library.plot()}
    assert {edge.label for edge in library.edges("Clara", grain="verb")} & {"kiss", "smile at", "scold"} == {
        "smile at"
    }

    second = library.audit(sample, save=True)
    assert (second.figures, second.saved.corrections) == (first.figures, ())
    assert second.changed >= 5 and "was corrected or redone after this sample was drawn" in second.notes[0]
