import pytest
from book_files import epub, load_one, odt, paragraphs, rtf, skipped, speeches, tei, word_file

from talegraph.errors import SourceError
from talegraph.sources.formats.markup import walking


def run(text, formatting=""):
    return f"<w:r><w:rPr>{formatting}</w:rPr><w:t>{text}</w:t></w:r>"


def odt_style(name, properties):
    return f'<s:style s:name="{name}"><s:text-properties {properties}/></s:style>'


def edited_docx():
    body = (
        run("Ada ")
        + "<w:del><w:r><w:delText>hated</w:delText></w:r></w:del>"
        + f"<w:ins>{run('met ')}</w:ins>"
    )
    body += run("Cora ", '<w:rStyle w:val="Gone"/>') + run("Dan ", "<w:strike/>")
    body = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{body}</w:p>"
    body += f"<w:p><w:fldSimple>{run('Ben.')}</w:fldSimple></w:p>"
    return word_file(
        body,
        styles='<w:style w:styleId="Gone"><w:rPr><w:vanish/></w:rPr></w:style>',
        footnotes=f"<w:footnote><w:p>{run('See Bell.')}</w:p></w:footnote>",
    )


def edited_odt():
    body = "<t:tracked-changes><t:deletion><t:p>hated</t:p></t:deletion></t:tracked-changes><t:p>Ada met "
    body += '<t:span t:style-name="a">Cora </t:span><t:span t:style-name="b">Dan </t:span>Ben.<t:note>'
    body += (
        "<t:note-citation>1</t:note-citation><t:note-body><t:p>See Bell.</t:p></t:note-body></t:note></t:p>"
    )
    return odt(body, odt_style("a", 't:display="none"') + odt_style("b", 's:text-line-through-style="solid"'))


EDITED_RTF = r"Ada {\deleted hated}met {\v Cora }\strike Dan \strike0 Ben.{\*\footnote\pard\plain See Bell.}"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", edited_docx()),
        ("a.odt", edited_odt()),
        ("a.rtf", rtf(EDITED_RTF)),
        ("a.md", "Ada ~~hated Cora Dan~~ met Ben.[^1]\n\n[^1]: See Bell."),
        (
            "a.xml",
            tei(
                "<p>Ada <subst><del>hated Cora Dan</del> <add>met</add></subst> Ben.<note>See Bell.</note>"
                "</p>"
            ),
        ),
        (
            "a.html",
            '<p>Ada <del>hated</del>met <s>Cora</s> <b style="display: none">Dan</b> Ben.'
            '<sup><a href="#n">1</a></sup><p id="n">See Bell.',
        ),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_deleted_words_and_notes_are_counted_and_not_even_in_the_text(tmp_path, name, content):
    document = load_one(tmp_path, name, content)
    assert (document.text, skipped(document)) == ("Ada met Ben.", {"hidden or deleted text": 3, "notes": 2})
    whole = paragraphs(load_one(tmp_path, name, content, everything=True))
    assert {"Ada met Ben.", "See Bell."} < set(whole)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<p><i>I hate him,</i> Ada thought, <em>very</em> calmly."),
        ("a.md", "*I hate him,* Ada thought, *very* calmly."),
        (
            "a.docx",
            word_file(
                f"<w:p>{run('I hate', '<w:i/>')}{run(' him, ', '<w:i/>')}"
                f"{run('Ada thought, very calmly.')}</w:p>"
            ),
        ),
        (
            "a.odt",
            odt(
                '<t:p><t:span t:style-name="i">I hate him,</t:span> Ada thought, very calmly.</t:p>',
                odt_style("i", 'fo:font-style="italic"'),
            ),
        ),
        ("a.rtf", rtf(r"{\i I hate him,} Ada thought, \i very\i0  calmly.")),
        ("a.xml", tei('<p><said aloud="false">I hate him,</said> Ada thought, <hi>very</hi> calmly.</p>')),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_a_thought_in_italics_gets_underscores(tmp_path, name, content):
    assert load_one(tmp_path, name, content).text == "_I hate him,_ Ada thought, very calmly."


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p><q>Row,</q> said Ada.", ["“Row,” said Ada."]),
        ('<p>"<q>Row,</q>" said Ada. <q>“Now.”</q>', ['"Row," said Ada. “Now.”']),
        ("<p><i>The Heron</i> sank.", ["The Heron sank."]),
        ('<div>Ada sat.<br>"Row," said Ben.<br>"No."</div>', ["Ada sat.", '"Row," said Ben.', '"No."']),
        ("<p>“The mill goes round.<br>The corn is ground.”", ["“The mill goes round. The corn is ground.”"]),
        (
            "<blockquote>Come home.<footer>Yours, Ben.</footer></blockquote><footer>Log in.</footer>",
            ["Come home.", "Yours, Ben."],
        ),
        (
            "<figure>Ada sat.</figure><figure><ruby>Ben<rp>(</rp><rt>b</rt></ruby> ran.</figure>",
            ["Ada sat.", "Ben ran."],
        ),
        ("<p>Ada met <![CDATA[Ben]]>.<span class='pagenum' title='a>b'/> He ran.", ["Ada met Ben. He ran."]),
        ("<p>Log in.</p><main><p>Ada sat.</p></main>", ["Ada sat."]),
        ("<p><font size=2>Ada sat." * 1500, ["Ada sat."] * 1500),
        ("<div><b>Ada sat." * 1500, ["Ada sat."] * 1500),
    ],
    ids=range(11),
)
def test_html(tmp_path, html, expected):
    assert paragraphs(load_one(tmp_path, "a.html", html)) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "<Ada is late> said the voice. <title of it> <B> <b>Ben</b> ran.",
            ["<Ada is late> said the voice. <title of it> <B> Ben ran."],
        ),
        (
            "".join(f"{'  ' * depth}- Ada sat.\n" for depth in range(80)) + "\nBen ran.",
            ["Ada sat."] * 80 + ["Ben ran."],
        ),
        (">" * 300 + " Ada sat.\n\nBen ran.", ["Ada sat.", "Ben ran."]),
        ("Ada sat.<!-- cut Cora --> %%and Dan%%", ["Ada sat."]),
    ],
    ids=range(4),
)
def test_markdown_loses_no_prose(tmp_path, source, expected):
    assert paragraphs(load_one(tmp_path, "a.md", source)) == expected


