"""Preparing a server from the settings, and making work folders from what was prepared."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path

from lightkeeper import config
from lightkeeper.provision import folders, installed, jacoco, minestom, plugins, tools, worlds
from lightkeeper.provision.build import build_once
from lightkeeper.provision.cache import Cache
from lightkeeper.provision.files import disk_errors, files_under, is_file_name
from lightkeeper.provision.git_lfs import refuse_lfs_pointer
from lightkeeper.provision.lockfile import LockFile
from lightkeeper.provision.plugin_checks import staleness
from lightkeeper.provision.plugins import PluginJar
from lightkeeper.provision.remote import Downloads
from lightkeeper.provision.server import PreparedServer
from lightkeeper.settings import PathPlugin, Settings, WorldEntry
from lightkeeper.settings.model import FAMILIES, Family
from lightkeeper.values.errors import InvalidArgumentError, ProvisionError, SettingsError
from lightkeeper.values.suspicion import warn

_DEBUGGER = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:{port}"
_VERSION = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns", "st_ino")
_UTF8 = ("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8")


@dataclass(frozen=True)
class Runtime:
    """A server and its plugins, ready in the cache. Nothing here downloads or compiles."""

    settings: Settings
    server: PreparedServer
    plugins: tuple[PluginJar, ...]
    jacoco_agent: Path | None

    @property
    def kind(self) -> str:
        return self.settings.server

    @property
    def family(self) -> Family:
        return FAMILIES[self.kind]

    @property
    def version(self) -> str:
        """The version of Minecraft."""
        return self.server.version

    @property
    def java_home(self) -> Path:
        return self.server.compiler.jdk.home

    @property
    def java(self) -> Path:
        return self.server.compiler.jdk.java

    @property
    def plugin_jars(self) -> tuple[Path, ...]:
        """The user's plugins, where they are outside any work folder. `plugins` has their installed names."""
        return tuple(plugin.file for plugin in self.plugins)

    @property
    def agent_warnings(self) -> str:
        """What javac said when it compiled the agent for this server: nothing, if all is well."""
        return self.server.agent.warnings

    def new_folder(self, overlays: Sequence[Path] = ()) -> Path:
        """A new work folder with the plugins, the start-up worlds, the overlays, and then the settings' changes."""
        settings = self.settings
        files = {f"plugins/{plugin.name}": plugin.file for plugin in self.plugins}
        if self.family == "bukkit":
            files[f"plugins/{plugins.AGENT_JAR}"] = self.server.agent.jar
        with disk_errors(f"make a work folder in {folders.parent(settings)}"):
            files |= _application_files(settings)
            for overlay in filter(None, (settings.overlay, *overlays)):
                files |= overlay_files(overlay, settings)
            folder = folders.create(settings)
            try:
                (folder / "plugins").mkdir()
                self.server.restore_files(folder)
                startup = [world for world in settings.worlds if world.load_on_startup]
                for world in startup:
                    self._copy_world(folder, world, world.name)
                worlds.copy_files(files, folder)
                for change in settings.plugin_changes:
                    installed.change_plugins(folder, change, self.server, settings)
                if settings.config:
                    config.apply(folder, settings.config, installed.default_files(folder, self.server, settings))
                self.server.check_options(folder, settings.config)
                for world in startup:
                    self.server.place_world(folder, world.name, world.environment)
            except BaseException:
                folders.discard(folder)
                raise
        return folder

    def source_versions(self, overlays: Sequence[Path] = ()) -> object:
        """A value that changes with any of the user's files that a new server copies or runs. Added plugins aside."""
        settings, application = self.settings, self.server.application
        sources = [settings.jar, settings.overlay, *overlays, *self.plugin_jars]
        sources += [world.path for world in settings.worlds if world.load_on_startup]
        if application:
            sources += [*application.entry.files, *(entry.path for entry in application.class_path)]
        try:
            files = [
                each for path in sources if path for each in (files_under(path).values() if path.is_dir() else [path])
            ]
            return {file: _VERSION(file.stat()) for file in files}
        except (OSError, ProvisionError):
            return object()  # `new_folder` says what is wrong.

    def install_world(self, folder: Path, template_name: str, world_name: str) -> Path:
        """Copy a template into a work folder as the new world `world_name`, and return the folder that holds it."""
        templates = {world.name: world for world in self.settings.worlds}
        if template_name not in templates:
            known = (
                f"The templates are: {', '.join(templates)}."
                if templates
                else "List it under `worlds` in the settings."
            )
            raise InvalidArgumentError(f"there is no world template {template_name!r}. {known}")
        template = templates[template_name]
        self._copy_world(folder, template, world_name)
        try:
            with disk_errors(f"move the world {world_name!r} to where the server reads it"):
                return self.server.place_world(folder, world_name, template.environment)
        except BaseException:
            shutil.rmtree(folder / world_name, ignore_errors=True)
            raise

    def _copy_world(self, folder: Path, template: WorldEntry, world_name: str) -> None:
        target = folder / world_name
        if not is_file_name(world_name) or target.exists():
            raise InvalidArgumentError(
                f"a new world cannot be named {world_name!r}. Choose a plain name that is not taken."
            )
        with disk_errors(f"copy the world {template.name!r} to {target}"):
            target.mkdir()
            try:
                worlds.copy(template, target)
            except BaseException:
                shutil.rmtree(target, ignore_errors=True)
                raise

    def command(self, folder: Path, port: int) -> list[str]:
        """The command that starts the server from `folder`. Call it before each start: it may write settings there."""
        settings = self.settings
        options = [f"-Xmx{settings.heap_mb}m", "-XX:+ExitOnOutOfMemoryError", *_UTF8, *self.server.tuning()]
        if settings.debug:
            options.append(_DEBUGGER.format(port=settings.debug_port))
        with disk_errors(f"configure the server in {folder}"):
            if self.jacoco_agent:
                options.append(
                    jacoco.agent_option(self.jacoco_agent, settings, folder, self.plugins, self.server.application)
                )
            arguments = self.server.arguments(folder, port)
        instrument = self.server.agent.instrument
        options += [*instrument.loading_options(), *instrument.agent_options(settings)]
        return [*tools.unicode_prefix(), str(self.java), *options, *settings.jvm_args, *arguments]

    def remove_folder(self, folder: Path) -> None:
        """Delete a folder that `new_folder` made. Any other is refused, and one that is in use is only reported."""
        self.server.save_files(folder)
        folders.discard(folder)


