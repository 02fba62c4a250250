import pytest
from book_files import docx, epub, load_one, odt, paragraphs, rtf, speeches, tei, titles, zipped

from talegraph.errors import SourceError
from talegraph.sources import SourceWarning
from talegraph.sources.formats import archives

ONE, TWO = "<p>Ada rowed home.</p>", "<p>Ben swam after her.</p>"
STORY = ["Ada rowed home.", "Ben swam after her."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", f"<h1>The Mill</h1><h2>The boat</h2>{ONE}<h2>The river</h2>{TWO}"),
        (
            "a.md",
            "---\nby: Ann\n---\n# The boat\n\nAda *rowed* home.\n\n# The river\n\n    Ben swam\nafter her.",
        ),
        (
            "a.xml",
            tei(f"<body><div><head>The boat</head>{ONE}</div><div><head>The river</head>{TWO}</div></body>"),
        ),
        ("a.docx", docx(("Heading1", "The boat"), ("", STORY[0]), ("Heading1", "The river"), ("", STORY[1]))),
        (
            "a.odt",
            odt(
                "<t:h>The boat</t:h><t:p>Ada rowed<t:s/>home.</t:p>"
                "<t:h>The river</t:h><t:p>Ben swam after her.</t:p>"
            ),
        ),
        (
            "a.rtf",
            rtf(
                r"\outlinelevel0 The boat\par\pard Ada rowed home.\par"
                r"\outlinelevel0 The river\par\pard Ben swam after her."
            ),
        ),
        ("a.epub", epub({"z": ONE, "a b": TWO}, [("z", "The boat"), ("a%20b", "The river")])),
        (
            "a.epub",
            epub({"z": f'{ONE}<a id="x"/>{TWO}'}, [("z", "The boat"), ("z#x", "The river")], version=2),
        ),
        ("a.epub", epub({"z": f"<h2>The boat</h2>{ONE}", "a": f"<h2>The river</h2>{TWO}"})),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_every_format_gives_the_same_book(tmp_path, name, content):
    document = load_one(tmp_path, name, content)
    assert (titles(document), paragraphs(document)) == (["The boat", "The river"], STORY)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<p><span class="dropcap">A</span>da rowed.</p>', "Ada rowed."),
        ('<p><img alt="A" src="a.png">da rowed.<img alt="A boat"></p>', "Ada rowed."),
        ('<div class="initial">T</div><p>om rowed.</p>', "Tom rowed."),
        ("<div>I</div><p>t was late.</p>", "It was late."),
        ("<div>I</div><p>was late.</p>", "I was late."),
        ('<p>Ada<span class="pagenum">[12]</span> rowed.<a epub:type="noteref">1</a></p>', "Ada rowed."),
        ("<nav>Home</nav><script>x()</script><p>Ada<!-- x --> rowed &amp; sang.", "Ada rowed & sang."),
        ("<p>Ada rowed,<br>and sang.</p><p hidden>Ben hid.</p>", "Ada rowed, and sang."),
        ("<font>" * 400 + "Ada rowed.", "Ada rowed."),
    ],
    ids=range(9),
)
def test_html_as_publishers_write_it(tmp_path, html, expected):
    assert paragraphs(load_one(tmp_path, "a.html", html)) == [expected]


def test_line_breaks_can_stand_for_paragraphs(tmp_path):
    for html in (
        "Ada rowed home.<br><br>Ben swam after her.",
        "<pre>Ada rowed\nhome.\n\nBen swam\nafter her.</pre>",
    ):
        assert paragraphs(load_one(tmp_path, "a.html", html)) == STORY


def test_an_epubs_front_and_back_matter_is_left_out_but_not_its_prologue(tmp_path):
    pages = {
        "a": '<section epub:type="frontmatter"><p>Cora printed this book.</p></section>',
        "b": f'<section epub:type="frontmatter"><section epub:type="prologue">{ONE}</section></section>',
        "c": TWO,
        "d": '<section epub:type="backmatter"><p>Dan drew the cover.</p></section>',
    }
    document = load_one(tmp_path, "a.epub", epub(pages))
    assert (document.title, paragraphs(document)) == ("The Mill", STORY)


def test_an_epub_that_lacks_a_file_is_read_with_a_warning(tmp_path):
    with pytest.warns(SourceWarning, match="a.epub: read without book/b"):
        assert paragraphs(load_one(tmp_path, "a.epub", epub({"a": ONE, "b": None, "c": TWO}))) == STORY


