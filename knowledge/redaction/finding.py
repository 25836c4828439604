"""Where the secrets in a text are."""

from __future__ import annotations

from collections.abc import Iterator

from knowledge.redaction.spans import Span, compiled

# Distinct enough to be recognised even when glued to other text.
_TOKENS = (
    r"(?:hf_|api_org_)[A-Za-z0-9]{30,}",
    r"hf_(?:oauth|jwt)_[\w.-]{30,}",
    r"(?:nvapi-|wandb_v1_|github_pat_|dckr_pat_|pypi-AgE|sk-(?:ant|proj|svcacct|or)-)[\w-]{20,}",
    r"(?:gh[pousr]_|npm_|gsk_)[A-Za-z0-9]{30,}",
    r"(?:gl(?:pat|dt|rt|cbt|ptt)-|GOCSPX-|ya29\.|hvs\.|sha256~)[\w.-]{20,}",
    r"(?:xox[abcdeoprs]|xapp)-[0-9][\w-]{8,}",
    r"(?:AKIA|ASIA)[A-Z0-9]{16}",
    r"AIza[\w-]{35}",
    r"[sr]k_(?:live|test)_[A-Za-z0-9]{20,}",
    r"dapi[0-9a-f]{32}",
    r"eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)*",
    r"LS0tLS1CRUdJTi[A-Za-z0-9+/]{40,}=*",  # a PEM file in base64, as in a kubeconfig
    r"\bsk-[A-Za-z0-9]{32,}",
)
_WORD = r"""[^\s"'\\]"""
_SAME_COMMAND = r"(?:[ \t]+[^\s;|&]+){0,8}?[ \t]+"
_ARGUMENT = r"""("[^"\r\n]+"|'[^'\r\n]+'|[^\s"'$<-][^\s"']*)"""
_KEY_EDGE = r"[A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----"
# The secret is the group that took part in the match.
_PLACES = (
    r"""://[^\s/:"']*:([^\s/"'$*{<][^\s/"']*)@""",
    r"""://[^\s/:"'@]+:([\w+]*[A-Za-z][\w+]*/[\w+/=]+)@[\w-]+[./]""",
    r"https?://([\w-]{20,}):?@",
    r"hooks\.slack\.com/(?:services|workflows|triggers|commands|actions)/([\w/-]{8,})",
    r"(?:discord(?:app)?\.com/api/webhooks|webhook\.office\.com/webhookb2)/([\w/@-]{8,})",
    r"(?i)(?:[?&]|&amp;|\\u0026|%26|%3F)(?:(?:x-amz-|x-goog-)?(?:signature|credential)|sig|key|jwt"
    r"|x-amz-security-token)(?:=|%3D)([\w%+/=.~-]{12,})",
    r"""(?i)authorization[\\"']*[ \t]*[:=,][ \t]*b?[\\"'\[]*"""
    r"(?:(?:bearer|basic|token|apikey|key|negotiate)[ \t]+([\w+/=.~:-]{6,})|([\w+/=.~]{24,}))",
    r"(?i)\bbearer(?:[ \t]+|%20)([\w+/=.~-]{20,}|[\w+/=.~-]{6,}[0-9][\w+/=.~-]*)",
    r"(?i)\bsignature=([0-9a-f]{64})",
    r"""(?i)\bcookies?[\\"']*:[ \t]*[\\"'\[]*([\w.-]+=(?:"[^\s"';,]+"|[^\r\n"'\\])+)""",
    rf"\b(?:wandb|swanlab) login{_SAME_COMMAND}[\"']?([\w-]{{20,}})",
    r"""\blogin\((?:[^()\n]{0,60}key=)?["']([\w-]{20,})""",
    rf"\b(?:(?:docker|podman|registry|oras|az) login|sshpass){_SAME_COMMAND}-p[ \t]*{_ARGUMENT}",
    rf"""\bcurl{_SAME_COMMAND}(?:-u|--user)[ \t=]*["']?[^\s:]*:([^\s"'$]{_WORD}*)""",
    rf"\blogin[ \t]+\S+[ \t]+password[ \t]+{_ARGUMENT}",  # .netrc
    rf"\b(?:aws_secret_access_key|aws_session_token|_authToken)[ \t]+({_WORD}{{16,}})",
    # The body of a key whose end is missing, or that is folded into one line.
    rf"-----BEGIN{_KEY_EDGE}(?:\s|\\+[nr])*((?:[A-Za-z0-9+/=]{{16,}}(?:\s|\\+[nr])*)*"
    r"[A-Za-z0-9+/=]{16,})",
)
_KEY_BLOCK = rf"-----(?:(BEGIN)|END){_KEY_EDGE}"
_MAX_KEY_BYTES = 32_000
_KEY_LINE = r"""(?m)(?:^|[\s"']|\\n)([A-Za-z0-9+/=]{60,76})(?:\r|$|["']|\\[nr])"""

