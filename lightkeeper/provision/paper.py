"""Paper's server jar, from the Fill v3 API."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lightkeeper.provision.http_errors import NotFoundError
from lightkeeper.provision.jdk import JavaRange
from lightkeeper.provision.lockfile import LockFile, Pin
from lightkeeper.provision.progress import announce
from lightkeeper.provision.remote import Downloads, RemoteFile
from lightkeeper.values.errors import ProvisionError

_SERVER = "server:default"


@dataclass(frozen=True)
class PaperBuild:
    build: str
    java: JavaRange
    file: RemoteFile
    url: str

    @classmethod
    def decode(cls, pin: Pin) -> "PaperBuild":
        file = RemoteFile(pin["name"], f"sha256:{pin['sha256']}")
        return cls(str(pin["build"]), JavaRange(int(pin["java"])), file, str(pin["url"]))

    def is_cached(self, downloads: Downloads) -> bool:
        return downloads.cached(self.file) is not None

    def jar(self, downloads: Downloads) -> Path:
        if not self.is_cached(downloads):
            announce(f"downloading {self.file.name}")
        return downloads.fetch(self.file, [self.url])


def request(version: str, build: int | None) -> str:
    return f"paper {version}" + (f" build {build}" if build else "")


def resolve(version: str, downloads: Downloads, lock: LockFile) -> PaperBuild:
    """The build that the settings name, else the one that is pinned, else the newest stable one."""
    return lock.resolve(request(version, downloads.settings.build), lambda: _ask(version, downloads), PaperBuild.decode)


def _ask(version: str, downloads: Downloads) -> Pin:
    settings = downloads.settings
    if not settings.user_agent:
        announce(
            'PaperMC asks its users for a contact. Add user_agent = "your-project (you@example.org)" to the settings'
        )
    project = f"{settings.paper_url}/projects/paper"
    try:
        with downloads.web.json(f"{project}/versions/{version}") as reply:
            java = int(reply["version"]["java"]["version"]["minimum"])
    except NotFoundError as error:
        with downloads.web.json(project) as reply:
            known = [each for family in reply["versions"].values() for each in family if "-" not in each]
        raise ProvisionError(
            f"Paper has no version {version}. Set version to one of: {', '.join(known[:20])}."
        ) from error
    with downloads.web.json(f"{project}/versions/{version}/builds") as builds:
        build = _choose(builds, version, settings.build)
        file = build["downloads"][_SERVER]
        pin = {"build": build["id"], "java": java, "name": file["name"], "url": file["url"]}
        pin["sha256"] = file["checksums"]["sha256"]
        PaperBuild.decode(pin)
        return pin


def _choose(builds: list[Any], version: str, number: int | None) -> Any:
    usable = sorted((build for build in builds if _SERVER in build["downloads"]), key=lambda build: -build["id"])
    for build in usable:
        if build["id"] == number if number else build["channel"] in ("STABLE", "RECOMMENDED"):
            return build
    newest = ", ".join(f"{build['id']} ({build['channel']})" for build in usable[:5]) or "none"
    lacking = f"build {number}" if number else "stable build"
    raise ProvisionError(f"Paper {version} has no {lacking}. Set build to one that it has. The newest are: {newest}.")
