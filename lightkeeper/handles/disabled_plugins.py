"""The disabled plugins that a test knows of. Any other fails it."""

from ..scope import Scope, current_scope
from ..values.server import ServerPluginSnapshot


class _Known(set[str]):
    """The names of the plugins that one scope has seen to be disabled."""


def note_if_disabled(plugin: ServerPluginSnapshot | None) -> None:
    """The test has asked for this plugin's state by name."""
    if plugin and not plugin.is_enabled:
        current_scope().state(_Known).add(plugin.name)


def known_to(scopes: list[Scope]) -> set[str]:
    return {name for scope in scopes for name in scope.state(_Known)}
