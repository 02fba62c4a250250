import html
import re
import shutil
from base64 import b64decode

import numpy as np
import pytest
from browsing import STORY, blocks
from libraries import MILL, library_of

import talegraph
from talegraph.errors import LibraryError
from talegraph.explorer import bundle, page, refresh_page, write_page
from talegraph.explorer.book import fillers
from talegraph.records.events import ASKED, HYPOTHETICAL, NEGATED, Argument
from talegraph.search.events import argument_phrase, naming_tokens
from talegraph.search.phrases import extents


def data_of(library):
    return blocks(library.write_page().read_text("utf-8"))


def column(table, name):
    packed = table[name].get("codes", table[name])
    numbers = np.frombuffer(b64decode(packed["base64"]), f"<u{packed['bytes']}").tolist()
    return [table[name]["values"][code] for code in numbers] if "codes" in table[name] else numbers


def words_at(text, table, start, end):
    return [text[first:last] for first, last in zip(column(table, start), column(table, end))]


def test_every_relation_and_mention_points_at_its_words(harbour):
    book = data_of(harbour)["document-0"]
    text, relations, mentions = book["texts"][0][1], book["relations"], book["mentions"]
    verbs = words_at(text, relations, "verbStart", "verbEnd")
    assert ("owen", "scolded", "clara") in zip(
        column(relations, "source"), verbs, column(relations, "target")
    )
    assert len(verbs) == len(harbour.analysis().relations)
    words = words_at(text, mentions, "start", "end")
    assert ("Tom", "tom-baker") in zip(words, column(mentions, "character"))


def test_the_page_has_the_same_words_for_a_role_as_the_search(example, tmp_path):
    text = (
        example.read_text("utf-8") + "\n\nShe paid (for Tom's) $5 (twice). To row is to tire, when he rows."
    )
    tokens = library_of(tmp_path, {"a.txt": text}).analysis().reading.tokens
    heads, subtrees = np.arange(len(tokens)), extents(tokens)
    firsts = tokens.sentence_starts[tokens.sentence_of].tolist()
    for predicates in ((), range(len(tokens))):
        found = fillers.phrases(tokens, heads, np.isin(heads, predicates), np.array(["when"], object))
        assert list(zip(found[0], found[1] + 1)) == [
            argument_phrase(tokens, subtrees, predicates, Argument("time", head, "when"), first)
            for head, first in enumerate(firsts)
        ]
    assert set(zip(*fillers.naming_words(tokens, heads))) == {
        (head, token) for head in range(len(tokens)) for token in naming_tokens(tokens, head)
    }


def test_the_same_library_gives_the_same_page(harbour, tmp_path):
    reopened = talegraph.open(harbour.path).write_page(tmp_path / "again.html")
    assert reopened.read_bytes() == harbour.write_page().read_bytes()


def test_a_page_is_written_again_only_when_it_is_not_current(tmp_path):
    library = library_of(tmp_path, {"mill.txt": MILL})
    path = library.write_page()
    first, inode = path.read_bytes(), path.stat().st_ino
    assert library.write_page().stat().st_ino == inode
    path.write_bytes(first[:-20])
    assert library.write_page().read_bytes() == first
    library.rename("Martha", "Patty")
    assert b"Patty" in path.read_bytes()


def test_a_page_that_was_put_off_only_warns_if_the_library_has_gone(tmp_path):
    library, chores = library_of(tmp_path, {"mill.txt": MILL}), []
    library.write_page()
    library.putting_off_page(chores.append).rename("Martha", "Patty")
    library.path.unlink()
    with pytest.warns(UserWarning, match="out of date"):
        chores[0]()


def test_a_library_whose_name_is_not_utf_8_has_a_page(harbour, tmp_path):
    try:
        path = shutil.copy(harbour.path, tmp_path / "caf\udce9.tale")
    except OSError:
        pytest.skip("this file system takes only UTF-8")
    assert data_of(talegraph.open(path))["overview"]["file"] == "caf .tale"


def test_the_page_does_not_tell_where_it_was_made(harbour):
    assert str(harbour.path.parent) not in harbour.write_page().read_text("utf-8")


