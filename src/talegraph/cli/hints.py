"""Notes on standard error, for when a command ran as it was told but perhaps not as it was meant."""

from talegraph.cli.output import note
from talegraph.errors import UnknownNameError
from talegraph.library import Library


def note_missing_chapters(library: Library, document: str | None, span: tuple[int, int] | None) -> None:
    """Explain an empty result whose range of chapters starts after the last."""
    if span is None:
        return
    most = max((len(library.chapters(id_)) for id_ in library.document_ids(document)), default=0)
    if span[0] > most:
        note(f"talegraph: the last chapter is {most}" if most else "talegraph: the text has no chapters")


def note_unknown_names(library: Library, *names: str | None) -> None:
    """A name that is no character's is searched for as a noun, which hides a slip in its spelling."""
    for name in names:
        if not name or name.islower():
            continue
        try:
            library.characters(name)
        except UnknownNameError as error:
            note(f"talegraph: {error}")


def note_namesakes(library: Library, document: str | None, *names: str) -> None:
    """A bare surname can be the alias of a minor character, while a reader means the hero by it."""
    if not names or not (library.series or len(library.document_ids(document)) == 1):
        return
    for name in names:
        if foremost := library.namesake(name, document):
            taken = library.characters(name, document)[0]
            note(f"talegraph: {name!r} is taken for {taken.name}, not {foremost.name}")
