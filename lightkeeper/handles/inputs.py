"""The forms of names and typed text. A server kicks a player for much of what is refused here."""

import re

from ..values.arguments import shown, text
from ..values.errors import InvalidArgumentError
from ..values.file_names import NOT_RESERVED_RULE
from ..values.typed import CHAT_LIMIT, COMMAND_NAME_LIMIT, typed
from ..values.worlds import WORLD_NAME

_BOT_NAME = re.compile(r"[A-Za-z0-9_]{1,16}")
_PLUGIN_NAME = re.compile(r"(?!\.\.?$)[^/\\:\x00]+")
_LOCALE = re.compile(r"[A-Za-z0-9_]{2,16}")
_PERMISSION = re.compile(r"\S+")
_CLASS_NAME = re.compile(r"[\w$]+(\.[\w$]+)*")
_CONSOLE_LINE = re.compile("[^\r\n\x00\ud800-\udfff]+")


def _formed(value: object, what: str, form: re.Pattern[str], expected: str) -> str:
    cleaned = text(value, what).strip()
    if not form.fullmatch(cleaned):
        raise InvalidArgumentError(f"{what} must be {expected}, not {shown(value)}")
    return cleaned


def bot_name(value: object) -> str:
    return _formed(value, "a bot's name", _BOT_NAME, "1 to 16 ASCII letters, digits or underscores")


def world_name(value: object) -> str:
    expected = "1 to 64 ASCII letters, digits, underscores, dots or hyphens, with neither of the last two first"
    return _formed(value, "a world's name", WORLD_NAME, expected + NOT_RESERVED_RULE)


def plugin_name(value: object) -> str:
    return _formed(value, "a plugin's name", _PLUGIN_NAME, "a name such as 'Shop' and no path")


def locale(value: object) -> str:
    return _formed(value, "a locale", _LOCALE, "a code such as 'de_de'").lower()


def permission(value: object) -> str:
    return _formed(value, "a permission", _PERMISSION, "one node such as 'shop.use'")


def class_name(value: object) -> str:
    return _formed(value, "an event class", _CLASS_NAME, "a name such as 'org.bukkit.event.player.PlayerJoinEvent'")


def console_command(value: object) -> str:
    return _unslashed(_formed(value, "a command", _CONSOLE_LINE, "one line of text"))


def chat_message(value: object) -> str:
    message = typed(text(value, "a chat message"), "a chat message", CHAT_LIMIT)
    if message.startswith("/"):
        raise InvalidArgumentError(f"a client sends {shown(value)} as a command, not as chat. Use execute_command().")
    return message


def player_command(value: object) -> str:
    """The command without its slash."""
    return typed(_unslashed(text(value, "a command").strip()), "a command", CHAT_LIMIT)


def command_line(value: object) -> str:
    """An unfinished command, with its slash and any trailing space."""
    what = "a line to complete"
    line = typed("/" + text(value, what).lstrip().removeprefix("/"), what, CHAT_LIMIT)
    typed(line.partition(" ")[0], "the name of a command to complete", COMMAND_NAME_LIMIT)
    return line


def _unslashed(command: str) -> str:
    return text(command.removeprefix("/"), "what follows a command's slash")
