"""Finds the versions of packages, CUDA and the driver, and the commit, image and type of GPU."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from knowledge.changes.found import Found, Trust
from knowledge.changes.names import PACKAGES, is_noise, package

_NAME = r"(?P<name>[A-Za-z][\w.-]{0,60}?)"
_VERSION = r"(?P<version>\d+(?:\.\d+)+(?:\.?(?:a|b|rc|dev|post)\d*)*(?:\+[\w.]*\w)?)"
_STATED = re.compile(
    rf"(?<![\w./-]){_NAME}(?P<cue>(?i:[ _.]_*version_*)['\"]?(?: is| *[:=])? *|==|[:=] *| +|/)"
    rf"['\"]?v?{_VERSION}(?![\w%]|\.\w)"
)
_PINNED = re.compile(rf"(?:[+-] )?{_NAME}=={_VERSION}")
_ROW = re.compile(rf"{_NAME} +{_VERSION}(?: +\S+){{0,2}}")
_HEADING = re.compile(r"Package +Version\b|# Name +Version\b")
_INSTALLED = re.compile(rf"(?<!\S){_NAME}-{_VERSION}(?!\S)")
_SATISFIED = re.compile(
    rf"Requirement already satisfied: {_NAME}[ <>=!~\[].* \({_VERSION}\)$",
)
_NOT_IN_USE = re.compile(
    r"(?i)requir|upgrad|deprecat|remov|\bsince\b|recommend|support|install|collecting|download"
    r"|\bcached\b|expect|available:? +v?\d|\bshould\b|\bplease\b|compiled|built|older|newer|latest"
)
_IN_A_PATH = (
    re.compile(r"/(?P<name>python)(?P<version>[23]\.\d+)/(?:site|dist)-packages/"),
    re.compile(rf"-packages/{_NAME}-{_VERSION}(?:-py[\w.-]+)?\.(?:egg|dist-info)"),
)
_OF_THE_RUN = {
    "commit": re.compile(
        r"(?i)\b(?:git(?:[ _-](?:commit|sha|hash|rev|revision|head))?|commit)"
        r"(?:[ _](?:hash|id|sha))?['\"]? *[:= ] *['\"]?([0-9a-f]{7})[0-9a-f]{0,33}\b"
    ),
    "image": re.compile(
        r"(?i)\b(?:image|container)['\"]? *[:=] *['\"]?"
        r"([\w./#:-]+(?::[\w.-]+|\.sif|\.sqsh))(?![\w/])"
    ),
    "GPU type": re.compile(
        r"\b(?:NVIDIA|Tesla|Instinct) ((?:GeForce |RTX |GTX )*(?:[A-Z]{1,2}\d{1,4}[A-Z]?|\d{4})\b"
        r"(?: Ti)?(?:[- ](?:SXM\d?|PCI[Ee]|NVL|\d+GB))*)"
    ),
}


def versions_in(texts: Sequence[str]) -> Iterator[Found]:
    is_listing = False
    for text in map(str.strip, texts):
        row = _ROW.fullmatch(text) if is_listing else None
        if listed := row or _PINNED.fullmatch(text) or _SATISFIED.match(text):
            if not text.startswith("- "):  # uv marks what it removes in this way
                is_earlier = text.startswith("Requirement")
                yield _found(listed, Trust.IN_PASSING if is_earlier else Trust.ASKED_FOR)
        elif text.startswith("Successfully installed "):
            yield from (_found(each, Trust.ASKED_FOR) for each in _INSTALLED.finditer(text))
        elif "." in text and not _NOT_IN_USE.search(text):
            yield from _in_a_banner(text)
        is_listing = bool(_HEADING.match(text)) or (is_listing and len(text.split()) in (2, 3, 4))


def versions_in_paths(text: str) -> Iterator[Found]:
    for pattern in _IN_A_PATH:
        yield from (_found(each, Trust.IN_PASSING) for each in pattern.finditer(text))


def marks_in(texts: Sequence[str]) -> Iterator[Found]:
    """Finds the commit, the image and the type of GPU."""
    text = "\n".join(each for each in texts if "DeepSpeed info" not in each)
    for name, pattern in _OF_THE_RUN.items():
        yield from (Found(name, each[1], Trust.IN_FORCE) for each in pattern.finditer(text))


def _in_a_banner(text: str) -> Iterator[Found]:
    stated = list(_STATED.finditer(text.replace("DeepSpeed info: version", "deepspeed version")))
    is_banner = any(package(each["name"]) in PACKAGES for each in stated)
    for each in stated:
        name, cue = package(each["name"]), each["cue"].lower()
        has_three_parts = each["version"].partition("+")[0].count(".") == 2
        is_alone = each[0] == text or (is_banner and cue != "/")
        if name == "cuda" and "Driver Version" in text:
            continue  # nvidia-smi prints the newest CUDA that the driver could run
        if name in PACKAGES or ("version" in cue and name != "with"):
            yield _found(each, Trust.IN_FORCE)
        elif has_three_parts and (is_alone or cue == "==") and not is_noise(name):
            yield _found(each, Trust.ASKED_FOR)


def _found(match: re.Match[str], trust: Trust) -> Found:
    return Found(package(match["name"]), match["version"], trust)
