"""Looking into jars and class folders as the JVM would, without running it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from lightkeeper.provision.archives import open_zip
from lightkeeper.provision.files import files_under

_MANIFEST = "META-INF/MANIFEST.MF"
FIRST_CLASS_VERSION = 44


@dataclass(frozen=True, eq=False)
class ClassPathEntry:
    """A jar or a folder of classes. `files` has a number for each name in it, which changes with that file."""

    path: Path
    files: dict[str, int]

    @classmethod
    def at(cls, path: Path) -> "ClassPathEntry":
        if path.is_dir():
            return cls(path, {name: file.stat().st_mtime_ns for name, file in files_under(path).items()})
        with open_zip(path) as archive:
            return cls(path, {entry.filename: entry.CRC for entry in archive.infolist()})

    def read(self, name: str) -> bytes:
        return self.read_all([name])[name]

    def read_all(self, names: Iterable[str]) -> dict[str, bytes]:
        if self.path.is_dir():
            return {name: (self.path / name).read_bytes() for name in names}
        with open_zip(self.path) as archive:
            return {name: archive.read(name) for name in names}

    def attribute(self, name: str) -> list[str]:
        """The words of one of the manifest's main attributes. There are none if it is not set."""
        if _MANIFEST not in self.files:
            return []
        text = "\n".join(self.read(_MANIFEST).decode("latin-1").splitlines())
        # A long line is folded after 72 bytes, which may be in the middle of a character.
        main_section = text.replace("\n ", "").encode("latin-1").decode("utf-8-sig", "replace").partition("\n\n")[0]
        found = re.search(rf"^{name}:(.*)", main_section, re.MULTILINE | re.IGNORECASE)
        return found[1].split() if found else []

    def java_version(self, class_file: str) -> int:
        """The oldest Java that can load one of its classes."""
        return int.from_bytes(self.read(class_file)[6:8]) - FIRST_CLASS_VERSION


def read_class_path(paths: Iterable[Path]) -> list[ClassPathEntry]:
    """An entry for each path, followed by those that its manifest names as `Class-Path`, where they exist."""
    entries: dict[Path, ClassPathEntry] = {}
    pending = list(paths)
    while pending:
        path = pending.pop(0).resolve()
        if path not in entries:
            entries[path] = ClassPathEntry.at(path)
            named = (path.parent / unquote(name) for name in entries[path].attribute("Class-Path"))
            pending[:0] = filter(Path.exists, named)
    return list(entries.values())


def class_file(class_name: str) -> str:
    return f"{class_name.replace('.', '/')}.class"
