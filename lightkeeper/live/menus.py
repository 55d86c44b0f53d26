"""The menus facet. The bot knows which menu it is shown, and clicks in it. The server says what is in it."""

from collections.abc import Callable, Sequence

from ..values.errors import InvalidArgumentError
from ..values.items import Button, Click, ClientOnlyMenu, MenuSnapshot
from ..wire.client import Client
from ..wire.session import Window
from . import decode
from .protocol import items, ticks
from .state import ServerState

_PICK_UP, _SWAP, _CLONE, _COLLECT = 0, 2, 3, 6
_MIDDLE_BUTTON, _OFF_HAND_KEY = 2, 40


class LiveMenus:
    def __init__(self, state: ServerState) -> None:
        self._state = state

    def snapshot(self, name: str) -> MenuSnapshot:
        client = self._state.online(name).client
        window, window_id = client.window, client.window_id
        request = items.menu(name=name, own_screen=window is not None and not window_id)
        held = self._state.request(request)
        if not _agree(window, window_id, held) or client.window is not window:
            # A plugin's delayed task may just have changed it, which the server knows before the bot does.
            held = self._state.barrier.request(request, settle=False)
            window, window_id = client.window, client.window_id
        if window is None:
            return MenuSnapshot()
        if held is None or not _agree(window, window_id, held):
            return ClientOnlyMenu(True, str(window.title), window.size, type=window.type)
        return decode.menu(held, str(window.title), window.type)

    def is_shown(self, name: str) -> bool:
        return self._state.online(name).client.window is not None

    def open_inventory(self, name: str) -> None:
        bot = self._state.online(name, alive=True)
        with bot.lock:
            bot.client.open_inventory()

    def click(self, name: str, click: Click) -> None:
        self._act(name, lambda client: _click(client, click))

    def drag(self, name: str, slots: Sequence[int], button: Button) -> None:
        self._act(name, lambda client: client.drag(slots, button=button))

    def type_text(self, name: str, text: str) -> None:
        self._act(name, lambda client: client.rename_item(text), "anvil")

    def select_trade(self, name: str, index: int) -> None:
        self._act(name, lambda client: client.select_trade(index), "merchant")

    def close(self, name: str) -> None:
        self._act(name, Client.close_window)

    def _act(self, name: str, action: Callable[[Client], object], only_in: str = "") -> None:
        bot = self._state.online(name, alive=True)
        if bot.client.window is None:
            # A plugin's delayed task may just have opened one, which the server knows before the bot does.
            self._state.request_with_barrier(ticks.settle())
        if bot.client.window is None:
            raise InvalidArgumentError(f"{name} has no menu open")
        if only_in and bot.client.window.type != only_in:
            raise InvalidArgumentError(f"{name} has no {only_in} menu open, so the server would ignore this action")
        self._state.send_action(bot, action)


def _agree(window: Window | None, window_id: int, held: items.MenuInfo | None) -> bool:
    """Whether the server has open the menu that the bot is shown."""
    if window is None or held is None:
        return window is None and held is None
    # Bukkit shows an inventory of another size, such as a player's, in the rows that it fills.
    is_chest = window.type.startswith("generic_9x") and held["size"] % 9 == 0
    return held.get("window_id", window_id) == window_id and (not is_chest or held["size"] == window.size)


def _click(client: Client, click: Click) -> None:
    if click.hotbar_slot is not None:
        client.click_number_key(click.slot, click.hotbar_slot)
    elif click.button is Button.DROP:
        client.click_drop(click.slot, whole_stack=click.shift)
    elif click.button is Button.MIDDLE:
        client.click(click.slot, _MIDDLE_BUTTON, _CLONE)
    elif click.button is Button.OFF_HAND:
        client.click(click.slot, _OFF_HAND_KEY, _SWAP)
    elif click.button is Button.DOUBLE:
        client.click(click.slot, 0, _PICK_UP)
        client.click(click.slot, 0, _COLLECT)
    else:
        client.click_slot(click.slot, button=click.button, shift=click.shift)
