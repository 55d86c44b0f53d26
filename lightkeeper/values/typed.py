"""What a player can type. A server kicks a client for most of the rest."""

import re

from .arguments import shown, string
from .errors import InvalidArgumentError

CHAT_LIMIT = 256
COMMAND_NAME_LIMIT = 63
ANVIL_LIMIT = 50
SIGN_LINES = 4
# The protocol allows 384, but Paper silently cuts a line here.
SIGN_LIMIT = 80

_UNTYPABLE = re.compile("[\x00-\x1f\x7f§\ud800-\udfff]")


def typed(value: object, what: str, limit: int) -> str:
    """Text that a real client could send. The game counts UTF-16 units, so an emoji is two characters."""
    value = string(value, what)
    if found := _UNTYPABLE.search(value):
        raise InvalidArgumentError(f"{what} must be text that a player can type, but {shown(value)} has {found[0]!r}")
    if (length := len(value.encode("utf-16-le")) // 2) > limit:
        raise InvalidArgumentError(f"{what} must have at most {limit} characters, but {shown(value)} has {length}")
    return value
