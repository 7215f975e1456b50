"""What every request must pass: who is asking, from which page, and with how large a body."""

import secrets
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

UPLOAD_BYTES = 100_000_000
BODY_BYTES = 10_000_000
UPLOADS = "/api/uploads"

_COOKIE = "novelmem"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if scope["path"].startswith("/api/") else "no-cache"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        request = Request(scope)
        stranger = self._without_token(request, self._token) if self._token else _from_afar(request)
        answer = stranger or _from_another_site(request) or self._app
        return await answer(scope, _limited(request, receive), with_headers)

    def _without_token(self, request: Request, token: str) -> Response | None:
        """The link that `serve` prints is traded for a cookie, which keeps the token out of the address bar."""

        def is_right(given: str | None) -> bool:
            return secrets.compare_digest((given or "").encode(errors="replace"), token.encode())

        if request.scope["path"] == "/" and is_right(request.query_params.get("token")):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(_COOKIE, token, httponly=True, samesite="lax")
            return welcome
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if is_right(bearer) or is_right(request.cookies.get(_COOKIE)):
            return None
        cure = "Open the link that `novelmem serve` printed, or send the header Authorization: Bearer TOKEN."
        return JSONResponse(
            {"detail": f"This server needs its token. {cure}"}, 401, {"WWW-Authenticate": "Bearer"}
        )


def _from_afar(request: Request) -> Response | None:
    """A site's own name can be made to point at this machine, so the Host counts as well as the address."""
    try:
        host = urlsplit(f"//{request.headers.get('host', '')}").hostname
    except ValueError:
        host = None
    if not is_loopback(host):
        return _forbidden("The Host header doesn't name this machine. Use localhost or 127.0.0.1.")
    if not (request.client and is_loopback(request.client.host)):
        return _forbidden("Another machine needs a token. Start `novelmem serve` with --host.")
    return None


def _from_another_site(request: Request) -> Response | None:
    origin, host = request.headers.get("origin"), request.headers.get("host")
    if origin is not None and origin not in (f"http://{host}", f"https://{host}"):
        return _forbidden("The Origin header names another site, and only the workspace's own page may ask.")
    # An image or a link carries no Origin.
    if (
        request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        and request.scope["path"] != "/"
    ):
        return _forbidden("Another site made this request, and only the workspace's own page may ask.")
    return None


def _forbidden(cause: str) -> Response:
    return JSONResponse({"detail": cause}, 403)


def _limited(request: Request, receive: Receive) -> Receive:
    limit = UPLOAD_BYTES if request.scope["path"] == UPLOADS else BODY_BYTES
    stated, received = request.headers.get("content-length", ""), 0

    async def counted() -> Message:
        nonlocal received
        if not (stated.isdecimal() and int(stated[:20]) > limit):
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise HTTPException(413, f"That is over the limit of {limit / 1e6:g} MB. Divide it.")

    return counted
