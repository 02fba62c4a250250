"""A loopback port, and the server that listens on it."""

import os
import socket
from threading import Thread

import uvicorn

from talegraph.errors import TalegraphError
from talegraph.library import Library
from talegraph.server.app import create_app

HOST = "127.0.0.1"
USUAL_PORT = 8253


def listen(port: int | None = None) -> socket.socket:
    """By default the usual port, so that bookmarks last, or any free one when that is taken."""
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = os.strerror(error.errno or 0).lower()
        raise TalegraphError(f"port {port}: {cause}; choose another with `port=`") from error


def address_of(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


def create_server(library: Library) -> uvicorn.Server:
    """Start it with `.run([listener])`."""
    config = uvicorn.Config(create_app(library), log_level="warning", ws="none", proxy_headers=False)
    return uvicorn.Server(config)


def serve_in_background(library: Library, port: int | None) -> str:
    listener = listen(port)
    Thread(target=create_server(library).run, args=[[listener]], daemon=True).start()
    return address_of(listener)
