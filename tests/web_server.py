"""A real HTTP server on loopback, for tests that fetch.

with WebServer() as server:
    url = server.serve("/fees", "<h1>Fees</h1>")
    server.serve("/old", status=301, headers={"Location": url})
"""

import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


def answers(url):
    """For polling a server that is starting. By default, httpx would load every certificate each time."""
    try:
        return httpx.get(url, trust_env=False, verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)).is_success
    except httpx.TransportError:
        return False


class Request(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        with suppress(ConnectionError):  # the client may hang up on purpose
            self.server.routes.get(self.path, lambda request: request.answer(status=404))(self)

    def answer(self, body=b"", *, status=200, headers=None):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {
            "Content-Type": "text/html",
            "Content-Length": len(body),
            **(headers or {}),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class WebServer(ThreadingHTTPServer):
    """Any path that is not served answers 404. `requests` has every request so far."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Request)
        self.routes = {}
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def url(self, path):
        return f"http://127.0.0.1:{self.server_port}{path}"

    def serve(self, path, body=b"", *, status=200, headers=None):
        """Always give this answer at `path`. Returns its URL."""
        return self.handle(path, lambda request: request.answer(body, status=status, headers=headers))

    def handle(self, path, respond):
        """Call `respond(request)` for each request of `path`. Returns its URL."""
        self.routes[path] = respond
        return self.url(path)

    def hits(self, path):
        return sum(request.path == path for request in self.requests)
