"""A Minestom application with its own main method: what it is made of, and the class path that runs it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lightkeeper.provision import maven, plugins
from lightkeeper.provision.cache import key_of
from lightkeeper.provision.class_path import ClassPathEntry, class_file, read_class_path
from lightkeeper.provision.javac import Compiler, Sources
from lightkeeper.provision.lockfile import LockFile
from lightkeeper.provision.remote import Downloads
from lightkeeper.settings import ApplicationEntry, MavenPlugin, Settings
from lightkeeper.values.errors import ProvisionError
from lightkeeper.values.spelling import did_you_mean

SERVER_PACKAGES = (
    "net.minestom.server", "net.minestom.data", "net.kyori", "com.google.gson",
    "com.google.auto", "com.google.errorprone", "it.unimi.dsi", "org.jctools", "space.vectrix", "org.jetbrains",
    "org.intellij", "org.jspecify", "org.slf4j", "ch.qos.logback", "org.apache.logging", "org.tinylog",
)  # fmt: skip
"""Minestom, its libraries and the logging libraries. Inside a fat jar, they are not the application's own code."""

_SERVER_FOLDERS = tuple(f"{package.replace('.', '/')}/" for package in SERVER_PACKAGES)
_AGENT_USES = ("net/minestom/server/", "net/kyori/", "com/google/gson/", "org/slf4j/Logger.class")


@dataclass(frozen=True)
class Application:
    """An application as it is on disk. `code` has its main class, and is None while `sources` are not compiled."""

    entry: ApplicationEntry
    main: str
    class_path: tuple[ClassPathEntry, ...]
    code: ClassPathEntry | None = None
    sources: Sources | None = None

    @property
    def location(self) -> Path:
        location = self.entry.source or (self.code and self.code.path)
        assert location
        return location

    @property
    def java(self) -> int:
        """The oldest Java that can load its main class. Sources need no particular one."""
        return self.code.java_version(class_file(self.main)) if self.code else 0

    def with_jars(self, jars: Iterable[Path]) -> "Application":
        """The application with more libraries. Its own come first."""
        return replace(self, class_path=(*self.class_path, *map(ClassPathEntry.at, jars)))

    def with_maven_libraries(self, downloads: Downloads, lock: LockFile, java: int) -> "Application":
        wanted = [library for library in self.entry.libraries if isinstance(library, MavenPlugin)]
        return self.with_jars(jar for each in wanted for jar in maven.plugin_jars(each, downloads, lock, java))

    def compiled(self, compiler: Compiler, downloads: Downloads) -> "Application":
        """The application with its sources, if it has any, in a jar at the head of its class path."""
        if (sources := self.sources) is None:
            return self

        def build(draft: Path) -> None:
            try:
                compiler.build(sources, draft / "application.jar", what=f"the application {self.entry}")
            except ProvisionError as error:
                if not re.search(r"package \S+ does not exist", str(error)):
                    raise
                raise ProvisionError(
                    f"{error}\nWith `source`, no build file's dependencies are read. List them as the application's "
                    "`libraries`, or use `path` and a build_command."
                ) from None

        folder = downloads.cache.entry("plugins", key_of(compiler.key, sources.key, "application"), build)
        code = ClassPathEntry.at(folder / "application.jar")
        _holder_of(self.main, [code], self.entry)
        return replace(self, class_path=(code, *self.class_path), code=code, sources=None)

    def content_key(self, *, only_server: bool = False) -> str:
        """Changes when a file on the class path does or, with `only_server`, one that the agent compiles against."""
        files = (item for entry in self.class_path for item in entry.files.items())
        return key_of([item for item in files if not only_server or item[0].startswith(_AGENT_USES)])

    def own_classes(self) -> dict[str, bytes]:
        """The class files beside its main class, without those of Minestom and its libraries."""
        assert self.code
        own = (name for name in self.code.files if name.endswith(".class") and not name.startswith(_SERVER_FOLDERS))
        return self.code.read_all(own)

    def manifest_options(self) -> list[str]:
        """The JVM options that `java -jar` would take from its manifest."""
        assert self.code
        options = [f"--enable-native-access={module}" for module in self.code.attribute("Enable-Native-Access")]
        for name in ("Add-Opens", "Add-Exports"):
            options += [f"--{name.lower()}={package}=ALL-UNNAMED" for package in self.code.attribute(name)]
        return options


