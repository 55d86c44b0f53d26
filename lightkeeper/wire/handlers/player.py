"""Where the bot is, and whether it is alive."""

import math
import struct

from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.errors import MalformedDataError
from lightkeeper.wire.codec import Reader, varint
from lightkeeper.wire.events import Died, Spawned, Teleported
from lightkeeper.wire.handlers.windows import window_closed
from lightkeeper.wire.session import Handler, Session
from lightkeeper.wire.text import EMPTY
from lightkeeper.wire.versions import V1_21_9, V26_3

_LEGACY_DEATH = 2
_END_CREDITS = 4


def leave_world(session: Session) -> None:
    """Forget what does not outlast a respawn or a change of world, and wait for the next position."""
    if closed := window_closed(session):
        session.events.append(closed)
    session.sneaking &= not session.dead
    session.spawned = session.dead = False
    session.sign_editor = None


def _position(session: Session, reader: Reader) -> Spawned | None:
    if session.protocol.legacy:
        *given, relative = reader.unpack(">dddffB")
        teleport = reader.varint()
    else:
        teleport = reader.varint()
        *given, relative = reader.unpack(">ddd24xffI")
    current = (*session.position, session.yaw, session.pitch)
    x, y, z, yaw, pitch = (value + current[bit] if relative >> bit & 1 else value for bit, value in enumerate(given))
    _turn(session, yaw, pitch)
    session.position = (x, y, z)
    place = struct.pack(">dddff", x, y, z, session.yaw, session.pitch)
    if session.protocol.number >= V26_3:
        session.send("teleport_confirm", varint(teleport), place)
    else:
        session.send("teleport_confirm", varint(teleport))
        session.send("position_look", place, bytes([session.on_ground]))
    session.events.append(Teleported())
    if session.spawned:
        return None
    session.spawned = True
    if not session.protocol.legacy:
        session.send("player_loaded")
    return Spawned()


def _player_rotation(session: Session, reader: Reader) -> None:
    if session.protocol.number < V1_21_9:
        _turn(session, *reader.unpack(">ff"))
        return
    yaw, relative_yaw, pitch, relative_pitch = reader.unpack(">f?f?")
    _turn(session, yaw + session.yaw * relative_yaw, pitch + session.pitch * relative_pitch)


def _turn(session: Session, yaw: float, pitch: float) -> None:
    if not math.isfinite(yaw + pitch):
        raise MalformedDataError(f"the yaw {yaw} or the pitch {pitch} is not finite")
    session.yaw, session.pitch = math.fmod(yaw, 360), max(-90.0, min(90.0, pitch))


def _die(session: Session, message: ChatComponentSnapshot) -> Died | None:
    already, session.dead = session.dead, True
    return None if already else Died(message)


def _update_health(session: Session, reader: Reader) -> Died | None:
    return _die(session, EMPTY) if reader.unpack(">f")[0] <= 0 else None


def _death_combat_event(session: Session, reader: Reader) -> Died | None:
    player = reader.varint()
    if session.protocol.legacy:
        reader.take(4)  # the killer
    return _die(session, session.read_text(reader)) if player == session.entity_id else None


def _combat_event(session: Session, reader: Reader) -> Died | None:
    return _death_combat_event(session, reader) if reader.varint() == _LEGACY_DEATH else None


def _game_state_change(session: Session, reader: Reader) -> None:
    # A player who leaves the End is in no world until the client says that the credits are over.
    if reader.byte() == _END_CREDITS:
        session.send("client_command", b"\0")


PLAY: dict[str, Handler] = {
    "position": _position,
    "player_rotation": _player_rotation,
    "respawn": lambda session, _: leave_world(session),
    "update_health": _update_health,
    "death_combat_event": _death_combat_event,
    "combat_event": _combat_event,
    "game_state_change": _game_state_change,
}
