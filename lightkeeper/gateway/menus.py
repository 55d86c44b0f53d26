"""The window that a bot has open. Acting with none open is an InvalidArgumentError."""

from collections.abc import Sequence
from typing import Protocol

from ..values.items import Button, Click, MenuSnapshot


class MenusPort(Protocol):
    def snapshot(self, name: str) -> MenuSnapshot:
        """The menu that the bot was last told to open, with the server's items. A closed snapshot if there is none."""

    def is_shown(self, name: str) -> bool:
        """Whether the bot shows a menu. The server is not asked, and may have opened one since the last barrier."""

    def open_inventory(self, name: str) -> None:
        """Make the bot's own inventory screen its open menu. It has no other open."""

    def click(self, name: str, click: Click) -> None: ...

    def drag(self, name: str, slots: Sequence[int], button: Button) -> None:
        """Spread the stack on the pointer over `slots`: evenly with LEFT, one each with RIGHT."""

    def type_text(self, name: str, text: str) -> None:
        """Set the text field of an anvil."""

    def select_trade(self, name: str, index: int) -> None: ...
    def close(self, name: str) -> None: ...
