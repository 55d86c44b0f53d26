"""Files from the network, verified on their way into the cache."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lightkeeper.provision.cache import Cache, key_of
from lightkeeper.provision.files import digest, is_file_name
from lightkeeper.provision.http_errors import AccessDeniedError, NotFoundError, without_password
from lightkeeper.settings import Settings
from lightkeeper.values.errors import ProvisionError

if TYPE_CHECKING:
    from lightkeeper.provision.web import Web

_CHECKSUM = re.compile(r"sha1:[0-9a-f]{40}|sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128}")


@dataclass(frozen=True)
class RemoteFile:
    """A file's name, and its checksum as `algorithm:hex`. Both may come from a service, so they are checked."""

    name: str
    checksum: str

    def __post_init__(self) -> None:
        if not is_file_name(self.name):
            raise ValueError(f"{self.name!r} is not a plain file name")
        if not _CHECKSUM.fullmatch(self.checksum):
            raise ValueError(f"{self.checksum!r} is not a checksum")

    @property
    def key(self) -> str:
        return key_of(self.name, self.checksum)


def verify(file: Path, checksum: str, url: str) -> None:
    algorithm, _, expected = checksum.partition(":")
    if (actual := digest(file, algorithm)) != expected:
        raise ProvisionError(
            f"{without_password(url)} has the wrong checksum, and was discarded.\n"
            f"  expected {algorithm} {expected}\n  actual   {algorithm} {actual}\n"
            "Try again. If the file has really changed, correct its sha256 or run `lightkeeper prepare --update`."
        )


class Downloads:
    """The `downloads` section of the cache, and the way to the network for what it lacks."""

    def __init__(self, settings: Settings, cache: Cache) -> None:
        self.settings = settings
        self.cache = cache

    @cached_property
    def web(self) -> "Web":
        from lightkeeper.provision.web import Web

        return Web(self.settings)

    def cached(self, file: RemoteFile) -> Path | None:
        folder = self.cache.find("downloads", file.key)
        return folder / file.name if folder else None

    def fetch(self, file: RemoteFile, urls: Iterable[str]) -> Path:
        """The cached file. Only on a miss is `urls` read, and the first that has the file used."""

        def download(draft: Path) -> None:
            verify(draft / file.name, file.checksum, self.save_first(list(urls), draft / file.name))

        return self.cache.entry("downloads", file.key, download) / file.name

    def store(self, download: Path) -> RemoteFile:
        """Move a file whose SHA-256 was not known beforehand from a scratch folder into the cache."""
        file = RemoteFile(download.name, f"sha256:{digest(download)}")
        self.cache.entry("downloads", file.key, lambda draft: download.rename(draft / file.name))
        return file

    def save_first(self, urls: Sequence[str], target: Path) -> str:
        """Save the first of `urls` that can be had as `target`, and return that address."""
        statuses = {}
        for url in urls:
            try:
                self.web.save(url, target)
            except NotFoundError:
                statuses[url] = 404
            except AccessDeniedError as error:
                statuses[url] = error.status
            else:
                return url
        tried = "".join(f"\n  HTTP {status}: {without_password(url)}" for url, status in statuses.items())
        if set(statuses.values()) <= {404}:
            raise NotFoundError(f"{target.name} was not found. Check its version and address. Tried:{tried}")
        raise ProvisionError(
            f"{target.name} was not found, or access was denied. Check its version and address. "
            f"A private address needs its login, as in https://user:token@host/path. Tried:{tried}"
        )
