"""The command that opens the workspace."""

import os
import secrets
import socket
from typing import Annotated

import typer

from novelmem.errors import InputError
from novelmem_pipelines.cli.terminal import HERE, Where, warn

_SHORTEST_TOKEN = 16


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8765,
    host: Annotated[
        str, typer.Option(help="Any address but this machine's own needs a token.")
    ] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the workspace in the web browser.")] = True,
    book: Where = HERE,
) -> None:
    """Open the workspace in a browser, and serve the HTTP API. The folder needn't hold a book yet."""
    import webbrowser
    from threading import Thread

    import uvicorn

    from novelmem_pipelines.web import app_for

    if book.is_file():
        raise InputError(f"{book} is a file. Give --book a folder.")
    token = token_for(host)
    app = app_for(book, token)
    with _listening(host, port) as listener:
        link = _link(host, listener.getsockname()[1], token)
        warn(f"The workspace is at {link}\nPress Ctrl-C to close it.")
        if browser:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        # No log of requests, which would hold the token. No proxy's word is taken for who is asking.
        config = uvicorn.Config(
            app, log_level="warning", proxy_headers=False, ws="none", timeout_graceful_shutdown=2
        )
        uvicorn.Server(config).run([listener])


def token_for(host: str) -> str | None:
    from novelmem_pipelines.web.guard import is_loopback

    if token := os.environ.get("NOVELMEM_TOKEN"):
        if len(token) < _SHORTEST_TOKEN or not (
            token.isascii() and token.replace("-", "").replace("_", "").isalnum()
        ):
            raise InputError(f"NOVELMEM_TOKEN must be {_SHORTEST_TOKEN} or more letters, digits, - or _.")
        return token
    return None if is_loopback(host) else secrets.token_urlsafe(24)


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        raise InputError(
            f"Port {port} of {host} can't be used: {error}. Give another --port or --host."
        ) from None


def _link(host: str, port: int, token: str | None) -> str:
    name = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}/" + (f"?token={token}" if token else "")


PANEL = "Share"
COMMANDS = {"serve": serve}
