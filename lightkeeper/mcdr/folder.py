"""MCDReforged's own folder, which is made anew for each test."""

import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..plugin.discovery import plugins_in
from ..values.errors import SettingsError
from ..values.suspicion import warn
from .server_files import remove

METADATA_FILE = "mcdreforged.plugin.json"
TEMPLATE = "mcdr"
"""The folder, inside the server's, whose files each test starts with. An overlay fills it."""

_SERVER = "server"
_LINK_FILE = "mcdreforged.linked_directory_plugin.json"
_FILE_SUFFIXES = (".py", ".mcdr", ".pyz")
_PERMISSIONS = "default_level: user\nowner:\nadmin:\nhelper:\nuser:\nguest:\n"
_TOOLING = re.compile(r"test.*|.*_tests?|conftest|setup|noxfile")


def plugins_at(path: Path) -> list[Path]:
    """Return the plugin at a path, or those in a folder of plugins. Refuse what MCDReforged would silently skip."""
    names = plugins_in(path) if path.suffix == ".py" else []
    if names and b"on_load" not in path.read_bytes():
        problem = (
            f"has no on_load, so MCDReforged would never call {names[0]}(). Add one that calls"
            f" lightkeeper.adapters.mcdr.install, or list it in the test class instead: plugins = [{names[0]}]."
        )
    elif _is_plugin(path):
        return [path]
    elif not path.exists():
        problem = "does not exist. A path is relative to the settings file."
    elif path.is_file():
        advice = "Name its folder instead." if path.name == METADATA_FILE else "Name a .py, .mcdr or .pyz file."
        problem = f"is not a kind of file that MCDReforged loads. {advice}"
    elif (path.parent / METADATA_FILE).is_file():
        problem = f"is inside a plugin. Name the folder above it, which holds {METADATA_FILE}."
    else:
        inside = [each for each in sorted(path.iterdir()) if not _TOOLING.fullmatch(each.stem)]
        has_package = any((each / "__init__.py").is_file() for each in (path, *inside))
        if not has_package and (plugins := list(filter(_is_plugin, inside))):
            return plugins
        problem = f"has no {METADATA_FILE}, and is not a folder of plugins either. Add that file."
    raise SettingsError(f"{path} in mcdr_plugins {problem}")


def _is_plugin(path: Path) -> bool:
    return path.suffix in _FILE_SUFFIXES if path.is_file() else (path / METADATA_FILE).is_file()


def holds_only_tooling(folder: Path, plugin_id: str) -> bool:
    """Return whether each module beside a plugin's package is a test or a build script, which is never deployed."""
    modules = [each for each in folder.iterdir() if each.suffix == ".py" or (each / "__init__.py").is_file()]
    return all(each.stem == plugin_id or _TOOLING.fullmatch(each.stem) for each in modules)


class McdrFolder:
    """A temporary folder whose `server` is a link to the server's folder, as plugins expect."""

    def __init__(self, server_folder: Path, plugins: Sequence[Path]) -> None:
        self._root = Path(tempfile.mkdtemp(prefix="lightkeeper-mcdr-")).resolve()
        self.path = self._root / "mcdr"
        self.scratch = self._root / "scratch"
        self.template = server_folder / TEMPLATE
        self._plugins = plugins
        self.path.mkdir()
        if sys.platform == "win32":
            import _winapi

            _winapi.CreateJunction(str(server_folder), str(self.path / _SERVER))  # A symlink would need a privilege.
        else:
            (self.path / _SERVER).symlink_to(server_folder.absolute())

    def reset(self) -> None:
        """Delete all that the last test left, and lay out the template and the plugins."""
        for entry in self.path.iterdir():
            if entry.name != _SERVER:
                remove(entry)
        (self.path / "permission.yml").write_text(_PERMISSIONS, encoding="utf-8")
        if self.template.is_dir():
            shutil.copytree(self.template, self.path, dirs_exist_ok=True)
            self._check_configs()
        (self.path / "config").mkdir(exist_ok=True)
        (self.path / "plugins").mkdir(exist_ok=True)
        for plugin in self._plugins:
            self._install(plugin)

    def delete(self) -> None:
        """Delete the folder, but not the server's."""
        shutil.rmtree(self._root, ignore_errors=True)

    def _check_configs(self) -> None:
        """MCDReforged replaces a file that it cannot read by the defaults, so a test would run without its settings."""
        for file in self.template.glob("config/**/*.json"):
            try:
                json.loads(file.read_text(encoding="utf-8"))
            except ValueError as error:
                name = file.relative_to(self.template.parent).as_posix()
                warn(
                    f"{name} in the overlay is not JSON that MCDReforged reads, so it is ignored: {error}. Correct it."
                )

    def _install(self, plugin: Path) -> None:
        """Link to a plugin, so that tracebacks show the user's files and `!!MCDR plugin disable` cannot rename them."""
        target = self.path / "plugins" / plugin.name
        while os.path.lexists(target):
            target = target.with_stem(f"{target.stem}_")
        if plugin.is_dir():
            target.mkdir()
            (target / _LINK_FILE).write_text(json.dumps({"target": str(plugin)}), encoding="utf-8")
        elif sys.platform == "win32":
            shutil.copyfile(plugin, target)
        else:
            target.symlink_to(plugin)
