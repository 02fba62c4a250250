"""BookNLP's files, read as people's scripts read them, and the lines for audiobooks."""

import csv
import json

import parses
import pytest
from libraries import library_of

from talegraph.errors import LibraryError
from talegraph.exports.booknlp.dependencies import english_dependencies

STORY = """Chapter 1

I lived in London with Anna Reed. Anna was clever, and she kept her boat under the bridge.

"The boat is late," said Anna, "and I am cold."

_"It will come,"_ I said.

Tom Baker helped Anna. Anna thanked Tom.
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("boat"), {"boat.txt": STORY})


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def test_the_files_agree_with_the_text_and_each_other(library, tmp_path):
    paths = library.export(tmp_path, "booknlp")
    assert [path.name for path in paths] == [
        f"boat.{kind}" for kind in "tokens entities quotes supersense book".split()
    ]
    tokens, entities, quotes, senses = map(table, paths[:4])
    words = [token["word"] for token in tokens]

    def between(row, start, end):
        return " ".join(words[int(row[start]) : int(row[end]) + 1])

    assert words == [STORY[int(token["byte_onset"]) : int(token["byte_offset"])] for token in tokens]
    assert all(between(row, "start_token", "end_token") == row["text"] for row in entities + senses)
    assert all(between(row, "quote_start", "quote_end") == row["quote"] for row in quotes)
    ids = {row["text"]: (row["COREF"], row["prop"], row["cat"]) for row in reversed(entities)}
    anna = ids["Anna Reed"][0]
    assert (ids["I"], ids["she"], ids["London"][1:]) == (
        ("0", "PRON", "PER"),
        (anna, "PRON", "PER"),
        ("PROP", "GPE"),
    )
    speakers = [(row["char_id"], between(row, "mention_start", "mention_end")) for row in quotes]
    assert speakers == [(anna, "Anna"), (anna, "Anna"), ("0", "I")]
    assert (tokens[words.index("thanked")]["event"], tokens[0]["event"]) == ("EVENT", "O")
    first = json.loads(paths[4].read_bytes())["characters"][0]
    assert (first["id"], first["g"]["argmax"], first["mentions"]["proper"][0]["n"]) == (
        int(anna),
        "she/her",
        "Anna",
    )
    for kind, word in {"agent": "thanked", "patient": "helped", "poss": "boat", "mod": "clever"}.items():
        assert {"w": word, "i": words.index(word)} in first[kind]


def test_booknlps_own_files_are_not_replaced(library, tmp_path):
    (tmp_path / "boat.tokens").write_text("paragraph_ID\tsentence_ID\n")
    with pytest.raises(LibraryError, match=r"boat\.tokens: .*overwrite"):
        library.export(tmp_path, "booknlp")
    assert [path.name for path in tmp_path.iterdir()] == ["boat.tokens"]


def test_an_audiobook_has_every_word_in_order_with_its_voice(library, tmp_path):
    [path] = library.export(tmp_path / "boat.jsonl")
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    assert "".join(line["text"] for line in lines).replace(" ", "") == "".join(STORY.split())
    assert all(STORY[line["start"] : line["end"]] == line["text"] for line in lines[1:])
    assert [line["kind"][0] for line in lines] == list("hnsnssnn")
    assert (lines[4]["speaker_name"], lines[4]["pronouns"], lines[4]["confidence"] > 0.7) == (
        "Anna Reed",
        "she",
        True,
    )


@pytest.mark.parametrize(
    ("universal", "english"),
    [
        (
            "Mrs./NNP/nmod:desc>Ada Ada/NNP/nsubj:pass Lee/NNP/flat>Ada was/VBD/aux:pass seen/VBN/root "
            "by/IN/case>Ben Ben/NNP/obl:agent",
            "compound>Lee compound>Lee nsubjpass>seen auxpass>seen ROOT>seen agent>seen pobj>by",
        ),
        (
            "Ada/NNP/nsubj is/VBZ/cop not/RB/advmod his/PRP$/nmod:poss wife/NN/root",
            "nsubj>is ROOT>is neg>is poss>wife attr>is",
        ),
        (
            "Ada/NNP/nsubj was/VBD/cop wet/JJ/root cold/JJ/conj and/CC/cc>late late/JJ/conj",
            "nsubj>was ROOT>was acomp>was conj>wet cc>cold conj>cold",
        ),
        ("Ada/NNP/nsubj was/VBD/cop at/IN/case sea/NN/root", "nsubj>was ROOT>was prep>was pobj>at"),
        (
            "Ada/NNP/nsubj made/VBD/root Ben/NNP/obj glad/JJ/xcomp by/IN/mark>going going/VBG/advcl",
            "nsubj>made ROOT>made dobj>made oprd>made prep>made pcomp>by",
        ),
    ],
)
def test_the_parse_is_as_spacys_english_models_give_it(universal, english):
    tokens = parses.reading(universal).tokens
    assert [
        f"{label}>{tokens.words[head]}" for head, label in zip(*english_dependencies(tokens))
    ] == english.split()


def test_spacy_finds_its_noun_chunks_in_that_parse(library):
    pytest.importorskip("spacy")
    chunks = {chunk.text: chunk.root.dep_ for chunk in library.to_spacy(dependencies="english").noun_chunks}
    assert (chunks["her boat"], chunks["the bridge"], chunks["Tom Baker"]) == ("dobj", "pobj", "nsubj")
