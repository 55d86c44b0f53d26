"""Paper, Spigot or a local jar: obtained, unpacked once into a base server, and given the agent."""

from functools import partial
from pathlib import Path

from lightkeeper.provision import jdk, paper, spigot
from lightkeeper.provision.bukkit import layout
from lightkeeper.provision.bukkit.configure import check_options, configure
from lightkeeper.provision.bukkit.generated_files import GeneratedFiles
from lightkeeper.provision.bukkit.world_layout import place_world
from lightkeeper.provision.cache import key_of
from lightkeeper.provision.javac import Compiler
from lightkeeper.provision.jdk import JavaRange, Jdk
from lightkeeper.provision.lockfile import LockFile
from lightkeeper.provision.remote import Downloads
from lightkeeper.provision.server import AGENT_SOURCES, Agent, PreparedServer
from lightkeeper.settings import LATEST_SUPPORTED, Settings
from lightkeeper.values.errors import ProvisionError, SettingsError

# The newest version whose protocol the bots have spoken with a real server. A later one can be named.
NEWEST_VERSION = "26.1.2"


def version_of(settings: Settings) -> str:
    """The version to download. One that is too old is refused here, before minutes are spent on it."""
    version = NEWEST_VERSION if settings.version == LATEST_SUPPORTED else settings.version
    if tuple(map(int, version.partition("-")[0].split("."))) < layout.OLDEST_MODERN:
        oldest = ".".join(map(str, layout.OLDEST_MODERN))
        raise SettingsError(f'version is "{version}", which the agent cannot run on. Use {oldest} or newer.')
    return version


def check_eula(settings: Settings) -> None:
    """Refuse a server that has Mojang's code, unless the user has accepted Mojang's terms."""
    if not settings.accept_eula and (settings.jar is None or _inspect(settings.jar).needs_eula):
        raise SettingsError(
            f"{settings.jar or settings.server.title()} runs only under Mojang's EULA, which is yours to accept. "
            "Read https://aka.ms/MinecraftEULA and, if you agree, set accept_eula = true "
            f"in {settings.file or 'lightkeeper.toml'}, or LIGHTKEEPER_ACCEPT_EULA=true."
        )


def known_java(settings: Settings, lock: LockFile) -> JavaRange | None:
    """The Java that the server needs, if that can be told without a request."""
    if settings.jar:
        return JavaRange(_inspect(settings.jar).java)
    build = pinned(settings, lock)
    return build.java if build else None


def pinned(settings: Settings, lock: LockFile) -> paper.PaperBuild | spigot.SpigotBuild | None:
    if settings.server == "paper":
        return lock.pinned(paper.request(version_of(settings), settings.build), paper.PaperBuild.decode)
    return lock.pinned(spigot.request(version_of(settings)), spigot.SpigotBuild.decode)


def provide(downloads: Downloads, lock: LockFile) -> PreparedServer:
    settings = downloads.settings
    check_eula(settings)
    if settings.jar:
        wanted, build = JavaRange(_inspect(settings.jar).java), None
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

    found = layout.inspect(jar)
    base = _base_server(found, java, downloads) if found.is_launcher else None
    class_path = tuple(base / path if base else path for path in found.class_path)
    compiler, agent = compile_agent(found, java, wanted.release, class_path, downloads)
    generated = GeneratedFiles(settings, key_of(downloads.cache.sha256(jar), settings.root))
    return PreparedServer(
        found.version,
        build,
        compiler,
        agent,
        lambda to, port: configure(to, base, found, port, settings),
        place_world=partial(place_world, found),
        check_options=partial(check_options, found),
        restore_files=generated.restore,
        save_files=generated.save,
    )


def compile_agent(
    found: layout.Layout, java: Jdk, release: int, class_path: tuple[Path, ...], downloads: Downloads
) -> tuple[Compiler, Agent]:
    """The compiler for this server's plugins, and the agent that it compiled."""
    # It tells Paper that a jar was compiled against Mojang's names, so that Paper does not remap it as Spigot's.
    manifest = (AGENT_SOURCES / "bukkit/paper/META-INF/MANIFEST.MF").read_text() if found.flavour == "paper" else ""
    # The API's classes name annotations that no server ships, and hundreds of such warnings would bury an error.
    compiler = Compiler(java, release, class_path, ("-Xlint:-classfile",), manifest=manifest)
    return compiler, Agent.compile([f"bukkit/{name}" for name in found.source_sets], compiler, downloads)


def _inspect(jar: Path) -> layout.Layout:
    if not jar.is_file():
        raise ProvisionError(f"the server jar {jar} does not exist. Correct the jar setting.")
    return layout.inspect(jar)


def _base_server(found: layout.Layout, java: Jdk, downloads: Downloads) -> Path:
    key = key_of(downloads.cache.sha256(found.jar))
    return downloads.cache.entry("servers", key, lambda draft: layout.unpack(found, java.java, draft, downloads))
