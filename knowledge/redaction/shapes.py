"""Finds secrets that need no label: tokens with a vendor's prefix, and values in a fixed place."""

from __future__ import annotations

from collections.abc import Iterator

from knowledge.redaction import looks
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
_HF_LENGTH = 37
_GAP = r"""(?:[ \t]+|\\*["'], ?\\*["'])"""
"""This matches the gap between two arguments, in a shell command or in a list."""
_SAME_COMMAND = rf"""(?:{_GAP}[^\s;|&]*?[^\s;|&:]){{0,10}}?"""
_ARGUMENT = r"""(?:"([^"\r\n]+)"|'([^'\r\n]+)'|([^\s"'$<\\-][^\s"'\\]*))"""
_USER_AND = r"""["']?[^\s:%,"']*[:%,]([^\s"'$][^\s"'\\]*)"""
_QUOTED = r"""\\*["']([^"'\\\r\n]+)\\*["']"""
# The secret is the group that took part in the match.
_PLACES = (
    r"""://[^\s/:"']*:([^\s/"'*{<][^\s/"']*)@""",
    r"""://[^\s/:"'@]+:([0-9]*[^\s/"'@0-9][^\s/"'@]*/[^\s"'@]+)@[\w-]+[./]""",
    r"""(?i)(?:proxy\W{1,4}|\b(?:-x|dsn|url|uri)\W{1,4})[\w.-]+:([^\s/"'@]+)@[\w-]""",
    r"""\b[\w.-]+:([^\s/"'@:]+)@(?:tcp\(|[\w.-]+:[0-9]{2,5}\b)""",
    r"https?://([\w-]{20,})(?::|:x-oauth-basic)?@",
    r"hooks\.slack\.com/(?:services|workflows|triggers|commands|actions)/([\w/-]{8,})",
    r"/(?:services|workflows|triggers)/([TE][A-Z0-9]{6,}/[\w/]{16,})",
    r"/bot[0-9]{6,}(?::|%3A)([\w-]{30,})",
    r"(?:/api/webhooks/[0-9]{8,}|/webhookb2)/([\w/@-]{8,})",
    r"(?i)(?:[?&]|&amp;|\\u0026|%26|%3F)(?:(?:x-amz-|x-goog-)?(?:signature|credential)|sig|jwt"
    r"|x-amz-security-token)(?:=|%3D)([\w%+/=.~-]{12,})",
    r"""(?i)authorization[\\"']*[ \t]*[:=,][ \t]*b?[\\"'\[]*"""
    r"(?:(?:bearer|basic|token|apikey|key|negotiate)[ \t]+([\w+/=.~:-]{6,})|([\w+/=.~]{24,}))",
    r"(?i)\bbearer(?:[ \t]+|%20)([\w+/=.~-]{20,}|[\w+/=.~-]{6,}[0-9][\w+/=.~-]*)",
    r"""(?i)\bcookies?[\\"']*:[ \t]*[\\"'\[]*([\w.-]+=(?:"[^\s"';,]+"|[^\r\n"'\\])+)""",
    rf"\b(?:login|sshpass|mongo\w*|ipmitool){_SAME_COMMAND}{_GAP}-p{_GAP}?{_ARGUMENT}",
    rf"\b(?:mysql\w*|mariadb|7za?|unrar){_SAME_COMMAND}{_GAP}-p([^\s\"',]+|'[^']+')",
    rf"\b(?:zip|unzip){_SAME_COMMAND}{_GAP}-P{_GAP}?{_ARGUMENT}",
    rf"-pass(?:in|out|word)?{_GAP}pass:{_ARGUMENT}",
    rf"\bmc{_GAP}(?:alias{_GAP}set|config host add)(?:{_GAP}[^\s\"']+){{3}}{_GAP}{_ARGUMENT}",
    r"\bsqlplus(?: -\w)* \w+/([^\s@]+)",
    rf"\bredis-cli{_SAME_COMMAND}{_GAP}-a{_GAP}{_ARGUMENT}",
    rf"\b(?:curl|smbclient|http|lftp){_SAME_COMMAND}{_GAP}(?:-[uUa]|--(?:proxy-)?user)(?:{_GAP}|=)?"
    rf"{_USER_AND}",
    rf"--(?:[a-z]+-)?(?:creds|auth)(?:{_GAP}|=){_USER_AND}",
    rf"\b(?:echo|printf){_GAP}(?:-n )?{_ARGUMENT} ?[|\n][^|\n]*--password-stdin",
    r"(?m)(?:^|\s)[\w.*-]+:(?:5432|\*):[\w*-]+:[\w*-]+:(\S+)",  # .pgpass
    rf"(?i)(?:(?:\b|_)(?:auth|cred(?:ential)?s) ?= ?|\blogin|(?:basic|digest)_?auth)"
    rf"\([^(),\n]+, ?{_QUOTED}\)",
    rf"(?m)(?:\b(?:machine \S+|default)\s+login[ \t]+\S+\s+|\blogin[ \t]+\S+[ \t]+)"
    rf"password[ \t]+{_ARGUMENT}",  # .netrc
    rf"""(?i)\bvalue\\*["']: ?{_QUOTED}, ?\\*["']name\\*["']: ?\\*["']\w*password\\*["']""",
    rf"(?i)\b(?:identified by|with (?:encrypted )?password) {_QUOTED}",
)
_ANY_PLACE = "|".join(f"(?:{place})" for place in _PLACES)
"""Most logs have none, and one search for all is as quick as a search for one."""
_NO_SECRET = r"22+|\$[A-Z_]+|\$[{(].*|\*+|<.*>|\[redacted\]"
"""This matches the port of `ssh login -p 22`, a variable, or a value that is already hidden."""


def tokens(data: bytes) -> Iterator[Span]:
    for match in compiled("|".join(_TOKENS)).finditer(data):
        token = match[0]
        is_a_name = token.startswith(b"hf_") and len(token) != _HF_LENGTH
        if not is_a_name or looks.is_random(token):
            yield match.span()


def placed(data: bytes) -> Iterator[Span]:
    if not (first := compiled(_ANY_PLACE).search(data)):
        return
    for pattern in _PLACES:
        for match in compiled(pattern).finditer(data, first.start()):
            start, end = match.span(match.lastindex)
            is_image_tag = data.startswith(b"@sha256:", end)
            if not is_image_tag and not compiled(_NO_SECRET).fullmatch(data[start:end]):
                yield start, end
