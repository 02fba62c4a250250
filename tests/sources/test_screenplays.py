import pytest
from book_files import docx, load_one, paragraphs, pdf, skipped, speeches, titles

SCRIPT = [
    ("Transition", "FADE IN:"),
    ("Scene Heading", "INT. MILL - NIGHT"),
    ("Action", "ADA drags a sack. Ben helps Ada."),
    ("Character", "ADA"),
    ("Dialogue", "You are late."),
    ("Character", "COP #2 (O.S.)"),
    ("Parenthetical", "(knocking)"),
    ("Dialogue", "Open up."),
    ("Action", "Ben hides."),
    ("Transition", "CUT TO:"),
    ("Scene Heading", "EXT. WEIR - DAWN"),
    ("Character", "ADA'S MOTHER"),
    ("Dialogue", "Come home."),
]
INDENTS = {"Character": 22, "Parenthetical": 16, "Dialogue": 10, "Transition": 40}


def lines(indents, gap):
    for kind, text in SCRIPT:
        yield from gap * (kind not in ("Dialogue", "Parenthetical"))
        yield " " * indents.get(kind, 0) + text


def final_draft():
    content = "".join(f'<Paragraph Type="{kind}"><Text>{text}</Text></Paragraph>' for kind, text in SCRIPT)
    return f'<?xml version="1.0"?>\n<FinalDraft><Content>{content}</Content></FinalDraft>'


def printed():
    placed = enumerate(lines(INDENTS, [""]))
    return pdf(
        [(20 + 6 * line.index(line.strip()), 560 - 12 * n, line.strip()) for n, line in placed if line]
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.fountain", "\n".join(lines({}, [""]))),
        ("a.txt", "\n".join(lines({}, [""]))),
        ("a.txt", "\n".join(lines({}, []))),
        ("a.txt", "\n".join(lines(INDENTS, [""]))),
        ("a.txt", "\n".join(lines(INDENTS, []))),
        ("a.txt", "\n\n".join(lines({}, []))),
        ("a.docx", docx(*SCRIPT)),
        ("a.fdx", final_draft()),
        ("a.xml", final_draft()),
        ("a.pdf", printed()),
    ],
    ids=range(10),
)
def test_cues_give_speakers_action_is_narration_and_headings_give_scenes(tmp_path, name, content):
    document = load_one(tmp_path, name, content)
    assert titles(document) == ["INT. MILL - NIGHT", "EXT. WEIR - DAWN"]
    assert speeches(document) == [
        ("Ada", "You are late."),
        ("Cop #2", "Open up."),
        ("Ada's Mother", "Come home."),
    ]
    assert paragraphs(document) == [text for kind, text in SCRIPT if kind in ("Action", "Dialogue")]
    assert (document.is_play, skipped(document)) == (True, {"stage directions": 1})


def test_fountains_own_marks(tmp_path):
    parts = ["Title:\n    _**The Mill**_\nAuthor: Ann Lee", "# Act one", "= Ada is late.", ".THE LOFT #1#"]
    parts += [
        "!BANG\nA door slams.",
        "/* BEN\nCut this. */",
        "@McKay\nWho goes there?",
        "ADA ^\nMe! [[louder]]",
    ]
    document = load_one(tmp_path, "a.fountain", "\n\n".join([*parts, "> Slow fade."]))
    assert (document.title, titles(document)) == ("The Mill", ["THE LOFT"])
    assert speeches(document) == [("McKay", "Who goes there?"), ("Ada", "Me!")]
    assert paragraphs(document) == ["BANG A door slams.", "Who goes there?", "Me!"]


def test_a_novel_that_quotes_a_scene_is_no_screenplay(tmp_path):
    prose = ['"Read it," said Ada.'] * 20
    assert not load_one(tmp_path, "a.txt", "\n\n".join([*prose, "INT. MILL - DAY", "BEN\nHello."])).speeches
