import pytest
from book_files import paragraphs

from talegraph import sources


@pytest.mark.parametrize(
    ("name", "chapters", "opening"),
    [
        ("txt/113_the_secret_garden.txt", 27, "When Mary"),
        ("txt/120_treasure_island.txt", 34, "SQUIRE"),
        ("txt/1400_great_expectations.txt", 59, "My father"),
        ("txt/145_middlemarch.txt", 88, "Who that"),
        ("txt/1513_romeo_and_juliet.txt", 25, "Enter"),
        ("txt/2600_war_and_peace.txt", 365, "“Well"),
        ("txt/2701_moby_dick.txt", 136, "Call me"),
        ("txt/345_dracula.txt", 27, "(_Kept"),
        ("txt/4300_ulysses.txt", 18, "Stately"),
        ("txt/76_adventures_of_huckleberry_finn.txt", 43, "YOU"),
        ("html/113_the_secret_garden.htm", 27, "When Mary"),
        ("epub/alice.gutenberg.epub", 12, "Alice was"),
        ("epub/moby-dick.idpf.epub", 136, "Call me"),
        ("epub/pride-and-prejudice.standardebooks.epub", 61, "It is"),
        ("pdf/a-tale-of-two-cities.pdf", 45, "It was"),
        ("tei/hamlet.dracor.xml", 20, "Enter"),
        ("tei/silas-marner.eltec.xml", 22, "In the days"),
    ],
)
def test_chapters_of_real_books(shared, name, chapters, opening):
    (document,) = sources.load(*sources.find([shared / "data/books" / name]))
    start = next(start for start, _ in document.paragraphs if start >= document.chapters[0].start)
    assert len(document.chapters) == chapters
    assert document.text.startswith(opening, start)
    assert not any("Project Gutenberg" in paragraph for paragraph in paragraphs(document))
