"""The page itself: the script, the style and the data in one file that asks the network for nothing."""

import html
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import file_digest, sha256
from os import PathLike
from pathlib import Path

from talegraph.errors import TalegraphError
from talegraph.explorer import bundle
from talegraph.explorer.columns import Table, to_json
from talegraph.explorer.comparisons import enclosed_comparisons
from talegraph.explorer.overview import has_one_graph, overview
from talegraph.exports.escaping import one_line
from talegraph.exports.files import replacing, starts_with
from talegraph.records.listings import DocumentInfo
from talegraph.store import Store, derived
from talegraph.store.listings.network import CHRONICLE
from talegraph.store.writing import digest

# A collection within both limits is whole in its page. One document always is.
MOST_DOCUMENTS = 50
MOST_WORDS = 600_000
MOST_LISTED = 5_000

_OPENING = (
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="generator" content="talegraph">\n'
)
_NOTEBOOK_HEIGHT = 720
_EDITION = 1  # raised when the same library and the same script would give another page


def page_beside(store: Store) -> Path:
    """Where the library's page goes: NAME.html, unless that is some other file, such as the book itself."""
    plain = store.path.with_suffix(".html")
    return plain if _may_write(plain) else store.path.with_name(f"{store.path.stem}.explorer.html")


def write_page(
    store: Store,
    path: str | PathLike[str] | None = None,
    *,
    document: str | None = None,
    opening: Store | None = None,
    evidence_only: bool = False,
    overwrite: bool = False,
) -> Path:
    """Write the explorer for a library, its `opening` or some of its documents. Only a page is replaced."""
    target = page_beside(store) if path is None else Path(path).expanduser()
    is_abridged = evidence_only or opening is not None
    if is_abridged and target.resolve() == page_beside(store).resolve():
        raise TalegraphError(
            f"{target}: that is the library's own page, which every change fills with the whole text again; "
            "give this one another name"
        )

    def objection(existing: Path) -> str | None:
        return None if overwrite or _may_write(existing) else "that is not a page that talegraph wrote"

    def write() -> bytes:
        inputs, shown = [store.path, *store.inputs()], opening or store
        with replacing([target], inputs, objection) as (draft,), draft.open("wb") as file, shown.reading():
            file.writelines(_offline_page(shown, document, evidence_only))
        return _digest(target)

    if document is not None or is_abridged or store.derived(_edition(store), write) != _digest(target):
        write()
    return target


def stale_page(store: Store) -> Path | None:
    """The page beside a library, if there is one and it shows an earlier state."""
    page = page_beside(store)
    is_ours = page.exists() and _may_write(page)
    return page if is_ours and derived.current(store, _edition(store)) != _digest(page) else None


def _edition(store: Store) -> str:
    """Under this name the library remembers the digest of its page, until it changes."""
    code, limits = _allowed(bundle.script() + bundle.style()), (MOST_DOCUMENTS, MOST_WORDS, MOST_LISTED)
    return f"page {digest(_EDITION, CHRONICLE, code, limits, store.path.name, store.path.stat().st_mode)}"


def page_data(store: Store, document_id: str | None, *, series: bool = False) -> Table:
    """What the served page asks for: a document, the series as one, or the overview."""
    from talegraph.explorer.book.tables import book_data

    with store.reading():
        if document_id is None and not series:
            return overview(store, store.documents(), whole=True)
        if document_id is None and not has_one_graph(store, store.documents()):
            raise TalegraphError(f"{store.path.name} is not a series that has one graph")
        return book_data(store, store.ids() if document_id is None else [document_id], served=True)


def refresh_page(store: Store) -> Path | None:
    """Bring the page beside a library up to date, if there is one."""
    return write_page(store) if page_beside(store).exists() else None


def served_page() -> str:
    """The page without data, which it then asks the server for."""
    return b"".join(_page("talegraph", (), connect="'self'")).decode()


def notebook_html(store: Store, document: str | None = None) -> str:
    """The page in a frame, where it can neither read the notebook nor disturb its style."""
    with store.reading():
        page = b"".join(_offline_page(store, document)).decode()
    page = html.escape(page, quote=False).replace('"', "&quot;")
    look = f"width: 100%; height: {_NOTEBOOK_HEIGHT}px; border: 1px solid #8884"
    sandbox = "allow-scripts allow-forms allow-downloads"
    return f'<iframe title="talegraph" sandbox="{sandbox}" style="{look}" srcdoc="{page}"></iframe>'


def _digest(path: Path) -> bytes:
    if not path.exists():
        return b""
    with path.open("rb") as file:
        return file_digest(file, sha256).digest()


def _may_write(path: Path) -> bool:
    return not path.exists() or (path.is_file() and starts_with(path, _OPENING.encode()))


def _offline_page(store: Store, document: str | None, evidence_only: bool = False) -> Iterator[bytes]:
    documents = store.documents()
    if document is not None:
        wanted = set(store.find_documents(document))
        documents = [info for info in documents if info.id in wanted]
    title = documents[0].title if len(documents) == 1 else store.path.stem
    return _page(title, _blocks(store, document, documents, evidence_only), connect="'none'")


def _blocks(
    store: Store, document: str | None, documents: Sequence[DocumentInfo], evidence_only: bool
) -> Iterator[tuple[str, Table]]:
    """Each is parsed only when it is needed, and only one document is in memory while they are written."""
    small = len(documents) <= MOST_DOCUMENTS and sum(info.words for info in documents) <= MOST_WORDS
    whole = small or len(documents) == 1
    summary = overview(store, documents, whole=whole, most=MOST_LISTED, quoting=not evidence_only)
    yield "overview", summary | {"comparisons": enclosed_comparisons(store, document, summary)}
    if whole or summary["series"]:
        from talegraph.explorer.book.tables import book_data

        for index, info in enumerate(documents if whole else ()):
            yield f"document-{index}", book_data(store, [info.id], evidence_only=evidence_only)
        if summary["series"]:
            ids = [info.id for info in documents]
            yield "series", book_data(store, ids, evidence_only=evidence_only or not whole)


def _page(title: str, blocks: Iterable[tuple[str, Table]], *, connect: str) -> Iterator[bytes]:
    script, style = bundle.script(), bundle.style()
    policy = (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; "
        f"connect-src {connect}; img-src data:; base-uri 'none'; form-action 'none'"
    )
    yield (
        f'{_OPENING}<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(one_line(title))}</title>\n"
        f'<link rel="icon" href="data:,">\n<style>{style}</style>\n'
    ).encode(errors="backslashreplace")
    for name, data in blocks:
        yield f'<script type="application/json" id="{name}">'.encode()
        for number, (key, value) in enumerate(data.items()):  # a whole book's JSON would be copied thrice
            yield from (b"," if number else b"{", to_json(key), b":", to_json(value))
        yield b"}</script>\n"
    yield f'<script type="module">{script}</script>\n'.encode()
    yield b"<body><noscript>The explorer needs JavaScript. Open this file in a web browser.</noscript>\n"


def _allowed(code: str) -> str:
    return f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"
