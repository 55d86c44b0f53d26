"""The jars in a work folder's plugins/: their names, their default files, and a test's changes to them."""

import re
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from lightkeeper.provision import additions, plugins
from lightkeeper.provision.archives import open_zip
from lightkeeper.provision.cache import Cache
from lightkeeper.provision.class_path import ClassPathEntry
from lightkeeper.provision.files import delete, disk_errors
from lightkeeper.provision.lockfile import LockFile
from lightkeeper.provision.remote import Downloads
from lightkeeper.provision.server import PreparedServer
from lightkeeper.settings import PluginEntry, Settings
from lightkeeper.settings.entries import PLUGINS
from lightkeeper.settings.equality import rooted_at
from lightkeeper.settings.kinds import Place
from lightkeeper.settings.model import FAMILIES
from lightkeeper.values.changes import CONFIG_FORMATS, PluginChange
from lightkeeper.values.errors import ProvisionError, SettingsError
from lightkeeper.values.spelling import did_you_mean

_MOST_BYTES = 2 << 20


def change_plugins(folder: Path, change: PluginChange, server: PreparedServer, settings: Settings) -> None:
    """Remove and add jars while the server is down. An added plugin replaces the one that has its name."""
    if change.root:
        settings = rooted_at(settings, change.root)
    with disk_errors(f"change the plugins in {folder}"):
        present = {jar: _names(jar, settings) for jar in _jars(folder)}
        removed = {jar for name in change.without for jar in _named(name, present)}
        entries = _entries(change, settings)
        for listener in additions.listeners():
            listener(entries, settings)
        for entry in entries:
            plugins.check_local(entry, replace(settings, plugins=(*settings.plugins, *entries)))
        cache = Cache(settings)
        others = [jar for jar in present if jar not in removed]
        added = plugins.provide_more(
            entries, others, Downloads(settings, cache), LockFile(settings, cache), server.compiler
        )
        for new in added:
            names = _names(new.file, settings, new.name)
            removed |= {jar for jar in present if _identity(present[jar]) == _identity(names)}
        kept = {jar.name.lower(): names[0] for jar, names in present.items() if jar not in removed}
        if clash := next((new for new in added if new.name.lower() in kept), None):
            raise ProvisionError(
                f"plugins/{clash.name} is the jar of {kept[clash.name.lower()]}, so another plugin cannot be added "
                'under that name. Add it as {"path": "...", "rename_to": "other.jar"}.'
            )
        for jar in removed:
            delete(jar)
        for new in added:
            shutil.copyfile(new.file, folder / "plugins" / new.name)


def default_files(folder: Path, server: PreparedServer, settings: Settings) -> dict[str, Callable[[], bytes]]:
    """See `DefaultFiles`. A Minestom plugin or application may also keep its files at the top of the folder."""
    files: dict[str, Callable[[], bytes]] = {}
    on_minestom = FAMILIES[settings.server] == "minestom"
    for jar in _jars(folder):
        homes = [f"plugins/{name}/" for name in _names(jar, settings)[: None if on_minestom else 1]]
        with suppress(ProvisionError):  # The server says what is wrong with a broken jar.
            files |= _config_files(ClassPathEntry.at(jar), [*homes, ""] if on_minestom else homes)
    if application := server.application:
        for entry in reversed(application.class_path):
            files |= _config_files(entry, [""])
    return files


def _config_files(entry: ClassPathEntry, homes: Sequence[str]) -> dict[str, Callable[[], bytes]]:
    names = [name for name in entry.files if PurePosixPath(name).suffix.lower() in CONFIG_FORMATS]
    return {home + name: partial(_read, entry.path, name) for name in names for home in homes}


def _read(holder: Path, name: str) -> bytes:
    if holder.is_dir():
        return (holder / name).read_bytes()
    with open_zip(holder) as archive, archive.open(name) as stream:
        return stream.read(_MOST_BYTES)


def _jars(folder: Path) -> list[Path]:
    return sorted(jar for jar in folder.glob("plugins/*.jar") if jar.name != plugins.AGENT_JAR)


def _names(jar: Path, settings: Settings, file_name: str | None = None) -> list[str]:
    """The name that the server gives the plugin, and then others that a test may call it by."""
    stem = (file_name or jar.name).removesuffix(".jar")
    if FAMILIES[settings.server] == "bukkit":
        from lightkeeper.provision.bukkit.descriptor import plugin_names

        own = plugin_names(jar)[-1:]
        own = [name.replace(" ", "_") for name in own] + own
    else:
        title = " ".join(ClassPathEntry.at(jar).attribute("Implementation-Title"))
        own = [title] if title else []
    return [*own, re.sub(r"[-_ ]v?\d.*", "", stem), stem]


def _identity(names: Sequence[str]) -> str:
    return names[0].lower()


def _named(name: str, present: dict[Path, list[str]]) -> list[Path]:
    wanted = name.lower().removesuffix(".jar")
    found = [jar for jar, names in present.items() if _identity(names) == wanted]
    found = found or [jar for jar, names in present.items() if wanted in map(str.lower, names)]
    if not found:
        known = [names[0] for names in present.values()]
        raise SettingsError(
            f"without_plugins names {name!r}, but the server's plugins are: {', '.join(known) or 'none'}."
            + did_you_mean(name, known)
        )
    return found


def _entries(change: PluginChange, settings: Settings) -> list[PluginEntry]:
    tables = [
        {"source" if (settings.root / each).is_dir() else "path": each} if isinstance(each, str) else dict(each)
        for each in change.added
    ]
    checked = PLUGINS.check(tables, Place("the test", settings.root, "add_plugins"))
    return [entry for entry, only_on in checked if only_on in (None, FAMILIES[settings.server])]