@pytest.mark.parametrize(
    "fields",
    ["title: 'Ada''s Mill' # draft", "# mine\ntitle: >\n  Ada's\n  Mill", "Title: Ada's Mill\nby: a: b"],
)
def test_a_title_in_yaml(tmp_path, fields):
    document = load_one(tmp_path, "a.md", f"---\n{fields}\n---\nAda sat.")
    assert (document.title, document.text) == ("Ada's Mill", "Ada sat.")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('Eliza\n <lb break="no"/>beth rowed.', "Elizabeth rowed."),
        (
            'Eliza<pc force="weak">-</pc><pb break="no"/><fw>12</fw>\n<lb break="no"/>beth rowed.',
            "Elizabeth rowed.",
        ),
        ("The mill-<lb/>pond is a mill-pond.<lb/>It is.", "The mill-pond is a mill-pond. It is."),
        ("<app> <rdg>Benjamin</rdg> <lem>Ben</lem> </app>'s boat sank.", "Ben's boat sank."),
        ("Ada <choice><unclear>rowed</unclear><unclear>rode</unclear></choice>.", "Ada rowed."),
        ('Ada <hi rend="strikethrough">never</hi> <hi rend="bold">rowed.</hi>', "Ada rowed."),
        ("<table><row><cell>Ada</cell><cell>rowed.</cell></row></table>", "Ada rowed."),
    ],
)
def test_tei_transcriptions(tmp_path, source, expected):
    assert load_one(tmp_path, "a.xml", tei(f"<p>{source}</p>")).text == expected


def test_tei_says_who_speaks_in_prose(tmp_path):
    person = (
        '<person xml:id="p1"><persName><forename>Ben</forename><surname>Lee</surname></persName></person>'
    )
    body = '<p><said who="#ada">Row,</said> said Ada.</p>'
    body += '<p><q who="#p1">No.</q> <quote who="#p2">Why?</quote></p>'
    document = load_one(tmp_path, "a.xml", tei(body, person))
    assert paragraphs(document) == ["“Row,” said Ada.", "“No.” “Why?”"]
    assert (speeches(document), document.is_play) == ([("Ada", "“Row,”"), ("Ben Lee", "“No.”")], False)


def test_rtf_keeps_its_characters_and_the_words_of_its_links(tmp_path):
    link = r'{\field{\*\fldinst{HYPERLINK "notes.html"}}{\fldrslt{\ul Ben}}}'
    content = rtf(rf"Zo\'eb met {link} \{{twice\}} \u-10179?\u-8704?.\par \u321?ucja ran.")
    assert paragraphs(load_one(tmp_path, "a.txt", content)) == ["Zoë met Ben {twice} 😀.", "Łucja ran."]


def test_a_fixed_layout_epub_gets_its_paragraphs_back(tmp_path):
    first = [
        "Ada rowed across the river before",
        "it was light, and she tied her little",
        "boat to the old wil-",
    ]
    second = ["low that grew by the willow pond at the", "mill.", '"You are late," said Ben.']
    pages = {
        name: "".join(f"<div>{line}</div>" for line in lines) for name, lines in zip("ab", (first, second))
    }
    assert paragraphs(load_one(tmp_path, "a.epub", epub(pages))) == [
        " ".join(first + second[:2]).replace("- ", ""),
        second[2],
    ]


@pytest.mark.parametrize("things", ["tags", "paragraphs"])
def test_a_file_of_too_many_elements_is_refused_by_their_limit(tmp_path, monkeypatch, things):
    monkeypatch.setattr(walking, f"MOST_{things.upper()}", 1_000)
    for name, content in (("a.docx", word_file("<w:p/>" * 1001)), ("a.html", "<p>" * 1001)):
        with pytest.raises(SourceError, match=f"limit of 1,000 {things}"):
            load_one(tmp_path, name, content)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<h2>Chapter 1</h2><hr><p>Ada rowed.</p><hr><hr><p>Ben swam.</p><hr>"),
        ("a.md", "## Chapter 1\n\n---\n\nAda rowed.\n\n* * *\n\nBen swam.\n"),
        (
            "a.xml",
            tei(
                '<div><head>Chapter 1</head><p>Ada rowed.</p><milestone unit="scene"/><p>Ben swam.</p></div>'
            ),
        ),
    ],
)
def test_a_rule_between_paragraphs_is_a_scene_break(tmp_path, name, content):
    document = load_one(tmp_path, name, content)
    assert document.text == "Chapter 1\n\nAda rowed.\n\n* * *\n\nBen swam."
    assert (paragraphs(document), skipped(document)) == (["Ada rowed.", "Ben swam."], {})


def test_text_from_an_old_mac_gets_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="mac-roman"):
        load_one(tmp_path, "a.txt", "“Good day,” said Tom.".encode("mac-roman"))
