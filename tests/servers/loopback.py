"""A web server on loopback whose answers come from one method."""

import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: Message
    body: bytes
    status: int = 0

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True))


@dataclass
class Answer:
    body: bytes | str = b""
    status: int = 200
    headers: dict[str, str | None] = field(default_factory=dict)
    """Content-Length may lie, or be None to leave it out."""


def redirect(to, status=302, **headers):
    return Answer(status=status, headers={"Location": to, **headers})


class Loopback:
    """Use it in a `with`. `routes` maps a path to an `Answer`, or to a function of the request."""

    poll_seconds = 0.005
    """How soon it sees that it is to stop. Each look takes processor time."""

    def __init__(self, *, tls=None):
        self.requests = []
        self.routes = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self._server.site = self
        self._server.handle_error = lambda *_: None
        self.port = self._server.server_port
        self.host = f"127.0.0.1:{self.port}"
        self.origin = f"{'https' if tls else 'http'}://{self.host}"
        self.allowed_hosts = frozenset({self.host})

    def __enter__(self):
        serve = self._server.serve_forever
        threading.Thread(target=serve, args=(self.poll_seconds,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        return Answer("Not found", 404)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site, url = self.server.site, urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(url.query))
        request = Request(self.command, unquote(url.path), query, self.headers, sent)
        site.requests.append(request)
        route = site.routes.get(request.path, site.answer)
        answer = route(request) if callable(route) else route
        request.status = answer.status
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        usual = {"Content-Type": "text/html; charset=utf-8", "Content-Length": str(len(body))}
        headers = usual | answer.headers
        self.send_response(answer.status)
        for name, value in headers.items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)
        if headers["Content-Length"] != usual["Content-Length"]:
            self.close_connection = True
            with suppress(OSError):
                self.connection.shutdown(socket.SHUT_WR)

    do_POST = do_HEAD = do_GET

    def log_message(self, *_):
        pass
