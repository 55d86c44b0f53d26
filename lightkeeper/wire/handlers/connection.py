"""Login, configuration, and what keeps a connection alive or ends it."""

import struct
from functools import lru_cache

from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.wire.codec import Reader, string, varint
from lightkeeper.wire.events import Disconnected, LeftPlay, Payload, Pong
from lightkeeper.wire.handlers.player import leave_world
from lightkeeper.wire.registries import DIALOGS, DIMENSION_TYPES
from lightkeeper.wire.screen import Screen
from lightkeeper.wire.session import BARRIER_CHANNEL, ECHO, Handler, Session
from lightkeeper.wire.sharing import shared_large
from lightkeeper.wire.text import ChatType, component, read_registered_chat_type
from lightkeeper.wire.versions import State

VIEW_DISTANCE = 2
_FULL_CHAT, _ALL_SKIN_PARTS, _RIGHT_HAND, _ALL_PARTICLES = 0, 0x7F, 1, 0
_PACK_LOADED, _PACK_ACCEPTED, _PACK_DOWNLOADED = b"\0", b"\3", b"\4"
_MOST_CHUNKS_PER_TICK = 64.0


def _close(session: Session, reason: ChatComponentSnapshot) -> Disconnected:
    session.state = State.CLOSED
    session.spawned = False
    return Disconnected(reason)


def _refused(session: Session, reader: Reader) -> Disconnected:
    return _close(session, ChatComponentSnapshot(reader.string()))


def _kicked(session: Session, reader: Reader) -> Disconnected:
    return _close(session, session.read_text(reader))


def _encryption_begin(session: Session, _: Reader) -> Disconnected:
    return _close(session, component("The server is in online mode, and bots have no account. Turn online mode off."))


def _transfer(session: Session, reader: Reader) -> Disconnected:
    return _close(session, component(f"Transferred to {reader.string()}:{reader.varint()}"))


def _compress(session: Session, reader: Reader) -> None:
    session.frames.threshold = reader.varint()


def _login_plugin_request(session: Session, reader: Reader) -> None:
    session.send("login_plugin_response", varint(reader.varint()), b"\0")


def _store_cookie(session: Session, reader: Reader) -> None:
    key = reader.string()
    session.cookies[key] = reader.take(reader.varint())


def _cookie_request(session: Session, reader: Reader) -> None:
    key = reader.string()
    cookie = session.cookies.get(key)
    session.send("cookie_response", string(key), b"\0" if cookie is None else b"\1" + varint(len(cookie)) + cookie)


def _success(session: Session, reader: Reader) -> None:
    session.profile = reader.rest()
    if session.protocol.legacy:
        session.state = State.PLAY
        return
    session.send("login_acknowledged")
    session.state = State.CONFIGURATION
    _introduce(session)


def _introduce(session: Session) -> None:
    legacy = session.protocol.legacy
    colors, filtering, listed = True, False, True
    settings = [VIEW_DISTANCE, _FULL_CHAT, colors, _ALL_SKIN_PARTS, _RIGHT_HAND]
    settings += [] if legacy else [filtering, listed, _ALL_PARTICLES]
    session.send("settings", string(session.locale), bytes(settings))
    session.send_payload("MC|Brand" if legacy else "minecraft:brand", string("lightkeeper"))


def _select_known_packs(session: Session, reader: Reader) -> None:
    # Claiming every pack that is offered spares both sides the registries' contents.
    session.held_known_packs = reader.rest()
    if not session.hold_known_packs:
        _release_known_packs(session, reader)


def _release_known_packs(session: Session, _: Reader) -> None:
    if session.held_known_packs is not None:
        session.send("select_known_packs", session.held_known_packs)
        session.held_known_packs = None


def _registry_data(session: Session, reader: Reader) -> None:
    registry = reader.string()
    if registry == "minecraft:chat_type":
        session.chat_types = _chat_types(reader.rest())
    elif registry in (DIALOGS, DIMENSION_TYPES):
        session.registries[registry] = shared_large(reader.rest())


@lru_cache(maxsize=8)
def _chat_types(entries: bytes) -> tuple[ChatType, ...]:
    """Cached, because every bot is sent the same."""
    reader = Reader(entries)
    return tuple(read_registered_chat_type(reader) for _ in reader.items())


def _add_resource_pack(session: Session, reader: Reader) -> None:
    pack = reader.take(16)
    for status in (_PACK_ACCEPTED, _PACK_DOWNLOADED, _PACK_LOADED):
        session.send("resource_pack_receive", pack, status)


def _resource_pack_send(session: Session, _: Reader) -> None:
    for status in (_PACK_ACCEPTED, _PACK_LOADED):
        session.send("resource_pack_receive", status)


def _finish_configuration(session: Session, _: Reader) -> None:
    session.send("finish_configuration")
    session.state = State.PLAY


def _login(session: Session, reader: Reader) -> None:
    (session.entity_id,) = reader.unpack(">i")
    leave_world(session)
    if session.protocol.legacy:
        _introduce(session)
    session.register_channels(*session.channels, BARRIER_CHANNEL)


def _start_configuration(session: Session, _: Reader) -> LeftPlay:
    session.send("configuration_acknowledged")
    session.state = State.CONFIGURATION
    session.screen = Screen(session.name)
    session.view.set_commands(None)
    leave_world(session)
    return LeftPlay()


def _custom_payload(session: Session, reader: Reader) -> Payload:
    payload = Payload(reader.string(), reader.rest())
    if payload.channel != BARRIER_CHANNEL:
        session.view.add_plugin_message(payload.channel, payload.data)
    elif echo := ECHO.fullmatch(payload.data):
        session.screen.titles.set_tick(int(echo[2]), before_a_title=echo[1] == b"0")
    return payload


_COMMON: dict[str, Handler] = {
    "keep_alive": lambda session, reader: session.send("keep_alive", reader.take(8)),
    "ping": lambda session, reader: session.send("pong", reader.take(4)),
    "custom_payload": _custom_payload,
    "store_cookie": _store_cookie,
    "cookie_request": _cookie_request,
    "add_resource_pack": _add_resource_pack,
    "transfer": _transfer,
}
LOGIN: dict[str, Handler] = {
    "disconnect": _refused,
    "encryption_begin": _encryption_begin,
    "compress": _compress,
    "login_plugin_request": _login_plugin_request,
    "cookie_request": _cookie_request,
    "success": _success,
}
CONFIGURATION: dict[str, Handler] = {
    **_COMMON,
    "disconnect": _kicked,
    "select_known_packs": _select_known_packs,
    "feature_flags": _release_known_packs,
    "registry_data": _registry_data,
    "code_of_conduct": lambda session, _: session.send("accept_code_of_conduct"),
    "finish_configuration": _finish_configuration,
}
PLAY: dict[str, Handler] = {
    **_COMMON,
    "kick_disconnect": _kicked,
    "login": _login,
    "start_configuration": _start_configuration,
    "resource_pack_send": _resource_pack_send,
    "ping_response": lambda _, reader: Pong(reader.unpack(">q")[0]),
    "chunk_batch_finished": lambda session, _: session.send(
        "chunk_batch_received", struct.pack(">f", _MOST_CHUNKS_PER_TICK)
    ),
}
