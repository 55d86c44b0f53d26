"""The file to attach to a bug report."""

import dataclasses
import platform
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path

from ...provision import folders
from ...provision.files import disk_errors, replace_text
from ...settings import Settings
from .redaction import HIDDEN, redact

_NAME = "doctor.txt"
# Any other text is the user's own, and may be private.
_SHOWN_TEXT = ("server", "version", "sprint", "diagnostics")


def write(sections: Mapping[str, str], settings: Settings | None) -> Path:
    """Replace the last report. `settings` is None if they could not be read."""
    system = f"LightKeeper {version('lightkeeper')}, Python {platform.python_version()}, {platform.platform()}"
    titled = (f"== {title}\n{text.rstrip()}" for title, text in sections.items() if text)
    text = redact("\n\n".join((system, *titled)), settings)
    if settings:
        text += "\n\n== Settings that differ from the defaults\n" + "\n".join(_changed(settings))
    place = settings or Settings(root=Path.cwd())
    file = place.root / place.diagnostics_directory / _NAME
    with disk_errors(f"write {file}"):
        folders.make_parent(file.parent, place)
        replace_text(file, text.encode(errors="backslashreplace").decode() + "\n")
    return file


def _changed(settings: Settings) -> Iterator[str]:
    defaults = Settings()
    for name in (field.name for field in dataclasses.fields(settings) if field.name not in ("file", "root")):
        value, default = getattr(settings, name), getattr(defaults, name)
        if value != (settings.root / default if isinstance(default, Path) else default):
            shown = isinstance(value, int | float) or name in _SHOWN_TEXT
            yield f"{name} = {value if shown else HIDDEN}"
