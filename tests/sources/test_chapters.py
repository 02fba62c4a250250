import pytest
from book_files import load_one, paragraphs, tei, titles

from talegraph.errors import SourceError
from talegraph.sources import SourceWarning
from talegraph.sources.formats.plain import parse_text

PROSE = "Ada rowed across the river before it was light, and Ben met her at the mill."
LONG = " ".join([PROSE] * 30)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("1 • Rain", "2 • The Stove", ["1. Rain", "2. The Stove"]),
        ("1 | Rain", "2 | Snow", ["1. Rain", "2. Snow"]),
        ("~ 1 ~", "~ 2 ~", ["1", "2"]),
        ("One: Rain", "Two: Snow", ["One. Rain", "Two. Snow"]),
        ("Chapter 1 · Rain", "Chapter #2 / Snow", ["Chapter 1. Rain", "Chapter #2. Snow"]),
        ("Part I\n\n01 My First Boat", "02 A wet day", ["01. My First Boat", "02. A wet day"]),
        ("I RAIN", "II SNOW", ["I. RAIN", "II. SNOW"]),
        ("I\n\nI AM LATE", "II\n\nI GO HOME", ["I. I AM LATE", "II. I GO HOME"]),
        ("Chapter 1\n\n12 Mill Lane", "Chapter 2\n\nHome", ["Chapter 1. 12 Mill Lane", "Chapter 2. Home"]),
    ],
)
def test_headings_as_books_set_them(first, second, expected):
    document = parse_text("\n\n".join([first, PROSE, second, PROSE]))
    assert (titles(document), paragraphs(document)) == (expected, [PROSE] * 2)


@pytest.mark.parametrize(
    "lines", [("1 May", "2 May"), ("1 sack of flour", "2 pails"), ("One, Two", "Two, Three")]
)
def test_lines_that_only_start_with_numbers_are_no_headings(lines):
    assert not parse_text("\n\n".join([PROSE, lines[0], PROSE, lines[1], PROSE])).chapters


def test_a_message_below_a_heading_is_no_title():
    assert paragraphs(parse_text(f"Chapter 1\n\nAda: Hello Ben\n\n{PROSE}")) == ["Ada: Hello Ben", PROSE]


@pytest.mark.parametrize("heading", ["<h2>CONTENTS</h2>", ""])
def test_contents_of_plain_paragraphs_before_a_preface(tmp_path, heading):
    names = {"I": "I SET OUT", "II": "THE MILL", "III": "I COME HOME"}
    page = heading + "".join(f"<p>CHAPTER {number}</p><p>{name}</p>" for number, name in names.items())
    page += "<h2>PREFACE</h2><p>The author thanks her printer.</p>"
    page += "".join(
        f"<h2>CHAPTER {number}</h2><h3>{name}</h3><p>{LONG}</p>" for number, name in names.items()
    )
    document = load_one(tmp_path, "a.html", page)
    assert titles(document) == [f"CHAPTER {number}. {name}" for number, name in names.items()]
    assert paragraphs(document) == [LONG] * 3


@pytest.mark.parametrize(("name", "gap"), [("a.txt", "\n\n"), ("a.txt", "\n"), ("a.html", "<p>")])
def test_a_pattern_gives_the_only_chapters(tmp_path, name, gap):
    story = [PROSE, "Log 4 was lost.", "Chapter 9"]
    text = gap.join(["Log 1", *story, "Log 2: the weir", PROSE])
    document = load_one(tmp_path, name, text, chapter_pattern=r"Log \d+")
    assert (titles(document), paragraphs(document)) == (["Log 1", "Log 2: the weir"], [*story, PROSE])


def test_a_pattern_can_match_a_row_of_stars(tmp_path):
    document = load_one(tmp_path, "a.txt", f"***\n\n{PROSE}\n\n***\n\n{PROSE}", chapter_pattern=r"\*+")
    assert (titles(document), paragraphs(document)) == (["***"] * 2, [PROSE] * 2)


def test_a_pattern_that_is_wrong_or_matches_nothing_is_reported(tmp_path):
    with pytest.raises(SourceError, match="not a regular expression"):
        load_one(tmp_path, "a.txt", PROSE, chapter_pattern="Log (")
    with pytest.warns(SourceWarning, match="no line matches"):
        assert titles(load_one(tmp_path, "a.txt", f"Chapter 1\n\n{PROSE}", chapter_pattern="Log")) == [
            "Chapter 1"
        ]


@pytest.mark.parametrize(
    "suffix", [" : ELTeC edition", ": ELTec edition", " (ELTeC Edition)", " : an ELTeC edition."]
)
def test_a_title_does_not_name_its_edition(tmp_path, suffix):
    header = f"<titleStmt><title>The Mill{suffix}</title></titleStmt>"
    assert load_one(tmp_path, "a.xml", tei(f"<p>{PROSE}</p>", header)).title == "The Mill"


@pytest.mark.parametrize(
    ("first", "title"),
    [
        ("Miller wins £1.5m flour deal", "Miller wins £1.5m flour deal"),
        ("I AM THE MILLER", "I AM THE MILLER"),
        ("Ada rowed home.", "A"),
        ("From: ada at the mill", "A"),
    ],
)
def test_a_first_line_can_be_the_title(tmp_path, first, title):
    assert load_one(tmp_path, "a.txt", f"{first}\n\n{PROSE}").title == title


@pytest.mark.parametrize("names", [["Ada", "Ben"], ["ADA", "BEN", "ADA"], ["Cora's POV", "Dan's POV"]])
def test_the_names_of_narrators_head_chapters(names):
    turn = "I saw that Ada had met Ben."
    document = parse_text("\n\n".join(f"{name}\n\n{turn}" for name in names))
    assert (titles(document), paragraphs(document)) == (names, [turn] * len(names))


def test_the_heads_and_signatures_of_letters_are_story():
    parts = ["From: Ada Lee", "Dearest Ben,", LONG, "A.", "Dear Ada,", LONG, "B.", LONG]
    document = parse_text("\n\n".join(parts))
    assert (titles(document), paragraphs(document)) == ([], parts)