def prepare(settings: Settings, *, update: bool = False, rebuild: bool = False) -> Runtime:
    """Run the project's build, then resolve, download and compile whatever the cache lacks.

    `update` asks the services again instead of trusting the lock file. `rebuild` makes anew all that is built here.
    """
    if settings.server not in FAMILIES:
        raise SettingsError(f"the {settings.server} server runs inside Python, so it has nothing to prepare.")
    build_once(settings)
    cache = Cache(settings, rebuild=rebuild)
    cache.require_usable_by_java()
    downloads, lock = Downloads(settings, cache), LockFile(settings, cache, update=update)
    with disk_errors("prepare the server"):
        _check_project(settings)
        settings = replace(settings, worlds=tuple(map(worlds.with_environment, settings.worlds)))
        if settings.server == "minestom":
            server = minestom.provide(downloads, lock)
        else:
            from lightkeeper.provision import bukkit_server

            server = bukkit_server.provide(downloads, lock)
        code = server.application and server.application.location
        if code and code.is_file() and (stale := staleness(code, settings)):
            warn(stale)
        jars = plugins.provide(downloads, lock, server.compiler)
        runtime = Runtime(settings, server, jars, jacoco.agent_jar(downloads) if settings.coverage else None)
    if cache.built and settings.prune_cache:
        with suppress(OSError):  # An old entry that cannot be deleted must not stop the tests.
            cache.prune(settings.cache_expiry_days, delete=True)
    return runtime


def _check_project(settings: Settings) -> None:
    """Refuse a plugin, world or overlay that is missing or unfit, without downloading or writing anything."""
    for plugin in settings.plugins:
        plugins.check_local(plugin, settings)
        if isinstance(plugin, PathPlugin) and (stale := staleness(plugins.local_jar(plugin, settings), settings)):
            warn(stale)
    local = [plugin for plugin in settings.plugins if isinstance(plugin, PathPlugin)]
    if len(local) == len(settings.plugins):
        plugins.require_a_plugin([plugins.local_jar(plugin, settings) for plugin in local], settings)
    for world in settings.worlds:
        if doubt := worlds.check(world):
            warn(doubt)
    if settings.overlay:
        overlay_files(settings.overlay, settings)
    _application_files(settings)


def _application_files(settings: Settings) -> dict[str, Path]:
    """What an application reads from its working directory, by the path that it gets there."""
    files: dict[str, Path] = {}
    for path in settings.application.files if settings.application else ():
        if path.is_dir():
            files |= {f"{path.name}/{name}": file for name, file in overlay_files(path, settings).items()}
        elif path.is_file():
            refuse_lfs_pointer(path)
            files[path.name] = path
        else:
            raise ProvisionError(f"{path}, one of the application's files, does not exist. Correct the path.")
    return files


def overlay_files(overlay: Path, settings: Settings) -> dict[str, Path]:
    if not overlay.is_dir():
        raise ProvisionError(f"the overlay {overlay} is not a folder. Create it, or correct the path.")
    if settings.work_directory.is_relative_to(overlay.resolve()):
        raise ProvisionError(f"the overlay {overlay} holds the work directory itself. Give the overlay its own folder.")
    files = files_under(overlay)
    for file in files.values():
        refuse_lfs_pointer(file)
    return files
