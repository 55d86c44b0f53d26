"""What a bot can do in the window that it has open."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Self

from ..gateway import MenusPort
from ..values.arguments import choice, flag, several, shown, string, text, whole
from ..values.components import plain_text
from ..values.errors import InvalidArgumentError, WaitTimeoutError
from ..values.items import OUTSIDE, Button, Click, MenuSnapshot
from ..values.typed import ANVIL_LIMIT, typed
from .bot_context import BotContext
from .polling import Poll
from .steps import Handle
from .ticks import wait_ticks

MENU_TIMEOUT = 10.0


class MenuActions(Handle):
    """All of `Menu` but its `player`, whose class in turn needs `Menu`."""

    _bot: BotContext

    def __repr__(self) -> str:
        return f"<Menu of {self._bot.name}>"

    def snapshot(self) -> MenuSnapshot:
        """The title and type that the bot was last sent, with the server's items. It says so if no menu is open."""
        return self._port().snapshot(self._bot.name)

    def is_open(self) -> bool:
        """Whether the bot has a menu open now."""
        return self.snapshot().open

    def click_slot(
        self, slot: int, *, button: Button | str = "left", shift: bool = False, hotbar_slot: int | None = None
    ) -> Self:
        """Click a slot with `left`, `right`, `middle`, `double`, `drop` or `off_hand`.

        With `hotbar_slot`, from 0 to 8, press that slot's number key over it instead.
        """
        if slot == OUTSIDE:
            raise InvalidArgumentError(f"a slot must be 0 or more, not {slot}. For a click there, use click_outside().")
        click = _click(whole(slot, "a slot", least=0), button, shift, hotbar_slot)
        self._wait_until_open()._require_slot(slot)
        self._port().click(self._bot.name, click)
        return self

    def click_item(
        self, name: str, *, button: Button | str = "left", shift: bool = False, hotbar_slot: int | None = None
    ) -> Self:
        """Click the item that `MenuSnapshot.find_named` finds, with the options of `click_slot`."""
        text(name, "an item's name")
        click = _click(0, button, shift, hotbar_slot)
        menu = self._wait_until_open()
        if (item := menu.find_named(name)) is None:
            raise InvalidArgumentError(f"no item in the menu of {self._bot.name} has {name!r} in its name\n  {menu}")
        self._port().click(self._bot.name, replace(click, slot=item.slot))
        return self

    def click_outside(self, *, button: Button | str = "left") -> Self:
        """Click beside the window. That drops what is on the pointer: all of it with `left`, one with `right`."""
        pressed = _left_or_right(button, "a click beside the window")
        self._wait_until_open()
        self._port().click(self._bot.name, Click(OUTSIDE, pressed))
        return self

    def drag(self, slots: Iterable[int], *, button: Button | str = "left") -> Self:
        """Spread the stack on the pointer over `slots`: evenly with `left`, one each with `right`."""
        chosen = [whole(slot, "a slot", least=0) for slot in several(slots, "the slots of a drag")]
        if not chosen or len(set(chosen)) < len(chosen):
            raise InvalidArgumentError(f"a drag must cover at least one slot, and each once, not {shown(chosen)}")
        held = _left_or_right(button, "a drag")
        self._wait_until_open()._require_slot(max(chosen))
        self._port().drag(self._bot.name, chosen, held)
        return self

    def type_text(self, text: str) -> Self:
        """Replace what is in an anvil's text field."""
        typed(text, "an anvil's text", ANVIL_LIMIT)
        self._wait_until_open()
        self._port().type_text(self._bot.name, text)
        return self

    def select_trade(self, index: int) -> Self:
        """Choose one of a merchant's offers, counting from 0."""
        whole(index, "a trade's index", least=0)
        self._wait_until_open()
        self._port().select_trade(self._bot.name, index)
        return self

    def close(self) -> Self:
        """Close the menu, as the escape key does. With none open, that is an error."""
        self._port().close(self._bot.name)
        return self

    def wait_for_close(self, timeout: float = MENU_TIMEOUT) -> Self:
        """Wait until no menu is open. Raises WaitTimeoutError."""
        self._wait(lambda menu: not menu.open, timeout, "the menu to close")
        return self

    def wait_ticks(self, count: int) -> Self:
        """Let `count` ticks pass on the server, and return this menu for a chain."""
        wait_ticks(self._bot.context, count)
        return self

    def _label(self) -> str:
        return f"{self._bot.name}.menu"

    def _port(self) -> MenusPort:
        return self._bot.gateway.menus

    def _wait_until_open(self, timeout: float = MENU_TIMEOUT, title: str | None = None) -> MenuSnapshot:
        if title is None:
            return self._wait(lambda menu: menu.open, timeout, "a menu")
        wanted = plain_text(string(title, "a title"))
        return self._wait(lambda menu: menu.open and menu.title == wanted, timeout, f'the menu "{wanted}"')

    def _wait(self, ready: Callable[[MenuSnapshot], bool], timeout: float, wanted: str) -> MenuSnapshot:
        poll = Poll([self._bot.context.server])
        for _ in poll.until(timeout):
            if ready(menu := self.snapshot()):
                return menu
        # A refusal in chat is the usual reason why a menu does not open.
        messages = self._bot.gateway.screen.chat_components(self._bot.name)
        chat = "".join(f"\n  last message: {shown(str(last))}" for last in messages[-1:])
        raise WaitTimeoutError(f"{self._bot.name} waited {poll.spent()} for {wanted}\n  actual: {menu}{chat}")


def _left_or_right(button: Button | str, what: str) -> Button:
    chosen = choice(Button, button, "a button")
    if chosen not in (Button.LEFT, Button.RIGHT):
        raise InvalidArgumentError(f"the button of {what} must be left or right, not {chosen}")
    return chosen


def _click(slot: int, button: Button | str, shift: bool, hotbar_slot: int | None) -> Click:
    click = Click(slot, choice(Button, button, "a button"), flag(shift, "shift"), hotbar_slot)
    if hotbar_slot is not None:
        whole(hotbar_slot, "a hotbar slot", least=0, most=8)
        if shift or click.button is not Button.LEFT:
            raise InvalidArgumentError("hotbar_slot cannot be combined with button or shift")
    if shift and click.button not in (Button.LEFT, Button.RIGHT, Button.DROP):
        raise InvalidArgumentError(f"shift goes with the button left, right or drop, not {click.button}")
    return click
