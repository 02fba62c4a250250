import bz2
import gzip
import io
import lzma
import pickle
import random

import pytest
from book_files import load_one

from talegraph import sources
from talegraph.errors import SourceError
from talegraph.sources import files

TEXT = "Zoë met René at the café.\n\n“It cost £4—too much,” she said.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    assert load_one(tmp_path, "a.txt", TEXT.replace("\n", line_end).encode(encoding)).text == TEXT


@pytest.mark.parametrize("text", ["“A”", "O\u200a2 + ½ H₂ → ∑ λ", "Ada\x1b[0m \x07rang", "Ada 😀"])
def test_odd_but_valid_utf_8_is_read_as_it_is(tmp_path, text):
    assert load_one(tmp_path, "a.txt", text).text == text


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

    assert (
        fingerprint("Ada") == fingerprint("Ada") != fingerprint("Ben") != fingerprint("Ben", encoding="cp850")
    )
