"""TOML, changed by tomlkit, which keeps all other text."""

from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from .outline import Match, Node


class TomlDocument:
    """See `Document`."""

    def __init__(self, text: str) -> None:
        try:
            self._document = tomlkit.parse(text)
            self.root = Node.of(self._document.unwrap())
        except TOMLKitError as error:
            raise ValueError(str(error)) from None

    def with_value(self, match: Match, value: Any) -> str:
        if value is None:
            raise ValueError("TOML has no null")
        path = list(match.path)
        name, value = match.new_entry(value) if match.missing else (path.pop(), value)
        parent: Any = self._document
        for step in path:
            parent = parent[int(step) if isinstance(parent, list) else step]
        parent[int(name) if isinstance(parent, list) else name] = value
        return self._document.as_string()
