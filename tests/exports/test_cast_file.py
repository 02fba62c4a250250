import pytest
from libraries import HARBOUR, MILL, library_of

from talegraph.errors import LibraryError, SourceError

BEFORE = {"Anna Reed": {"Anna Reed", "Anna"}, "Tom Baker": {"Tom Baker", "Tom"}, "Clara": {"Clara"}}


@pytest.fixture
def library(tmp_path):
    return library_of(tmp_path, {"harbour.txt": HARBOUR})


def edit(library, table, encoding="utf-8"):
    path = library.path.with_name("cast.csv")
    path.write_text(table, encoding)
    library.correct(*library.read_cast_file(path))
    assert library.read_cast_file(path) == []
    return {member.name: set(member.aliases) for member in library.cast()}


@pytest.mark.parametrize("series", [False, True])
def test_an_unedited_file_changes_nothing(tmp_path, series):
    library = library_of(tmp_path, {"harbour.txt": HARBOUR, "mill.txt": MILL}, series=series)
    library.rename("Clara", "=Clara, the cook")
    path = library.write_cast_file(tmp_path / "cast.csv")
    assert "'=Clara" in path.read_text("utf-8")
    assert library.read_cast_file(path) == []


@pytest.mark.parametrize(
    ("rows", "changes"),
    [
        ("Mrs. Reed,Anna; Anna Reed,", {"Anna Reed": None, "Mrs. Reed": {"Anna", "Anna Reed"}}),
        ("Clara,Clara,no", {"Clara": None}),
        (
            "Clara,Anna; Anna Reed,\nClara,Clara,",
            {"Anna Reed": None, "Clara": {"Anna", "Anna Reed", "Clara"}},
        ),
        ("Anna Reed,Anna Reed,", {"Anna Reed": {"Anna Reed"}, "Anna": {"Anna"}}),
        (
            "Anna Reed,Anna Reed,\nClara,Clara; Anna,",
            {"Anna Reed": {"Anna Reed"}, "Clara": {"Clara", "Anna"}},
        ),
        ("Seagull,the boat,", {"Seagull": {"the boat"}}),
    ],
    ids=["rename", "drop", "merge", "split", "move", "add"],
)
def test_edits(library, rows, changes):
    expected = {name: aliases for name, aliases in (BEFORE | changes).items() if aliases}
    assert edit(library, f"name,aliases,keep\n{rows}\n") == expected


def test_a_file_as_a_spreadsheet_saves_it(library):
    table = 'My cast;;\n\nKeep;Name;Aliases\nYES;Zoë;"anna; Anna Reed"\n;;\n'
    assert "Zoë" in edit(library, table, "utf-16")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,aliases,keep\nClara,Clara,perhaps", "line 2: 'keep' is 'perhaps'"),
        ("name,aliases\nClara,Clara; Klara", "line 2: 'Klara' is not in the text"),
        (
            "name,aliases\nClara,Clara; Anna\nTom Baker,Tom; Anna\nAnna Reed,Anna Reed",
            "'Anna' is on lines 2 and 3",
        ),
        ("name,aliases\n,Clara", "line 2: the name is empty"),
        ("name,aliases,document\nClara,Clara,lost.txt", "line 2: no document"),
        ("name\nClara", "needs the columns"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(library, table, message):
    with pytest.raises(SourceError, match=f"cast.csv.*{message}"):
        edit(library, table)
    assert library.corrections() == []


def test_the_book_is_never_overwritten(library, tmp_path):
    with pytest.raises(LibraryError):
        library.write_cast_file(tmp_path / "texts" / "harbour.txt")
