"""What each address of the API answers. Keyword-only parameters come from the query string."""

import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.background import BackgroundTask
from starlette.responses import FileResponse

from talegraph.english.people.roles import ROLES
from talegraph.english.story.plot_wording import PLOT_PHRASES
from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.explorer.book.tables import book_data
from talegraph.explorer.comparisons import comparison_data
from talegraph.exports.formats import FORMATS
from talegraph.library import Library
from talegraph.records.edges import EdgeOptions
from talegraph.records.review import Answer
from talegraph.server.requests import Answers, Changes


def _chapters(first: int | None, last: int | None) -> tuple[int, int] | None:
    if first is None and last is None:
        return None
    chosen = 1 if first is None else first, sys.maxsize if last is None else last
    if not 1 <= chosen[0] <= chosen[1]:
        raise TalegraphError("chapters count from 1, and 'first' cannot come after 'last'")
    return chosen


def edge_options(
    *,
    grain: str = "label",
    verb: tuple[str, ...] = (),
    label: tuple[str, ...] = (),
    supersense: tuple[str, ...] = (),
    first: int | None = None,
    last: int | None = None,
    unasserted: bool = False,
    min_weight: int = 1,
) -> EdgeOptions:
    """The query parameters of every address that takes `filters`."""
    return EdgeOptions(
        grain=grain,
        verbs=verb,
        labels=label,
        supersenses=supersense,
        chapters=_chapters(first, last),
        asserted_only=not unasserted,
        min_weight=min_weight,
    )


def documents(library: Library) -> object:
    return library.documents()


def text(library: Library, *, document: str | None = None, start: int = 0, end: int | None = None) -> object:
    document_id = library.document_id(document)
    whole = library.text(document_id)
    start, end, _ = slice(start, end).indices(len(whole))
    return {"document": document_id, "start": start, "end": max(start, end), "text": whole[start:end]}


def cast(library: Library, *, document: str | None = None) -> object:
    return library.cast(document)


def edges(
    library: Library,
    filters: EdgeOptions,
    *,
    name: tuple[str, ...] = (),
    document: str | None = None,
    limit: int = 100,
) -> object:
    return library.edges(*name, document=document, limit=limit or None, **filters)


def relationships(
    library: Library,
    filters: EdgeOptions,
    *,
    name: tuple[str, ...] = (),
    document: str | None = None,
    limit: int = 20,
) -> object:
    return library.relationships(*name, document=document, limit=limit, **filters)


def plot(
    library: Library,
    *,
    name: tuple[str, ...] = (),
    document: str | None = None,
    first: int | None = None,
    last: int | None = None,
    limit: int = 0,
) -> object:
    return library.plot(*name, document=document, chapters=_chapters(first, last), limit=limit or None)


def ties(library: Library, *, name: tuple[str, ...] = (), document: str | None = None) -> object:
    return library.ties(*name, document=document)


def profile(library: Library, filters: EdgeOptions, *, name: str, document: str | None = None) -> object:
    return library.profile(name, document, **filters)


def scenes(
    library: Library,
    *,
    name: tuple[str, ...] = (),
    place: str | None = None,
    document: str | None = None,
    first: int | None = None,
    last: int | None = None,
) -> object:
    return library.scenes(*name, place=place, document=document, chapters=_chapters(first, last))


def places(
    library: Library,
    *,
    name: str | None = None,
    document: str | None = None,
    first: int | None = None,
    last: int | None = None,
) -> object:
    return library.places(name, document=document, chapters=_chapters(first, last))


def metadata(library: Library, *, document: str | None = None) -> object:
    return library.metadata(document)


def compare(
    library: Library,
    *,
    by: tuple[str, ...] = (),
    document: str | None = None,
    top: int | None = None,
    network: str = "contacts",
) -> object:
    return library.compare(*by, document=document, top=top, network=network)


def ask(
    library: Library,
    *,
    question: str,
    method: str = "default",
    limit: int = 5,
    document: str | None = None,
    first: int | None = None,
    last: int | None = None,
) -> object:
    return library.ask(
        question, method=method, limit=limit, document=document, chapters=_chapters(first, last)
    )


