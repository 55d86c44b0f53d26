"""Turning a folder of Java sources and resources into a jar."""

import codecs
import hashlib
import os
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from lightkeeper.provision import tools
from lightkeeper.provision.cache import key_of
from lightkeeper.provision.files import files_under, stamp
from lightkeeper.provision.jdk import Jdk
from lightkeeper.values.errors import ProvisionError

MAX_SOURCE_BYTES = 256 << 20
_OPTIONS = ("-Xlint:all", "-proc:none", "-encoding", "UTF-8", "-g", "-implicit:none")
_TIMEOUT = 600
_MANIFEST = "META-INF/MANIFEST.MF"


@dataclass(frozen=True)
class Sources:
    """What some folders held at one moment, so that the key and the jar agree even if a file is being edited."""

    roots: tuple[tuple[Path, dict[str, bytes]], ...]

    @classmethod
    def read(cls, folders: Iterable[Path]) -> "Sources":
        roots = []
        for folder in folders:
            files = {name: path for name, path in files_under(folder).items() if not _is_hidden(name)}
            if sum(path.stat().st_size for path in files.values()) > MAX_SOURCE_BYTES:
                raise ProvisionError(f"{folder} holds more than {MAX_SOURCE_BYTES >> 20} MiB, the limit for sources.")
            roots.append((folder, {name: path.read_bytes() for name, path in files.items()}))
        return cls(tuple(roots))

    @classmethod
    def of_project(cls, source: Path) -> "Sources":
        """A user's folder in Maven's and Gradle's layout, or else everything in it."""
        folders = [source]
        for main in (source, source / "src" / "main", source / "main"):
            if (main / "java").is_dir():
                folders = [folder for folder in (main / "java", main / "resources") if folder.is_dir()]
        sources = cls.read(folders)
        if not any(name.endswith(".java") for name in sources.names):
            raise ProvisionError(f"{source} holds no .java file. Correct `source`, or build a jar and use `path`.")
        return sources

    @property
    def names(self) -> set[str]:
        return {name for _, files in self.roots for name in files}

    @property
    def key(self) -> str:
        return key_of(
            [{name: hashlib.sha256(data).hexdigest() for name, data in files.items()} for _, files in self.roots]
        )


@dataclass(frozen=True)
class Compiler:
    """`class_path_key` says when the class path has changed. Without it, the jars' sizes and times do.

    `manifest` has lines for the manifest of each jar that is built, unless its sources give the same attribute.
    """

    jdk: Jdk
    release: int
    class_path: tuple[Path, ...]
    options: tuple[str, ...] = ()
    class_path_key: str | None = None
    manifest: str = ""

    @property
    def key(self) -> str:
        jars = self.class_path_key or [(jar, stamp(jar)[:2]) for jar in self.class_path]
        return key_of(self.jdk.version, self.release, _OPTIONS + self.options, jars, self.manifest)

    def build(self, sources: Sources, jar: Path, *, what: str, libraries: Sequence[Path] = ()) -> str:
        """Write `jar` and return javac's warnings. An error is a ProvisionError that quotes javac."""
        with tempfile.TemporaryDirectory(prefix="lightkeeper-javac-", ignore_cleanup_errors=True) as scratch:
            folder = Path(scratch)
            (folder / "classes").mkdir()
            resources, java_files = {}, []
            for index, (_, files) in enumerate(sources.roots):
                for name, data in files.items():
                    if name.endswith(".java"):
                        java_files.append(Path(f"source{index}", name))
                        (folder / java_files[-1]).parent.mkdir(parents=True, exist_ok=True)
                        (folder / java_files[-1]).write_bytes(_without_bom(data))
                    else:
                        resources[name] = _without_bom(data) if name.startswith("META-INF/services/") else data

            status, output = self._javac(folder, java_files, libraries)
            for index, (root, _) in enumerate(sources.roots):
                output = output.replace(f"source{index}{os.sep}", f"{root}{os.sep}")
            if status != 0:
                raise ProvisionError(f"{what} does not compile:\n{output.rstrip()}")

            classes = {name: path.read_bytes() for name, path in files_under(folder / "classes").items()}
        if self.manifest:
            resources[_MANIFEST] = _with_attributes(_without_bom(resources.get(_MANIFEST, b"")), self.manifest)
        with zipfile.ZipFile(jar, "w") as archive:
            for name, data in (resources | classes).items():
                archive.writestr(zipfile.ZipInfo(name), data)
        return output

    def _javac(self, folder: Path, java_files: Sequence[Path], libraries: Sequence[Path]) -> tuple[int, str]:
        class_path = os.pathsep.join(map(str, (*self.class_path, *libraries)))
        arguments = [
            *_OPTIONS,
            *self.options,
            "--release",
            self.release,
            "-d",
            "classes",
            "-cp",
            class_path,
            *java_files,
        ]
        # A file of arguments, because a server's class path can pass the length that Windows allows a command.
        quoted = (str(argument).replace("\\", "\\\\").replace('"', '\\"') for argument in arguments)
        (folder / "arguments").write_text("".join(f'"{argument}"\n' for argument in quoted), encoding="utf-8")
        options = ("-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8")
        command = [str(self.jdk.javac), *(f"-J{option}" for option in options), "@arguments"]
        return tools.attempt(command, what="javac", cwd=folder, timeout=_TIMEOUT)


def _with_attributes(manifest: bytes, lines: str) -> bytes:
    given = {line.partition(b":")[0].lower() for line in manifest.splitlines()}
    missing = (line for line in lines.encode().splitlines() if line.partition(b":")[0].lower() not in given)
    return b"".join(line + b"\n" for line in missing) + manifest


def _is_hidden(name: str) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in name.split("/"))


def _without_bom(data: bytes) -> bytes:
    """Windows editors may start a file with a byte order mark, which javac and ServiceLoader reject."""
    return data.removeprefix(codecs.BOM_UTF8)
