"""Parsers that turn one word of a command into a value."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from lightkeeper.plugin.port import Platform, Player
from lightkeeper.values.arguments import string
from lightkeeper.values.errors import InvalidArgumentError, LightkeeperError


class CommandError(LightkeeperError):
    """The sender's mistake, not the plugin's. In a command, the sender reads the message and nothing is logged."""


class Parser(Protocol):
    """Turns one word of a command into the value of an `Argument`, and suggests words for tab completion."""

    def parse(self, platform: Platform, word: str) -> object:
        """Return the value that `word` stands for. Whatever a player types must give a value or a CommandError."""

    def suggest(self, platform: Platform) -> Iterable[str]:
        """Return words that `parse` accepts now, for tab completion."""


@dataclass(frozen=True)
class Word:
    """A parser that accepts any word, as a str."""

    def parse(self, platform: Platform, word: str) -> str:
        """Return `word` unchanged."""
        return word

    def suggest(self, platform: Platform) -> list[str]:
        """Return no suggestions, since any word may be typed."""
        return []


@dataclass(frozen=True)
class Number:
    """A decimal number from `least` to `most`, as a float."""

    least: float = -math.inf
    most: float = math.inf

    def __post_init__(self) -> None:
        if not self.least <= self.most:
            raise InvalidArgumentError(f"no number is at least {self.least} and at most {self.most}")

    def parse(self, platform: Platform, word: str) -> float:
        # Not float() alone, which accepts "nan": that passes every `if amount < 0` and `if amount > balance`.
        """Return `word` as a float. Raise CommandError if it is not a plain decimal number, or is out of range."""
        if not re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]{1,18})?", word):
            raise CommandError(f"'{word}' is not a number.")
        if float(word) < self.least:
            raise CommandError(f"{word} is too small. The least is {self.least}.")
        if float(word) > self.most:
            raise CommandError(f"{word} is too big. The most is {self.most}.")
        return float(word)

    def suggest(self, platform: Platform) -> list[str]:
        """Return no suggestions, since any number may be typed."""
        return []


@dataclass(frozen=True)
class Integer(Number):
    """A whole number from `least` to `most`, as an int."""

    def parse(self, platform: Platform, word: str) -> int:
        """Return `word` as an int. Raise CommandError if it is not a whole number, or is out of range."""
        super().parse(platform, word)
        if "." in word:
            raise CommandError(f"'{word}' is not a whole number.")
        return int(word)


class Choice:
    """One of some words, typed in any case. The value is the word as it is spelt here."""

    def __init__(self, *words: str) -> None:
        self._words = {string(word, "each word of Choice('on', 'off')").lower(): word for word in words}
        if not words or len(self._words) < len(words) or any(word.split() != [word] for word in words):
            raise InvalidArgumentError(f"a choice needs single words that differ by more than case, not {words!r}")

    def parse(self, platform: Platform, word: str) -> str:
        """Return the choice that `word` names, in any case. Raise CommandError for any other word."""
        if word.lower() not in self._words:
            raise CommandError(f"'{word}' is not one of {', '.join(self._words.values())}.")
        return self._words[word.lower()]

    def suggest(self, platform: Platform) -> list[str]:
        """Return all of the choices."""
        return list(self._words.values())


@dataclass(frozen=True)
class OnlinePlayer:
    """The name of somebody who is online. The value is a `Player`."""

    def parse(self, platform: Platform, word: str) -> Player:
        """Return the online player named `word`, in any case. Raise CommandError if there is none."""
        player = platform.player(word)
        if player is None:
            raise CommandError(f"{word} is not online.")
        return player

    def suggest(self, platform: Platform) -> list[str]:
        """Return the names of the online players, sorted."""
        return sorted(player.name for player in platform.online_players())
