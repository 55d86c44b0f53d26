"""Whether two settings files describe the same server."""

import glob
import os
from dataclasses import replace
from pathlib import Path

from lightkeeper.settings.model import LATEST_SUPPORTED, LOCK_FILE, OUTPUT_KEYS, PathPlugin, Settings, SourcePlugin


def are_equal(one: Settings, other: Settings) -> bool:
    """True if every key has the same value and every path names the same file, wherever the settings files lie."""
    if one.file == other.file:
        return one == other
    return _placeless(one) == _placeless(other) and _implied_by_root(one) == _implied_by_root(other)


def rooted_at(settings: Settings, root: Path) -> Settings:
    """The same settings, as a file in the folder `root` would have them."""

    def absolute(pattern: str) -> str:
        is_literal = (settings.root / pattern).exists()
        return os.path.normpath(Path(settings.root if is_literal else glob.escape(str(settings.root)), pattern))

    plugins = (
        replace(each, path=absolute(each.path)) if isinstance(each, PathPlugin) else each for each in settings.plugins
    )
    if application := settings.application:
        libraries = tuple(absolute(each) if isinstance(each, str) else each for each in application.libraries)
        application = replace(application, path=application.path and absolute(application.path), libraries=libraries)
    return replace(settings, root=root, plugins=tuple(plugins), application=application)


def _placeless(settings: Settings) -> Settings:
    defaults = {key: getattr(Settings, key) for key in OUTPUT_KEYS}
    unset = {key: default for key, default in defaults.items() if getattr(settings, key) == settings.root / default}
    return replace(rooted_at(settings, Path()), file=None, **unset)


def _implied_by_root(settings: Settings) -> object:
    """What the settings file's folder decides, though no key names it."""
    try:
        pins = (settings.root / LOCK_FILE).read_bytes()
    except OSError:
        pins = None
    # The build runs in that folder, and the coverage is recorded there.
    own_folder = settings.root if settings.build_command or settings.coverage else None
    return pins, own_folder, _ends_of_version_search(settings)


def _ends_of_version_search(settings: Settings) -> list[Path | None]:
    """Minestom's version comes from a build file above the user's code, up to the folder that holds the settings."""
    if settings.server != "minestom" or settings.version != LATEST_SUPPORTED:
        return []
    code = [each for each in settings.plugins if isinstance(each, PathPlugin | SourcePlugin)]
    paths = [Path(os.path.normpath(settings.root / str(each))) for each in (*code, settings.application) if each]
    return [
        next((above for above in (path, *path.parents) if settings.root.is_relative_to(above)), None) for path in paths
    ]
