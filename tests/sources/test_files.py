import bz2
import gzip
import io
import lzma
import pickle
import random

import pytest
from book_files import epub, load_all, load_one, rtf, tei, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph import sources
from talegraph.errors import SourceError
from talegraph.sources import SourceWarning, files
from talegraph.sources.decoding import decode

TEXT = "Zoë met René at the café.\n\n“It cost £4—too much,” she said.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    assert load_one(tmp_path, "a.txt", TEXT.replace("\n", line_end).encode(encoding)).text == TEXT


@pytest.mark.parametrize("text", ["“A”", "O\u200a2 + ½ H₂ → ∑ λ", "Ada\x1b[0m \x07rang", "Ada 😀"])
def test_odd_but_valid_utf_8_is_read_as_it_is(tmp_path, text):
    assert load_one(tmp_path, "a.txt", text).text == text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff") | st.sampled_from("Ad \u200b")))
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_windows_1252_is_not_taken_for_its_neighbours(tmp_path, name):
    assert load_one(tmp_path, name, "£4 for the crème".encode("cp1252")).text == "£4 for the crème"


def test_a_page_that_is_cut_off_in_a_tag_is_read(tmp_path):
    assert load_one(tmp_path, "a.html", "<p>Ada rowed.<meta").text == "Ada rowed."


def test_another_encoding_can_be_named(tmp_path):
    assert load_one(tmp_path, "a.txt", TEXT.encode("mac-roman"), encoding="mac-roman").text == TEXT
    with pytest.raises(SourceError, match="no text encoding called runes"):
        load_one(tmp_path, "a.txt", TEXT, encoding="runes")


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_text(tmp_path, suffix, module):
    packed = module.compress(TEXT.encode())
    document = load_one(tmp_path, f"a.txt.{suffix}", packed)
    assert (document.text, document.title) == (TEXT, "A")
    with pytest.raises(SourceError, match="damaged"):
        load_one(tmp_path, f"a.txt.{suffix}", packed[:-12])


def test_unpacking_stops_at_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_TEXT", 2_000_000)
    with pytest.raises(SourceError, match="limit of 2 MB"):
        load_one(tmp_path, "a.txt.gz", gzip.compress(b"a" * 3_000_000))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \r\n\n", "empty"),
        ("a.txt", bytes(64), "empty|binary"),
        ("a.txt", b"\x00\x01\x02\x03\xff\xfe" * 50, "binary"),
        ("a.txt", bytes(range(256)) * 8, "binary"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "binary"),
        ("a.txt", random.Random(0).randbytes(4000), "binary"),
        ("a.mobi", b"BOOKMOBI", r"\.mobi files are not read"),
        (
            "a.txt",
            "Marie traversa la rivière avant le jour, et elle attacha son bateau. " * 40,
            "not in English",
        ),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_refusals_name_the_file_and_the_cause(tmp_path, name, content, cause):
    with pytest.raises(SourceError, match=f"^.*{name}: .*({cause}).*$"):
        load_one(tmp_path, name, content)


def test_a_folder_gives_ids_and_classes_in_natural_order(tmp_path):
    for name in ["sea/10.txt", "sea/2.txt", "sea/deep/a.MD", "top.txt", "cover.png", "a.tale", ".git/b.txt"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Ada rowed.")
    (tmp_path / "a.html").write_text('<meta name="generator" content="talegraph">')
    (tmp_path / "sea/loop").symlink_to(tmp_path)
    items = sources.find([tmp_path, tmp_path / "top.txt"])
    assert [(item.id, item.class_name) for item in pickle.loads(pickle.dumps(items))] == [
        ("sea/2.txt", "sea"),
        ("sea/10.txt", "sea"),
        ("sea/deep/a.MD", "sea"),
        ("top.txt", "top.txt"),
    ]


def test_nothing_to_read(tmp_path):
    with pytest.raises(SourceError, match=r"lost\.txt: no such file"):
        sources.find([tmp_path / "lost.txt"])
    with pytest.raises(SourceError, match="holds no documents"):
        sources.find([tmp_path])


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"<p>Ada rowed.</p>")))
    (item,) = sources.find(["-"], sources.Options(format="html"))
    assert [(document.id, document.text) for document in sources.load(item)] == [("stdin", "Ada rowed.")]


def test_the_fingerprint_follows_content_and_options(tmp_path):
    def fingerprint(text, **options):
        (tmp_path / "a.txt").write_text(text)
        return sources.fingerprint(*sources.find([tmp_path], sources.Options(**options)))

    assert fingerprint("Ada") == fingerprint("Ada") != fingerprint("Ben")
    options = [{}, {"encoding": "cp850"}, {"chapter_pattern": "Log"}, {"everything": True}]
    assert len({fingerprint("Ada", **option) for option in options}) == len(options)


