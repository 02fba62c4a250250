"""Texts with their readings, which are kept on disk since reading takes most of a fit's time."""

import argparse
import csv
import os
import pickle
from collections.abc import Callable
from dataclasses import astuple, dataclass, fields
from hashlib import sha256
from pathlib import Path

from talegraph import reader, sources
from talegraph.records.document import Chapter, Document, Speech
from talegraph.records.reading import Mentions, Quotations, Reading, Tokens

LABELS = Path(__file__).parent / "data"
Book = tuple[Document, Reading]


@dataclass(frozen=True)
class Shelf:
    """`data` holds the public corpora. Empty `cache` after changing the reader."""

    data: Path
    cache: Path

    def book(self, path: str) -> Book:
        """A file, by its path below the data folder."""
        return self._cached(path, lambda: sources.find([self.data / path])[0])

    def story(self, name: str, text: str) -> Book:
        """A text of our own."""
        name = f"stories/{name}-{sha256(text.encode()).hexdigest()[:12]}"
        return self._cached(
            name,
            lambda: sources.Item(
                Path("story.txt"), name, "", sources.Options(encoding="utf-8"), text.encode()
            ),
        )

    def _cached(self, name: str, item: Callable[[], sources.Item]) -> Book:
        file = self.cache / f"{name.replace('/', '--')}.pkl"
        if not file.exists():
            (document,) = sources.load(item())
            self.cache.mkdir(parents=True, exist_ok=True)
            unfinished = self.cache / f"{os.getpid()}.part"
            unfinished.write_bytes(pickle.dumps(_plain(document, reader.read(document))))
            unfinished.replace(file)
        saved = pickle.loads(file.read_bytes())
        document = Document(
            id=name,
            title=saved["title"],
            class_name="",
            text=saved["text"],
            paragraphs=saved["paragraphs"],
            chapters=tuple(Chapter(*chapter) for chapter in saved["chapters"]),
            speeches=tuple(Speech(*speech) for speech in saved["speeches"]),
        )
        parts = Tokens(**saved["tokens"]), Mentions(**saved["mentions"]), Quotations(**saved["quotations"])
        return document, Reading(*parts)


def _plain(document: Document, reading: Reading) -> dict:
    """Without our own classes, so that the cache outlives changes to them."""
    saved = {name: getattr(document, name) for name in ("title", "text", "paragraphs")}
    for name in "chapters", "speeches":
        saved[name] = [astuple(record) for record in getattr(document, name)]
    for name in "tokens", "mentions", "quotations":
        table = getattr(reading, name)
        saved[name] = {column.name: getattr(table, column.name) for column in fields(table)}
    return saved


def read_rows(path: Path) -> list[dict[str, str]]:
    """A .csv file, or any other as tab-separated without quoting."""
    dialect = {} if path.suffix == ".csv" else {"delimiter": "\t", "quoting": csv.QUOTE_NONE}
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def shelf_options(description: str | None) -> argparse.ArgumentParser:
    """A parser whose result gives `Shelf(options.data, options.cache)`."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of public corpora")
    parser.add_argument("--cache", type=Path, default=Path("readings"), help="where readings are kept")
    return parser
