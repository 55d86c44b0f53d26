"""How a conformance check plays the players of the host that it is checking."""

from typing import Protocol

from lightkeeper.gateway import Gateway
from lightkeeper.plugin.log_entries import console_lines
from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.items import Click, MenuSnapshot
from lightkeeper.values.players import BotSpec

from ..fake_platform import FakePlatform
from ..flat_world import MAIN_WORLD
from ..senders import FakePlayer, Senders


class Driver(Protocol):
    """Players are addressed by name. An effect may arrive later: the check waits for it with `wait_tick`.

    A method that serves a feature is called only if the platform declares that feature.
    """

    def wait_tick(self) -> None:
        """Let at least one tick pass."""

    def world(self) -> str:
        """The name of a world in which the block at (8, 100, 8) may change for a moment."""

    def join(self, name: str, permission: str) -> None:
        """Bring in a player who has that one permission."""

    def quit(self, name: str) -> None:
        """Make the player leave. One who has left is no error."""

    def chat(self, name: str, message: str) -> None:
        """Say something."""

    def execute_command(self, name: str, line: str) -> None:
        """Type a command. `line` has no prefix, so add the one that the host expects."""

    def tab_complete(self, name: str, line: str) -> list[str]:
        """What the player is offered for the last word."""

    def messages(self, name: str) -> list[ChatComponentSnapshot]:
        """The chat that the player has received."""

    def action_bars(self, name: str) -> list[str]:
        """The action bars that the player has received, as plain text."""

    def menu(self, name: str) -> MenuSnapshot:
        """What the player has open."""

    def shift_click(self, name: str, slot: int) -> None:
        """Shift-click in the open menu."""

    def print_console(self, text: str) -> None:
        """Make the server print a line."""


class GatewayDriver:
    """A `Driver` that uses the bots of a backend."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    def wait_tick(self) -> None:
        self._gateway.server.wait_ticks(1)

    def world(self) -> str:
        return self._gateway.worlds.names()[0]

    def join(self, name: str, permission: str) -> None:
        self._gateway.bots.join([BotSpec(name, permissions=(permission,))])

    def quit(self, name: str) -> None:
        self._gateway.bots.forget([name])

    def chat(self, name: str, message: str) -> None:
        self._gateway.actions.chat(name, message)

    def execute_command(self, name: str, line: str) -> None:
        self._gateway.actions.execute_command(name, line)

    def tab_complete(self, name: str, line: str) -> list[str]:
        return self._gateway.actions.tab_complete(name, f"/{line}")

    def messages(self, name: str) -> list[ChatComponentSnapshot]:
        return self._gateway.screen.chat_components(name)

    def action_bars(self, name: str) -> list[str]:
        return [bar.text for bar in self._gateway.screen.action_bars(name)]

    def menu(self, name: str) -> MenuSnapshot:
        return self._gateway.menus.snapshot(name)

    def shift_click(self, name: str, slot: int) -> None:
        self._gateway.menus.click(name, Click(slot, shift=True))

    def print_console(self, text: str) -> None:
        self._gateway.console.append(console_lines(text, "Console", "INFO"))


class FakeDriver:
    """A `Driver` that uses the levers of a fake platform."""

    def __init__(self, platform: FakePlatform) -> None:
        self._platform = platform
        self._players: dict[str, FakePlayer] = {}

    def wait_tick(self) -> None:
        self._platform.tick()

    def world(self) -> str:
        return MAIN_WORLD

    def join(self, name: str, permission: str) -> None:
        self._players[name] = Senders.player(name).grant(permission)
        self._platform.join(self._players[name])

    def quit(self, name: str) -> None:
        if name in self._players and self._players[name].is_online():
            self._platform.quit(self._players[name])

    def chat(self, name: str, message: str) -> None:
        self._platform.chat(self._players[name], message)

    def execute_command(self, name: str, line: str) -> None:
        self._platform.dispatch(self._players[name], line)

    def tab_complete(self, name: str, line: str) -> list[str]:
        return self._platform.tab_complete(self._players[name], line)

    def messages(self, name: str) -> list[ChatComponentSnapshot]:
        return self._players[name].chat_components

    def action_bars(self, name: str) -> list[str]:
        return [bar.text for bar in self._platform.action_bars if bar.player.name == name]

    def menu(self, name: str) -> MenuSnapshot:
        return self._platform.menu_of(self._players[name]) or MenuSnapshot()

    def shift_click(self, name: str, slot: int) -> None:
        self._platform.click_slot(self._players[name], slot, shift=True)

    def print_console(self, text: str) -> None:
        self._platform.print_console(text)