def test_drm_is_refused_but_obfuscated_fonts_are_not(tmp_path):
    def locked(algorithm):
        encryption = f'<encryption><EncryptionMethod Algorithm="{algorithm}"/></encryption>'
        return epub({"a": ONE + TWO}, extra={"META-INF/encryption.xml": encryption})

    assert paragraphs(load_one(tmp_path, "a.epub", locked("http://www.idpf.org/2008/embedding"))) == STORY
    with pytest.raises(SourceError, match="DRM"):
        load_one(tmp_path, "a.epub", locked("http://www.w3.org/2001/04/xmlenc#aes128-cbc"))


def test_an_archive_is_refused_by_its_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "LARGEST_TEXT", 1_000_000)
    with pytest.raises(SourceError, match="limit of 1 MB"):
        load_one(tmp_path, "a.docx", docx(("", "a" * 2_000_000)))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.epub", epub({"a": ONE})[:-40], "damaged"),
        ("a.epub", zipped({"a": "b"}), "has no META-INF"),
        ("a.epub", epub({"a": None}), "none of its chapters"),
        ("a.docx", zipped({"a": "b"}), "not a Word document"),
        ("a.docx", zipped({"word/document.xml": "<a>"}), "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1", "password"),
        ("a.odt", zipped({"a": "b"}), "not an OpenDocument text"),
        ("a.odt", zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
        ("a.rtf", "Ada rowed.", "not RTF"),
        ("a.xlsx", zipped({"a": "b"}), "damaged"),
        ("a.fdx", "<rss/>", "not Final Draft"),
        ("a.xml", "<rss/>", "not TEI"),
        ("a.xml", tei("<p>"), "damaged"),
        ("a.xml", tei("<div>" * 300 + "</div>" * 300), "nested"),
        ("a.html", "<div>" * 3000 + "Ada rowed." + "</div>" * 3000, "nested"),
        ("a.html", "<script>x()</script>", "no text"),
    ],
    ids=range(16),
)
def test_refusals(tmp_path, name, content, cause):
    with pytest.raises(SourceError, match=f"^.*{name}: .*{cause}.*$"):
        load_one(tmp_path, name, content)


def test_xml_never_loads_an_outside_entity(tmp_path):
    (tmp_path / "diary.txt").write_text("Ben keeps a diary.")
    doctype = f'<!DOCTYPE TEI [<!ENTITY name "Ada"><!ENTITY diary SYSTEM "{tmp_path / "diary.txt"}">]>'
    assert load_one(tmp_path, "a.xml", doctype + tei("<p>&name; rowed.</p>")).text == "Ada rowed."
    with pytest.raises(SourceError, match="outside entity"):
        load_one(tmp_path, "a.xml", doctype + tei("<p>&diary;</p>"))


def test_a_tei_novel_leaves_out_notes_and_front_matter(tmp_path):
    choice = "<choice><sic>rode</sic><corr>rowed</corr></choice>"
    body = f'<div type="chapter"><p>Ada {choice}<note>A pun.</note> <pb/>home.</p></div>'
    body += f'<div type="chapter">{TWO}</div>'
    document = load_one(tmp_path, "a.xml", tei(f"<front><p>Cora printed it.</p></front><body>{body}</body>"))
    assert (titles(document), paragraphs(document)) == (["Chapter 1", "Chapter 2"], STORY)


def test_a_tei_play_has_speakers(tmp_path):
    persons = '<person xml:id="a"><persName>Queen Ada</persName></person>'
    persons += '<person xml:id="b"><persName>Miller_1</persName></person>'
    scene = """<stage>Enter Ada.</stage>
        <sp who="#a"><speaker>QUEEN</speaker><l>Who grinds <stage>aside</stage>my corn?</l><l>Speak!</l></sp>
        <sp who="#b"><speaker>MILLER.</speaker><p>I do.</p><stage>He bows.</stage><p>Gladly.</p></sp>"""
    front = "<front><castList><castItem><role>Old Tom</role></castItem></castList></front>"
    document = load_one(tmp_path, "a.xml", tei(f"{front}<body><div>{scene}</div></body>", persons))
    assert paragraphs(document)[0] == "Enter Ada."
    assert speeches(document) == [
        ("Queen Ada", "Who grinds my corn? Speak!"),
        ("Miller", "I do."),
        ("Miller", "Gladly."),
    ]
