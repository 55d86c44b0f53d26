"""Artifacts from Maven repositories. jgo resolves dependencies; the downloads and their checks are ours."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lightkeeper.provision.lockfile import LockFile, Pin
from lightkeeper.provision.progress import announce
from lightkeeper.provision.remote import Downloads, NotFoundError, RemoteFile, verify
from lightkeeper.settings import MavenPlugin, Settings
from lightkeeper.values.errors import ProvisionError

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

    def urls(self, settings: Settings) -> Iterator[str]:
        """Where it may be. This is lazy, because Maven Central's address comes from jgo, which is slow to import."""
        from jgo.constants import MAVEN_CENTRAL_URL

        folder = re.sub(r"-\d{8}\.\d{6}-\d+$", "-SNAPSHOT", self.version)
        for repository in settings.maven_repositories:
            base = MAVEN_CENTRAL_URL if repository == "central" else repository
            yield f"{base}/{self.group.replace('.', '/')}/{self.artifact}/{folder}/{self.file_name}"


def shipped(name: str) -> dict[Coordinates, RemoteFile]:
    """A set of artifacts whose hashes ship in this package. The first is the main one."""
    return _decode(json.loads(Path(__file__).with_name("artifacts.json").read_bytes())[name])


def fetch(artifacts: dict[Coordinates, RemoteFile], downloads: Downloads) -> list[Path]:
    if not all(map(downloads.cached, artifacts.values())):
        announce(f"downloading {next(iter(artifacts))}{' and its libraries' if len(artifacts) > 1 else ''}")
    return [downloads.fetch(file, where.urls(downloads.settings)) for where, file in artifacts.items()]


def plugin_jars(plugin: MavenPlugin, downloads: Downloads, lock: LockFile) -> list[Path]:
    """The artifact, then, if the entry is transitive, what it needs at run time."""

    def ask() -> Pin:
        announce(f"resolving {plugin}")
        wanted = [Coordinates.parse(plugin.maven)]
        if plugin.transitive:
            from lightkeeper.provision.maven_graph import dependencies

            wanted += dependencies(wanted[0], downloads)
        hashes = {}
        with downloads.cache.scratch() as folder:
            for artifact in wanted:
                file = downloads.adopt(save_checked(artifact, downloads, folder))
                hashes[str(artifact)] = file.checksum.removeprefix("sha256:")
        return hashes

    return fetch(lock.resolve(_request(plugin), ask, _decode), downloads)


def pinned_files(plugin: MavenPlugin, lock: LockFile) -> list[RemoteFile]:
    return list((lock.pinned(_request(plugin), _decode) or {}).values())


def save_checked(artifact: Coordinates, downloads: Downloads, folder: Path) -> Path:
    """Download into `folder`, and compare with the checksum file beside it, where the repository has one."""
    file = folder / artifact.file_name
    try:
        url = downloads.save_first(list(artifact.urls(downloads.settings)), file)
    except NotFoundError as error:
        raise ProvisionError(f"{error}\nIf it is in another repository, add that to maven_repositories.") from error
    for algorithm, digits in (("sha1", 40), ("sha256", 64), ("sha512", 128)):
        try:
            published = re.search(rf"\b[0-9a-f]{{{digits}}}\b", downloads.web.text(f"{url}.{algorithm}").lower())
        except NotFoundError:
            continue
        verify(file, f"{algorithm}:{published[0] if published else 'unreadable'}", url)
        break
    return file


def _request(plugin: MavenPlugin) -> str:
    return f"maven {plugin}{' transitive' if plugin.transitive else ''}"


def _decode(hashes: Pin) -> dict[Coordinates, RemoteFile]:
    artifacts = {Coordinates.parse(text): sha256 for text, sha256 in hashes.items()}
    if not artifacts:
        raise ValueError("no artifact")
    return {where: RemoteFile(where.file_name, f"sha256:{sha256}") for where, sha256 in artifacts.items()}
