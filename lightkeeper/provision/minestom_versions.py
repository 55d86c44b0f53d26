"""The versions of Minestom that the agent supports, and which of them a project uses."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from lightkeeper.provision import maven, plugins
from lightkeeper.provision.class_path import ClassPathEntry
from lightkeeper.provision.lockfile import LockFile
from lightkeeper.provision.remote import Downloads
from lightkeeper.settings import LATEST_SUPPORTED, MavenPlugin, PathPlugin, Settings, SourcePlugin
from lightkeeper.values.errors import SettingsError

SERVER_CLASS = "net/minestom/server/MinecraftServer.class"
_CONSTANTS_CLASS = "net/minestom/server/MinecraftConstants.class"
_VERSION_CONSTANT = re.compile(rb"VERSION_NAME.*?\x01\x00.(\d+\.\d[\w.-]*)", re.DOTALL)

_BUILD = r"\d{4}\.\d\d\.\d\d[a-z]?-(\d+(?:\.\d+)+)"
_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "gradle.properties", "gradle/libs.versions.toml")
_COMMENT = re.compile(r"<!--.*?-->|/\*\s.*?\*/|(?:^|\s)(?://|#)[^\n]*", re.DOTALL)
# As a dependency in any notation, or as a variable such as minestomVersion. A library such as MinestomPvP is neither.
_DECLARATION = re.compile(rf"\bminestom(?:[._-]?version)?(?:\W|artifactId|version)+{_BUILD}", re.IGNORECASE)


@dataclass(frozen=True)
class Release:
    """Minestom for one version of Minecraft.

    `artifacts` names the jars that are pinned for it in artifacts.json. `other_build` is a build to use in their place.
    """

    minecraft: str
    java: int
    source_set: str
    artifacts: str
    other_build: str | None = None

    @property
    def build(self) -> str:
        """Minestom's own version."""
        return self.other_build or next(iter(maven.shipped(self.artifacts))).version

    def jars(self, downloads: Downloads, lock: LockFile) -> list[Path]:
        """Minestom's jar, then its libraries."""
        if self.other_build:
            return maven.plugin_jars(self._dependency(), downloads, lock, self.java)
        return maven.fetch(maven.shipped(self.artifacts), downloads)

    def is_cached(self, downloads: Downloads, lock: LockFile) -> bool:
        if self.other_build:
            return plugins.is_cached(self._dependency(), downloads, lock)
        return all(map(downloads.cached, maven.shipped(self.artifacts).values()))

    def _dependency(self) -> MavenPlugin:
        return MavenPlugin(f"net.minestom:minestom:{self.build}", transitive=True)


DEFAULT = Release("26.1.2", 25, "since-26.1", "minestom")
RELEASES = (
    Release("1.21.5", 21, "before-26.1", "minestom-1.21.5"),
    Release("1.21.8", 21, "before-26.1", "minestom-1.21.8"),
    Release("1.21.10", 25, "before-26.1", "minestom-1.21.10"),
    Release("1.21.11", 25, "before-26.1", "minestom-1.21.11"),
    DEFAULT,
    Release("26.2", 25, "since-26.1", "minestom-26.2"),
)


def named_by(settings: Settings) -> Release | None:
    """The release that the `version` setting names, as Minecraft's version or as Minestom's, if it is set."""
    if settings.version == LATEST_SUPPORTED:
        return None
    build = re.fullmatch(_BUILD, settings.version)
    release = _supported(
        build[1] if build else settings.version,
        f'version is "{settings.version}"',
        'Choose one of those, or set server = "paper" or "spigot".',
    )
    return replace(release, other_build=settings.version) if build and settings.version != release.build else release


def inside(class_path: Iterable[ClassPathEntry]) -> tuple[Release, ClassPathEntry] | None:
    """The release of Minestom that the JVM would load from a class path, and the entry that has it."""
    for entry in class_path:
        if SERVER_CLASS in entry.files:
            constants = entry.read(_CONSTANTS_CLASS if _CONSTANTS_CLASS in entry.files else SERVER_CLASS)
            found = _VERSION_CONSTANT.search(constants)
            version = found[1].decode() if found else "an unknown version"
            problem = f"{entry.path} holds Minestom for {version}"
            return _supported(version, problem, "Build the project with one of those."), entry
    return None


def used_by_project(settings: Settings, more: Iterable[Path] = ()) -> Release:
    """The release that the user's own plugins, and the code at the paths in `more`, are built for.

    A jar that holds Minestom says so itself. For other code, the nearest build file that names a version does.
    """
    local = [*more, *(plugin.source for plugin in settings.plugins if isinstance(plugin, SourcePlugin))]
    local += [plugins.local_jar(plugin, settings) for plugin in settings.plugins if isinstance(plugin, PathPlugin)]
    found: dict[Release, Path] = {}
    for path in local:
        if path.is_file() and (held := inside([ClassPathEntry.at(path)])):
            found[held[0]] = path
        else:
            found |= next(filter(None, map(_declared_in, _build_files(path, settings.root))), {})
    if len(found) > 1:
        listed = "".join(f"\n  {release.minecraft} in {path}" for release, path in found.items())
        raise SettingsError(f"the project uses several versions of Minestom. Set version to the one to test:{listed}")
    return next(iter(found), DEFAULT)


def _build_files(path: Path, root: Path) -> Iterator[Path]:
    """Those at and above `path`, nearest first. The search ends at the folder that also holds the settings.

    A build file that names no version may be a module's, so after one it goes on to the top of the repository.
    """
    path, root, in_build = path.resolve(), root.resolve(), False
    for folder in (path, *path.parents):
        files = [folder / name for name in _BUILD_FILES if (folder / name).is_file()]
        yield from files
        in_build = in_build or bool(files)
        if (folder / ".git").exists() or (root.is_relative_to(folder) and not in_build):
            return


def _declared_in(build_file: Path) -> dict[Release, Path]:
    text = _COMMENT.sub("", build_file.read_text(encoding="utf-8", errors="replace"))
    advice = "Build the project with one of those, or set version to test it on one all the same."
    if "minestom-snapshots" in text:  # Their versions are commit hashes.
        raise _unsupported(f"{build_file} asks for a snapshot from before Minestom had releases", advice)
    return {
        _supported(version, f"{build_file} asks for Minestom for {version}", advice): build_file
        for version in _DECLARATION.findall(text)
    }


def _supported(minecraft: str, problem: str, advice: str) -> Release:
    for release in RELEASES:
        if release.minecraft == minecraft:
            return release
    raise _unsupported(problem, advice)


def _unsupported(problem: str, advice: str) -> SettingsError:
    *older, newest = (release.minecraft for release in RELEASES)
    return SettingsError(f"{problem}, but Minestom is supported only for {', '.join(older)} and {newest}. {advice}")
