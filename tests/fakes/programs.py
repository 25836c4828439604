"""Real executables whose behaviour is a method of an object in the test's process."""

import json
import shlex
import socketserver
import sys
import tempfile
import threading
from pathlib import Path

PROGRAM = """#!{python} -IS
import json, os, socket, sys
link = socket.socket(socket.AF_UNIX)
link.connect({socket!r})
link.sendall(json.dumps([{name!r}, sys.argv[1:], dict(os.environ)]).encode() + b"\\n")
status, out, err = json.load(link.makefile())
sys.stdout.buffer.write(out.encode())
sys.stderr.write(err)
sys.exit(status)
"""


class Failure(Exception):
    def __init__(self, err, status=1, out=""):
        self.reply = (status, out, err + "\n")


class FakePrograms:
    """Each name in `programs` is a method that takes the arguments and returns the output."""

    programs = ()

    def __init__(self, folder):
        self.folder = Path(folder)
        self.calls = []
        self.environment = {}
        self.failure = None
        self.crashes = []

    def __enter__(self):
        fake = self
        _let_others_in(self.folder)

        class Handler(socketserver.StreamRequestHandler):
            def handle(self):
                reply = fake._answer(*json.loads(self.rfile.readline()))
                self.wfile.write(json.dumps(reply).encode())

        self._bin = tempfile.TemporaryDirectory()  # a socket's path must be short
        socket = f"{self._bin.name}/socket"
        for name in self.programs:
            program = Path(self._bin.name, name)
            program.write_text(PROGRAM.format(python=sys.executable, socket=socket, name=name))
            program.chmod(0o755)
        self.env = {"PATH": f"{self._bin.name}:/usr/bin:/bin"}
        self._server = socketserver.ThreadingUnixStreamServer(socket, Handler)
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()
        self._bin.cleanup()
        assert not self.crashes

    def sent(self):
        return [shlex.join(call) for call in self.calls]

    def _answer(self, name, args, environment):
        self.calls.append([name, *args])
        self.environment = environment
        try:
            return self.failure.reply if self.failure else (0, getattr(self, name)(args), "")
        except Failure as failure:
            return failure.reply
        except Exception as error:
            self.crashes.append((name, args, error))
            return 70, "", f"the fake does not know this call: {error!r}"


def _let_others_in(folder):
    """Through pytest's folders, which only their owner may enter, so that logs are public."""
    for each in (folder, *folder.parents):
        if any(part.startswith("pytest-") for part in each.parts):
            each.chmod(0o755)