def test_a_book_with_the_page_s_name_is_not_overwritten(tmp_path):
    book = tmp_path / "library.html"
    book.write_text("<p>My only copy.</p>")
    library = library_of(tmp_path, {"mill.txt": MILL})
    assert library.write_page() == tmp_path / "library.explorer.html"
    with pytest.raises(LibraryError, match="not a page that talegraph wrote"):
        write_page(library.store, book)
    assert book.read_text() == "<p>My only copy.</p>"


def test_a_deleted_page_is_not_brought_back(tmp_path):
    library = library_of(tmp_path, {"mill.txt": MILL})
    library.write_page().unlink()
    assert refresh_page(library.store) is None
    assert not list(tmp_path.glob("*.html"))


def test_a_large_collection_gives_an_overview_and_any_one_document_a_whole_page(tmp_path, monkeypatch):
    library = library_of(tmp_path, {"a/mill.txt": MILL, "a/7.txt": MILL, "b/harbour.txt": STORY})
    assert list(data_of(library)) == ["overview", "document-0", "document-1", "document-2"]

    monkeypatch.setattr(page, "MOST_WORDS", 20)
    monkeypatch.setattr(page, "MOST_LISTED", 2)
    (overview,) = data_of(library).values()
    assert (overview["whole"], overview["total"]) == (False, 3)
    assert overview["documents"]["id"] == ["a/7.txt", "a/mill.txt"]
    assert overview["documents"]["opening"] == [MILL.strip(), ""]
    assert [(each["name"], each["documents"]) for each in overview["classes"]] == [("b", 1), ("a", 2)]

    alone = library.write_page(tmp_path / "one.html", document="harbour.txt")
    assert blocks(alone.read_text("utf-8"))["document-0"]["texts"][0][1] == STORY


def test_two_who_do_the_same_to_a_third_make_a_cluster(harbour):
    (cluster,) = data_of(harbour)["document-0"]["clusters"]["clusters"]
    assert cluster["objects"] == ["Anna Reed", "Clara"]
    assert (len(cluster["words"][0]), cluster["words"][1]) == (2, ["Tom Baker"])
    assert (cluster["volume"], cluster["density"]) == (4, 1)


def test_a_notebook_gets_the_whole_page_in_a_sandbox(harbour):
    frame = re.fullmatch(
        r'<iframe [^>]*sandbox="(.*?)"[^>]* srcdoc="([^"]*)"></iframe>', harbour._repr_html_()
    )
    assert "allow-same-origin" not in frame[1]
    assert html.unescape(frame[2]) == harbour.write_page().read_text("utf-8")


def test_the_bundle_holds_every_file_and_can_stand_inside_a_script_element():
    script = bundle.script()
    assert not re.search(r"^(import|export)\b|</script|<!--", script, re.MULTILINE)
    assert script.count("= (() => {\n") == len(list(bundle.WEB.rglob("*.js")))
    assert all(path.read_text("utf-8") in bundle.style() for path in bundle.WEB.rglob("*.css"))


def test_the_script_has_words_for_each_status_of_an_event():
    worded = re.search(r"const STATUSES = \{(.*?)\}", bundle.script())[1]
    assert set(re.findall(r"(\w+):", worded)) == {NEGATED, HYPOTHETICAL, ASKED}


def test_graphs_that_came_with_a_document_are_the_ones_shown(tmp_path):
    amr = "# ::snt The boy sang.\n(s / sing-01 :ARG0 (b / boy))\n\n# ::snt It rained.\n(r / rain-01)\n"
    book = data_of(library_of(tmp_path, {"given.amr": amr}))["document-0"]
    assert words_at(book["texts"][0][1], book["sentences"], "start", "end") == ["The boy sang.", "It rained."]
    assert column(book["graphs"]["concepts"], "word") == ["sing", "boy", "rain"]
    assert (column(book["graphs"]["firsts"], "concept"), column(book["graphs"]["links"], "role")) == (
        [0, 2],
        ["agent"],
    )
