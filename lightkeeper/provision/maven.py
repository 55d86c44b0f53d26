"""Artifacts from Maven repositories. jgo resolves dependencies; the downloads and their checks are ours."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from lightkeeper.provision.coordinates import Coordinates
from lightkeeper.provision.http_errors import AccessDeniedError, NotFoundError
from lightkeeper.provision.lockfile import LockFile, Pin
from lightkeeper.provision.progress import announce
from lightkeeper.provision.remote import Downloads, RemoteFile, verify
from lightkeeper.settings import MavenPlugin, Settings


def shipped(name: str) -> dict[Coordinates, RemoteFile]:
    """A set of artifacts whose hashes ship in this package. The first is the main one."""
    return _decode(json.loads(Path(__file__).with_name("artifacts.json").read_bytes())[name])


def fetch(artifacts: dict[Coordinates, RemoteFile], downloads: Downloads) -> list[Path]:
    if not all(map(downloads.cached, artifacts.values())):
        announce(f"downloading {next(iter(artifacts))}{' and its libraries' if len(artifacts) > 1 else ''}")
    return [downloads.fetch(file, _urls(where, downloads.settings)) for where, file in artifacts.items()]


def plugin_jars(plugin: MavenPlugin, downloads: Downloads, lock: LockFile, java: int) -> list[Path]:
    """The artifact, then, if the entry is transitive, what it needs at run time on that version of Java."""

    def ask() -> Pin:
        announce(f"resolving {plugin}")
        wanted = [Coordinates.parse(plugin.maven)]
        hashes = {}
        with downloads.cache.scratch() as folder:
            if plugin.transitive:
                from lightkeeper.provision.maven_graph import runtime_jars

                wanted = runtime_jars(
                    wanted[0], lambda pom: save_checked(pom, downloads, folder).read_bytes(), folder / "poms", java
                )
            for artifact in wanted:
                file = downloads.store(save_checked(artifact, downloads, folder))
                hashes[str(artifact)] = file.checksum.removeprefix("sha256:")
        return hashes

    return fetch(lock.resolve(_request(plugin), ask, _decode), downloads)


def pinned_files(plugin: MavenPlugin, lock: LockFile) -> list[RemoteFile]:
    return list((lock.pinned(_request(plugin), _decode) or {}).values())


def save_checked(artifact: Coordinates, downloads: Downloads, folder: Path) -> Path:
    """Download into `folder`, and compare with the checksum file beside it, where the repository has one."""
    file = folder / artifact.file_name
    try:
        url = downloads.save_first(list(_urls(artifact, downloads.settings)), file)
    except NotFoundError as error:
        raise NotFoundError(f"{error}\nIf it is in another repository, add that to maven_repositories.") from error
    for algorithm, digits in (("sha1", 40), ("sha256", 64), ("sha512", 128)):
        try:
            published = re.search(rf"\b[0-9a-f]{{{digits}}}\b", downloads.web.text(f"{url}.{algorithm}").lower())
        except (NotFoundError, AccessDeniedError):
            continue
        verify(file, f"{algorithm}:{published[0] if published else 'unreadable'}", url)
        break
    return file


def _urls(artifact: Coordinates, settings: Settings) -> Iterator[str]:
    """Where it may be. This is a generator, so that a cached artifact does not cost the import of jgo."""
    from lightkeeper.provision.maven_graph import CENTRAL_URL

    for repository in settings.maven_repositories:
        yield f"{CENTRAL_URL if repository == 'central' else repository}/{artifact.path}"


def _request(plugin: MavenPlugin) -> str:
    return f"maven {plugin}{' transitive' if plugin.transitive else ''}"


def _decode(hashes: Pin) -> dict[Coordinates, RemoteFile]:
    artifacts = {Coordinates.parse(text): sha256 for text, sha256 in hashes.items()}
    if not artifacts:
        raise ValueError("no artifact")
    return {where: RemoteFile(where.file_name, f"sha256:{sha256}") for where, sha256 in artifacts.items()}
