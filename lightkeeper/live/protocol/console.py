"""What stands in for the game's commands on a server that has none, for MCDReforged plugins. Bukkit refuses these."""

from collections.abc import Sequence

from . import operation


@operation("console.show")
def show(*, names: Sequence[str], place: str, component: str) -> None:
    """Send a JSON text component to bots. `place` is `chat`, `actionbar`, `title` or `subtitle`."""


@operation("console.kick")
def kick(*, name: str, reason: str) -> None:
    """Disconnect a bot."""


@operation("console.save")
def save() -> None:
    """Write every world to its folder."""
