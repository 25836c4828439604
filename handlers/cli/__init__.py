"""The command line. Only the command that is run is imported, so that `explain` starts quickly."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

_COMMANDS = (
    *("demo", "init", "doctor", "serve", "explain", "status"),
    *("check", "notify", "report", "audit", "rules", "mcp"),
)
"""Each is a module here, with a function of the same name or an `app` of its own commands."""


def main() -> None:
    named = [name for name in sys.argv[1:2] if name in _COMMANDS]
    if named == ["explain"]:
        # Nearly all that it allocates is needed to the end, so collecting it is wasted time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        files = [word for word in sys.argv[2:] if word != "--json"]
        if files and all(word == "-" or not word.startswith("-") for word in files):
            _explain(files, json_lines="--json" in sys.argv)
    _app_with(named or _COMMANDS)()


def _explain(files: list[str], json_lines: bool) -> None:
    """Runs `explain` and exits, without showing Typer the arguments.

    To parse any value Typer imports pydantic, which takes a third of the time for a small log.
    """
    from handlers.cli.explain import explain

    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command(add_help_option=False)(lambda: explain(files, json_lines))
    app([])


def __getattr__(name: str) -> typer.Typer:
    """Makes `app`, which has every command, only if it is asked for."""
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _app_with(_COMMANDS)


def _app_with(commands: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        help="Explains failed and stuck training jobs.",
        callback=lambda: None,  # without one, Typer expects no name before a sole command
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for name in commands:
        module = import_module(f"{__name__}.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app
