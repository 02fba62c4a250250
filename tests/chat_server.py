"""An OpenAI-compatible server on loopback that does as a test says."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish_reason="stop", **message):
    text = content if isinstance(content, str | None) else json.dumps(content)
    choice = {"message": {"content": text, **message}, "finish_reason": finish_reason}
    return sending(200, {"choices": [choice], "usage": {"total_tokens": 100}})


def sending(status, body, **headers):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()

    def act(handler):
        handler.send_response(status)
        for name, value in ({"content_length": len(data)} | headers).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(data)

    return act


def failure(status, message="no", **headers):
    return sending(status, {"error": {"message": message}}, **{"retry_after_ms": 1} | headers)


def hang(handler):
    handler.server.ending.wait()


def trickle(handler):
    handler.send_response(200)
    handler.end_headers()
    for _ in range(500):
        if not handler.server.ending.wait(0.02):
            handler.wfile.write(b" ")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append(self)
        acts = self.server.acts
        with suppress(ConnectionError):
            (acts.pop(0) if len(acts) > 1 else acts[0])(self)

    def log_message(self, *_):
        pass


@contextmanager
def chat_server(*acts):
    """It takes each act in turn, and then keeps to the last. `requests` have `path`, `headers` and `body`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.acts, server.requests, server.ending = list(acts), [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.ending.set()
            server.shutdown()
