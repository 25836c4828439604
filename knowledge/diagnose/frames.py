"""Reads from a traceback's frames what an expert would: who called whom, and on which value."""

from __future__ import annotations

import keyword
import re
from collections.abc import Sequence

from knowledge.logs.lines import Line
from knowledge.logs.tracebacks import Frame

_PACKAGE = re.compile(r"(?:site|dist)-packages[/\\](\w+)")
_IN_ENVIRONMENT = re.compile(r"(.+?)[/\\][Ll]ib(?:64)?[/\\](?:python[\d.]*[/\\])?\w+-packages[/\\]")
_PASSES_ON = re.compile(
    r"_*(wrap\w*|\w*_wrapper|decorat\w*|inner\w*|\w*call_impl|call__|fn|func|new_func\w*|<\w+>)"
)
"""Decorators and hooks have these names, which tell the reader nothing."""
_EXPRESSION = r"[A-Za-z_]\w*(?:\.\w+|\[[^\[\]]*\]|\([^()]*\))*"
_STRING = re.compile(r"""(?:\b[rbf]{1,2})?(?:"[^"]*"|'[^']*')""")
_VARIABLE = re.compile(r"(?<![\w.])[A-Za-z_][\w.]*(?![\w.(]|=[^=])")
_LONGEST_CODE = 110
_MOST_VARIABLES = 4


def describe(frames: Sequence[Frame], lines: Sequence[Line], error: str) -> dict[str, str]:
    """Returns the values that a rule can ask about these frames. An empty one is unknown."""
    last = frames[-1]
    own = [index for index, frame in enumerate(frames) if _is_own(frame)]
    beyond = frames[own[-1] + 1 :] if own else frames
    imports = (_package(frame) for frame in beyond if frame.function == "<module>")
    environments = (_IN_ENVIRONMENT.match(frame.path) for frame in reversed(frames))
    texts = {
        "raised_in": _owner(last),
        "library": _package(last),
        "function": last.function or "",
        "last_place": _place(last),
        "last_code": source(last, lines),
        "operand": _operand(last, lines, error),
        "importing": next(filter(None, imports), ""),
        "env_path": next((match[1] for match in environments if match), ""),
    }
    if callers := [frame for frame in frames[:-1] if _is_telling(frame)]:
        texts["caller_place"] = _place(callers[-1])
    # A call with the wrong arguments has no frame of its own, so the last frame made that call.
    acting = next(filter(_is_telling, reversed(frames)), last)
    texts |= {"acting_in": _owner(acting), "acting_library": _package(acting)}
    if own:
        texts |= _of_own_frame(frames[own[-1]], beyond, lines)
        texts["passed"] = _passed(texts["code"], texts["operand"], error)
    return texts | {"site": _site(texts)}


def source(frame: Frame, lines: Sequence[Line]) -> str:
    if frame.source_at is None:
        return ""
    # Rich and Jupyter draw a box or an arrow, and the line's number, round the code.
    return re.sub(r"^[\s│]*(❱|-+>) *\d+[\s│]*|[\s│]+$", "", lines[frame.source_at].body).strip()


def _operand(frame: Frame, lines: Sequence[Line], error: str) -> str:
    """Returns the expression that lacked the attribute, key or item, or was 0, if that shows."""
    code = _underlined(frame, lines) or source(frame, lines)
    if attribute := re.search(r"has no attribute '(\w+)'", error):
        uses = [rf"\.{attribute[1]}\b"]
    elif key := re.fullmatch(r"KeyError: '(.+)'", error):
        uses = [rf"(?:\[|\.pop\()['\"]{re.escape(key[1])}['\"]", r"\[[A-Za-z_]"]
    elif error.startswith("ZeroDivisionError"):
        return _divisor(code)
    elif "has no len()" in error:
        return _only_match(rf"\blen\(({_EXPRESSION})\)", code)
    elif "object is not iterable" in error:
        return _only_match(r"\bfor .* in (?:enumerate\()?([\w.]+)\)?[:\]]", source(frame, lines))
    elif error.startswith("IndexError") and not _underlined(frame, lines):
        uses = [r"\[[^'\"]"]  # a key in quotes is not an index
    elif re.search(r"^KeyError|^IndexError|not subscriptable|indices must be", error):
        uses = [r"\[[^\[\]]*\]$", r"\["] if _underlined(frame, lines) else [r"\["]
    else:
        return ""
    use = next((use for use in uses if re.search(use, code)), uses[0])
    return _only_match(rf"(?<![\w.\])])({_EXPRESSION}){use}", code)


