"""The versions that a document records. That of the models changes by itself whenever their weights do."""

from functools import cache
from pathlib import Path

from isal.isal_zlib import crc32

from talegraph.pipeline.recipe import Recipe
from talegraph.records.versions import Versions, __version__
from talegraph.store.writing import digest

_PACKAGE = Path(__file__).parents[1]
_SHIPPED_READER = _PACKAGE / "reader" / "model"
_AND = " + "  # before the paper's sentence model, which only the labels depend on


def current_versions(recipe: Recipe) -> Versions:
    return _with_labels(__version__, weights_digest(recipe.reader), recipe)


def is_current(versions: Versions, reader: Path | None) -> bool:
    return (versions.talegraph, versions.models.partition(_AND)[0]) == (__version__, weights_digest(reader))


def revised_versions(before: Versions, recipe: Recipe) -> Versions:
    """Of a document whose cast and labels are redone from its stored reading."""
    first = before.talegraph.partition(",")[0]
    talegraph = first if first == __version__ else f"{first}, revised by {__version__}"
    return _with_labels(talegraph, before.models.partition(_AND)[0], recipe)


def _with_labels(talegraph: str, weights: str, recipe: Recipe) -> Versions:
    if recipe.labels != "paper":
        return Versions(talegraph, weights)
    return Versions(talegraph, weights + _AND + _sentence_model(recipe.model))


@cache
def _sentence_model(folder: Path | None) -> str:
    from talegraph.models import sbert

    return sbert.version(folder)


@cache
def weights_digest(reader: Path | None, package: Path = _PACKAGE) -> str:
    """Of the reader, the scorers and the tables of words. A CRC takes a tenth of the time of SHA-256."""
    folder = reader or _SHIPPED_READER
    files = [*folder.glob("*.onnx"), *folder.glob("*.txt"), *package.rglob("*.scorer.json")]
    files += [*package.glob("english/wordnet/tables/*"), *package.glob("story/**/*.npz")]
    return digest(sorted((file.name, _checksum(file)) for file in files))[:16]


def _checksum(path: Path) -> int:
    value = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            value = crc32(chunk, value)
    return value
