"""From a request's query or body to checked Python values."""

import json
import re
from collections.abc import Callable
from inspect import Parameter, signature
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, convert
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request

from talegraph.errors import TalegraphError
from talegraph.records.cast import PERSON, Correction

_TRUTH = {"1": True, "true": True, "0": False, "false": False}
_LARGEST_BODY = 100_000  # bytes


class _Sent(Struct, forbid_unknown_fields=True):
    """A correction, as a request has it."""

    action: str
    names: tuple[str, ...] = ()
    position: int | None = None
    document: str | None = None
    value: str = ""
    end: int | None = None
    chapters: tuple[int, int] | None = None
    by: str = PERSON

    @property
    def correction(self) -> Correction:
        return Correction(**{name: getattr(self, name) for name in _Sent.__struct_fields__})


class OneCorrection(_Sent):
    revision: str | None = None


class Changes(Struct, forbid_unknown_fields=True):
    """Corrections to save, or the numbers or the giver of those to undo."""

    corrections: tuple[_Sent, ...] = ()
    undo: tuple[int, ...] = ()
    undo_by: str | None = None
    dependents: str | None = None
    revision: str | None = None

    def __post_init__(self) -> None:
        if bool(self.corrections) == bool(self.undo or self.undo_by):
            raise ValueError("give either 'corrections', or 'undo' or 'undo_by'")


class _Answer(Struct, forbid_unknown_fields=True):
    id: str
    choice: str
    passage: int | None = None


class Answers(Struct, forbid_unknown_fields=True):
    """To the questions of a review."""

    answers: tuple[_Answer, ...]
    by: str = PERSON
    revision: str | None = None


Body = TypeVar("Body")


def arguments(query: QueryParams, *functions: Callable[..., Any]) -> list[dict[str, Any]]:
    """Each function's keyword-only arguments. A misspelt name is an error, or it would pass for no filter."""
    wanted = [
        {p.name: p for p in signature(function).parameters.values() if p.kind is Parameter.KEYWORD_ONLY}
        for function in functions
    ]
    known = [name for parameters in wanted for name in parameters]
    if unknown := [name for name in query if name not in known]:
        raise TalegraphError(f"no parameter {unknown[0]!r}: this takes {', '.join(known) or 'none'}")
    return [{name: _value(p, query.getlist(name)) for name, p in parameters.items()} for parameters in wanted]


def _value(parameter: Parameter, given: list[str]) -> Any:
    name, kind = parameter.name, parameter.annotation
    if not given:
        if parameter.default is Parameter.empty:
            raise TalegraphError(f"the parameter {name!r} is needed")
        return parameter.default
    if kind == tuple[str, ...]:
        return tuple(given)
    if len(given) > 1:
        raise TalegraphError(f"{name!r} can be given only once")
    if kind is bool:
        if given[0] not in _TRUTH:
            raise TalegraphError(f"{name!r} must be true or false")
        return _TRUTH[given[0]]
    if kind in (int, int | None):
        if not re.fullmatch(r"[0-9]{1,9}", given[0]):
            raise TalegraphError(f"{name!r} must be a whole number")
        return int(given[0])
    return given[0]


async def body_of(request: Request, kind: type[Body]) -> Body:
    try:
        return convert(await _json_body(request), kind)
    except ValidationError as error:
        raise TalegraphError(
            f"the body is not as this address takes it: {error}".replace("`", "'")
        ) from error


async def _json_body(request: Request) -> object:
    # No form can send this type, and a script on another page has to ask first.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "the body must be sent as application/json")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_BODY:
            raise HTTPException(413, f"the body can have at most {_LARGEST_BODY:,} bytes")
    try:
        value = json.loads(body)
        json.dumps(value, ensure_ascii=False).encode()  # JSON can spell half a surrogate pair; SQLite cannot
    except (ValueError, RecursionError) as error:
        raise TalegraphError("the body is not valid JSON") from error
    return value
