"""The settings as frozen values. docs/settings.md says what each one means."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from lightkeeper.values.changes import ConfigChange, PluginChange

LATEST_SUPPORTED = "latest-supported"
LOCK_FILE = "lightkeeper.lock"
OUTPUT_KEYS = ("diagnostics_directory", "work_directory", "manifest")
"""Their defaults are relative to the settings' root."""

ServerKind: TypeAlias = Literal["minestom", "paper", "spigot", "jar", "fake"]
Family: TypeAlias = Literal["minestom", "bukkit"]
FAMILIES: dict[str, Family] = {"minestom": "minestom", "paper": "bukkit", "spigot": "bukkit", "jar": "bukkit"}


@dataclass(frozen=True)
class PathPlugin:
    """A jar on disk. `path` may be a glob, and is relative to the settings' root."""

    path: str
    rename_to: str | None = None

    def __str__(self) -> str:
        return self.path


@dataclass(frozen=True)
class SourcePlugin:
    """A folder of Java sources and resources, compiled against the server."""

    source: Path
    rename_to: str | None = None

    def __str__(self) -> str:
        return str(self.source)


@dataclass(frozen=True)
class MavenPlugin:
    """An artifact in a Maven repository: `group:artifact:version`, then optionally `:classifier`."""

    maven: str
    transitive: bool = False
    rename_to: str | None = None

    def __str__(self) -> str:
        return self.maven


@dataclass(frozen=True)
class ModrinthPlugin:
    """One version, by number or id, of a Modrinth project, by slug or id."""

    modrinth: str
    version: str
    loader: str | None = None
    game_version: str | None = None
    rename_to: str | None = None

    def __str__(self) -> str:
        return f"{self.modrinth} {self.version}"


@dataclass(frozen=True)
class UrlPlugin:
    """A jar at an address, with the hash that it must have."""

    url: str
    sha256: str
    rename_to: str | None = None

    def __str__(self) -> str:
        return self.url


PluginEntry: TypeAlias = PathPlugin | SourcePlugin | MavenPlugin | ModrinthPlugin | UrlPlugin


@dataclass(frozen=True)
class ApplicationEntry:
    """A Minestom application with its own main method. It has either a `path` or a `source`.

    `path` and each library that is text name a jar, a folder or a glob, relative to the settings' root.
    `files` are the files and folders that it reads from its working directory.
    """

    path: str | None = None
    source: Path | None = None
    main: str | None = None
    libraries: tuple[str | MavenPlugin, ...] = ()
    args: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()

    def __str__(self) -> str:
        return str(self.path or self.source)


@dataclass(frozen=True)
class WorldEntry:
    """A world folder or zip. Each is a template; one with `load_on_startup` is also there when the server starts."""

    name: str
    path: Path
    load_on_startup: bool = True
    type: Literal["flat", "normal"] = "flat"
    environment: Literal["normal", "nether", "the_end"] = "normal"
    seed: int = 0
    folder: str | None = None


@dataclass(frozen=True)
class ServiceEntry:
    """An interface whose strict double is a Bukkit service before the plugins enable, with its constant answers."""

    interface: str
    answers: tuple[tuple[str, str | bool | int | float], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything that the file and the environment say. `load` and `parse` make every path absolute.

    `root` is the folder of `file`, or the working directory when there is no file. Durations are seconds.
    """

    file: Path | None = None
    root: Path = Path()

    server: ServerKind = "minestom"
    jar: Path | None = None
    version: str = LATEST_SUPPORTED
    build: int | None = None
    accept_eula: bool = False
    build_command: str | None = None
    overlay: Path | None = None
    config: tuple[ConfigChange, ...] = ()
    application: ApplicationEntry | None = None
    plugins: tuple[PluginEntry, ...] = ()
    mcdr_plugins: tuple[Path, ...] = ()
    plugin_changes: tuple[PluginChange, ...] = ()
    """Those of `@fresh_server`. The file has no such key."""
    worlds: tuple[WorldEntry, ...] = ()
    services: tuple[ServiceEntry, ...] = ()

    sprint: Literal["all", "waits", "off"] = "all"
    strict: bool = False
    boot_ahead: bool = True
    allow_errors: tuple[str, ...] = ()
    diagnostics: Literal["on-failure", "always", "off"] = "on-failure"
    seed: int | None = None
    skip: bool = False

    java_home: Path | None = None
    download_jdk: bool = True
    heap_mb: int = 2048
    jvm_args: tuple[str, ...] = ()
    aot_cache: bool = True
    instrument: bool = True
    debug: bool = False
    debug_port: int = 5005
    coverage: bool = False

    start_timeout: float = 120.0
    stop_timeout: float = 30.0
    request_timeout: float = 30.0
    join_timeout: float = 30.0
    download_timeout: float = 30.0
    build_timeout: float = 1800.0
    start_attempts: int = 2

    diagnostics_directory: Path = Path(".lightkeeper/reports")
    work_directory: Path = Path(".lightkeeper/servers")
    manifest: Path = Path(".lightkeeper/manifest.json")
    cache_directory: Path | None = None
    cache_expiry_days: int = 30
    prune_cache: bool = True

    offline: bool = False
    user_agent: str | None = None
    paper_url: str = "https://fill.papermc.io/v3"
    spigot_url: str = "https://hub.spigotmc.org"
    modrinth_url: str = "https://api.modrinth.com/v2"
    adoptium_url: str = "https://api.adoptium.net/v3"
    maven_repositories: tuple[str, ...] = ("central",)
