import pytest
from book_files import epub, load_one, paragraphs, skipped, titles

from talegraph.sources.formats.plain import parse_text

ONE = "Ada rowed across the river before it was light, and Ben met her at the mill."
TWO = "They carried the sacks up to the loft, and then Ada thanked Ben."
THANKS = "I thank my agent, Cora Bell, who never lost heart."
LONG = " ".join([ONE, TWO] * 15)


def book(before=(), top=(), between=(), after=()):
    return "\n\n".join([*before, "Chapter 1", *top, ONE, *between, "Chapter 2", TWO, *after])


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"after": ["Acknowledgments", THANKS, "Cora fed me."]}, "acknowledgements"),
        ({"before": ["ACKNOWLEDGEMENTS", THANKS]}, "acknowledgements"),
        ({"after": ["About the author", "Ann Lee lives by the sea."]}, "about the author"),
        ({"after": ["Also by Ann Lee", "The Weir", "Cora Comes Home"]}, "publisher's pages"),
        ({"after": ["Reading Group Guide", "1. Why does Ada row?", "2. Is Ben kind?"]}, "publisher's pages"),
        ({"after": ["Author's Note", THANKS]}, "author's notes"),
        ({"between": ["Author’s Note", THANKS]}, "author's notes"),
        ({"top": ["Author's Note", THANKS]}, "author's notes"),
        ({"top": [f"A/N: {THANKS}", "The next update will be late."]}, "author's notes"),
        ({"top": ["Disclaimer: I do not own Cora."]}, "author's notes"),
        ({"between": ["(AN: Cora made me write it.)"]}, "author's notes"),
        ({"between": ["Chapter End Notes", THANKS]}, "author's notes"),
        ({"after": ["Thanks for reading! Cora and I love you all."]}, "author's notes"),
        ({"before": ["Summary: Cora meets Dan.", "Pairing: Cora/Dan", "Rating: teen"]}, "tags"),
        ({"before": ["Praise for The Mill", '"I wept." —Cora Bell', "Dan Roe", "“So did I.”"]}, "praise"),
        ({"before": ["“I wept all night.”", "—Cora Bell, author of The Weir"]}, "praise or epigraph"),
        (
            {"before": ["“I wept all night.”", "Cora Bell, bestselling author of The Weir"]},
            "praise or epigraph",
        ),
        ({"before": ["REVIEWS", "I wept all night.", "Cora Bell", "So did I.", "Dan Roe"]}, "praise"),
        ({"top": ["[[This chapter is for Cora.]]", "[Her shop: https://example.org]"]}, "notes"),
        (
            {"before": ["Introduction", THANKS, "This book is free.", "My editor ran.", "Lend this e-book."]},
            "author's notes",
        ),
        ({"before": ["This is a work of fiction. Cora is not real.", "ISBN 978-0-00-000000-2"]}, "copyright"),
        ({"after": ["© 2021 Ann Lee. Nobody may copy it."]}, "copyright"),
        ({"before": ["For Cora, who taught me to row."]}, "dedication"),
        ({"before": ["Preface", THANKS]}, "preface"),
        ({"after": ["Read on for a taste of The Weir", "Chapter 1", "Cora ran."]}, "preview of another book"),
    ],
    ids=range(25),
)
def test_what_is_not_story_is_skipped_counted_and_can_be_read(tmp_path, parts, reason):
    (blocks,) = parts.values()
    document = load_one(tmp_path, "a.txt", book(**parts))
    assert (paragraphs(document), titles(document)) == ([ONE, TWO], ["Chapter 1", "Chapter 2"])
    assert skipped(document) == {reason: len(" ".join(blocks).split())}
    whole = load_one(tmp_path, "a.txt", book(**parts), everything=True)
    assert (sorted(paragraphs(whole)), titles(whole)) == (sorted([ONE, TWO, *blocks]), titles(document))
    assert not whole.skipped


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n\n{TWO}\n\nAcknowledgements\n\n{THANKS}",
        f"Author's Note\n\n{THANKS}\n\n{ONE}\n\n{TWO}",
        f"A/N: {THANKS}\n\n{ONE}\n\n{TWO}",
        f'Praise for The Mill\n\n"I wept." —Cora Bell\n\n"So did I." —Dan Roe\n\n{ONE}\n\n{TWO}',
        f"The Mill\n\nCopyright 2021 Ann Lee\n\nFor my mother, who rows.\n\n{ONE}\n\n{TWO}",
    ],
    ids=range(5),
)
def test_a_story_without_chapters_loses_only_its_matter(text):
    assert paragraphs(parse_text(text)) == [ONE, TWO]


