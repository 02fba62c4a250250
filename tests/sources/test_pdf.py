import pytest
from book_files import load_one, paragraphs, pdf, skipped, titles

from talegraph.errors import SourceError


def page(number, *lines):
    body = [
        (50 + 6 * (len(line) - len(line.lstrip())), 520 - 12 * n, line.strip())
        for n, line in enumerate(lines)
    ]
    return [(150, 560, "THE MILL"), *body, (190, 40, str(number))]


def test_paragraphs_are_rebuilt_without_heads_numbers_or_hyphens(tmp_path):
    content = pdf(
        page(
            1,
            "Chapter 1",
            "   Ada rowed over to the mill-pond and wai-",
            "ted there until the church clock had struck.",
            "Nobody came to meet her, so she left the mill-",
        ),
        page(
            2,
            "pond and went home.",
            "   Ben was waiting for her at the old gate.",
            '   "You are late," he said.',
        ),
        page(3, "Chapter 2", "   They never spoke of it again, though they", "often thought of it."),
    )
    document = load_one(tmp_path, "a.pdf", content)
    assert titles(document) == ["Chapter 1", "Chapter 2"]
    assert paragraphs(document) == [
        "Ada rowed over to the mill-pond and waited there until the church clock had struck. "
        "Nobody came to meet her, so she left the mill-pond and went home.",
        "Ben was waiting for her at the old gate.",
        '"You are late," he said.',
        "They never spoke of it again, though they often thought of it.",
    ]


def test_a_pdf_under_another_name_is_still_a_pdf(tmp_path):
    assert load_one(tmp_path, "a.txt", pdf([(50, 500, "Ada rowed.")])).text == "Ada rowed."


@pytest.mark.parametrize(
    ("content", "cause"), [(pdf([], []), "scanned"), (b"%PDF-1.4 and no more", "damaged")]
)
def test_refusals(tmp_path, content, cause):
    with pytest.raises(SourceError, match=f"a.pdf: .*{cause}"):
        load_one(tmp_path, "a.pdf", content)


def test_a_footnote_does_not_break_into_the_story(tmp_path):
    first = page(
        1, "   Ada rowed over to the mill-pond and waited", "there until the church clock had struck, and"
    )
    content = pdf(
        [*first[:-1], (50, 70, "1 See Bell."), first[-1]], page(2, "then she went home to her supper.")
    )
    document = load_one(tmp_path, "a.pdf", content.replace(b"10 Tf 50 70", b"08 Tf 50 70"))
    assert (len(document.paragraphs), skipped(document)) == (1, {"running heads": 6, "notes": 3})
