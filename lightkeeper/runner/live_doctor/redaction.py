"""Takes secrets and personal paths out of a text that will be posted in public."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from ...settings import Settings

HIDDEN = "<hidden>"
_SECRET_NAME = (
    r"pass(?:word|wd|phrase)?(?![a-z])|pwd|secret|token|credential|webhook|licen[cs]e|auth(?!or)|key(?![a-z])"
)
# A name that sounds secret, then its value: `password: "a b"`, `-Dapi.key=c` or `Authorization: Bearer d`.
_ASSIGNMENT = re.compile(
    rf"""((?:{_SECRET_NAME}|authorization)[\w.-]{{0,40}}["']?[ \t]*[:=][ \t]*(?:bearer |basic )?)"""
    r"""("[^"\n]+"|'[^'\n]+'|[^\s"',;&]+)""",
    re.IGNORECASE,
)
_URL = re.compile(r"(?<=://)(?:([^\s/?#]*)@)?([^\s/?#\"']+)([^\s\"']*)")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[A-Za-z][\w-]*(?:\.[A-Za-z][\w-]*)+")
_SHORTEST = 4
_LARGEST_CONFIGURATION = 1 << 20


def redact(text: str, settings: Settings | None) -> str:
    """Hide the secrets that the project's files and the environment hold, and whatever has the form of one."""
    for secret in sorted(set(_known_secrets(settings)), key=len, reverse=True):
        if len(secret) >= _SHORTEST and secret.lower() not in ("true", "false", "null", "none"):
            text = text.replace(secret, HIDDEN)
    # An address can carry a secret in its login, its path or its query, so only the host stays.
    text = _URL.sub(
        lambda url: url[2] + (f"/{HIDDEN}" if url[3].strip("/.,)") else url[3]), _hide_paths(text, settings)
    )
    return _EMAIL.sub(HIDDEN, _ASSIGNMENT.sub(rf"\1{HIDDEN}", text))


def _hide_paths(text: str, settings: Settings | None) -> str:
    places = {settings.root if settings else Path.cwd(): "<project>"}
    with suppress(RuntimeError):
        places |= dict.fromkeys((Path.home(), Path.home().resolve()), "~")
    for place in sorted(places, key=lambda place: -len(place.parts)):
        if len(place.parts) > 1:
            # Java prints a path with either slash, or as a URL, and Python doubles a backslash.
            steps = (f"(?:{re.escape(part)}|{re.escape(quote(part))})" for part in place.parts[1:])
            pattern = r"(?:\b[A-Z]:)?[/\\]{1,2}" + r"[/\\]{1,2}".join(steps) + r"(?![\w-])"
            text = re.sub(pattern, places[place], text, flags=re.IGNORECASE)
    return text


def _known_secrets(settings: Settings | None) -> Iterator[str]:
    """Values that a plugin or an error could print with no name beside them."""
    for name, value in os.environ.items():
        if re.search(_SECRET_NAME, name, re.IGNORECASE) and name not in ("PWD", "OLDPWD"):
            yield value
    for text in (*os.environ.values(), *_configurations(settings)):
        yield from (found[2].strip("\"'") for found in _ASSIGNMENT.finditer(text))
        for login in filter(None, (url[1] for url in _URL.finditer(text))):
            yield from (login.rpartition(":")[2], unquote(login.rpartition(":")[2]))
    if settings:
        yield settings.user_agent or ""
        properties = (option.partition("=")[2] for option in settings.jvm_args if option.startswith("-D"))
        yield from (value for value in properties if len(value) >= 2 * _SHORTEST)


def _configurations(settings: Settings | None) -> Iterator[str]:
    if settings is None:
        return
    for file in (settings.file, *(settings.overlay.rglob("*") if settings.overlay else ())):
        if file and file.suffix in (".toml", ".yml", ".yaml", ".json", ".properties", ".conf"):
            with suppress(OSError), file.open(encoding="utf-8", errors="replace") as stream:
                yield stream.read(_LARGEST_CONFIGURATION)
