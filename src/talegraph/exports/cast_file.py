"""The cast as a table that users edit in a spreadsheet and pass back.

The file says how the cast should be, and reading it gives the corrections that get there from the cast as it
is. So passing the same file twice changes nothing, and a deleted row leaves its character alone.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from os import PathLike
from pathlib import Path

from talegraph.cast.names.mentions import Name, parse_name
from talegraph.english.folding import fold
from talegraph.english.people.pronouns import PRONOUN_SETS
from talegraph.english.publishing.marks import yes_or_no
from talegraph.errors import SourceError, UnknownNameError
from talegraph.exports.escaping import spreadsheet_text
from talegraph.exports.files import open_text, replacing
from talegraph.records.cast import CORRECTED, Correction
from talegraph.records.listings import Member
from talegraph.records.signatures import is_cast_file
from talegraph.sources.formats.delimited import Row, read_table
from talegraph.store import Store

_COLUMNS = ("name", "aliases", "keep", "mentions", "document", "pronouns", "check")
_ORDER = ("split", "add", "drop", "merge", "rename", "pronouns")  # each is checked against those before
# The apostrophe that guards a formula, a terminal's colour codes, and other control characters.
_NOT_TEXT = re.compile(r"^'(?=\s*[=+@-])|\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f]")


@dataclass(eq=False)
class _Wish:
    """A character as the file would have them. Rows of one name are one wish."""

    line: int
    name: str
    keep: bool
    pronouns: str = ""  # if they were edited; those that were written may change with a merge or a split
    unedited: str = ""
    aliases: dict[Name, str] = field(default_factory=dict)


def write_cast_file(
    store: Store, path: str | PathLike[str], document: str | None = None, *, overwrite: bool = False
) -> Path:
    """Without `overwrite`, only a cast file that holds nothing of the user's own is replaced."""
    ids = store.find_documents(document)
    members = store.members(None if store.series else ids)
    objection = None if overwrite else partial(_reason_to_keep, store)
    inputs = [store.path, *store.inputs()]
    with replacing([Path(path)], inputs, objection) as (draft,), open_text(draft) as file:
        file.write("\ufeff")  # without it Excel misreads accents
        writer = csv.writer(file)
        writer.writerow(_COLUMNS)
        for member in members:
            name, aliases = spreadsheet_text(member.name), spreadsheet_text("; ".join(member.aliases))
            book = "" if store.series else spreadsheet_text(member.documents[0])
            check = _check(name, aliases, "yes") + member.pronouns
            writer.writerow([name, aliases, "yes", member.mentions, book, member.pronouns, check])
    return Path(path)


def _check(*cells: str) -> str:
    """Tells a row that was edited from one that the library has since left behind. The pronouns follow it."""
    digest = sha256("\n".join(map(_unescape, cells)).encode(errors="replace")).hexdigest()
    return f"x{digest[:8]}"  # without the letter, a spreadsheet could take it for a number


def _is_unedited(cells: dict[str, str]) -> bool:
    written = _check(cells["name"], cells["aliases"], cells["keep"])
    return cells.get("check") == written + cells.get("pronouns", "")


def _reason_to_keep(store: Store, path: Path) -> str | None:
    if not is_cast_file(path):
        return "that file is not an earlier cast file"
    try:
        rows = [row.cells for row in read_table(path, ("name", "aliases"))]
        if any(cell for cells in rows for column, cell in cells.items() if column not in _COLUMNS):
            return "that cast file has columns of your own"
        if all(map(_is_unedited, rows)):
            return None
        if not read_cast_file(store, path):
            return None
    except SourceError:
        pass  # an edit with a mistake in it is still an edit
    return "that cast file has edits that are not yet applied"


def read_cast_file(store: Store, path: str | PathLike[str], document: str | None = None) -> list[Correction]:
    """The corrections that make the library's cast agree with the file."""
    books: dict[str | None, list[Row]] = defaultdict(list)
    for row in read_table(path, ("name", "aliases")):
        if not {"name", "aliases"} <= row.cells.keys():
            raise SourceError(f"{path}: a cast file needs the columns 'name' and 'aliases'")
        try:
            books[_document(store, _unescape(row.cells.get("document", "")) or document)].append(row)
        except UnknownNameError as error:
            raise SourceError(f"{path}: line {row.line}: {error}") from error
    corrections = []
    for book, rows in books.items():
        if book is None or document is None or book in store.find_documents(document):
            ids = store.ids() if book is None else [book]
            wishes, members = _wishes(path, rows), store.members(ids)
            _check_new_aliases(store, path, ids, wishes, members)
            corrections += [replace(c, document=book) for c in _corrections(path, wishes, members)]
    return sorted(corrections, key=lambda correction: _ORDER.index(correction.action))


def _document(store: Store, name: str | None) -> str | None:
    if store.series:
        return None
    if name is None and len(store.ids()) != 1:
        raise UnknownNameError("say which document is meant, in the 'document' column or with `document=`")
    return store.ids()[0] if name is None else store.find_document(name)


def _unescape(cell: str) -> str:
    return " ".join(_NOT_TEXT.sub("", cell).split())


