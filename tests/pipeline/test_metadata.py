import io
import json
import shutil

import pytest
from book_files import epub, load_one, tei
from exported import rows
from libraries import HARBOUR, MILL, library_of, run, write_texts
from openpyxl import Workbook

import talegraph
from talegraph.errors import LibraryError, SourceError, UnknownNameError
from talegraph.sources import SourceWarning
from talegraph.sources.metadata import read_metadata

TEXTS = {"sea/harbour.txt": HARBOUR, "the_mill.txt": MILL, "007.txt": "Zoe rowed Martha home."}
TABLE = "file,author,year\nharbour.txt,Zoë Lee,1801\nthe_mill.txt,Bo Lee,1850\n007.txt,Cy Ray,\n"
JOINED = [("Cy Ray", None), ("Zoë Lee", "1801"), ("Bo Lee", "1850")]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("built"), TEXTS).path.parent


@pytest.fixture
def desk(built, tmp_path):
    return shutil.copytree(built, tmp_path / "desk")


def join(desk, content=TABLE, name="books.csv"):
    (desk / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return rebuild(desk, metadata=desk / name)


def rebuild(desk, **options):
    return talegraph.build(
        desk / "texts", desk / "library.tale", page=False, workers=1, on_failure=len, **options
    )


def values(library):
    return [(each.get("author"), each.get("year")) for each in library.metadata().values()]


def workbook():
    book, data = Workbook(), io.BytesIO()
    for row in (
        ["My books"],
        [],
        ["File", "Author", "Year"],
        [7, "Cy Ray"],
        ["harbour", "Zoë Lee", 1801.0],
        ["the_mill", "Bo Lee", 1850],
    ):
        book.active.append(row)
    book.save(data)
    return data.getvalue()


SAVED = {
    "plain.csv": TABLE,
    "excel.csv": TABLE.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "unicode.txt": TABLE.replace(",", "\t").encode("utf-16"),
    "titled.csv": "\ufeffBooks, by title\n\n" + TABLE.replace("file,author", "File Name, AUTHOR ") + ",,\n",
    "r.csv": '"","title","author","year"\n"1","Harbour","Zoë Lee",1801\n'
    '"2","Mill, The","Bo Lee",1850\n"7","007","Cy Ray",NA\n',
    "pandas.csv": TABLE.replace("file", "").replace("01\n", "01.0\n"),
    "paths.csv": TABLE.replace("file", "Quelle").replace("harbour.txt", "C:\\books\\sea\\harbour.epub"),
    "mixed.csv": "file,title,author,year\nharbour.txt,,Zoë Lee,1801\n,The Mill,Bo Lee,1850\n007,,Cy Ray,\n",
    "rows.json": json.dumps(
        [dict(zip(("id", "author", "year"), line.split(","))) for line in TABLE.split("\n")[1:4]]
    ),
    "book.xlsx": workbook(),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_is_joined_however_it_was_saved(desk, name):
    library = join(desk, SAVED[name], name)
    assert (values(library), library.report.notes, library.report.failures) == (JOINED, [], [])


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("3,5|4", "3.5|4"),
        ("3\u200b|4\x1a", "3|4"),
        ("1.200.000|12.000", "1200000|12000"),
        ("12 000|1,5", "12000|1.5"),
        ("1,234.5|7", "1234.5|7"),
    ],
)
def test_numbers_are_read_in_their_columns_notation(tmp_path, cells, numbers):
    (tmp_path / "a.csv").write_text("file;sales\n" + "".join(f"a;{cell}\n" for cell in cells.split("|")))
    assert [row.cells["sales"] for row in read_metadata(tmp_path / "a.csv")] == numbers.split("|")


def test_a_spreadsheets_count_of_days_is_not_taken_for_a_year(tmp_path):
    (tmp_path / "a.csv").write_text("file,published\na,1894-12-01\nb,4970\nc,1924\n")
    with pytest.warns(SourceWarning, match="in published, numbers such as 4970"):
        assert [row.cells["published"] for row in read_metadata(tmp_path / "a.csv")] == [
            "1894-12-01",
            "",
            "1924",
        ]


def test_an_ambiguous_number_is_reported(tmp_path):
    (tmp_path / "a.csv").write_text("file;sales\na;12.000\nb;800\n")
    with pytest.warns(SourceWarning, match=r"in sales, 12\.000 is read as"):
        read_metadata(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("file\na.txt\n", "no header of two"),
        ("file,year,Year\na,1,2\n", "two columns are called 'year'"),
        ("file,year\n", "no rows"),
    ],
)
def test_a_bad_table_is_refused_before_any_book_is_read(tmp_path, content, cause):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(SourceError, match=rf"a\.csv: .*{cause}"):
        library_of(tmp_path, TEXTS, metadata=tmp_path / "a.csv")
    assert not (tmp_path / "library.tale").exists()


def test_what_finds_no_match_is_reported_and_conflicts_are_not_guessed(desk):
    library = join(desk, "file,year\nharbour,1801\nmoor.txt,1820\nthe mill,1850\nthe_mill.txt,1851\n")
    report = library.report
    assert (report.unmatched_rows, report.unmatched_documents) == (
        ["'moor.txt' (line 3)"],
        ["007.txt", "the_mill.txt"],
    )
    assert "moor.txt" in report.notes[0] and "lines 4 and 5 differ about the_mill.txt" in report.failures[0]
    assert "no row names one document" in join(desk, "file,year\nmoor,1\n").report.failures[0]
    assert "add a header" in join(desk, "harbour.txt,Lee\nthe_mill.txt,Ray\n").report.failures[0]
    assert [year for _, year in values(library)] == [None, "1801", None]


