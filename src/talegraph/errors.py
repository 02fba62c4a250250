"""The errors that a user can cause, each with a one-line message that names the cause."""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType


class TalegraphError(Exception):
    """The base of every error that talegraph raises on purpose."""


class SourceError(TalegraphError):
    """An input file cannot be read. The message starts with the file's name."""


class LibraryError(TalegraphError):
    """A library or an output file cannot be opened or written."""


class UnknownNameError(TalegraphError):
    """No character, document, class or label goes by the name given."""


class StaleError(LibraryError):
    """A correction was made from a view of the library that is out of date."""


class DependentsError(TalegraphError):
    """An undo would stop the corrections with these `numbers` from applying."""

    def __init__(self, message: str, numbers: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.numbers = tuple(numbers)


class MissingPartError(TalegraphError):
    """An optional package or a downloadable model is not on this machine."""


class ModelError(TalegraphError):
    """A language model's server cannot be used."""


class ReplyError(ModelError):
    """A language model gave no usable reply to one request."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a package that only the named extra installs."""
    try:
        return import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise MissingPartError(
            f"this needs talegraph's extra '{extra}': run pip install {package}"
        ) from error
