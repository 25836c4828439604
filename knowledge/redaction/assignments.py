"""Finds a value right after a secret's name, whatever the value looks like."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from knowledge.redaction import looks
from knowledge.redaction.labels import Label, label_of
from knowledge.redaction.spans import Span, compiled

_NAME_END = (
    r"(?i)(?:token|secret|pass(?:word|wd|phrase|code)?|pwd?|pat|auth|cred(?:ential)?s?|key|jwt)"
    r"(?:_?[0-9]{1,2}|[_-]?(?:data|value|b64|base64|str|string))?\b"
)
_QUOTE = r"""\\{0,8}["']"""
_NEXT_LINE = r"[ \t]*\r?\n[ \t]+"
_WRAPPER = (
    r"""(?:(?:Some|Secret\w{0,8})\((?=["'])|(?:!!\w{1,8}|&\w{1,30}) (?=\S)|\{(?=\w+\};)"""
    r"""|"{2}(?="\w)|'{2}(?='\w))?"""
)
"""A language may put these before the value itself: `Some("`, a YAML tag, a brace, more quotes."""
_FIELD = rf"(?:{_QUOTE})?(?:[A-Za-z]{{0,12}}[Vv]alue|default)(?:{_QUOTE})?"
_DESCRIPTION = (
    r"""(?:["']?(?:desc|description|type|required)["']?\s?[:=] ?[\w"']{1,20},?\s{1,80})"""
)
_JOINTS = {
    "field": rf"""(?:{_QUOTE})?[,:]?\s{{0,80}}{_DESCRIPTION}{{0,3}}{_FIELD}\s?[:=][ \t]*""",
    "block": rf"(?:{_QUOTE})?: [|>][+-]?{_NEXT_LINE}",
    "lines": rf"(?:{_QUOTE})?(?::|[ \t]*=|[ \t]+\\){_NEXT_LINE}(?:value: )?",
    "flag": r"[\"']?,?[ \t]*\r?\n[ \t]+(?:- )?",
    "equals": rf"(?:{_QUOTE}\]?|: (?:str|Optional\[str\]))?[ \t]*(?:=>?|:=)[ \t]*{_WRAPPER}",
    "colon": rf"(?:{_QUOTE}\]?)?[ \t]*(?::|\xef\xbc\x9a)[ \t]*{_WRAPPER}",
    "dots": r" \.{3,} ",
    "element": r"\"?>(?=[^<\s]{1,200}</)|</(?:name|key)>\s{0,80}<(?:value|string)>",
    "comma": rf"{_QUOTE},[ \t]*(?=b?{_QUOTE})",
    "cell": r"[ \t]*(?:\||│|┃|║)[ \t]*",
    "words": r"""\((?=["'])|(?:[ \t]+(?:is|was|set|to|as|->|→))*:?[ \t]+""",
}
_JOINT = re.compile("|".join(f"(?P<{name}>{joint})" for name, joint in _JOINTS.items()).encode())
_VALUE = "|".join(
    (
        r'b?"((?:[^"\\\r\n]|\\[^\r\n])*)"',
        r"b?'((?:[^'\\\r\n]|\\[^\r\n])*)'",
        r"""\\+["']([^"'\r\n]*?)\\+["']""",
        # Punctuation is part of a bare value, unless another `name=` follows it.
        r"""([^\s"'\\=,](?:[^\s"'\\=]|\\[^\s"'\\nrtux]){0,62}?[^\s"'\\=,;&)\]}:`>])"""
        r"(?:[,;&)\]}]*|[)\]}]*[`>][`>.:,;)\]}]*)(?:\s|$)",
        r"""(?:\\*["'])?([^\s"'\\,;&)\]}]*[^\s"'\\,;&)\]}`>])""",
    )
)
_WORD_AND_NUMBER = re.compile(rb"(?=.{8})[A-Za-z]+[0-9]+!?")
_REACH = 100
_LOOK_AGAIN = 200  # of a harmless value, searched again for names: more would be quadratic
_PLACEHOLDER = re.compile(
    rb"(?is)(?:none|null|nil|true|false|yes|no|on|off|auto|empty|(?:un)?set|required|optional|str"
    rb"|bool|missing|expired|invalid|token|password|secret|api_key|bearer|basic|\*+|x+|\.+|[-=|>].?"
    rb"|--.*|\$[{(].*|(?-i:\$[A-Z_]+)|%s|~/.*|(?:https?|file|s3|gs)://.*|.*\.(?:json|txt|pem|ya?ml)"
    rb")[.:]?"
)
# What an unquoted value is when the line is source code, quoted in a traceback.
_CODE = re.compile(
    rb"[A-Za-z_][A-Za-z_.]*[(\[].*|(?:self|args|os|cfg|config|\w+_args|settings)\.[\w.]+"
    rb"|[a-z_]*_(?:token|key|password|secret)|[A-Z_]*_(?:TOKEN|KEY|PASSWORD|SECRET)"
)
_PLAIN = re.compile(rb"[A-Za-z]+(?:[_.'-][A-Za-z]+)*[.:!?]*|[0-9.e+-]{1,9}|[0-9]*\.[0-9e+-]+")
_MORE_WORDS = re.compile(rb",? [A-Za-z'\"(/][^\s=:]*(?:\s|$)")
_REST_OF_QUOTE = re.compile(rb"""[^'"=\r\n]*(?=['"])""")
_PHRASE = re.compile(rb"(?: [a-z]{2,20}){2,8}(?=\s*$)")
_ERROR_WORDS = re.compile(
    rb"(?i)\b(?:not?|is|are|was|be|has|must|should|can|cannot|could|to|too|for|please|unbound"
    rb"|denied|error|failed|invalid|incorrect|wrong|required|missing|expired|unknown|empty)\b"
)
_SETS_A_VARIABLE = re.compile(rb"\b(?:ENV|setenv) $")
_CLOSERS = dict(zip(b"<({[", b">)}]", strict=True))


@dataclass(frozen=True)
class _Assignment:
    before: bytes
    """This is the end of what precedes the name on its line."""
    name: str
    joint: str
    """This is a key of _JOINTS."""
    between: bytes
    value: bytes
    is_quoted: bool
    after: bytes


def assigned(data: bytes) -> Iterator[Span]:
    position = 0
    while name_end := compiled(_NAME_END).search(data, position):
        position = name_end.end()
        if not (joint := _JOINT.match(data, position)):
            continue
        line = data[max(position - _REACH, 0) : position].rpartition(b"\n")[2]
        name = _last_name(line)
        if label_of(name) is Label.NONE or not (value := compiled(_VALUE).match(data, joint.end())):
            continue
        start, end = value.span(value.lastindex)
        if joint.lastgroup == "element":
            end = start + len(data[start:end].partition(b"<")[0])
        after = data[end : end + _REACH].partition(b"\n")[0]
        kind = joint.lastgroup or ""
        found = _Assignment(
            line[: -len(name)], name, kind, joint[0], data[start:end], start > joint.end(), after
        )
        if _is_next_variable(joint[0], found.value) or not _is_secret(found):
            position = max(position, end - _LOOK_AGAIN)
            continue
        position = end + (_rest_of_quotation(found) or _rest_of_phrase(found))
        yield start, position


def _last_name(line: bytes) -> str:
    if spaced := re.search(
        rb"(?i)(?:api|access|secret|license|unexpected) (?:key|token)$|s/token$", line
    ):
        return spaced[0].decode()
    return re.split(rb"\\[nt]|[^\w.-]", line)[-1].decode()


def _is_next_variable(joint: bytes, value: bytes) -> bool:
    """Recognises an empty value, as in `HF_TOKEN= RANK=0` or a YAML block under `token:`."""
    if joint.endswith(b"= ") and not joint.endswith(b" = "):
        return b"=" in value.rstrip(b"=")
    return b"\n" in joint and value.endswith(b":")


def _rest_of_quotation(found: _Assignment) -> int:
    """A shell prints a value with spaces as `'NAME=two words'`."""
    is_whole_argument = found.before.endswith((b"'", b'"')) and found.joint == "equals"
    if not is_whole_argument or found.is_quoted or label_of(found.name) is not Label.PASSWORD:
        return 0
    rest = _REST_OF_QUOTE.match(found.after)
    return rest.end() if rest and b"[redacted]" not in rest[0] else 0


def _rest_of_phrase(found: _Assignment) -> int:
    """Measures the rest of a password of several words, on a line with only that setting."""
    if found.joint == "block" and label_of(found.name) is Label.PASSWORD:
        return len(found.after.rstrip())
    rest = _PHRASE.match(found.after)
    is_a_setting = found.joint in ("colon", "equals") and not found.before.strip(b" \t-")
    if not (rest and is_a_setting) or label_of(found.name) is not Label.PASSWORD:
        return 0
    return 0 if _ERROR_WORDS.search(found.value + rest[0]) else rest.end()


def _is_secret(found: _Assignment) -> bool:
    label, value = label_of(found.name), found.value
    if not value or _stands_for_a_secret(found) or (found.name == "PWD" and value[:1] == b"/"):
        return False
    if label is Label.HARMLESS:
        return found.name.lower().endswith("token") and looks.is_random(value)
    if label is not Label.PASSWORD and (not value.isascii() or b" " in value):
        return False
    is_plain = bool(_PLAIN.fullmatch(value)) and not looks.is_random(value)
    if not _is_explicit(found):
        return not is_plain and _looks_secret(label, value)
    if label is Label.AMBIGUOUS:
        is_variable = found.name.isupper() or found.name.lower().endswith("token")
        if found.name.lstrip("-") in ("pass", "pw") and (found.is_quoted or found.joint != "colon"):
            return _looks_secret(Label.PASSWORD, value)
        if found.name.lstrip("-") == "token" and _WORD_AND_NUMBER.fullmatch(value):
            return True
        return is_variable and (_is_odd(value) or (found.is_quoted and _is_long_and_mixed(value)))
    if _rest_of_phrase(found):
        return True
    if is_plain and found.joint == "colon" and not found.is_quoted and _is_prose(found):
        return False
    if label is Label.PASSWORD:
        return True
    return len(value) >= (4 if found.name.isupper() else 8 if is_plain else 6)


def _stands_for_a_secret(found: _Assignment) -> bool:
    """Recognises a placeholder, the path where the secret is kept, or the code that fetches it."""
    value = found.value
    if closer := _CLOSERS.get(value[0]):
        return (
            len(value) < 6 or closer in value + found.after or not looks.is_like_a_password(value)
        )
    if _PLACEHOLDER.fullmatch(value) or (value.lstrip(b".")[:1] == b"/" and looks.is_path(value)):
        return True
    return not found.is_quoted and len(value) < _LOOK_AGAIN and bool(_CODE.fullmatch(value))


def _is_explicit(found: _Assignment) -> bool:
    """Returns whether this can only be a name and its value, and not two words of a text."""
    if found.joint in ("comma", "words", "flag") and found.name.startswith("--"):
        return not re.fullmatch(rb"[A-Z_]+\]?", found.value)  # in a usage message
    is_password = label_of(found.name) is Label.PASSWORD
    if found.joint == "comma":
        is_pair = found.before.rstrip(b"\\\"'").endswith(b"(") and found.after[1:2] == b")"
        return is_pair and is_password and (found.name.isupper() or "_" in found.name)
    if found.joint == "cell":
        return not re.search(rb"[A-Za-z]", found.before + found.after) and "_" in found.name
    if found.joint == "words" and is_password:
        is_set_apart = re.search(rb"  |\t|->", found.between) or _SETS_A_VARIABLE.search(
            found.before
        )
        is_a_row = "_" in found.name and bool(is_set_apart) and not found.after.strip()
        return is_a_row or (found.is_quoted and found.between == b" ")
    return found.joint not in ("words", "lines", "flag")


def _looks_secret(label: Label, value: bytes) -> bool:
    """Returns whether the value looks secret enough to make up for a weak label."""
    if not looks.is_like_a_password(value) or looks.is_path(value) or b"=" in value.rstrip(b"="):
        return False
    return label is Label.PASSWORD or (label is Label.CREDENTIAL and _is_odd(value))


def _is_odd(value: bytes) -> bool:
    return len(value) >= 8 and looks.is_like_a_password(value) and not looks.is_wordy(value)


def _is_long_and_mixed(value: bytes) -> bool:
    return len(value) >= 20 and value not in (value.lower(), value.upper()) and b"/" not in value


def _is_prose(found: _Assignment) -> bool:
    """Recognises a colon that begins an error message, as in `DB_PASSWORD: unbound variable`."""
    is_in_a_sentence = found.before.endswith((b" ", b"/")) and found.name.isalpha()
    if is_in_a_sentence and re.search(rb"[a-z][ /]$", found.before) and not found.name.isupper():
        is_password = label_of(found.name) is Label.PASSWORD
        if not is_password or found.value[-1:] in b".:":
            return True
    return found.value.endswith(b":") or bool(_MORE_WORDS.match(found.after))
