"""The menus facet. The server says what is in a menu, and the bot clicks in it."""

from collections.abc import Callable, Sequence

from ..values.errors import InvalidArgumentError
from ..values.items import Button, Click, MenuSnapshot
from ..wire.client import Client
from . import decode
from .protocol import items, ticks
from .state import ServerState

_PICK_UP, _SWAP, _CLONE, _COLLECT = 0, 2, 3, 6
_MIDDLE_BUTTON, _OFF_HAND_KEY = 2, 40


class LiveMenus:
    def __init__(self, state: ServerState) -> None:
        self._state = state

    def snapshot(self, name: str) -> MenuSnapshot:
        self._state.online(name)
        return decode.menu(self._state.request(items.menu(name=name)))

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
        if not bot.client.window_id:
            # A plugin's delayed task may just have opened one, which the server knows before the bot does.
            self._state.request_with_barrier(ticks.settle())
        if not bot.client.window_id:
            raise InvalidArgumentError(f"{name} has no menu open")
        if only_in:
            menu = self._state.request(items.menu(name=name))
            if menu is None or menu["type"] != only_in:
                raise InvalidArgumentError(f"{name} has no {only_in} menu open, so the server would ignore this action")
        self._state.send_action(bot, action)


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
