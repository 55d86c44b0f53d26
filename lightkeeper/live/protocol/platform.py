"""The bridge to Python plugins, which run in the test process.

The test itself sends `platform.attach`, `platform.enter` and `platform.detach`. Plugin code sends the others, with
`plugin: true`.
"""

from typing import NotRequired, TypeAlias, TypedDict

from . import Event, operation
from .items import InventoryInfo, NewItem

CallResult: TypeAlias = bool | list[str] | None


class PlayerId(TypedDict):
    name: str
    uuid: str


class TextRun(TypedDict):
    """A part of a message. `click` is a command."""

    text: str
    color: str | None
    hover: str | None
    click: str | None


class Call(TypedDict):
    """Run plugin code. The server's thread waits for the `platform.return` with the same `call`.

    `kind` is `enter`, `wake`, `join`, `quit` or `close`; `command` or `complete` (with `line`); `chat` (with
    `message`); `click` (with `slot` and `click`); or `break` or `place` (with `world`, `pos` and `block`). A null
    `player` is the console, or nobody.
    """

    call: int
    tick: int
    kind: str
    player: PlayerId | None
    line: NotRequired[str]
    message: NotRequired[str]
    slot: NotRequired[int]
    click: NotRequired[str]
    world: NotRequired[str]
    pos: NotRequired[list[int]]
    block: NotRequired[str]


class Hung(TypedDict):
    """A call did not return in time. The agent makes no other until `platform.resume`."""


CALL = Event("call", Call)
HUNG = Event("hung", Hung)


@operation("platform.attach")
def attach(*, timeout: float | None) -> None:
    """Start serving the other operations of this topic. A call may take `timeout` seconds; null is no limit."""


@operation("platform.enter")
def enter() -> None:
    """Make a call of the kind `enter`, in which the test process loads or unloads a plugin."""


@operation("platform.detach")
def detach() -> None:
    """Remove the plugins' commands and listeners, and close their menus."""


@operation("platform.return")
def return_from(*, call: int, result: CallResult, listening: list[str], due: int | None) -> None:
    """End a call. It gets no reply.

    `result` is the completions, or whether the player's action may go ahead. `listening` has the kinds of call that
    plugins have handlers for, and `due` is the tick of their next task.
    """


@operation("platform.wake")
def wake(*, tick: int) -> None:
    """Ask for a call of the kind `wake` at that tick. It gets no reply."""


@operation("platform.resume")
def resume() -> None:
    """Allow calls again after `hung`. It gets no reply."""


@operation("platform.players")
def players() -> list[PlayerId]:
    """The players who are online."""


@operation("platform.permits")
def has_permission(*, player: PlayerId, node: str) -> bool:
    """Whether the player is online and has the permission."""


@operation("platform.locale")
def locale(*, player: PlayerId) -> str | None:
    """The player's locale, or null if the player is offline."""


@operation("platform.add_command")
def add_command(*, name: str, permission: str | None) -> None:
    """Register a command, hidden from players who lack `permission`."""


@operation("platform.remove_command")
def remove_command(*, name: str) -> None:
    """Unregister a command."""


@operation("platform.run_command")
def run_command(*, player: PlayerId, line: str) -> None:
    """Run a command as the player."""


@operation("platform.send")
def send(*, player: PlayerId | None, runs: list[TextRun]) -> None:
    """Send a chat message. A null `player` is the console."""


@operation("platform.action_bar")
def action_bar(*, player: PlayerId, runs: list[TextRun]) -> None:
    """Show a message above the hotbar."""


@operation("platform.inventory")
def inventory(*, player: PlayerId) -> InventoryInfo:
    """The player's occupied slots."""


@operation("platform.give")
def give(*, player: PlayerId, item: NewItem) -> bool:
    """Add all of the item or none, and say which."""


@operation("platform.set_item")
def set_item(*, player: PlayerId, slot: int, item: NewItem | None) -> None:
    """Fill a slot. A null `item` empties it."""


@operation("platform.open_menu")
def open_menu(*, player: PlayerId, title: str, rows: int, items: list[NewItem]) -> None:
    """Show the player a chest."""


@operation("platform.close_menu")
def close_menu(*, player: PlayerId) -> None:
    """Close the chest that `platform.open_menu` showed, if it is still open."""
