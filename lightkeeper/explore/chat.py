"""What one bot reads in chat: replies, the usages in them, and text to click."""

import re
from contextlib import suppress
from random import Random
from typing import NamedTuple

from ..values.errors import MalformedDataError
from .knowledge import Knowledge
from .round import Round
from .steps import PLACEHOLDER, Action, shape_of, typing

_TOKEN = re.compile(r" (?=\S*\d)\S{6,}")
"""An argument that may be new each time, so that a test could not type it."""


class Button(NamedTuple):
    text: str
    line: str

    @property
    def shape(self) -> str:
        return shape_of(" ".join(self.line.split()[:2]))


class Chat:
    """It lasts as long as the bot's connection."""

    def __init__(self, knowledge: Knowledge, current: Round, bot: int) -> None:
        self.buttons: list[Button] = []
        self._knows = knowledge
        self._round = current
        self._bot = bot
        self._read = 0

    def read(self) -> list[str]:
        """The messages since the last call."""
        knows, texts, general = self._knows, [], self._round.with_placeholders
        chat = self._round.server.gateway.screen.chat_components(self._round.players[self._bot].name)
        new, self._read = chat[self._read :], len(chat)
        for component in new:
            with suppress(MalformedDataError):
                texts.append(general(component.text))
                if not PLACEHOLDER.search(texts[-1]):  # That would be what a bot has said.
                    knows.commands.learn_usage(texts[-1], in_chat=knows.has_mcdr)
                for run in component.click_actions():
                    button = Button(general(run.text).strip(), general(run.value or "").strip())
                    if run.action == "suggest_command":
                        knows.commands.learn_usage(f"{button.line} [value]", in_chat=knows.has_mcdr)
                    elif run.action == "run_command" and button.line and knows.commands.allows(button.line):
                        knows.buttons.setdefault(button.shape, False)
                        self.buttons = [
                            each for each in self.buttons if each.text != button.text or not _TOKEN.search(each.line)
                        ]
                        self.buttons.append(button)
        return texts

    def choose_click(self, random: Random) -> tuple[str, Action]:
        """A new button, or else one of the latest, even if it has been used: what it refers to may be gone."""
        button = random.choice(
            [each for each in self.buttons if not self._knows.buttons[each.shape]] or self.buttons[-4:]
        )
        if button.line.startswith("!!"):
            return button.shape, typing(self._bot, button.line)
        # By its text where that finds it, because the command may hold a token that is new each time.
        if button.text and (self._round.command_of_click(self._bot, button.text) or "").strip() == button.line:
            return button.shape, Action(self._bot, "click_chat_component", (button.text,))
        return button.shape, typing(self._bot, "/" + button.line.removeprefix("/"))