def _divisor(code: str) -> str:
    """Returns what the line divides by, if it has one division and the divisor is one term."""
    _, *divisors = re.split(r"(?://?|%)=? *", code)
    match = len(divisors) == 1 and re.match(rf"{_EXPRESSION}(?![\w.(\[])", divisors[0][:300])
    return match[0] if match else ""


def _variables(code: str) -> str:
    """Returns the variables that a line reads, as a list in words, if there are only a few."""
    bare = _STRING.sub("", code).partition("#")[0] if len(code) <= _LONGEST_CODE else ""
    is_whole = bare.count("(") == bare.count(")") and not re.search("[\"']", bare)
    # A loop or a lambda binds names that do not exist before the line runs.
    if not is_whole or re.search(r"\b(for|lambda|as|import|raise)\b", bare):
        return ""
    found = _VARIABLE.findall(bare.split(" = ", 1)[-1])
    names = [f"`{name}`" for name in dict.fromkeys(found) if _is_variable(name)]
    if len(names) > _MOST_VARIABLES:
        return ""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _is_variable(name: str) -> bool:
    is_constant = name.startswith(("torch.", "np.", "tf.", "jnp."))
    return not (is_constant or keyword.iskeyword(name) or name == "self")


def _only_match(expression: str, code: str) -> str:
    found = set(re.findall(expression, code[:300]))
    return found.pop() if len(found) == 1 else ""


def _passed(code: str, operand: str, error: str) -> str:
    """Returns the keyword argument in the user's call that the error is about, as it is written."""
    refused = re.search(r"argument '(\w+)'", error)
    name = refused[1] if refused else operand.removeprefix("self.")
    match = name and re.search(rf"[(,] *({re.escape(name)}=[^,()\"']+)[,)]", code)
    return match[1] if match else ""


def _underlined(frame: Frame, lines: Sequence[Line]) -> str:
    """Returns the part of the source that Python 3.11 and later mark as the one that failed."""
    if frame.source_at is None or frame.source_at + 1 == len(lines):
        return ""
    marks = re.fullmatch(r" *([~^]+)\s*", lines[frame.source_at + 1].body)
    return lines[frame.source_at].body[slice(*marks.span(1))] if marks else ""


def _of_own_frame(frame: Frame, beyond: Sequence[Frame], lines: Sequence[Line]) -> dict[str, str]:
    called = next((each.function or "" for each in beyond if _is_telling(each)), "")
    return {
        "place": _place(frame),
        "code": source(frame, lines),
        "variables": _variables(source(frame, lines)),
        "own_function": "" if (frame.function or "<").startswith("<") else frame.function or "",
        "called_library": _package(beyond[0]) if beyond else "",
        "called_function": "" if called.startswith("__") else called,
        "library_frames": "\n".join(f"{each.path} in {each.function}" for each in beyond),
    }


def _site(texts: dict[str, str]) -> str:
    """Returns where the exception was raised, in words that can follow "raised"."""
    place, code = texts.get("place", ""), texts.get("code", "")
    # A long line is left out, not cut, since half a secret would escape redaction.
    if 0 < len(code) <= _LONGEST_CODE and not code.startswith("raise ") and "`" not in code:
        place += f" (`{code}`)"
    if texts["raised_in"] == "own code" or (place and not texts["library"]):
        return f"at {place}"
    if not place:
        return f"at {texts['last_place']}"
    function = f" (`{texts['function']}`)" if texts["function"][:1].isalpha() else ""
    return f"in {texts['library']}{function}, called from {place}"


def _is_own(frame: Frame) -> bool:
    """A dataclass's generated methods have the same path as the text of `python -c`."""
    return frame.is_users and not (
        frame.path == "<string>" and (frame.function or "").startswith("__")
    )


def _is_telling(frame: Frame) -> bool:
    is_plumbing = frame.path.startswith("<") or _PASSES_ON.fullmatch(frame.function or "fn")
    return _is_own(frame) or not is_plumbing


def _owner(frame: Frame) -> str:
    return "own code" if _is_own(frame) else "library"


def _package(frame: Frame) -> str:
    package = _PACKAGE.search(frame.path)
    return package[1] if package else ""


def _place(frame: Frame) -> str:
    path = frame.path.replace("\\", "/")
    parts = path.split("/")
    name = "/".join(parts[-2:]) if parts[-1].startswith("__") else parts[-1]
    if package := _PACKAGE.search(path):
        name = path[package.start(1) :]
    return f"`{name}`" + (f", line {frame.line}" if frame.line else "")
