"""What differs between the families of servers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from lightkeeper.provision.application import Application
from lightkeeper.provision.cache import key_of
from lightkeeper.provision.dimensions import move_old_chunks
from lightkeeper.provision.instrument import InstrumentJar
from lightkeeper.provision.javac import Compiler, Sources
from lightkeeper.provision.remote import Downloads
from lightkeeper.values.changes import ConfigChange

AGENT_SOURCES = Path(__file__).parent.parent / "agent"
_WARNINGS = "javac.txt"


@dataclass(frozen=True)
class Agent:
    """The agent, compiled for one server, and what javac said about it."""

    jar: Path
    instrument: InstrumentJar

    @classmethod
    def compile(cls, source_sets: Sequence[str], compiler: Compiler, downloads: Downloads) -> "Agent":
        instrument = InstrumentJar.provide(compiler.jdk, downloads)
        sources = Sources.read(AGENT_SOURCES / name for name in ("core", *source_sets))

        def build(draft: Path) -> None:
            what = "LightKeeper's agent, on this server,"
            warnings = compiler.build(sources, draft / "agent.jar", what=what, libraries=[instrument.jar])
            (draft / _WARNINGS).write_text(warnings, encoding="utf-8")

        key = key_of(compiler.key, sources.key, instrument.jar)
        return cls(downloads.cache.entry("agents", key, build) / "agent.jar", instrument)

    @property
    def warnings(self) -> str:
        return self.instrument.warnings + self.jar.with_name(_WARNINGS).read_text(encoding="utf-8")


def _place_minestom_world(folder: Path, name: str, environment: str) -> Path:
    move_old_chunks(folder / name, environment, to_top=True)
    return folder / name


@dataclass(frozen=True)
class PreparedServer:
    """A server that is ready in the cache.

    `arguments` takes a work folder and a port, and gives the end of the java command line.
    `tuning` gives JVM options that the user's may override, and `warm_up` does now what would speed up later boots.
    `place_world` takes a work folder and a copied world's name and environment, and gives the folder that it went to.
    `check_options` takes a new work folder and the changes to its keys, and says what would hinder the tests.
    `restore_files` gives a new work folder what `save_files` kept of earlier ones.
    """

    version: str
    build: str | None
    compiler: Compiler
    agent: Agent
    arguments: Callable[[Path, int], list[str]]
    tuning: Callable[[], list[str]] = list
    warm_up: Callable[[], None] = lambda: None
    application: Application | None = None
    place_world: Callable[[Path, str, str], Path] = _place_minestom_world
    check_options: Callable[[Path, Sequence[ConfigChange]], None] = lambda folder, changes: None
    restore_files: Callable[[Path], None] = lambda folder: None
    save_files: Callable[[Path], None] = lambda folder: None