@pytest.mark.parametrize("name", ["a.txt", "a.html", "a.csv"])
def test_one_stray_byte_is_never_read_as_another_encoding(tmp_path, name):
    content = b"text\n" + TEXT.encode() + b"The caf\xe9 shut.\n"
    with pytest.raises(SourceError, match="in UTF-8, but line 5 has a byte that is not"):
        load_all(tmp_path, name, content)


def test_a_stray_byte_in_a_known_encoding_is_marked_and_reported(tmp_path):
    content = TEXT.encode() + b"The caf\xe9 shut."
    with pytest.warns(SourceWarning, match="1 of its characters"):
        assert load_one(tmp_path, "a.txt", content, encoding="utf-8").text == f"{TEXT}The caf\ufffd shut."


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("iso-8859-2", "iso-8859-2", "Łucja ran."),
        ("macintosh", "mac-roman", "“Zoë!”"),
        ("latin1", "cp1252", "“Go!”"),
    ],
)
def test_markup_goes_by_its_declaration(tmp_path, label, encoding, text):
    page = f'<?xml version="1.0" encoding="{label}"?><html><body><p>{text}</p></body></html>'.encode(encoding)
    assert load_one(tmp_path, "a.html", f'<meta charset="{label}"><p>{text}'.encode(encoding)).text == text
    assert load_one(tmp_path, "a.epub", epub({"a": None}, extra={"book/a": page})).text == text


@pytest.mark.parametrize(("label", "encoding"), [("utf-8", "cp1252"), ("iso-8859-1", "utf-8")])
def test_a_false_declaration_is_refused_and_can_be_overruled(tmp_path, label, encoding):
    content = f'<meta charset="{label}"><pre>{TEXT}'.encode(encoding)
    with pytest.raises(SourceError, match="encoding="):
        load_one(tmp_path, "a.html", content)
    assert load_one(tmp_path, "a.html", content, encoding=encoding).text == TEXT.strip()


@pytest.mark.parametrize(
    "content",
    ["<!DOCTYPE html><p>Ada rowed.", rtf("Ada rowed."), tei("<p>Ada rowed.</p>"), '[{"text": "Ada rowed."}]'],
)
def test_markup_in_a_text_file_is_not_read_as_prose(tmp_path, content):
    assert load_one(tmp_path, "a.txt", content).text == "Ada rowed."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.tex", "Ada rowed.", r"\.tex files"),
        ("a.mhtml", "Ada rowed.", r"\.mhtml files"),
        ("a.txt", "% draft\n\\documentclass{book}", "LaTeX"),
        ("a", "MIME-Version: 1.0\nContent-Type: multipart/related;\n", "web archive"),
    ],
)
def test_markup_that_is_not_read_is_refused_by_name(tmp_path, name, content, cause):
    with pytest.raises(SourceError, match=cause):
        load_one(tmp_path, name, content)


@pytest.mark.parametrize(
    "text", ["Die Müllerin trug das Korn nach Hause.", "Marie traversa la rivière avant midi."]
)
def test_a_short_text_in_another_language_gets_a_warning(tmp_path, text):
    with pytest.warns(SourceWarning, match="may not be in English"):
        load_one(tmp_path, "a.txt", text)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text", ["Zoë kissed Jörg.", "Hans", "Pierre hugged Amélie. Amélie cried, laughing."]
)
def test_a_short_english_text_gets_none(tmp_path, text):
    assert load_one(tmp_path, "a.txt", text).text == text


def test_a_folder_is_searched_past_own_exports_and_other_json(tmp_path):
    (tmp_path / "chapters.csv").write_bytes(b"document,chapter,start,end,title\r\na.txt,1,0,9,Body\r\n")
    (tmp_path / "settings.json").write_text('{"text": "Ada rowed."}')
    (tmp_path / "rows.json").write_text('[{"text": "Ada rowed."}]')
    assert [item.id for item in sources.find([tmp_path])] == ["rows.json"]


def test_a_zip_is_read_as_a_folder(tmp_path):
    members = dict.fromkeys(
        ["all/sea/10.txt", "all/sea/2.md", "all/top.txt", "all/a.png", "__MACOSX/._a.txt"], "Ada sat."
    )
    documents = load_all(tmp_path, "a.zip", zipped(members | {"all/sea/rows.csv": "text\nAda sat."}))
    assert [(document.id, document.class_name) for document in documents] == [
        ("a.zip/all/sea/2.md", "sea"),
        ("a.zip/all/sea/10.txt", "sea"),
        ("a.zip/all/sea/rows.csv#1", "sea"),
        ("a.zip/all/top.txt", "a.zip/all/top.txt"),
    ]
    assert {document.text for document in documents} == {"Ada sat."}


def test_a_bad_file_in_a_zip_is_named_after_the_others_are_read(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"1.txt": "", "2.txt": "Ada sat."}))
    documents = sources.load(*sources.find([tmp_path / "a.zip"]))
    assert next(documents).id == "a.zip/2.txt"
    with pytest.raises(SourceError, match=r"a\.zip.1\.txt: the file is empty"):
        next(documents)
