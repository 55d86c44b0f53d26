"""Paper, Spigot or a local jar: obtained, unpacked once into a base server, and given the agent."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

from lightkeeper.provision import jdk, paper, spigot
from lightkeeper.provision.bukkit import layout
from lightkeeper.provision.bukkit.configure import configure
from lightkeeper.provision.cache import key_of
from lightkeeper.provision.files import digest
from lightkeeper.provision.javac import Compiler
from lightkeeper.provision.jdk import JavaRange, Jdk
from lightkeeper.provision.lockfile import LockFile
from lightkeeper.provision.remote import Downloads
from lightkeeper.provision.server import Agent, Server
from lightkeeper.settings import LATEST_SUPPORTED, Settings
from lightkeeper.values.errors import ProvisionError, SettingsError

NEWEST_VERSION = "1.21.11"
_LAYOUT = "layout.json"


def version_of(settings: Settings) -> str:
    return NEWEST_VERSION if settings.version == LATEST_SUPPORTED else settings.version


def check_eula(settings: Settings) -> None:
    """Refuse a server that has Mojang's code, unless the user has accepted Mojang's terms."""
    if not settings.accept_eula and (settings.jar is None or _requirements(settings.jar).needs_eula):
        raise SettingsError(
            f"{settings.jar or settings.server.title()} runs only under Mojang's EULA, which is yours to accept. "
            "Read https://aka.ms/MinecraftEULA and, if you agree, set accept_eula = true "
            f"in {settings.file or 'lightkeeper.toml'}, or LIGHTKEEPER_ACCEPT_EULA=true."
        )


def known_java(settings: Settings, lock: LockFile) -> JavaRange | None:
    """The Java that the server needs, if that can be told without a request."""
    if settings.jar:
        return JavaRange(_requirements(settings.jar).java)
    pinned: paper.PaperBuild | spigot.SpigotBuild | None
    if settings.server == "paper":
        pinned = lock.pinned(paper.request(version_of(settings), settings.build), paper.PaperBuild.decode)
    else:
        pinned = lock.pinned(spigot.request(version_of(settings)), spigot.SpigotBuild.decode)
    return pinned.java if pinned else None


def provide(downloads: Downloads, lock: LockFile) -> Server:
    settings = downloads.settings
    check_eula(settings)
    if settings.jar:
        wanted, build = JavaRange(_requirements(settings.jar).java), None
        java, jar = jdk.obtain(wanted, downloads), settings.jar
    elif settings.server == "paper":
        of_paper = paper.resolve(version_of(settings), downloads, lock)
        wanted, build = of_paper.java, of_paper.build
        java, jar = jdk.obtain(wanted, downloads), of_paper.jar(downloads)
    else:
        of_spigot = spigot.resolve(version_of(settings), downloads, lock)
        wanted, build = of_spigot.java, of_spigot.build
        java = jdk.obtain(wanted, downloads)
        jar = of_spigot.jar(java, downloads)

    base, found = _base_server(jar, java, downloads)
    compiler = Compiler(java, wanted.release, tuple(base / name for name in found.class_path))
    agent = Agent.compile([f"bukkit/{name}" for name in found.source_sets], compiler, downloads.cache)
    return Server(found.version, build, compiler, agent, lambda to, port: configure(to, base, found, port, settings))


def _requirements(jar: Path) -> layout.Requirements:
    if not jar.is_file():
        raise ProvisionError(f"the server jar {jar} does not exist. Correct the jar setting.")
    return layout.requirements(jar)


def _base_server(jar: Path, java: Jdk, downloads: Downloads) -> tuple[Path, layout.Layout]:
    def unpack(draft: Path) -> None:
        shutil.copyfile(jar, draft / "server.jar")
        (draft / _LAYOUT).write_text(json.dumps(asdict(layout.inspect(draft / "server.jar", java.java, draft))))

    # The code that reads a layout is part of the key, so that an upgrade never meets an older form of it.
    base = downloads.cache.entry("servers", key_of(downloads.cache.sha256(jar), digest(Path(layout.__file__))), unpack)
    fields = json.loads((base / _LAYOUT).read_bytes())
    for name, value in fields.items():
        fields[name] = tuple(value) if isinstance(value, list) else value
    return base, layout.Layout(**fields)
