"""HTTP, with retries. Importing this is slow, so only a cache miss does."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3 import BaseHTTPResponse, Retry

from lightkeeper.provision.remote import NotFoundError, without_password
from lightkeeper.settings import Settings
from lightkeeper.values.errors import ProvisionError

MAX_FILE_BYTES = 1 << 30
MAX_REPLY_BYTES = 16 << 20
MAX_DELAY = 120
RETRIES = 3
BACKOFF = 0.5


class _Patience(Retry):
    """Also honours Modrinth's way of naming a delay, and does not sit out a very long one."""

    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        delay = super().get_retry_after(response)
        reset = response.headers.get("X-Ratelimit-Reset", "")
        if delay is None and response.status == 429 and reset.isdecimal():
            delay = int(reset)
        if delay is not None and delay > MAX_DELAY:
            raise OSError(f"HTTP {response.status}, and a request to wait {delay:.0f} s (the limit is {MAX_DELAY} s)")
        return delay


class Web:
    """Each failure is a ProvisionError that names the address; a 404 is a NotFoundError."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def text(self, url: str, query: Mapping[str, str] | None = None) -> str:
        with self._get(url, query) as response:
            return b"".join(_chunks(response, MAX_REPLY_BYTES)).decode(errors="replace")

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
        with self._get(url) as response, file.open("wb") as stream:
            size = _declared_size(response) or None
            with tqdm(desc=file.name, total=size, unit="B", unit_scale=True, leave=False, disable=None) as bar:
                for chunk in _chunks(response, MAX_FILE_BYTES):
                    bar.update(stream.write(chunk))

    @contextmanager
    def _get(self, url: str, query: Mapping[str, str] | None = None) -> Iterator[requests.Response]:
        settings, shown = self._settings, without_password(url)
        if settings.offline:
            raise ProvisionError(f"{shown} is needed, but offline is set. Run `lightkeeper prepare` online first.")
        statuses = {429, *range(500, 600)}
        retry = _Patience(RETRIES, status_forcelist=statuses, backoff_factor=BACKOFF, raise_on_status=False)
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=retry))
            session.headers["User-Agent"] = f"LightKeeper/{version('lightkeeper')} {settings.user_agent or ''}".strip()
            try:
                with session.get(url, params=query, stream=True, timeout=settings.download_timeout) as response:
                    _check_status(response, shown, retried=response.status_code in statuses)
                    yield response
            except requests.RequestException as error:
                raise ProvisionError(
                    f"could not download {shown}: {error}. Check the network, and try again."
                ) from error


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
