"""The packets that a bot reads. All others are skipped unread."""

from functools import cache

from lightkeeper.wire.handlers import chat, connection, display, player, windows
from lightkeeper.wire.session import Handler
from lightkeeper.wire.versions import Protocol, State


@cache
def handlers_for(protocol: Protocol, state: State) -> dict[int, Handler]:
    """The handlers by packet id."""
    by_name = {State.LOGIN: connection.LOGIN, State.CONFIGURATION: connection.CONFIGURATION}.get(state)
    if by_name is None:
        by_name = connection.PLAY | player.PLAY | chat.PLAY | display.PLAY | windows.PLAY
        if protocol.legacy:
            by_name |= windows.LEGACY_PLAY
    return {id: by_name[name] for id, name in enumerate(protocol.clientbound[state]) if name in by_name}