def _wishes(path: str | PathLike[str], rows: Sequence[Row]) -> list[_Wish]:
    wishes: dict[tuple[str, bool], _Wish] = {}
    for line, cells in rows:
        aliases = [alias for text in re.split(r"[;|,\n]", cells["aliases"]) if fold(alias := _unescape(text))]
        name, keep = _unescape(cells["name"]), yes_or_no(cells.get("keep") or "yes")
        if keep is None:
            raise SourceError(f"{path}: line {line}: 'keep' is {cells['keep']!r}; write yes or no")
        if aliases and not name and keep:
            raise SourceError(f"{path}: line {line}: the name is empty; to drop a character set 'keep' to no")
        if name or aliases:
            wish = wishes.setdefault((fold(name or aliases[0]), keep), _Wish(line, name, keep))
            pronouns = _pronouns(path, line, cells.get("pronouns", ""))
            if cells.get("check", "").casefold()[len(_check()) :] == pronouns:
                wish.unedited, pronouns = pronouns, ""
            if pronouns and wish.pronouns not in ("", pronouns):
                raise SourceError(f"{path}: lines {wish.line} and {line} give {name} different pronouns")
            wish.pronouns = pronouns or wish.pronouns
            for alias in aliases or [name]:
                wish.aliases.setdefault(parse_name(alias), alias)
    return list(wishes.values())


def _pronouns(path: str | PathLike[str], line: int, written: str) -> str:
    first = re.split(r"\W+", written.casefold())[0]  # of "she/her"
    found = next((name for name, forms in PRONOUN_SETS.items() if first in forms), "")
    if written and not found:
        raise SourceError(f"{path}: line {line}: 'pronouns' is {written!r}; write she, he, they or it")
    return found


def _check_new_aliases(
    store: Store,
    path: str | PathLike[str],
    ids: Sequence[str],
    wishes: Sequence[_Wish],
    members: Sequence[Member],
) -> None:
    known = {parse_name(alias) for member in members for alias in (member.name, *member.aliases)}
    new = [
        (wish, alias)
        for wish in wishes
        for key, alias in wish.aliases.items()
        if wish.keep and key not in known
    ]
    text = _comparable(" ".join(map(store.text, ids))) if new else ""
    for wish, alias in new:
        as_whole_words = rf"(?<![^\W_]){re.escape(_comparable(alias))}(?![^\W_])"
        if not re.search(as_whole_words, text):
            raise SourceError(f"{path}: line {wish.line}: {alias!r} is not in the text")


def _comparable(text: str) -> str:
    return " ".join(text.replace("’", "'").casefold().split())


def _corrections(
    path: str | PathLike[str], wishes: Sequence[_Wish], members: Sequence[Member]
) -> Iterator[Correction]:
    """First cut the present characters into pieces that each go to one row, then put each row together."""
    claims: dict[Name, list[_Wish]] = defaultdict(list)
    for wish in wishes:
        for key in wish.aliases:
            claims[key].append(wish)
    pieces: dict[_Wish, list[str]] = defaultdict(list)  # an alias of each piece
    settled = set()  # rows that are one whole character already, under the right name
    known, called = set(), dict[_Wish, str]()  # the pronouns that each row has already
    for member in members:
        home, shares = _shares(path, member, claims)
        known |= {parse_name(alias) for alias in (member.name, *member.aliases)}
        for owner, aliases in shares.items():
            if owner is not home:
                yield Correction("split", tuple(aliases))
            if owner:
                pieces[owner].append(aliases[0])
        if home and len(shares) == 1 and home.name == member.name:
            settled.add(home)
            called[home] = member.pronouns
            if member.pronoun_reason == CORRECTED:  # an edit may have been taken back
                home.pronouns = home.pronouns or home.unedited
    for wish in wishes:
        new = [alias for key, alias in wish.aliases.items() if key not in known]
        if not wish.keep:
            yield from (Correction("drop", (alias,)) for alias in pieces[wish])
            continue
        if new:
            yield Correction("add", tuple(new))
        names = pieces[wish] + new[:1]
        if len(names) > 1:
            yield Correction("merge", tuple(names))
        if len(names) > 1 or (names and wish not in settled):
            yield Correction("rename", (names[0], wish.name))
        if names and wish.pronouns and (len(names) > 1 or wish.pronouns != called.get(wish)):
            yield Correction("pronouns", (names[0],), value=wish.pronouns)


def _shares(
    path: str | PathLike[str], member: Member, claims: dict[Name, list[_Wish]]
) -> tuple[_Wish | None, dict[_Wish | None, list[str]]]:
    """A character's own row, and the aliases that go to each row."""
    aliases: dict[Name, str] = {}
    for alias in member.aliases:
        aliases.setdefault(parse_name(alias), alias)
    rows = [wish for key in aliases for wish in claims[key]] or claims[parse_name(member.name)]
    if not rows:
        return None, {}
    home = next((wish for wish in rows if wish.name == member.name), max(rows, key=rows.count))
    if not any(claims[key] for key in aliases):
        return home, {home: list(aliases.values())}
    shares: dict[_Wish | None, list[str]] = defaultdict(list)
    for key, alias in aliases.items():
        if len(claims[key]) > 1:
            first, second = (wish.line for wish in claims[key][:2])
            raise SourceError(f"{path}: {alias!r} is on lines {first} and {second}; keep one")
        shares[next(iter(claims[key]), None)].append(alias)
    return home, shares