def test_a_files_name_counts_for_more_than_another_editions_title(tmp_path):
    header = "Title: Harbour\n\n*** START OF THE PROJECT GUTENBERG EBOOK HARBOUR ***\n\n"
    library_of(tmp_path, {"Harbour.txt": header + HARBOUR, "revised.txt": header + MILL})
    library = join(tmp_path, "file,year\nHarbour,1801\nrevised,1850\n")
    assert [(own["title"], own["year"]) for own in library.metadata().values()] == [
        ("Harbour", "1801"),
        ("Harbour", "1850"),
    ]


def test_a_table_among_the_books_is_remembered_until_it_is_forgotten(desk):
    join(desk, name="texts/books.csv")
    write_texts(
        desk / "texts", {"books.csv": TABLE.replace("1850", "1851") + "new,Di,1900\n", "new.txt": "Di slept."}
    )
    library = rebuild(desk)
    assert (library.report.read, library.report.failures) == (["new.txt"], [])
    assert values(library) == [JOINED[0], ("Di", "1900"), JOINED[1], ("Bo Lee", "1851")]
    with pytest.raises(LibraryError, match="built from this file"):
        library.export(desk / "texts/books.csv", overwrite=True)
    (desk / "texts/books.csv").unlink()
    write_texts(desk / "texts", {"new.txt": "Di slept late."})
    assert values(rebuild(desk))[1] == ("Di", "1900")
    assert values(join(desk, "file,year\nnew,1901\n"))[1] == ("Di", "1901")
    assert set(values(rebuild(desk, metadata=""))) == {(None, None)}


def test_metadata_chooses_documents_in_every_listing_and_export(desk):
    library = join(desk)
    chosen = {
        "author=lee": [1, 2],
        "year=..1849": [1],
        "Author=Lee, year=1850": [2],
        "author!=Bo|Cy": [1],
        "year=": [0],
        "class=sea": [1],
    }
    for choice, numbers in chosen.items():
        assert library.document_ids(choice) == [library.document_ids()[n] for n in numbers], choice
    for choice, cause in {"genre=x": "no column 'genre'", "author=Le": "author is Bo Lee, Cy Ray or"}.items():
        with pytest.raises(UnknownNameError, match=cause):
            library.cast(choice)
    for command in (
        ["cast"],
        ["edges"],
        ["stats"],
        ["export", "-o", desk / "a.json"],
    ):
        printed = run(command[0], library.path, *command[1:], "-d", "author=Lee")
        assert printed.exit_code == 0 and "Zoe" not in printed.stdout, command
    assert [d["metadata"]["year"] for d in json.loads((desk / "a.json").read_bytes())["documents"]] == [
        "1801",
        "1850",
    ]
    assert "007" not in run("documents", library.path, "author=Lee").stdout


def test_the_exported_table_of_documents_is_kept_once_it_has_a_new_column(desk):
    library = join(desk)
    for _ in range(2):
        [path] = library.export(desk / "documents.csv", table="documents")
    assert [(row["author"], row["year"] or None) for row in rows(path)] == JOINED
    path.write_bytes(path.read_bytes().replace(b",year,", b",year,genre,"))
    with pytest.raises(LibraryError, match="has a column 'genre'"):
        library.export(path, table="documents")


def test_files_state_their_authors_and_an_ebooks_date_is_not_the_books(tmp_path):
    header = "Title: The Mill\n\nAuthor: Ann Lee\n\nRelease Date: May 15, 2008 [EBook #1113]\n\n"
    gutenberg = f"{header}*** START OF THE PROJECT GUTENBERG EBOOK THE MILL ***\n\n{MILL}"
    package = """<package xmlns="http://www.idpf.org/2007/opf"><metadata><creator id="a">Ann Lee</creator>
        <creator id="b">Bo Ray</creator><meta refines="#b" property="role">ill</meta>
        <date>2008-05-15</date></metadata>
        <manifest><item id="p" href="p"/></manifest><spine><itemref idref="p"/></spine></package>"""
    eltec = """<fileDesc><titleStmt><author>Lee, Ann (1819-1880)</author></titleStmt>
        <sourceDesc><bibl><date>2000</date></bibl>
        <bibl type="firstEdition"><date>1861</date></bibl></sourceDesc></fileDesc>
        <profileDesc><authorGender xmlns="http://distantreading.net/eltec/ns" key="F"/></profileDesc>"""
    files = {
        "a.txt": gutenberg,
        "a.epub": epub({"p": f"<p>{MILL}</p>"}, extra={"book/package.opf": package}),
        "a.xml": tei(f"<body><p>{MILL}</p></body>", eltec),
    }
    stated = [dict(load_one(tmp_path, name, content).stated) for name, content in files.items()]
    assert stated == [{"author": "Ann Lee", "released": "2008"}] * 2 + [
        {"author": "Ann Lee", "author_gender": "F", "year": "1861"}
    ]
    assert library_of(tmp_path, {"a.txt": gutenberg, "b.txt": HARBOUR}).document_ids("author=Lee") == [
        "a.txt"
    ]
