"""Notes on standard error, for when a command ran as it was told but perhaps not as it was meant."""

from talegraph.cli.output import note
from talegraph.errors import UnknownNameError
from talegraph.library import Library
from talegraph.store.names import plain


def note_missing_chapters(library: Library, document: str | None, span: tuple[int, int] | None) -> None:
    """Explain an empty result whose range of chapters starts after the last."""
    if span is None:
        return
    ids = library.store.ids() if document is None else [library.document_id(document)]
    most = max((len(library.store.chapters(id_)) for id_ in ids), default=0)
    if span[0] > most:
        note(f"talegraph: the last chapter is {most}" if most else "talegraph: the text has no chapters")


def note_unknown_names(library: Library, *names: str | None) -> None:
    """A name that is no character's is searched for as a noun, which hides a slip in its spelling."""
    for name in names:
        if not name or name.islower():
            continue
        try:
            library.store.find_members(name)
        except UnknownNameError as error:
            note(f"talegraph: {error}")


def note_namesakes(library: Library, document: str | None, *names: str) -> None:
    """A bare surname can be the alias of a minor character, while a reader means the hero by it."""
    if not names or not (document or library.store.series or len(library.store.ids()) == 1):
        return
    members = library.cast(document)  # the most mentioned first
    for name in names:
        typed = plain(name)
        bearer = next((member for member in members if typed in map(plain, member.aliases)), None)
        foremost = next((member for member in members if typed in plain(member.name).split()), None)
        if bearer and foremost and foremost.mentions > bearer.mentions and plain(bearer.name) != typed:
            note(f"talegraph: {name!r} is taken for {bearer.name}, not {foremost.name}")
