"""What `lightkeeper doctor` finds. It writes nothing, runs nothing and makes no request."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, TypeAlias

from lightkeeper.provision import bukkit_server, folders, jdk, maven, minestom, plugin_checks, plugins, spigot, worlds
from lightkeeper.provision.cache import Cache
from lightkeeper.provision.files import disk_errors
from lightkeeper.provision.http_errors import without_password
from lightkeeper.provision.lockfile import LockFile
from lightkeeper.provision.remote import Downloads
from lightkeeper.provision.runtime import overlay_files
from lightkeeper.settings import PathPlugin, PluginEntry, Settings, SourcePlugin, WorldEntry
from lightkeeper.settings.discovery import read
from lightkeeper.values.errors import SetupError

Status: TypeAlias = Literal["ok", "pending", "warning", "problem"]
Outcome: TypeAlias = tuple[Status, str]

_LOW_SPACE = 500 << 20


@dataclass(frozen=True)
class Finding:
    """A `problem` needs the user, and its detail says how. What is `pending` the next run fetches by itself.

    A `warning` is suspicious, and under `strict` is a problem instead.
    """

    check: str
    status: Status
    detail: str


def diagnose() -> list[Finding]:
    try:
        settings, ignored = read()
    except SetupError as error:
        return [Finding("settings", "problem", str(error))]
    origin = str(settings.file or "there is no file, so the defaults apply. `lightkeeper init` writes one.")
    findings = [
        Finding("settings", "ok", origin),
        *(Finding("settings", *_warning(each, settings)) for each in ignored),
    ]
    if settings.skip or settings.server == "fake":
        reason = "skip is set" if settings.skip else "the fake server runs inside Python"
        return [*findings, Finding("server", "ok", f"{reason}, so nothing more is needed")]
    for check, run in _Checks(settings).each():
        try:
            with disk_errors(f"check the {check}"):
                findings.append(Finding(check, *run()))
        except SetupError as error:
            findings.append(Finding(check, "problem", str(error)))
    # A missing server jar, for one, stops several checks with the same words.
    return list({finding.detail: finding for finding in reversed(findings)}.values())[::-1]


class _Checks:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._cache = Cache(settings, read_only=True)
        self._downloads = Downloads(settings, self._cache)

    def each(self) -> Iterator[tuple[str, Callable[[], Outcome]]]:
        settings = self._settings
        yield "lock", self._lock_file
        parts = (settings.application.path, *settings.application.libraries) if settings.application else ()
        if unbuilt := [part for part in parts if isinstance(part, str) and self._awaits_build(part)]:
            yield "server", lambda: ("pending", f"{unbuilt[0]} is not built yet. A run builds it.")
        else:
            yield "server", self._server
            yield "java", self._java
        if settings.server == "spigot":
            yield "git", lambda: ("ok", spigot.find_git())
            yield "build", lambda: ("ok", f"BuildTools runs in {spigot.build_directory()}")
        for plugin in settings.plugins:
            yield "plugin", partial(self._plugin, plugin)
        if len(self._local_jars()) == len(settings.plugins) > 1 and settings.server == "minestom":
            yield "plugin", self._some_plugin
        for world in settings.worlds:
            yield "world", partial(self._world, world)
        if settings.overlay:
            yield "overlay", partial(self._overlay, settings.overlay)
        yield "cache", partial(_writable, self._cache.root, "cache_directory")
        yield "work", partial(_writable, folders.parent(settings), "work_directory")

    def _awaits_build(self, pattern: str) -> bool:
        return bool(self._settings.build_command) and not plugins.matching_paths(pattern, self._settings.root)

    def _lock(self) -> LockFile:
        return LockFile(self._settings, self._cache)

    def _lock_file(self) -> Outcome:
        file = self._lock().file
        return "ok", str(file) if file.exists() else "nothing is pinned"

    def _server(self) -> Outcome:
        settings = self._settings
        if settings.server == "minestom":
            return self._minestom()
        bukkit_server.check_eula(settings)
        if settings.jar:
            bukkit_server.known_java(settings, self._lock())
            return "ok", str(settings.jar)
        pinned = bukkit_server.pinned(settings, self._lock())
        name = f"{settings.server.title()} {bukkit_server.version_of(settings)}"
        return self._fetched(name, pinned is not None and pinned.is_cached(self._downloads))

    def _minestom(self) -> Outcome:
        plan = minestom.plan(self._settings)
        cached = all(map(self._downloads.cached, maven.shipped("asm").values()))
        if plan.bundled:
            name = f"its own Minestom for {plan.release.minecraft}"
        else:
            name = f"Minestom {plan.release.build}"
            cached = cached and plan.release.is_cached(self._downloads, self._lock())
        if plan.application:
            name = f"{plan.application.main} on {name}"
            libraries = [each for each in plan.application.entry.libraries if not isinstance(each, str)]
            cached = cached and all(plugins.is_cached(each, self._downloads, self._lock()) for each in libraries)
        return self._fetched(name, cached)

    def _wanted_java(self) -> jdk.JavaRange | None:
        settings = self._settings
        if settings.server == "minestom":
            return minestom.plan(settings).java
        return bukkit_server.known_java(settings, self._lock())

    def _java(self) -> Outcome:
        settings, wanted = self._settings, self._wanted_java()
        if wanted is None:
            return "pending", "the version of Java is known once `lightkeeper prepare` has resolved the server"
        if found := jdk.find(wanted, settings, self._cache):
            return "ok", f"JDK {found.version} in {found.home}"
        jdk.check_may_download(wanted, settings)
        return self._fetched(str(wanted), False)

    def _plugin(self, plugin: PluginEntry) -> Outcome:
        if isinstance(plugin, PathPlugin) and self._awaits_build(plugin.path):
            return "pending", f"{plugin} is not built yet. A run builds it."
        if isinstance(plugin, PathPlugin | SourcePlugin):
            plugins.check_local(plugin, self._settings)
            if isinstance(plugin, PathPlugin):
                jar = plugins.local_jar(plugin, self._settings)
                self._check_loadable(jar)
                if stale := plugin_checks.staleness(jar, self._settings):
                    return _warning(stale, self._settings)
            return "ok", str(plugin)
        return self._fetched(without_password(str(plugin)), plugins.is_cached(plugin, self._downloads, self._lock()))

    def _some_plugin(self) -> Outcome:
        plugins.require_a_plugin(self._local_jars(), self._settings)
        return "ok", "at least one of the jars is a plugin"

    def _check_loadable(self, jar: Path) -> None:
        settings, jars = self._settings, self._local_jars()
        # A plugin that is fetched or compiled later may hold what this one needs.
        complete = len(jars) == len(settings.plugins)
        if settings.server == "minestom":
            for provider in plugin_checks.minestom_providers(jar):
                plugin_checks.check_main_class(jar, provider, [jar, *jars], self._java_release(), required=complete)
            return
        paper = settings.server != "spigot"
        descriptor = plugin_checks.bukkit_descriptor(jar, paper=paper)
        plugin_checks.check_main_class(jar, descriptor["main"], [jar], self._java_release(), required=True)
        if complete:
            jars += settings.overlay.glob("plugins/*.jar") if settings.overlay else ()
            plugin_checks.check_dependencies(jar, descriptor, plugin_checks.provided_names(jars, paper=paper))

    def _local_jars(self) -> list[Path]:
        jars = []
        for plugin in self._settings.plugins:
            with suppress(SetupError):
                jars += [plugins.local_jar(plugin, self._settings)] if isinstance(plugin, PathPlugin) else []
        return jars

    def _java_release(self) -> int | None:
        """The major version of the Java that the server will run on, if that is known yet."""
        with suppress(SetupError):
            if wanted := self._wanted_java():
                found = jdk.find(wanted, self._settings, self._cache)
                return found.major if found else wanted.release
        return None

    def _world(self, world: WorldEntry) -> Outcome:
        if doubt := worlds.check(world):
            return _warning(doubt, self._settings)
        return "ok", f"{world.name} from {world.path}"

    def _overlay(self, overlay: Path) -> Outcome:
        return "ok", f"{overlay}, with {len(overlay_files(overlay, self._settings))} file(s)"

    def _fetched(self, name: str, cached: bool) -> Outcome:
        if cached:
            return "ok", f"{name}, cached"
        if self._settings.offline:
            return "problem", f"{name} is not cached, and offline is set. Run `lightkeeper prepare` online first."
        return "pending", f"{name} is not cached yet. The first run, or `lightkeeper prepare`, fetches it."


def _warning(message: str, settings: Settings) -> Outcome:
    return "problem" if settings.strict else "warning", message


def _writable(folder: Path, setting: str) -> Outcome:
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        return "problem", f"{folder} cannot be written. Correct {nearest}, or set {setting} to another place."
    if (free := shutil.disk_usage(nearest).free) < _LOW_SPACE:
        return "problem", f"{folder} has only {free >> 20} MiB free. Make room, or set {setting} to another place."
    return "ok", str(folder)
