"""Parses each YAML text once. Each test loads its plugins anew, and their translations would be most of its time."""

from copy import deepcopy
from functools import lru_cache
from typing import IO, Any

from ruamel.yaml import YAML


class CachingYaml(YAML):
    """Stands in for `YAML` inside MCDReforged. Each caller gets a copy of its own."""

    def load(self, stream: IO[Any]) -> Any:  # type: ignore[override]
        return deepcopy(_parse(tuple(self.typ), stream.read()))


@lru_cache(maxsize=256)
def _parse(kind: tuple[str, ...], text: str | bytes) -> Any:
    return YAML(typ=list(kind)).load(text)
