import gzip
import io
import json

import pytest
from book_files import load_all, load_one, paragraphs
from openpyxl import Workbook

from talegraph.errors import SourceError
from talegraph.sources import SourceWarning, files
from talegraph.sources.formats.delimited import Row, read_table

CLEAN = 'id,class,text\na,mill,"Zoë rowed, and sang."\nb,inn,"""Go,"" said Ben; he left."\n'
ROWS = [("a", "mill", "Zoë rowed, and sang."), ("b", "inn", '"Go," said Ben; he left.')]


def rows(documents):
    return [(document.id.partition("#")[2], document.class_name, document.text) for document in documents]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN),
        ("a.csv", f"```csv\n{CLEAN}```"),
        ("a.csv", CLEAN.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.csv", CLEAN.encode("cp1252")),
        ("a.csv", "Tales of the river, 1890\n\n" + CLEAN.replace("\nb", "\n,,\n\nb") + ",,\n"),
        ("a.csv", CLEAN.replace("id,class,text", " ID , Class , TEXT ")),
        ("a.csv", 'sep=;\nText;Id;Class;\nZoë rowed, and sang.;a;mill;\n"""Go,"" said Ben; he left.";b;inn;'),
        (
            "a.tsv",
            'id\tclass\ttext\na\tmill\tZoë rowed, and sang.\nb\tinn\t"Go," said Ben; he left.'.encode(
                "utf-16"
            ),
        ),
        (
            "a.jsonl",
            '{"id": "a", "class": "mill", "text": "Zoë rowed, and sang."}\r\n\r\n'
            '{"ID": "b", "Class": "inn", "Text": "\\"Go,\\" said Ben; he left."}',
        ),
    ],
    ids=range(9),
)
def test_tables_as_people_save_them(tmp_path, name, content):
    assert rows(load_all(tmp_path, name, content)) == ROWS


def test_columns_can_be_named(tmp_path):
    content = CLEAN.replace("id,class,text", "Key,Place,The Tale")
    options = {"id_column": "key", "class_column": "place", "text_column": "the_tale"}
    assert rows(load_all(tmp_path, "a.csv", content, **options)) == ROWS


def test_one_column_needs_no_quotes_and_its_rows_are_numbered(tmp_path):
    documents = load_all(tmp_path, "a.csv", "text\nAda rowed, and sang.\n\nBen swam.")
    assert rows(documents) == [("1", "a.csv#1", "Ada rowed, and sang."), ("2", "a.csv#2", "Ben swam.")]


def test_a_cell_can_hold_a_whole_book(tmp_path):
    document = load_one(
        tmp_path, "a.csv", 'title,text\nThe Mill,"' + "Ada rowed to the mill.\n\n" * 7000 + '"'
    )
    assert (document.title, len(document.paragraphs)) == ("The Mill", 7000)


def test_rows_without_text_are_reported_and_classes_ignore_case(tmp_path):
    with pytest.warns(SourceWarning, match="1 of its rows had no text, the first on line 3"):
        documents = load_all(tmp_path, "a.csv", "class,text\nMill,Ada rowed.\ninn,\nmill,Ben swam.")
    assert [document.class_name for document in documents] == ["Mill", "Mill"]


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.csv", "who,what\nAda,rowed", {}, "text_column="),
        ("a.csv", "id,text\n1,Ada rowed, and sang.", {}, "line 2 has more cells"),
        ("a.csv", 'id,text\n1,"Ada rowed.\n2,Ben swam.', {}, "line 2 has a stray or unclosed quotation mark"),
        ("a.csv", "text,Text\nAda,Ben", {}, "two columns"),
        ("a.csv", "id,text\n", {}, "no rows"),
        ("a.csv", CLEAN, {"class_column": "place"}, "no column is called 'place'"),
        ("a.csv", "n,text\n1,Ada\n1,Ben", {"id_column": "n"}, "line 3 has the id '1', as line 2 does"),
        ("a.jsonl", '{"text": "Ada"}\n{"text": ', {}, "line 2 is not JSON"),
        ("a.jsonl", "[" * 100_000, {}, "line 1 is not JSON"),
        ("a.conllu", "1\tAda\t_\t_\t_\t_\t2\tdep\t_\t_\n2\tran\t_\t_\t_\t_\t1\tdep\t_\t_", {}, "cycle"),
        ("a.conllu", "# a\n\n1\tAda\t_\t_\t_\t_\t5\tdep\t_\t_", {}, "line 3 has a word without a head"),
        ("a.conllu", "Ada rowed.", {}, "not CoNLL-U"),
        ("a.amr", "(r / row-01 :ARG0 (a", {}, "not PENMAN"),
    ],
    ids=range(13),
)
def test_what_is_ambiguous_is_refused_with_its_cause(tmp_path, name, content, options, cause):
    with pytest.raises(SourceError, match=f"^.*{name}: .*{cause}.*$"):
        load_all(tmp_path, name, content, **options)


