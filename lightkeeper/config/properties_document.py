"""Java's properties files, changed by javaproperties, which keeps all other lines."""

import json
from typing import Any

from javaproperties import PropertiesFile

from .outline import Match, Node


class PropertiesDocument:
    """See `Document`."""

    def __init__(self, text: str) -> None:
        self._properties = PropertiesFile.loads(text)
        self.root = Node.of(self._properties)

    def with_value(self, match: Match, value: Any) -> str:
        if not isinstance(value, str | int | float):
            raise ValueError("a property is text, a number, true or false")
        self._properties[".".join(match.path + match.missing)] = value if isinstance(value, str) else json.dumps(value)
        return self._properties.dumps()
