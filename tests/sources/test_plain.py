import textwrap
from itertools import pairwise

import pytest
from book_files import paragraphs, speeches, titles
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.sources.formats.plain import parse_text

STORY = [
    "Ada rowed across the river before it was light, and she tied the boat to the willow below the mill.",
    '"You are late," said Ben, who had been waiting on the bank since the church clock struck four.',
    '"The current was strong. I had to bail."',
    "They carried the sacks up to the loft one at a time. Neither of them spoke again until the miller "
    "came out with his lantern and asked who was there.",
]
LONG = " ".join(STORY * 5)


def wrapped(**options):
    return [textwrap.fill(paragraph, 60, **options) for paragraph in STORY]


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(STORY),
        "\n".join(STORY),
        "\n".join(f"\t{paragraph}" for paragraph in STORY),
        "\n\n".join(wrapped()),
        "\n \t\n".join(wrapped()),
        "\n\n".join(wrapped()).replace("\n", "\r\n"),
        "\n\n".join(wrapped()).replace("\n", "\r"),
        "\n\n".join(wrapped()).replace("\n", "\n\n"),
        "\n".join(wrapped(initial_indent="   ")),
        "\n".join(wrapped()),
        "\ufeff" + "\n\n* * *\n\n".join(STORY) + "\x1a",
    ],
)
def test_paragraphs_are_found_however_they_are_laid_out(text):
    assert paragraphs(parse_text(text)) == STORY


def test_a_verse_stays_one_paragraph():
    verse = "  The mill goes round.\n  The corn is ground.\n  Come home, my dear."
    assert len(parse_text("\n\n".join([*wrapped(), verse, *wrapped()])).paragraphs) == 9


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("CHAPTER I.", "CHAPTER II.", ["CHAPTER I", "CHAPTER II"]),
        (
            "Chapter One: The Boat",
            "Chapter Two: The Loft",
            ["Chapter One. The Boat", "Chapter Two. The Loft"],
        ),
        ("CHAPTER 1\nThe Boat", "CHAPTER 2\n\nTHE LOFT", ["CHAPTER 1. The Boat", "CHAPTER 2. THE LOFT"]),
        ("Chapter\xa01", "Chapter 2. In which Ada is late", ["Chapter 1", "Chapter 2. In which Ada is late"]),
        ("I", "II", ["I", "II"]),
        ("- 1 -", "- 2 -", ["1", "2"]),
        ("One", "Two", ["One", "Two"]),
        ("1. The Boat", "2. The Loft", ["1. The Boat", "2. The Loft"]),
        ("Prologue", "## Chapter 1", ["Prologue", "Chapter 1"]),
        ("STAVE I", "CHAPTER THE LAST", ["STAVE I", "CHAPTER THE LAST"]),
    ],
)
def test_headings(first, second, expected):
    document = parse_text("\n\n".join([first, *STORY, second, *STORY]))
    assert titles(document) == expected
    assert paragraphs(document) == STORY * 2


@pytest.mark.parametrize("lines", [STORY, wrapped()])
def test_a_heading_needs_no_blank_line_below_it(lines):
    body = "\n\n".join(lines)
    document = parse_text(f"Chapter 1\n{body}\n\nChapter 2\n{body}")
    assert (titles(document), paragraphs(document)) == (["Chapter 1", "Chapter 2"], STORY * 2)


@pytest.mark.parametrize(
    "prose",
    [
        "Chapter and verse were quoted.",
        "Part one of the plan had failed.",
        "Chapter 3 was the one that Ada liked.",
        "I did.",
        "I, Ada Lee, saw it.",
        "One.",
        "Act I was over by nine.",
        "Contents of the sack spilled out.",
        "The end.",
        "[Illustration] was all that the page said.",
        "Tom!",
        "1. Flour\n\n2. Salt\n\n3. Water",
    ],
)
def test_prose_that_starts_like_a_heading_is_kept(prose):
    document = parse_text("\n\n".join(["Chapter 1", *STORY, prose, *STORY]))
    assert titles(document) == ["Chapter 1"]
    assert paragraphs(document) == [*STORY, *prose.split("\n\n"), *STORY]


@pytest.mark.parametrize("opening", ["Tom ran.", '"Tom!"', "Mrs. Lee, Ben and Ada.", "By then Ada was gone."])
def test_a_short_first_sentence_is_not_a_title(opening):
    for before in ([], ["Chapter 1"]):
        assert paragraphs(parse_text("\n\n".join([*before, opening, *STORY]))) == [opening, *STORY]


