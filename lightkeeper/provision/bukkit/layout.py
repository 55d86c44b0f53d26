"""What a Bukkit server's jar is, and where the classes are that plugins compile against."""

import json
import re
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias
from urllib.parse import unquote

from lightkeeper.provision import tools
from lightkeeper.provision.remote import Downloads, RemoteFile
from lightkeeper.values.errors import ProvisionError

Flavour: TypeAlias = Literal["paper", "spigot", "glowstone"]

OLDEST_MODERN = (1, 21, 4)
_ASYNC_SPAWN = (1, 21, 9)
_DIMENSION_FOLDERS = (26, 1)
_VERSION = re.compile(r"\d+(?:\.\d+)+")
_UNPACK_SECONDS = 600
_PAPERCLIP_MARK = "META-INF/download-context"
_VERSIONS = "META-INF/versions.list"
_LIBRARIES = "META-INF/libraries.list"
_SUPPORTED = "Use Paper, Spigot or one of their forks from 1.21.4 on."


@dataclass(frozen=True)
class Layout:
    """What a server's jar says about itself. `java` is the major version that it and the agent need.

    A launcher holds the server and its libraries, and its `class_path` is relative to the folder that it unpacks to.
    """

    jar: Path
    flavour: Flavour
    version: str
    java: int
    is_launcher: bool
    class_path: tuple[Path, ...]

    @property
    def needs_eula(self) -> bool:
        """Whether it holds or downloads Mojang's code."""
        return self.flavour != "glowstone"

    @property
    def has_dimension_folders(self) -> bool:
        """Whether it keeps all chunks under `dimensions/`, and none at the top of a world's folder."""
        return _numbers(self.version) >= _DIMENSION_FOLDERS

    @property
    def source_sets(self) -> tuple[str, ...]:
        """The folders under the agent's `bukkit/` that are compiled together for this server."""
        if self.flavour == "glowstone":
            return "common", "legacy"
        spawns_async = self.flavour == "paper" and _numbers(self.version) >= _ASYNC_SPAWN
        return "common", "modern", self.flavour, "async-spawn" if spawns_async else "early-spawn"


def inspect(jar: Path) -> Layout:
    """Read a jar without running it. Raises ProvisionError unless it is a server that the agent can bind to."""
    try:
        with zipfile.ZipFile(jar) as archive:
            names = set(archive.namelist())
            is_launcher = _VERSIONS in names
            flavour, label, class_path = _launcher(jar, archive) if is_launcher else _plain(jar, archive)
            details = json.loads(archive.read("version.json")) if "version.json" in names else {}
    except (OSError, LookupError, ValueError, zipfile.BadZipFile) as error:
        raise ProvisionError(f"{jar} cannot be read as a server jar: {error}. Correct the jar setting.") from error
    found = _VERSION.search(label)
    if not found:
        raise ProvisionError(f"{jar} does not say which Minecraft it is for. {_SUPPORTED}")
    version = _numbers(found[0])
    if version != (1, 12, 2) if flavour == "glowstone" else version < OLDEST_MODERN:
        raise ProvisionError(f"{jar} is {flavour.title()} for Minecraft {found[0]}. {_SUPPORTED}")
    usual_java = 17 if flavour == "glowstone" else 21 if version < (26,) else 25
    return Layout(jar, flavour, found[0], details.get("java_version", usual_java), is_launcher, class_path)


def unpack(layout: Layout, java: Path, folder: Path, downloads: Downloads) -> None:
    """Have a launcher fill `folder` without starting the server."""
    if layout.flavour == "paper":
        _fetch_mojangs_server(layout.jar, folder / "cache", downloads)
    what, only_unpack = (
        ("Paperclip", "-Dpaperclip.patchonly=true")
        if layout.flavour == "paper"
        else ("Spigot's bundler", "-DbundlerMainClass=")
    )
    command: list[str | Path] = [java, only_unpack, f"-DbundlerRepoDir={folder}", "-jar", layout.jar]
    tools.run(command, what=what, cwd=folder, timeout=_UNPACK_SECONDS)
    for path in layout.class_path:
        if not (folder / path).is_file():
            raise ProvisionError(f"{layout.jar} lists {path.as_posix()}, but did not unpack it. Get the jar again.")


def _fetch_mojangs_server(jar: Path, folder: Path, downloads: Downloads) -> None:
    """Put the jar that Paperclip patches where it looks first. Its own download ignores proxies and CA bundles."""
    with zipfile.ZipFile(jar) as archive:
        line = archive.read(_PAPERCLIP_MARK).decode(errors="replace").strip()
    if not line:
        return
    try:
        sha256, url, name = line.split("\t")
        file = RemoteFile(name, f"sha256:{sha256.lower()}")
    except ValueError as error:
        raise ProvisionError(f"{_PAPERCLIP_MARK} in {jar} cannot be read: {error}. Get the jar again.") from error
    folder.mkdir()
    shutil.copyfile(downloads.fetch(file, [url]), folder / name)


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def _launcher(jar: Path, archive: zipfile.ZipFile) -> tuple[Flavour, str, tuple[Path, ...]]:
    """The kind of server, a text that holds its Minecraft version, and its class path."""
    servers, libraries = _listed(archive, _VERSIONS), _listed(archive, _LIBRARIES)
    class_path = (*(Path("versions", name) for name in servers), *(Path("libraries", name) for name in libraries))
    if any("folia-api" in name for name in libraries):
        raise ProvisionError(f"{jar} is Folia, which has no main thread for the agent to run on. Use Paper.")
    if _PAPERCLIP_MARK in archive.namelist():
        return "paper", servers[0], class_path
    if any("spigot-api" in name for name in libraries):
        return "spigot", servers[0], class_path
    raise ProvisionError(f"{jar} has no Bukkit API, so it cannot load plugins. {_SUPPORTED}")


def _listed(archive: zipfile.ZipFile, index: str) -> list[str]:
    """The paths in a launcher's index. Paper's rows are `hash<tab>id<tab>path`, and Spigot's `hash *path`."""
    return [re.split(r"\t| \*", row)[-1] for row in archive.read(index).decode().splitlines() if row]


def _plain(jar: Path, archive: zipfile.ZipFile) -> tuple[Flavour, str, tuple[Path, ...]]:
    """The same for a jar that is the server itself. As in the JVM, a neighbour that does not exist is left out."""
    names = set(archive.namelist())
    if names & {"plugin.yml", "paper-plugin.yml"}:
        raise ProvisionError(f"{jar} is a plugin, not a server. Move it from `jar` to `plugins` in the settings.")
    # A manifest wraps anywhere, even within a character, and marks that with a space.
    text = re.sub(rb"\r?\n ", b"", archive.read("META-INF/MANIFEST.MF")).decode()
    manifest = dict(re.findall(r"^([\w-]+): (.*?)\r?$", text, re.MULTILINE))
    neighbours = (jar.resolve().parent / unquote(entry) for entry in manifest.get("Class-Path", "").split())
    class_path = (jar, *(path for path in neighbours if path.exists()))
    main_class, api_version = manifest.get("Main-Class"), manifest.get("Specification-Version", "")
    if main_class == "net.glowstone.GlowServer":
        return "glowstone", api_version, class_path
    if main_class == "org.bukkit.craftbukkit.Main":
        is_paper = any(name.startswith("io/papermc/paper/") for name in names)
        return "paper" if is_paper else "spigot", api_version, class_path
    raise ProvisionError(f"{jar} is not a Bukkit server that LightKeeper knows. {_SUPPORTED}")
