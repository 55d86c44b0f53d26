"""HTTP, with retries. Importing this is slow, so only a cache miss does."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import requests
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3 import BaseHTTPResponse, Retry

from lightkeeper.provision.http_errors import AccessDeniedError, NotFoundError, without_password
from lightkeeper.settings import Settings
from lightkeeper.values.errors import ProvisionError

MAX_FILE_BYTES = 1 << 30
MAX_REPLY_BYTES = 16 << 20
MAX_DELAY = 120
RETRIES = 3
BACKOFF = 0.5

T = TypeVar("T")


class _RateLimitRetry(Retry):
    """Also honours Modrinth's X-Ratelimit-Reset header, and fails at once when a delay is very long."""

    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        delay = super().get_retry_after(response)
        reset = response.headers.get("X-Ratelimit-Reset", "")
        if delay is None and response.status == 429 and reset.isdecimal():
            delay = int(reset)
        if delay is not None and delay > MAX_DELAY:
            raise OSError(f"HTTP {response.status}, and a request to wait {delay:.0f} s (the limit is {MAX_DELAY} s)")
        return delay


class Web:
    """Each failure is a ProvisionError that names the address; see `http_errors` for its subclasses."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def text(self, url: str, query: Mapping[str, str] | None = None) -> str:
        body = self._get(url, query, lambda response: b"".join(_chunks(response, MAX_REPLY_BYTES)))
        return body.decode(errors="replace")

    @contextmanager
    def json(self, url: str, query: Mapping[str, str] | None = None) -> Iterator[Any]:
        """The decoded reply. A missing field or a wrong type met inside the block is reported as the service's."""
        text = self.text(url, query)
        try:
            yield json.loads(text)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ProvisionError(
                f"{without_password(url)} did not answer in the form that its service documents ({error!r}). "
                f"Check the base URL in the settings. The reply began {text[:120]!r}."
            ) from error

    def save(self, url: str, file: Path) -> None:
        """Stream `url` into `file`, with a progress bar on a terminal."""

        def write(response: requests.Response) -> None:
            size = _declared_size(response) or None
            bar = tqdm(desc=file.name, total=size, unit="B", unit_scale=True, leave=False, disable=None)
            with bar, file.open("wb") as stream:
                for chunk in _chunks(response, MAX_FILE_BYTES):
                    bar.update(stream.write(chunk))

        self._get(url, None, write)

    def _get(self, url: str, query: Mapping[str, str] | None, read: Callable[[requests.Response], T]) -> T:
        settings, shown = self._settings, without_password(url)
        if settings.offline:
            raise ProvisionError(f"{shown} is needed, but offline is set. Run `lightkeeper prepare` online first.")
        statuses = {429, *range(500, 600)}
        retry = _RateLimitRetry(RETRIES, status_forcelist=statuses, backoff_factor=BACKOFF, raise_on_status=False)
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=retry))
            session.headers["User-Agent"] = f"LightKeeper/{version('lightkeeper')} {settings.user_agent or ''}".strip()
            # urllib3 retries until the headers have come. A body that breaks off is requested again here.
            for _ in range(RETRIES + 1):
                answered = False
                try:
                    with session.get(url, params=query, stream=True, timeout=settings.download_timeout) as response:
                        answered = True
                        _check_status(response, shown, retried=response.status_code in statuses)
                        return read(response)
                except requests.RequestException as error:
                    failure = error
                    if not answered:
                        break
        raise ProvisionError(f"could not download {shown}: {failure}. Check the network, and try again.") from failure


def _check_status(response: requests.Response, url: str, *, retried: bool) -> None:
    if response.status_code == 200:
        return
    problem = f"{url} answered HTTP {response.status_code}"
    if response.status_code == 404:
        raise NotFoundError(f"{problem}: there is no such file. Check the address.")
    body = next(response.iter_content(200), b"").decode(errors="replace").strip()
    advice = "Check the address and the user_agent setting."
    if retried:
        advice = f"It was tried {RETRIES + 1} times. Try again later."
    if response.status_code in (401, 403):
        raise AccessDeniedError(f"{problem} {body!r}. {advice}", response.status_code)
    raise ProvisionError(f"{problem} {body!r}. {advice}")


def _declared_size(response: requests.Response) -> int:
    length = response.headers.get("Content-Length", "")
    return int(length) if length.isdecimal() else 0


def _chunks(response: requests.Response, limit: int) -> Iterator[bytes]:
    refusal = ProvisionError(f"{without_password(response.url)} is larger than the limit of {limit >> 20} MiB.")
    if _declared_size(response) > limit:
        raise refusal
    received = 0
    for chunk in response.iter_content(1 << 16):
        received += len(chunk)
        if received > limit:
            raise refusal
        yield chunk
