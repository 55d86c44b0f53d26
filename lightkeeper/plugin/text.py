"""Rich text, as plugin code writes it."""

import re
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass

from lightkeeper.values.arguments import sendable
from lightkeeper.values.errors import InvalidArgumentError

_COLOR = re.compile(r"#[0-9a-fA-F]{6}|(dark_)?(aqua|blue|gray|green|red)|(dark|light)_purple|black|gold|white|yellow")


@dataclass(frozen=True)
class Text:
    """One part of a message. `hover` shows under the pointer, and a click makes the reader run the command `click`."""

    text: str
    _: KW_ONLY
    color: str | None = None
    hover: str | None = None
    click: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InvalidArgumentError(f"a message is made of str and Text, not {self.text!r}")
        if self.color is not None and not _COLOR.fullmatch(self.color):
            raise InvalidArgumentError(f"{self.color!r} is not a chat colour. Use a name such as 'gold', or '#rrggbb'.")
        if self.click is not None and not self.click.startswith("/"):
            raise InvalidArgumentError(f"a click runs a command, so {self.click!r} must start with '/'")


Message = tuple[Text, ...]


def message_of(parts: Iterable[str | Text]) -> Message:
    """The runs of one message."""
    return tuple(part if isinstance(part, Text) else Text(part) for part in parts)


def message_to_player(parts: Iterable[str | Text]) -> Message:
    """The runs of one message, each of which must fit in a packet."""
    message = message_of(parts)
    for run in message:
        for text in (run.text, run.hover, run.click):
            sendable(text or "", "a part of a message")
    return message


def plain_text(message: Message) -> str:
    """Return the text of a message, without its colours, tooltips and clicks."""
    return "".join(run.text for run in message)


def component_of(message: Message) -> dict[str, object]:
    """The message as a JSON text component of Minecraft 1.21.5 and later."""
    return {"text": "", "extra": [_run_component(run) for run in message]} if message else {"text": ""}


def _run_component(run: Text) -> dict[str, object]:
    component: dict[str, object] = {"text": run.text}
    if run.color is not None:
        component["color"] = run.color
    if run.hover is not None:
        component["hover_event"] = {"action": "show_text", "value": run.hover}
    if run.click is not None:
        component["click_event"] = {"action": "run_command", "command": run.click}
    return component
