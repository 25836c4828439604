"""The data server of the demo's fine-tuning job."""

import json
import socketserver
import threading
from typing import Self

EXAMPLES = [[n / 10, 3 * n / 10] for n in range(11)]


class _Handler(socketserver.StreamRequestHandler):
    def handle(self) -> None:
        self.wfile.write(json.dumps(EXAMPLES).encode())


class DataServer:
    """Holds its port from the start, but refuses connections until `start`."""

    def __init__(self) -> None:
        self._server = socketserver.TCPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.server_bind()
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.1], daemon=True)
        self.port = self._server.server_address[1]

    def start(self) -> None:
        if not self._thread.is_alive():
            self._server.server_activate()
            self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._thread.is_alive():
            self._server.shutdown()
        self._server.server_close()
