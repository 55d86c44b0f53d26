"""What a checkout's folders and build scripts say about where its jars will be, read without running the build."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lightkeeper.provision.plugins import DESCRIPTORS
from lightkeeper.settings.model import Family

_DEEPEST_MODULE = 3
_NO_MODULES = {
    "build",
    "build-logic",
    "buildSrc",
    "dist",
    "gradle",
    "node_modules",
    "out",
    "run",
    "src",
    "target",
    "venv",
}
_JAR_FOLDERS = ("build/libs", "build", "target", "out/artifacts/*", "dist", "jars")
_GRADLE_SCRIPTS = ("build.gradle.kts", "build.gradle")
# The blocks of the Gradle plugins that generate a plugin.yml.
_GENERATED_DESCRIPTOR = re.compile(r"^\s*(bukkit|paper|pluginYml|(bukkit|paper)PluginYaml)\s*\{(?=[^}]*\bmain\b)", re.M)
_GRADLE_APPLICATION = re.compile(r"""^\s*application\s*(\{|$)|\b(id|plugin)\W+application["']""", re.M)
_MAIN_METHOD = re.compile(r"\b(void|fun)\s+main\s*\(")


@dataclass(frozen=True)
class ClassPathBuild:
    """A command that leaves an application's classes at `path` and the jars that they need at `libraries`."""

    command: str
    path: str
    libraries: tuple[str, ...] = ()


@dataclass(frozen=True)
class Module:
    """A folder that may have a build of its own."""

    folder: Path

    @cached_property
    def gradle_script(self) -> str | None:
        return next((_text(file) for name in _GRADLE_SCRIPTS if (file := self.folder / name).is_file()), None)

    @property
    def is_shaded_by_gradle(self) -> bool:
        return re.search(r"shadowJar|\.shadow\b", self.gradle_script or "") is not None

    def jars(self) -> list[Path]:
        return [jar for name in _JAR_FOLDERS for jar in sorted(self.folder.glob(f"{name}/*.jar")) if jar.is_file()]

    def descriptor(self) -> tuple[Family, str] | None:
        """The family of the plugin that its sources describe, and the descriptor's text if that is not generated."""
        for family, names in DESCRIPTORS.items():
            for name in names:
                if (file := self.folder / "src/main/resources" / name).is_file():
                    return family, _text(file)
        return ("bukkit", "") if _GENERATED_DESCRIPTOR.search(self.gradle_script or "") else None

    def minestom_main(self) -> Path | None:
        """The source of its main method, if its code starts a Minestom server."""
        files = sorted(file for suffix in ("java", "kt") for file in self.folder.glob(f"src/main/**/*.{suffix}"))
        texts = {file: _text(file) for file in files if file.is_file()}
        starts = {file for file, text in texts.items() if "MinecraftServer.init(" in text and "net.minestom" in text}
        mains = [file for file, text in texts.items() if _MAIN_METHOD.search(text)] if starts else []
        return min(mains, key=lambda file: file not in starts, default=None)

    def future_jar(self) -> str | None:
        """A glob for the jar that its build will make, or None if it has no build."""
        if (self.folder / "pom.xml").is_file():
            return "target/*.jar"
        if (script := self.gradle_script) is None:
            return None
        folder = (
            "build"
            if re.search(r"destinationDirectory\W+(set\()?layout\.buildDirectory\)?\s*$", script, re.M)
            else "build/libs"
        )
        if named := re.search(r"""archiveFileName\W+?(?:set\(\s*)?["']([^\n]+?\.jar)["']""", script):
            return f"{folder}/" + re.sub(r"\$\{[^}]*\}|\$\w+", "*", named[1])
        # A convention plugin that applies Shadow may well rename its jar.
        has_suffix = re.search(r"\w\.shadow\b", script) and not re.search(r"archiveClassifier|\bclassifier\b", script)
        return f"{folder}/*-all.jar" if has_suffix else f"{folder}/*.jar"


def modules(folder: Path, depth: int = 0) -> Iterator[Module]:
    """The folder and those below it, without hidden ones, builds' outputs and servers."""
    yield Module(folder)
    for child in sorted(folder.glob("*/")) if depth < _DEEPEST_MODULE else ():
        is_ordinary = child.is_dir() and not (child.is_symlink() or child.name.startswith("."))
        if is_ordinary and child.name not in _NO_MODULES and not any(child.glob("eula.txt")):
            yield from modules(child, depth + 1)


def build_command(root: Path, module: Module) -> str | None:
    """The command that builds the module's jar, without running the project's own tests."""
    if maven := _maven(root):
        return f"{maven} package -DskipTests"
    if gradle := _gradle(root):
        return f"{gradle} {'assemble shadowJar' if module.is_shaded_by_gradle else 'assemble'}"
    return None


def class_path_build(root: Path, module: Module) -> ClassPathBuild | None:
    """How the build gathers what an application with no fat jar runs on, if it can. Paths start at the module."""
    if (maven := _maven(root)) and (module.folder / "pom.xml").is_file():
        # Without clean, a library's old version would stay beside its new one.
        goals = "clean package dependency:copy-dependencies -DincludeScope=runtime -DskipTests"
        return ClassPathBuild(f"{maven} {goals}", "target/classes", ("target/dependency",))
    if (gradle := _gradle(root)) and _GRADLE_APPLICATION.search(module.gradle_script or ""):
        return ClassPathBuild(f"{gradle} installDist", "build/install/*/lib/*.jar")
    return None


def _maven(root: Path) -> str | None:
    if not (root / "pom.xml").is_file():
        return None
    return f"{'./mvnw' if (root / 'mvnw').is_file() else 'mvn'} --batch-mode --quiet"


def _gradle(root: Path) -> str | None:
    if not (any(root.glob("*.gradle")) or any(root.glob("*.gradle.kts"))):
        return None
    return "./gradlew" if (root / "gradlew").is_file() else "gradle"


def class_name(source: Path) -> str:
    package = re.search(r"^\s*package\s+([\w.]+)", _text(source), re.M)
    return f"{package[1]}.{source.stem}" if package else source.stem


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace")