def test_an_introduction_that_a_narrator_may_have_written_is_read():
    introduction = ["I found this book in a chest at the mill.", ONE, TWO]
    assert paragraphs(parse_text(book(before=["Introduction", *introduction]))) == [*introduction, ONE, TWO]


@pytest.mark.parametrize(
    "prose",
    [
        "Praise for the miller was on every tongue.",
        '"Thanks for reading!" said Ada.',
        "Thanks for reading, Ben wrote on the slate.",
        "Acknowledgements were exchanged.",
        "An author's note fell out of the book.",
        "Summary: Ben was late again.",
        "[1] was chalked on the door.",
    ],
)
def test_story_that_sounds_like_matter_is_kept(prose):
    assert paragraphs(parse_text(book(top=[prose]))) == [prose, ONE, TWO]


@pytest.mark.parametrize("title", ["FINIS.", "The End", "Dedication", "Index", "Illustrations"])
def test_a_last_chapter_is_read_whatever_it_is_called(title):
    document = parse_text("\n\n".join(["CHAPTER I", LONG, "CHAPTER II", title, TWO]))
    assert (paragraphs(document), titles(document)[-1]) == ([LONG, TWO], f"CHAPTER II. {title.strip('.')}")


@pytest.mark.parametrize(("name", "mark"), [("a.md", "# "), ("a.txt", "")])
def test_the_end_can_be_the_last_of_the_titles(tmp_path, name, mark):
    names = ["THE BOAT", "THE LOFT", "THE WEIR", "THE END"]
    text = "\n\n".join(f"{mark}{name}\n\n{prose}" for name, prose in zip(names, [LONG] * 3 + [TWO]))
    document = load_one(tmp_path, name, text)
    assert (titles(document), paragraphs(document)[-1]) == (names, TWO)


def test_footnotes_in_a_text_are_not_story():
    text = "Ada rowed.[1]\n\n[1] Professor Bell doubts it.\n\nBen swam."
    document = parse_text(text)
    assert (document.text, paragraphs(document)) == (text, ["Ada rowed.[1]", "Ben swam."])


def test_comments_and_footnotes_from_google_docs_leave_the_text():
    document = parse_text("Ada[a] rowed.[1]\n________________\n[1] See Bell.\n[a]Cut Ada.\nShe is dull.")
    assert (document.text, skipped(document)) == ("Ada rowed.\n", {"comments": 5, "notes": 2})


def test_an_epub_says_what_it_left_out(tmp_path):
    pages = {
        "a": '<section epub:type="frontmatter dedication"><p>To Cora.</p></section>',
        "b": f"<h2>The boat</h2><p>{ONE}</p>",
        "c": f"<h2>The loft</h2><p>{TWO}</p>",
        "d": f"<h2>Acknowledgments</h2><p>{THANKS}</p>",
    }
    document = load_one(tmp_path, "a.epub", epub(pages))
    assert (titles(document), paragraphs(document)) == (["The boat", "The loft"], [ONE, TWO])
    assert skipped(document) == {"acknowledgements": 11, "dedication": 2}
    whole = load_one(tmp_path, "a.epub", epub(pages), everything=True)
    assert paragraphs(whole) == ["To Cora.", ONE, TWO, "Acknowledgments", THANKS]


def test_a_download_from_the_archive_of_our_own(tmp_path):
    note = '<p>Notes</p><blockquote class="userstuff"><p>Cora nagged me.</p></blockquote>'
    tags = '<dl class="tags"><dt>Relationship:</dt><dd>Ada/Ben</dd></dl>'
    page = f'<title>The Mill - quill - Original</title><div id="preface">{tags}<h1>The Mill</h1>{note}</div>'
    for number, prose in enumerate([ONE, TWO], 1):
        page += f'<div class="meta group"><h2 class="heading">Chapter {number}</h2>{note}</div>'
        page += f'<div class="userstuff"><p>{prose}</p></div><div class="meta">{note}</div>'
    document = load_one(tmp_path, "a.html", page + '<div id="afterword"><p>Please comment.</p></div>')
    assert (document.title, len(document.chapters), paragraphs(document)) == ("The Mill", 2, [ONE, TWO])
