import pytest

import talegraph
from training.books import Shelf

pytest.importorskip("rapidfuzz")
from benchmarks import cast as benchmark

# The shipped scorers have seen these novels, so the floors catch breakage and say nothing of other books.
NOVELS = "AlicesAdventuresInWonderland", "TheAwakening"
FLOORS = {"aliases": 0.9, "top cast": 0.95, "speakers": 0.91, "pronouns": 0.78}


def test_whole_novels_keep_their_accuracy(shared, tmp_path):
    shelf, rows = Shelf(shared / "data", tmp_path), []
    for novel in NOVELS:
        book = shelf.book(f"pdnc/{novel}/novel_text.txt")
        rows.append(benchmark.measure_novel(shelf.data / "pdnc" / novel, book[0].text, benchmark.ours(book)))
    assert [
        name for name, floor in FLOORS.items() if sum(row[name] for row in rows) < floor * len(rows)
    ] == []


def test_the_measure_counts_a_split_person_and_a_wrong_speaker(tmp_path):
    text = 'Ann met Ben. "Do you know Annie?" said Ann. "Annie?" said Ben.'
    (tmp_path / "character_info.csv").write_text(
        """Main Name,Aliases,Category\nAnn,"['Ann', 'Annie']",major\nBen,['Ben'],major\n"""
    )
    (tmp_path / "quotation_info.csv").write_text(
        "speaker,quoteByteSpans,mentionSpansList,mentionEntitiesList\n"
        """Ann,"[[14, 32]]","[[[17, 20]]]",[[['Ben']]]\nBen,"[[45, 51]]",[[]],[[]]\n"""
    )
    mentions = [
        (0, 3, "a"),
        (39, 42, "a"),
        (8, 11, "b"),
        (17, 20, "b"),
        (58, 61, "b"),
        (26, 31, "c"),
        (45, 50, "c"),
    ]
    found = benchmark.Found.of(mentions, [(13, 33, "a"), (44, 52, "a")], None)
    figures = benchmark.measure_novel(tmp_path, text, found)
    assert [figures[name] for name in FLOORS] == pytest.approx([0.8, 1, 0.5, 1])


def test_booknlps_files_are_measured_like_our_own_cast(example, tmp_path):
    library = talegraph.build(example, tmp_path / "ferry.tale", page=False)
    book, (file, *_) = library.analysis(), library.export(tmp_path / "files", "booknlp")
    ours, theirs = benchmark.ours((book.document, book.reading)), benchmark.booknlp(file.with_suffix(""))
    assert ours.speaker.keys() == theirs.speaker.keys()
    speakers = {(ours.speaker[position], theirs.speaker[position]) for position in ours.speaker}
    assert len(speakers) == len(dict(speakers)) > 2