_NAME = (
    r"(?:token|secret|pass(?:word|wd|phrase)|[_-](?:pass|pwd|pat|auth)|\bauth|credentials?"
    r"|(?:api|access|secret|private|account|auth|app|client|license|master|signing|encryption"
    r"|subscription|storage|wandb|ngc|openai|hf)[_-]?key(?:-data)?|(?-i:[A-Z]_KEY))(?:_?[0-9])?"
)
_QUOTE = r"""\\*["']"""
_NAMED = (
    rf"(?i)(?:(?:{_NAME}|api key)(?:{_QUOTE}\]?)?[ \t]*(?:=>?|:=?)[ \t]*"
    rf"|{_NAME}(?:{_QUOTE})?,?\s*(?:{_QUOTE})?value(?:{_QUOTE})?[ \t]*[:=][ \t]*"
    rf"|--[\w-]*{_NAME}(?:{_QUOTE},[ \t]*|[ \t]+)|--(?:pass|auth|key)[ \t]+"
    rf"|{_NAME} \.{{3,}} )"
)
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
_LOOK_BEHIND = 48
_LOOK_AGAIN = 200  # of a harmless value, searched again for names: more would be quadratic
# Names whose value is a piece of a vocabulary, a measurement or a key in a mapping.
_HARMLESS_NAME = (
    r"(?i)(?:(?:^|[^a-z])(?:pad|padding|eos|bos|unk|sep|cls|mask|eot|eod|sos|start|end|stop|special"
    r"|image|video|audio|next|last|first|per|new|max|num|n|added|prefix|suffix|placeholder"
    r"|instance|class)[_-]?|unexpected |s/)token"
    r"|(?:forward|backward|first|second|one|single|multi|num)[_-]pass"
    r"|(?:^|[^a-z])(?:public|cache|partition|primary|sort|text|label|input|output|metric|data"
    r"|object|s3)_key|(?:pull|existing)[_-]?secret"
)
_HARMLESS_VALUE = (
    r"(?i)(?:none|null|nil|true|false|yes|no|on|off|auto|empty|unset|required|optional|str|bool"
    r"|token|password|secret|api_key|\*+|x+|\.+|[-=|>].?|--.*|[<({\[].*|\$[{(].*|(?-i:\$[A-Z_]+)|%s"
    r"|(?-i:\.*/(?:[A-Z]?[a-z0-9_.-]{1,24}|[A-Z]+)(?:/.*)?)"
    r"|~/.*|(?:https?|file|s3|gs)://.*|.*\.(?:json|txt|pem|ya?ml)"
    r")[.:]?"
)
# What an unquoted value is when the line is source code, quoted in a traceback.
_CODE = (
    r"[A-Za-z_][A-Za-z_.]*[(\[].*|(?:self|args|os|cfg|config|\w+_args|settings)\.[\w.]+"
    r"|[a-z_]*_(?:token|key|password|secret)|[A-Z_]*_(?:TOKEN|KEY|PASSWORD|SECRET)"
)
_PLAIN = r"[A-Za-z][a-z]*(?:[_.-][A-Za-z][a-z]*)*[.:!?]*|[0-9.e+-]{1,9}"