def events(
    library: Library,
    *,
    who: str | None = None,
    did: str | None = None,
    whom: str | None = None,
    what: str | None = None,
    where: str | None = None,
    when: str | None = None,
    document: str | None = None,
    first: int | None = None,
    last: int | None = None,
    unasserted: bool = False,
    limit: int = 50,
) -> object:
    return library.events(
        who=who,
        did=did,
        whom=whom,
        what=what,
        where=where,
        when=when,
        document=document,
        chapters=_chapters(first, last),
        unasserted=unasserted,
        limit=limit,
    )


def clusters(
    library: Library,
    *,
    objects: str | None = None,
    n: int = 2,
    holding: tuple[str, ...] = (),
    document: str | None = None,
    limit: int = 20,
) -> object:
    return library.clusters(objects=objects, n=n, holding=holding, document=document, limit=limit)


def sentence(library: Library, *, position: int, document: str | None = None, strict: bool = False) -> object:
    return library.sentence_graph(position, document, strict=strict)


def corrections(library: Library, *, by: str | None = None) -> object:
    return library.corrections(by)


def revision(library: Library) -> object:
    return {"revision": library.revision()}


def undo(
    library: Library, number: int, *, dependents: str | None = None, revision: str | None = None
) -> object:
    undone = library.take_back(number, dependents=dependents, revision=revision).corrections
    return next(saved for saved in undone if saved.number == number)


def change(library: Library, sent: Changes) -> object:
    if sent.corrections:
        return library.correct(*(each.correction for each in sent.corrections), revision=sent.revision)
    return library.take_back(*sent.undo, by=sent.undo_by, dependents=sent.dependents, revision=sent.revision)


def review(
    library: Library, *, document: str | None = None, kind: tuple[str, ...] = (), limit: int = 20
) -> object:
    return library.review(document, kinds=kind)[: limit or None]


def answer(library: Library, sent: Answers) -> object:
    answers = [Answer(each.id, each.choice, each.passage) for each in sent.answers]
    report = library.answer_review(answers, by=sent.by, revision=sent.revision)
    if report.dropped and not report.saved.corrections:
        raise TalegraphError(f"the answer was not saved: {report.dropped[0][1]}")
    return asdict(report.saved) | {"dropped": report.dropped}


def export(
    library: Library,
    filters: EdgeOptions,
    *,
    format: str = "json",
    document: str | None = None,
    table: str | None = None,
    figure: str | None = None,
    top: int | None = None,
    name: tuple[str, ...] = (),
) -> FileResponse:
    offered = [name for name, each in FORMATS.items() if not each.is_folder]
    if format not in offered:
        raise UnknownNameError(f"no export format {format!r}: choose one of {', '.join(offered)}")
    suffix = next(iter(FORMATS[format].suffixes), f".{format.partition('-')[0]}")
    folder = TemporaryDirectory()
    try:
        path = Path(folder.name, f"export{suffix}")
        library.export(
            path, format, document=document, top=top, names=name, table=table, figure=figure, **filters
        )
    except BaseException:
        folder.cleanup()
        raise
    return FileResponse(path, filename=library.path.stem + suffix, background=BackgroundTask(folder.cleanup))


def explorer_overview(library: Library) -> object:
    return library.page_data() | {"writable": library.writable}


def explorer_series(library: Library) -> object:
    return library.page_data(series=True)


def explorer_comparison(library: Library, *, by: str) -> object:
    return comparison_data(library.compare(by))


def explorer_document(library: Library, *, document: str, until: int | None = None) -> object:
    if until is not None:
        opening = library.until(until, document)  # whose events and graphs the page has, as if from disk
        return book_data(opening.store, [opening.document_id(document)]) | {"opening": True}
    revision = library.revision()  # first, so that a change meanwhile makes the page stale
    words = {"roles": sorted({role.name for role in ROLES.values()}), "plotKinds": PLOT_PHRASES}
    return library.page_data(document) | ({"revision": revision, **words} if library.writable else {})


RESOURCES: dict[str, Callable[..., object]] = {
    "documents": documents,
    "text": text,
    "cast": cast,
    "plot": plot,
    "ties": ties,
    "edges": edges,
    "relationships": relationships,
    "profile": profile,
    "scenes": scenes,
    "places": places,
    "metadata": metadata,
    "compare": compare,
    "ask": ask,
    "events": events,
    "clusters": clusters,
    "sentence": sentence,
    "corrections": corrections,
    "review": review,
    "revision": revision,
    "export": export,
    "explorer/overview": explorer_overview,
    "explorer/series": explorer_series,
    "explorer/comparison": explorer_comparison,
    "explorer/document": explorer_document,
}
