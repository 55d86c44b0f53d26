"""lightkeeper.lock: what the services answered, so that later runs repeat it and need not ask."""

import json
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from lightkeeper.provision.cache import Cache, key_of
from lightkeeper.provision.files import disk_errors, replace_text, retry_while_in_use
from lightkeeper.settings import Settings
from lightkeeper.settings.model import LOCK_FILE
from lightkeeper.values.errors import ProvisionError

FILE_NAME = LOCK_FILE
FORMAT = 1

Pin: TypeAlias = dict[str, Any]
T = TypeVar("T")


class LockFile:
    """Pins by request. Those of other requests are kept, because one file serves every server of a CI matrix."""

    def __init__(self, settings: Settings, cache: Cache, *, update: bool = False) -> None:
        self.file = settings.root / FILE_NAME
        self._cache = cache
        self._pins = self._read()
        self._outdated = set(self._pins) if update else set()

    def pinned(self, request: str, decode: Callable[[Pin], T]) -> T | None:
        """What `decode` makes of the pin for `request`, if there is one."""
        if request not in self._pins or request in self._outdated:
            return None
        try:
            return decode(self._pins[request])
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise self._damaged(f"its entry for {request!r} has {error!r}") from error

    def resolve(self, request: str, ask: Callable[[], Pin], decode: Callable[[Pin], T]) -> T:
        """As `pinned`, but without a pin one process calls `ask`, and records the answer."""
        if (known := self.pinned(request, decode)) is not None:
            return known
        with disk_errors(f"write {self.file}"), self._cache.lock("lockfile", key_of(self.file)):
            self._pins = self._read()
            if (known := self.pinned(request, decode)) is not None:
                return known
            self._pins[request] = ask()
            self._outdated.discard(request)
            answer = decode(self._pins[request])
            document = {"format": FORMAT, "pins": dict(sorted(self._pins.items()))}
            replace_text(self.file, json.dumps(document, indent=2) + "\n")
        return answer

    def _read(self) -> dict[str, Pin]:
        with disk_errors(f"read {self.file}"):
            try:
                document = json.loads(retry_while_in_use(self.file.read_bytes))
            except FileNotFoundError:
                return {}
            except (ValueError, RecursionError) as error:
                raise self._damaged(f"it is not JSON: {error}") from error
        version = document.get("format") if isinstance(document, dict) else None
        if type(version) is int and version > FORMAT:
            raise ProvisionError(
                f"{self.file} has format {version}, and this version reads only format {FORMAT}. Upgrade LightKeeper."
            )
        if version != FORMAT or not isinstance(document.get("pins"), dict):
            raise self._damaged('it lacks "format" or "pins"')
        return dict(document["pins"])

    def _damaged(self, reason: str) -> ProvisionError:
        return ProvisionError(
            f"{self.file} is damaged ({reason}). Restore it from version control, or delete it to resolve anew."
        )