def test_any_table_can_be_read_by_its_headers(tmp_path):
    (tmp_path / "cast.csv").write_text("My cast\nMain_Name;Aliases\nAda; Miss Lee\nBen")
    assert read_table(tmp_path / "cast.csv", ["main name"]) == [
        Row(3, {"main name": "Ada", "aliases": "Miss Lee"}),
        Row(4, {"main name": "Ben", "aliases": ""}),
    ]


@pytest.mark.parametrize(
    ("name", "parse"),
    [
        (
            "a.conllu",
            "# text = Ada rowed\n1\tAda\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\trowed\t_\t_\t_\t_\t0\troot\t_\t_",
        ),
        ("a.txt", "# ::snt Ada rowed\n(r / row-01\n  :ARG0 (p / person))"),
    ],
)
def test_parsed_sentences_keep_their_parses(tmp_path, name, parse):
    document = load_one(tmp_path, name, f"{parse}\n\n{parse}\n".replace("\n", "\r\n"))
    assert (paragraphs(document), document.parses) == (["Ada rowed"] * 2, (parse, parse))


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


RECORDS = [dict(zip(("id", "class", "text"), row)) for row in ROWS]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.json", json.dumps({"version": 1, "data": RECORDS})),
        ("a.json", "\n".join(map(json.dumps, RECORDS))),
        ("a.jsonl", json.dumps(RECORDS)),
        (
            "a.xlsx",
            workbook(
                About=[["Tales"]], Tales=[["Of 1890"], [], ["ID", "Class", "Text"], ROWS[0], [], ROWS[1]]
            ),
        ),
    ],
    ids=range(5),
)
def test_json_and_excel(tmp_path, name, content):
    assert rows(load_all(tmp_path, name, content)) == ROWS


def test_each_sheet_of_texts_is_read(tmp_path):
    content = workbook(Mill=[["id", "text"], [7.0, "Ada rowed."]], Inn=[["text"], ["Ben swam."]])
    assert [document.id for document in load_all(tmp_path, "a.xlsx", content)] == [
        "a.xlsx#Mill/7",
        "a.xlsx#Inn/1",
    ]


@pytest.mark.parametrize(
    "table",
    ["id,type,comment\n1,letter,Ada rowed.\n2,review,Ben swam.", "type,comment\nreview,Good\nnote,Bad"],
)
def test_a_row_of_data_is_not_taken_for_the_header(tmp_path, table):
    cells = [line.split(",") for line in table.split("\n")]
    for name, content in (("a.csv", table), ("a.xlsx", workbook(Comments=cells))):
        with pytest.raises(SourceError, match="text_column="):
            load_all(tmp_path, name, content)
        assert len(load_all(tmp_path, name, content, text_column="comment")) == 2


@pytest.mark.parametrize(("name", "table"), [("a.csv", 'text\n"{}"'), ("a.jsonl", '\n{{"text": "{}"}}')])
def test_one_cell_is_held_to_the_limit_of_a_text(tmp_path, monkeypatch, name, table):
    monkeypatch.setattr(files, "LARGEST_TEXT", 1_000_000)
    cell = "Ada rowed." + ("\n" if name == "a.csv" else " ")
    with pytest.raises(SourceError, match="line 2 holds more than the limit of 1 MB"):
        load_all(tmp_path, f"{name}.gz", gzip.compress(table.format(cell * 100_000).encode()))


def test_rows_in_another_language_are_reported(tmp_path):
    table = "text\n" + "Ada rowed to the mill.\n" * 9 + "Die Müllerin trug das Korn am Abend nach Hause."
    with pytest.warns(SourceWarning, match="1 of its rows may not be in English, the first on line 11"):
        load_all(tmp_path, "a.csv", table)


def test_conllu_without_its_text_is_spaced_as_it_was_written(tmp_path):
    words = [
        ("1", "Ada", 2, "_"),
        ("2-3", "didn't", "_", "SpaceAfter=No"),
        ("2", "did", 0, "_"),
        ("3", "n't", 2, "_"),
        ("4", ".", 2, "_"),
    ]
    parse = "\n".join("{}\t{}\t_\t_\t_\t_\t{}\tdep\t_\t{}".format(*word) for word in words)
    assert load_one(tmp_path, "a.conllu", parse).text == "Ada didn't."
