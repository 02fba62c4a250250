"""Work on a document that was begun and is to be taken up again. It lasts for as long as the text does."""

from talegraph.store.file import LibraryFile


def load(store: LibraryFile, name: str) -> dict[str, bytes]:
    """By the documents' ids."""
    query = """
        SELECT document, data FROM derived JOIN documents ON id = document
        WHERE name = ? AND stamp = digest ORDER BY id"""
    return dict(store.rows(query, name))


def keep(store: LibraryFile, name: str, document: str, data: bytes | None) -> None:
    """None says that the work is done."""
    with store.writing() as db:
        db.execute("DELETE FROM derived WHERE document = ? AND name = ?", (document, name))
        if data is not None:
            statement = "INSERT INTO derived SELECT id, ?, digest, ? FROM documents WHERE id = ?"
            db.execute(statement, (name, data, document))


def check_writable(store: LibraryFile) -> None:
    """For before work that costs money."""
    with store.writing() as db:
        db.execute("UPDATE settings SET value = value WHERE name = 'revision'")
