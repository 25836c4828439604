"""Judges from a name, such as `HF_TOKEN`, whether the value that it labels is a secret."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache


class Label(Enum):
    PASSWORD = auto()
    """Any value is a secret, even `1234`."""
    CREDENTIAL = auto()
    AMBIGUOUS = auto()
    """`key`, `token` and `pass` can also mean a dict's key, a piece of text or a compiler pass."""
    HARMLESS = auto()
    NONE = auto()


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SERVICES = _set(
    "wandb weights comet neptune mlflow clearml swanlab aim dagshub kaggle huggingface hf openai"
    " anthropic cohere mistral gemini groq together replicate langsmith langfuse pinecone roboflow"
    " ngc nvcr aws azure gcp minio s3 s3a oss databricks github gitlab artifactory jfrog nexus pypi"
    " anaconda slack discord telegram sentry datadog pagerduty twilio sendgrid mailgun vault ngrok"
    " tailscale jupyter rclone mc"
)
_PASSWORDS = ("password", "passwd", "passphrase", "passcode", "sshpass", "requirepass", "rootpw")
_CREDENTIALS = ("secret", "apikey", "accesskey", "secretkey", "credential", "credentials")
_AMBIGUOUS = _set("key pass pwd pw pat tok auth creds cred jwt sas psk sk")
SECRET_WORDS = _AMBIGUOUS | _set(
    "keys secrets passwords apikeys bearer basic authorization authorize authorized unauthorized"
    " authenticate authenticating authenticated authentication oauth login relogin logged"
    " signin cookie cookies signature sig hmac license licence webhook netrc dsn otp"
    " header ticket appid"
)
_OF_ACCESS = SERVICES | _set(
    "api access secret private account auth app application client license master signing session"
    " encryption subscription storage shared admin root db database sql mysql pg postgres redis"
    " mongo smtp mail ftp ssh proxy registry docker user login refresh bearer hub bot service"
)
_OF_TEXT = _set(
    "pad padding eos bos unk sep cls mask eot eod sos start end stop special image video audio next"
    " last first per new max num n added prefix suffix placeholder instance class unexpected lang"
    " language response s ms"
)
_OF_DATA = _set(
    "public pub cache partition primary foreign sort text label input output metric data object"
    " idempotency dedup routing row shard forward backward first second one single multi num n pull"
    " existing host"
)
THINGS = _set(
    "node host file cache bucket project entity model dataset experiment worker group volume device"
    " path dir directory folder class type info address addr"
)
"""These label a harmless value too, but a sentence about a secret may just as well end in one."""
HARMLESS_WORDS = THINGS | _set(
    "commit sha hash hashes digest checksum md crc etag revision rev ref head branch tag version"
    " fingerprint thumbprint id ids uid uuid guid run job task pod container image name request"
    " trace span filename checkpoint artifact sweep actor nonce integrity blob snapshot layer build"
    " symbol kernel gpu serial"
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SUFFIXES = _set("data value b base str string hex")


def words_of(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]


def is_secret_word(word: str) -> bool:
    return word in SECRET_WORDS or word.endswith((*_PASSWORDS, *_CREDENTIALS, "token"))


@lru_cache(maxsize=1024)
def announces(name: str) -> bool:
    """Returns whether a secret may follow this word, even a few words later."""
    return label_of(name) is not Label.HARMLESS and any(map(is_secret_word, words_of(name)))


@lru_cache(maxsize=1024)
def names_a_service(text: str) -> bool:
    return not SERVICES.isdisjoint([*words_of(text), *re.findall("[a-z0-9]+", text.lower())])


@lru_cache(maxsize=1024)
def label_of(name: str) -> Label:
    """A name is judged by its last word, and by the one that qualifies that."""
    words = words_of(name)
    while words[1:] and words[-1] in _SUFFIXES:
        words.pop()
    *_, before, last = ["", "", *words]
    is_of_access = before in _OF_ACCESS or names_a_service(name)
    if last.endswith(_PASSWORDS):
        return Label.PASSWORD
    if last in ("token", "key", "pass", "secret") and _is_qualified_away(before, last, name):
        return Label.HARMLESS
    if last in ("pass", "pwd", "pw"):
        is_password = is_of_access or name.isupper() or last == "pwd"
        return Label.PASSWORD if is_password else Label.AMBIGUOUS
    if last.endswith(_CREDENTIALS) or (last == "id" and before in ("secret", "session")):
        return Label.CREDENTIAL
    if last.endswith("token"):
        return Label.CREDENTIAL if is_of_access or name.isupper() else Label.AMBIGUOUS
    if last in _AMBIGUOUS or last.endswith("key"):
        return Label.CREDENTIAL if before in _OF_ACCESS - {"s3"} else Label.AMBIGUOUS
    return Label.HARMLESS if last in HARMLESS_WORDS else Label.NONE


def _is_qualified_away(before: str, last: str, name: str) -> bool:
    if last == "token":
        return before in _OF_TEXT and not name.lower().endswith("s3_token")
    return before in (("pull", "existing") if last == "secret" else _OF_DATA)