def is_application(jar: Path) -> bool:
    """Whether a jar has a `Main-Class`, and code that uses Minestom. Minestom itself need not be inside it."""
    return _is_application(ClassPathEntry.at(jar))


def find(entry: ApplicationEntry, settings: Settings) -> Application:
    """Read the application's files, and refuse one that is missing or unfit. Nothing is downloaded or written."""
    libraries = [path for each in entry.libraries if isinstance(each, str) for path in _library_paths(each, settings)]
    if entry.source:
        assert entry.main
        return Application(entry, entry.main, tuple(read_class_path(libraries)), sources=_read_sources(entry.source))
    assert entry.path
    paths = _matches(entry.path, settings)
    if not paths:
        raise ProvisionError(
            f"nothing matches the application's path {entry} in {settings.root}. Build it, or correct the path."
        )
    class_path = read_class_path([*paths, *libraries])
    named = [each for each in class_path if each.path in paths]
    main = entry.main or _declared_main(named, entry)
    code = _holder_of(main, named, entry)
    return Application(entry, main, (code, *(each for each in class_path if each is not code)), code)


def _is_application(code: ClassPathEntry) -> bool:
    if not code.attribute("Main-Class"):
        return False
    classes = [name for name in code.files if name.endswith(".class")]
    if any(name.startswith("net/minestom/server/") for name in classes):
        return True
    return any(b"net/minestom/server/" in content for content in code.read_all(classes).values())


def _matches(pattern: str, settings: Settings) -> list[Path]:
    """The jars and class folders that a path or glob names. A folder of jars stands for those jars."""
    paths: list[Path] = []
    for path in map(Path.resolve, plugins.matching_paths(pattern, settings.root)):
        jars = sorted(path.glob("*.jar"))
        paths += jars if jars and not any(path.rglob("*.class")) else [path]
    return paths


def _library_paths(pattern: str, settings: Settings) -> list[Path]:
    if not (paths := _matches(pattern, settings)):
        raise ProvisionError(
            f"nothing matches the application's library {pattern} in {settings.root}. Build it, or correct the path."
        )
    return paths


def _read_sources(source: Path) -> Sources:
    if not source.is_dir():
        raise ProvisionError(f"the application's source {source} is not a folder. Correct it, or use `path` for a jar.")
    # It runs on the class path, where a module's descriptor has no meaning.
    roots = Sources.of_project(source).roots
    return Sources(
        tuple((root, {n: data for n, data in files.items() if n != "module-info.java"}) for root, files in roots)
    )


def _declared_main(named: Sequence[ClassPathEntry], entry: ApplicationEntry) -> str:
    candidates = named if len(named) == 1 else list(filter(_is_application, named))
    mains = sorted({main for code in candidates for main in code.attribute("Main-Class")})
    if len(mains) != 1:
        found = f"has several main classes: {', '.join(mains)}" if mains else "has no Main-Class in a manifest"
        raise ProvisionError(f'the application {entry} {found}. Name the class in its entry, as main = "pkg.Main".')
    return mains[0]


def _holder_of(main: str, named: Sequence[ClassPathEntry], entry: ApplicationEntry) -> ClassPathEntry:
    holders = [code for code in named if class_file(main) in code.files]
    holders = [code for code in holders if not plugins.is_secondary_jar(code.path)] or holders
    if len(holders) > 1:
        listed = "".join(f"\n  {code.path}" for code in holders)
        raise ProvisionError(
            f"the application {entry} matches {len(holders)} files that have {main}. "
            f"Delete old builds, or narrow the pattern:{listed}"
        )
    if not holders:
        files = [name for code in named for name in code.files if not name.startswith(_SERVER_FOLDERS)]
        classes = [name.removesuffix(".class").replace("/", ".") for name in files if name.endswith(".class")]
        if not classes:
            raise ProvisionError(f"the application {entry} holds no class. Build it, or use `source` for Java sources.")
        same_name = [name for name in classes if name.rpartition(".")[2] == main.rpartition(".")[2]]
        hint = f" Did you mean {same_name[0]!r}?" if same_name else did_you_mean(main, classes)
        raise ProvisionError(f"the application {entry} has no class {main}. Give `main` the class's full name.{hint}")
    return holders[0]
