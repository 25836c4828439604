"""Real executables whose behaviour is a method of an object in the test's process."""

import os
import shlex
import shutil
import socketserver
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

# A test makes dozens of calls, and Bash starts in a tenth of the time that Python takes.
PROGRAM = r"""#!{bash}
exec 3<>/dev/tcp/127.0.0.1/{port} || exit 70
{{ printf '%s\0' $# {name} "$@"; /usr/bin/env -0; printf '\0'; }} >&3
read -r status <&3 && IFS= read -r -d '' err <&3 || exit 70
printf %s "$err" >&2
((status)) || exec /bin/cat <&3
/bin/cat <&3
exit "$status"
"""


class Failure(Exception):
    def __init__(self, err, status=1, out=""):
        self.reply = (status, out, err + "\n")


class _Server(socketserver.ThreadingTCPServer):
    request_queue_size = 128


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

        class Handler(socketserver.BaseRequestHandler):
            def handle(self):
                words = _words(self.request)
                with suppress(StopIteration, ConnectionError):  # the program was killed
                    count, name = int(next(words)), next(words)
                    args = [next(words) for _ in range(count)]
                    environment = dict(pair.split("=", 1) for pair in iter(words.__next__, ""))
                    status, out, err = fake._answer(name, args, environment)
                    self.request.sendall(f"{status}\n{err}\0{out}".encode())

        self._server = _Server(("127.0.0.1", 0), Handler)
        self._bin = tempfile.TemporaryDirectory()
        port = self._server.server_address[1]
        for name in self.programs:
            program = Path(self._bin.name, name)
            program.write_text(PROGRAM.format(bash=shutil.which("bash"), port=port, name=name))
            program.chmod(0o755)
        self.env = {"PATH": f"{self._bin.name}:/usr/bin:/bin"}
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


def _words(connection):
    """Yields each word that the program sends. A NUL ends a word."""
    unread = b""
    while chunk := connection.recv(2**16):
        *words, unread = (unread + chunk).split(b"\0")
        yield from map(os.fsdecode, words)


def _let_others_in(folder):
    """Opens pytest's folders, which only their owner may enter, so that logs are public."""
    for each in (folder, *folder.parents):
        if any(part.startswith("pytest-") for part in each.parts):
            each.chmod(0o755)