@pytest.mark.parametrize(
    "contents",
    [
        "CONTENTS\n\nCHAPTER I. The Boat\nCHAPTER II. The Loft",
        "Contents\nI. The Boat\nII. The Loft",
        "CHAPTER I. The Boat\nCHAPTER II. The Loft",
        "CHAPTER I\n\nCHAPTER II",
        "Contents\n\nThe Boat . . . . 1\n\nThe Loft . . . . 9",
        "CONTENTS\n\nCHAPTER I\n\nAda is late for once.\n\nCHAPTER II\n\nBen says what he thinks.",
        "Contents\n\nCHAPTER I\n\nCHAPTER II\n\nEpilogue\n\nILLUSTRATIONS\n\nThe boat\n\nBen waits",
    ],
)
def test_contents_are_not_chapters(contents):
    document = parse_text(
        "\n\n".join(["THE MILL", "by Ann Lee", contents, "CHAPTER I", LONG, "CHAPTER II", LONG])
    )
    assert (document.title, titles(document)) == ("THE MILL", ["CHAPTER I", "CHAPTER II"])
    assert paragraphs(document) == [LONG, LONG]


def test_books_name_their_chapters_when_the_numbers_start_again():
    parts = ["BOOK I", "Chapter 1", LONG, "Chapter 2", LONG, "BOOK II", "Chapter 1", LONG]
    document = parse_text("\n\n".join(parts))
    assert titles(document) == ["BOOK I, Chapter 1", "BOOK I, Chapter 2", "BOOK II, Chapter 1"]
    assert document.text[document.chapters[2].start :].startswith("BOOK II")


def test_short_chapters_of_a_first_book_are_not_taken_for_contents():
    book = ["Chapter 1", STORY[0], "Chapter 2", STORY[1]]
    document = parse_text("\n\n".join(["BOOK I", *book, "BOOK II", *book]))
    assert paragraphs(document) == STORY[:2] * 2


def test_numbered_sections_are_not_chapters():
    chapter = ["I", LONG, "II", LONG]
    document = parse_text("\n\n".join(["CHAPTER I", *chapter, "CHAPTER II", *chapter]))
    assert (titles(document), paragraphs(document)) == (["CHAPTER I", "CHAPTER II"], [LONG] * 4)


def test_tales_with_titles_but_no_numbers():
    names = ["THE BOAT", "THE LOFT", "THE LANTERN"]
    assert titles(parse_text("\n\n".join(f"{name}\n\n{LONG}" for name in names))) == names


def test_an_untitled_prologue_is_story():
    assert paragraphs(parse_text("\n\n".join(["THE MILL", *STORY, "I", LONG, "II", LONG])))[:4] == STORY


def test_what_surrounds_a_gutenberg_book_is_skipped_but_not_cut():
    parts = [
        "Title: The Mill\n\n*** START OF THE PROJECT GUTENBERG EBOOK THE\nMILL ***",
        "Produced by Volunteers, who took great care.",
        "To my sister, who never read it.",
        "PREFACE\n\nThe author thanks her printer.",
        f"CHAPTER I\n\n{LONG}",
        "[Illustration: Ada rows.\n\nShe is late.]",
        f"CHAPTER II\n\n{LONG}",
        "THE END\n\nOther books are sold here.",
        "*** END OF THE PROJECT GUTENBERG EBOOK THE MILL ***\n\nShare this file as you like.",
    ]
    document = parse_text("\n\n".join(parts))
    assert (document.title, document.text) == ("The Mill", "\n\n".join(parts))
    assert paragraphs(document) == [LONG, LONG]


@pytest.mark.parametrize("cue", ["{}.\n", "{}: ", "{}\n", "_{}._ "])
def test_a_play(cue):
    ada, ben = cue.format("ADA"), cue.format("OLD BEN")
    parts = ["Dramatis Personae", "ADA, a ferrywoman.\nOLD BEN, a miller.", "ACT I", "Enter Ada."]
    parts += [f"{ada}Who is there?\nSpeak!", f"{ben}A friend. [Aside.] Or so she thinks.", "[He bows.]"]
    parts += ["Good morrow.", f"{ada}Come in.", f"{ben}Gladly."]
    document = parse_text("\n\n".join(parts))
    assert speeches(document) == [
        ("Ada", "Who is there? Speak!"),
        ("Old Ben", "A friend."),
        ("Old Ben", "Or so she thinks."),
        ("Old Ben", "Good morrow."),
        ("Ada", "Come in."),
        ("Old Ben", "Gladly."),
    ]
    assert (document.is_play, titles(document)) == (True, ["ACT I"])


@pytest.mark.parametrize(
    "pair", [("Mr. Lee sat.", "Mrs. Lee stood."), ("Monday. It rained.", "Friday. Ben came.")]
)
def test_prose_that_repeats_its_openings_is_no_play(pair):
    assert not parse_text("\n\n".join(pair * 4)).speeches


@pytest.mark.parametrize("case", [str.title, str.upper])
def test_the_headers_of_messages_are_no_speakers(case):
    fields = map(case, ["from", "to", "subject"])
    message = "{}: Ada Lorne\n{}: Ben Hale\n{}: The weir\n\nThe sluice is stuck again.".format(*fields)
    assert not parse_text("\n\n".join([message] * 4)).speeches