def secrets_in(data: bytes) -> list[Span]:
    return [*_tokens(data), *_placed(data), *_private_keys(data), *_named(data)]


def _tokens(data: bytes) -> Iterator[Span]:
    return (match.span() for match in compiled("|".join(_TOKENS)).finditer(data))


def _placed(data: bytes) -> Iterator[Span]:
    for pattern in _PLACES:
        for match in compiled(pattern).finditer(data):
            yield match.span(match.lastindex)


def _private_keys(data: bytes) -> Iterator[Span]:
    """The last word of each line of a key (the rest is a log prefix), and stray lines of one."""
    opened = None
    for edge in compiled(_KEY_BLOCK).finditer(data):
        if not edge[1] and opened is not None and edge.start() - opened < _MAX_KEY_BYTES:
            words = compiled(r"""(?:^|[ \t\n"']|\\n)([A-Za-z0-9+/=]{2,})(?:\r|\n|\\+[nr]| ?$)""")
            position = opened
            while word := words.search(data, position, edge.start()):
                yield word.span(1)
                position = word.end(1)
        opened = edge.end() if edge[1] else None
    position = 0
    while line := compiled(_KEY_LINE).search(data, position):
        if _is_random_base64(line[1]):
            yield line.span(1)
        position = line.end(1)


def _is_random_base64(word: bytes) -> bool:
    """True of a key's line; false of hex digests, paths and long identifiers."""
    upper = sum(65 <= byte <= 90 for byte in word)
    lower = sum(97 <= byte <= 122 for byte in word)
    return len(word) in (64, 70, 76) and upper >= 14 and lower >= 12 and len(set(word)) >= 28


def _named(data: bytes) -> Iterator[Span]:
    position = 0
    while name := compiled(_NAMED).search(data, position):
        position = name.end()
        value = compiled(_VALUE).match(data, position)
        if not value:
            continue
        start, end = value.span(value.lastindex)
        before = data[max(0, name.start() - _LOOK_BEHIND) : name.start()]
        if _is_secret(before, name[0], data[start:end], quoted=start > position):
            yield start, end
            position = end
        else:
            position = max(position, end - _LOOK_AGAIN)


def _is_secret(before: bytes, name: bytes, value: bytes, *, quoted: bool) -> bool:
    """Judge a value by its name (with the separator) and by the text before that."""
    lead = compiled(r"(?:\w+[ /])?[\w-]*$").search(before)[0]
    harmless = [match.end() for match in compiled(_HARMLESS_NAME).finditer(lead + name)]
    if harmless and harmless[-1] > len(lead):
        return b"token" in name.lower() and bool(compiled("[A-Za-z0-9]{20}").search(value))
    if compiled(_HARMLESS_VALUE).fullmatch(value):
        return quoted and bool(compiled(r"[<({\[][^>)}\]]+").fullmatch(value))  # never closed
    if not quoted and compiled(_CODE).fullmatch(value):
        return False
    if name.endswith(b"= ") and not name.endswith(b" = ") and b"=" in value.rstrip(b"="):
        return False  # an empty variable, followed by the next one
    if not compiled(_PLAIN).fullmatch(value) or len(value) >= 32:
        return len(value) >= 6 or b"pass" in name.lower()
    # A plain word or small number is a secret only where the line cannot be prose or a vocabulary.
    variable = name.split(b"value")[0].isupper()
    password = bool(compiled(r"(?i)pass(?:w|phrase)").search(name))
    assigned = quoted or b"=" in name or name.startswith(b"--")
    if password:
        return assigned or variable or b" " not in lead
    return (assigned and variable and len(value) >= 4) or (
        len(value) >= 8 and (assigned or b" " not in lead) and not name.lower().startswith(b"auth")
    )
