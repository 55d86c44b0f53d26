"""Refusing a misspelt name, which would otherwise pass every check for absence.

A snapshot has no link to its server, so the scope holds the servers to ask. Call these functions after a search has
found nothing: a name that matched needs no proof. With no running server, as in a test of values, they do nothing.
"""

import threading
from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Protocol

from ..scope import Scope, open_scopes
from .arguments import short
from .errors import InvalidArgumentError
from .spelling import did_you_mean, near_miss
from .suspicion import warn

__unittest = __tracebackhide__ = True


class Registry(StrEnum):
    ITEM = "item"
    BLOCK = "block"
    ENCHANTMENT = "enchantment"
    ENTITY_TYPE = "entity_type"
    EFFECT = "effect"
    POTION = "potion"
    SOUND = "sound"
    PACKET = "packet"
    COMMAND = "command"

    @property
    def noun(self) -> str:
        return f"{'an' if self[0] in 'aeiou' else 'a'} {self.replace('_', ' ')}"


_CONFUSED_WITH = {Registry.ITEM: Registry.BLOCK, Registry.BLOCK: Registry.ITEM}


class NameSource(Protocol):
    """A server's names."""

    def is_running(self) -> bool: ...
    def keys(self, registry: Registry, fresh: bool) -> Collection[str]: ...
    def check_block(self, material_key: str, properties: Mapping[str, str]) -> None: ...


class _Sources(dict[NameSource, int]):
    """Each server, and the thread of the test that uses it. A plugin's handler must not call back into its server."""


def use_names_of(source: NameSource, scope: Scope) -> None:
    """Have names checked against `source` until `scope` ends."""
    scope.state(_Sources)[source] = threading.get_ident()


def require_known(registry: Registry, name: str) -> None:
    """Raise InvalidArgumentError, with the nearest name, unless a server of the test knows `name`."""
    sources = _sources()
    if not sources or any(name in source.keys(registry, fresh) for fresh in (False, True) for source in sources):
        return
    other = _CONFUSED_WITH.get(registry)
    actually = f", but {other.noun}" if other and name in sources[0].keys(other, False) else ""
    advice = did_you_mean(name, sources[0].keys(registry, False)) or " Check its spelling."
    raise InvalidArgumentError(f"{name!r} is not {registry.noun} of this server{actually}.{advice}")


def require_known_block(material_key: str, properties: Mapping[str, str]) -> None:
    """Raise InvalidArgumentError for a material, property or value that the test's server does not know."""
    require_known(Registry.BLOCK, material_key)
    for source in _sources() if properties else ():
        if material_key in source.keys(Registry.BLOCK, False):
            source.check_block(material_key, properties)
            return


def known_keys(registry: Registry) -> set[str]:
    return {name for source in _sources() for name in source.keys(registry, False)}


def warn_if_near_miss(name: str, known: Collection[str], what: str) -> None:
    """Warn if `name`, of a kind that plugins may invent, is not in `known` but is a slip away from one that is."""
    if meant := near_miss(name, known):
        warn(f"there is no {what} {short(name)!r}, so it counts as absent. Did you mean {short(meant)!r}?")


def _sources() -> list[NameSource]:
    here = threading.get_ident()
    used = {source: thread for scope in open_scopes for source, thread in scope.state(_Sources).items()}
    return [source for source, thread in used.items() if thread == here and source.is_running()]