PIECES = [
    *STORY,
    "\n",
    "\n\n",
    "\n\n\n",
    " ",
    "\r",
    "CHAPTER I",
    "Chapter 2",
    "I",
    "II",
    "1",
    "2.",
    "BOOK ONE",
]
PIECES += ["Contents", "Preface", "THE END", "[Illustration", "]", "ADA. ", "BEN.\n", "Epilogue", "The Mill"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(PIECES) | st.text(max_size=6), st.sampled_from(["", "\n", "\n\n"])))
)
def test_spans_are_in_order_and_point_at_words_in_any_text(pieces):
    document = parse_text("".join(piece + gap for piece, gap in pieces))
    edges = [0, *(edge for span in document.paragraphs for edge in span), len(document.text)]
    assert edges == sorted(edges)
    assert all(document.text[s:e] == document.text[s:e].strip() != "" for s, e in document.paragraphs)
    assert all(a.end == b.start for a, b in pairwise(document.chapters))
    assert all(any(c.start <= s and e <= c.end for s, e in document.paragraphs) for c in document.chapters)
    assert {(speech.start, speech.end) for speech in document.speeches} <= set(document.paragraphs)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(STORY), min_size=1, max_size=4), min_size=2, max_size=12),
    st.sampled_from(["Chapter {}", "CHAPTER {}. The Mill", "{}", "Chapter {}\nThe Mill"]),
    st.booleans(),
    st.integers(50, 200),
)
def test_every_chapter_is_found_and_no_story_is_lost(chapters, heading, has_contents, width):
    headings = [heading.format(number + 1) for number in range(len(chapters))]
    parts = ["Contents", *headings] if has_contents else []
    for name, chapter in zip(headings, chapters):
        parts += [name, *(textwrap.fill(paragraph, width) for paragraph in chapter)]
    document = parse_text("\n\n".join(parts))
    assert len(document.chapters) == len(chapters)
    assert " ".join(paragraphs(document)) == " ".join(" ".join(chapter) for chapter in chapters)


@pytest.mark.parametrize("word", ["", "ADVENTURE "])
def test_sections_of_one_numbered_tale_are_not_chapters(word):
    parts = [
        f"{word}I. THE BOAT",
        "I.",
        LONG,
        "II.",
        LONG,
        f"{word}II. THE LOFT",
        LONG,
        f"{word}III. HOME",
        LONG,
    ]
    assert titles(parse_text("\n\n".join(parts))) == [parts[0], parts[5], parts[7]]


def test_a_heading_inside_an_illustration_still_counts():
    document = parse_text(f"CHAPTER I.\n\n{LONG}\n\n[Illustration: Ada rows.\n\nCHAPTER II.]\n\n{LONG}")
    assert (titles(document), paragraphs(document)) == (["CHAPTER I", "CHAPTER II"], [LONG, LONG])


@pytest.mark.parametrize(
    "opening",
    [
        "To Ada the mill seemed empty.",
        "Produced by the storm, a wave hit Ada.",
        "Ben dedicated his life to her.",
    ],
)
def test_story_that_starts_like_front_matter_is_kept(opening):
    assert paragraphs(parse_text(f"{opening}\n\nI\n\n{LONG}\n\nII\n\n{LONG}"))[0] == opening


def test_a_story_in_capitals_or_without_stops_keeps_every_line():
    assert len(parse_text("ADA ROWED.\n\nBEN SWAM.\n\nTHEY MET.").paragraphs) == 3
    assert len(parse_text("Ada helped Ben\nBen thanked Cora\nCora left").paragraphs) == 3


def test_letters_are_chapters_only_outside_the_chapters():
    parts = ["Letter 1", LONG, "Chapter 1", LONG, "Letter 2", LONG, "Chapter 2", LONG]
    assert titles(parse_text("\n\n".join(parts))) == ["Letter 1", "Chapter 1", "Chapter 2"]


def test_a_scan_loses_its_running_heads_and_gets_its_words_back():
    pages = "\n\n".join(wrapped() * 4).replace("river", "ri-\nver", 1).split("\nthe boat")
    assert len(pages) == 5
    heads = [f"{number}   THE MILL" if number % 2 else f"ANN LEE   {number}" for number in range(1, 5)]
    text = pages[0] + "".join(f"\n\n{head}\n\nthe boat{page}" for head, page in zip(heads, pages[1:]))
    assert paragraphs(parse_text(text)) == STORY * 4


def test_numbered_entries_and_a_stray_hyphen_do_not_make_a_scan():
    text = "\n\n".join(f"Entry {number}\n\n{LONG}" for number in range(1, 5)).replace("river", "ri-\nver", 1)
    assert parse_text(text).text == text
