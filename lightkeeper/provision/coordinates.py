"""The name of one file in a Maven repository."""

import re
from dataclasses import dataclass

_PART = re.compile(r"\w[\w.+-]*", re.ASCII)


@dataclass(frozen=True)
class Coordinates:
    group: str
    artifact: str
    version: str
    classifier: str = ""
    extension: str = "jar"

    def __post_init__(self) -> None:
        if not all(map(_PART.fullmatch, str(self).split(":"))) or self.version.endswith("-SNAPSHOT"):
            raise ValueError(f"{self} does not name one exact, released artifact")

    @classmethod
    def parse(cls, text: str) -> "Coordinates":
        return cls(*text.split(":"))

    def __str__(self) -> str:
        return f"{self.group}:{self.artifact}:{self.version}:{self.classifier}".removesuffix(":")

    @property
    def file_name(self) -> str:
        return f"{self.artifact}-{self.version}{'-' if self.classifier else ''}{self.classifier}.{self.extension}"

    @property
    def path(self) -> str:
        """Where the file is in a repository."""
        folder = re.sub(r"-\d{8}\.\d{6}-\d+$", "-SNAPSHOT", self.version)
        return f"{self.group.replace('.', '/')}/{self.artifact}/{folder}/{self.file_name}"
