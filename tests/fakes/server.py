"""The base of the fakes that speak HTTP: a real server on loopback."""

import json
import re
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

HANG_UP = object()
"""Returned by `answer` to close the connection without a reply."""


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    def param(self, name, default=None):
        return self.query.get(name, [default])[0]


class FakeServer:
    """Subclasses give `answer(call)`, which returns a status and text, bytes or JSON data."""

    protocol = "HTTP/1.0"
    tls = None
    """An SSL context, to serve HTTPS."""

    def __init__(self):
        self.calls = []
        self.down = False
        self.refusing = False
        self.failing = {}
        """The reply to give in place of the real one, by an expression for the path."""

    def answer(self, call):
        raise NotImplementedError

    def go_down(self):
        self.down = True

    def refuse(self):
        self.refusing = True

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        if self.tls:
            self._server.socket = self.tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if self.tls else 'http'}://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # a connection over this limit waits a second for its next try


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    @property
    def protocol_version(self):
        return self.server.fake.protocol

    def serve(self):
        fake, url = self.server.fake, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        call = Call(self.command, url.path, parse_qs(url.query), headers, body)
        fake.calls.append(call)
        if fake.down:
            return
        faults = (reply for path, reply in fake.failing.items() if re.search(path, call.path))
        reply = (403, {"message": "Forbidden"}) if fake.refusing else next(faults, None)
        reply = reply or fake.answer(call)
        if reply is not HANG_UP:
            self.reply(*reply)

    def reply(self, status, content):
        is_text = isinstance(content, str | bytes)
        data = content if is_text else json.dumps(content)
        data = data.encode() if isinstance(data, str) else data
        self.send_response(status)
        self.send_header("Content-Type", "text/plain" if is_text else "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve

    def log_message(self, *_):
        pass
