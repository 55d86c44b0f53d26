"""The HTTP answers that a client handles by itself, and addresses as a message may show them."""

import re

from lightkeeper.values.errors import ProvisionError


class NotFoundError(ProvisionError):
    """HTTP 404. The client that made the request can usually give better advice."""


class AccessDeniedError(ProvisionError):
    """HTTP 401 or 403. Some repositories also answer so for a file that they lack."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def without_password(url: str) -> str:
    """`url` as it may appear in a message."""
    return re.sub(r"(?<=://)[^/?#]*@", "", url, count=1)
