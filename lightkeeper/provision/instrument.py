"""The Java agent that rewrites the user's classes, for spies, stubs, the clock and seeds."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

from lightkeeper.provision import archives, maven
from lightkeeper.provision.cache import key_of
from lightkeeper.provision.javac import Compiler, Sources
from lightkeeper.provision.jdk import AGENT_JAVA, Jdk
from lightkeeper.provision.remote import Downloads
from lightkeeper.settings import Settings

_SOURCES = Path(__file__).parent.parent / "agent" / "instrument"
_JAR = "instrument.jar"
_WARNINGS = "javac.txt"
# On the boot class path, our ASM would hide that of a server or a plugin, so it moves to another package.
# A class file stores each name with its length, so a name of the same length can simply be written over it.
_ASM_PACKAGE, _RELOCATED = b"org/objectweb/asm", b"lightkeeper/ow2/a"


@dataclass(frozen=True)
class InstrumentJar:
    """The jar for `-javaagent`, with ASM inside. The rest of the agent calls it, so it is loaded even when unused."""

    jar: Path

    @classmethod
    def provide(cls, jdk: Jdk, downloads: Downloads) -> "InstrumentJar":
        asm = tuple(maven.fetch(maven.shipped("asm"), downloads))
        compiler, sources = Compiler(jdk, AGENT_JAVA, asm), Sources.read([_SOURCES])

        def build(draft: Path) -> None:
            compiled = draft / "compiled.jar"
            warnings = compiler.build(sources, compiled, what="LightKeeper's Java agent")
            (draft / _WARNINGS).write_text(warnings, encoding="utf-8")
            _merge(compiled, asm, draft / _JAR)
            compiled.unlink()

        return cls(downloads.cache.entry("agents", key_of(compiler.key, sources.key), build) / _JAR)

    @property
    def warnings(self) -> str:
        return self.jar.with_name(_WARNINGS).read_text(encoding="utf-8")

    def loading_options(self) -> list[str]:
        """The JVM options that make its classes visible. An AOT cache must be trained with the same ones."""
        return [f"-Xbootclasspath/a:{self.jar}", "--add-modules=java.instrument"]

    def agent_options(self, settings: Settings) -> list[str]:
        """The JVM options that turn the rewriting on. They go after JaCoCo's, which must see the original classes."""
        return [f"-javaagent:{self.jar}{'=debug' if settings.debug else ''}"] if settings.instrument else []


def _merge(compiled: Path, libraries: tuple[Path, ...], target: Path) -> None:
    with zipfile.ZipFile(target, "w") as merged:
        for jar in (compiled, *libraries):
            with archives.open_zip(jar) as archive:
                for name in archive.namelist():
                    if jar == compiled or (name.endswith(".class") and name != "module-info.class"):
                        moved = name.replace(_ASM_PACKAGE.decode(), _RELOCATED.decode())
                        merged.writestr(zipfile.ZipInfo(moved), archive.read(name).replace(_ASM_PACKAGE, _RELOCATED))
