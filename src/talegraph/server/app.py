"""The routes, and how results and errors become JSON."""

from asyncio import Semaphore
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from inspect import signature
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from talegraph.errors import (
    DependentsError,
    LibraryError,
    MissingPartError,
    StaleError,
    TalegraphError,
    UnknownNameError,
)
from talegraph.explorer.columns import to_json
from talegraph.explorer.page import served_page
from talegraph.library import Library
from talegraph.server import api
from talegraph.server.chores import Chore
from talegraph.server.guard import guarded
from talegraph.server.requests import Answers, Changes, OneCorrection, arguments, body_of

_STATUSES = {UnknownNameError: 404, LibraryError: 409, MissingPartError: 501, TalegraphError: 400}
_QUESTIONS_AT_ONCE = 4


def create_app(library: Library) -> ASGIApp:
    """An ASGI application. It answers only to loopback names, so serve it on 127.0.0.1."""
    page = Chore()
    library = library.putting_off_page(page.put_off)
    endpoints = {path: _endpoint(library, answer) for path, answer in api.RESOURCES.items()}
    asking = Semaphore(_QUESTIONS_AT_ONCE)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        await run_in_threadpool(page.finish)

    async def ask(request: Request) -> Response:
        """Questions can wait for a download, so they must not take all of the threads."""
        async with asking:
            return await run_in_threadpool(endpoints["ask"], request)

    async def correct(request: Request) -> Response:
        sent = await body_of(request, OneCorrection)
        await run_in_threadpool(library.correct, sent.correction, revision=sent.revision)
        return _json(await run_in_threadpool(library.corrections), 201)

    def undo(request: Request) -> Response:
        [options] = arguments(request.query_params, api.undo)
        return _json(api.undo(library, request.path_params["number"], **options))

    async def change(request: Request) -> Response:
        return _json(await run_in_threadpool(api.change, library, await body_of(request, Changes)))

    async def answer(request: Request) -> Response:
        return _json(await run_in_threadpool(api.answer, library, await body_of(request, Answers)))

    routes = [
        Route("/", lambda _: HTMLResponse(served_page())),
        *(Route(f"/api/{path}", endpoint) for path, endpoint in (endpoints | {"ask": ask}).items()),
        Route("/api/corrections", correct, methods=["POST"]),
        Route("/api/corrections/{number:int}", undo, methods=["DELETE"]),
        Route("/api/changes", change, methods=["POST"]),
        Route("/api/review", answer, methods=["POST"]),
    ]
    handlers = dict.fromkeys((TalegraphError, HTTPException, Exception), _error)
    return guarded(Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan))


def _endpoint(library: Library, answer: Callable[..., Any]) -> Callable[[Request], Response]:
    def respond(request: Request) -> Response:
        if "filters" in signature(answer).parameters:
            own, filters = arguments(request.query_params, answer, api.edge_options)
            result = answer(library, api.edge_options(**filters), **own)
        else:
            result = answer(library, **arguments(request.query_params, answer)[0])
        return result if isinstance(result, Response) else _json(result)

    return respond


def _json(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")


def _error(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    if isinstance(error, DependentsError):
        return _json({"error": str(error), "dependents": error.numbers}, 409)
    if isinstance(error, StaleError):
        return _json({"error": str(error), "stale": True}, 409)
    if status := next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), None):
        return _json({"error": str(error)}, status)
    return _json({"error": "talegraph failed; the server's terminal has the details"}, 500)
