"""Keeping other web pages out.

Any page that the user visits can make the browser call a loopback port. Such a call carries that page's
`Origin` or `Sec-Fetch-Site`. A page can also point its own domain at 127.0.0.1, which makes its calls
same-origin, but then the `Host` is its domain.
"""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, since a tunnel may forward another to ours.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def objection(path: str, headers: Headers) -> str | None:
    """Why a request is refused, if it is. Any page may link to ours, which by itself holds no data."""
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return "this server answers only to 127.0.0.1 and localhost"
    foreign_origin = headers.get("origin", f"http://{host}") != f"http://{host}"
    foreign_site = path != "/" and headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    return "this server answers only to its own page" if foreign_origin or foreign_site else None


def guarded(app: ASGIApp) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = scope["type"] == "http" and objection(scope["path"], Headers(scope=scope))
        await (JSONResponse({"error": refusal}, 403) if refusal else app)(scope, receive, send_with_headers)

    return guard
