"""Which window or sign editor is open. Items are never decoded: the agent reads those."""

from lightkeeper.wire.codec import Reader
from lightkeeper.wire.events import WindowClosed, WindowOpened
from lightkeeper.wire.nbt import read_nbt
from lightkeeper.wire.session import Handler, Session
from lightkeeper.wire.text import EMPTY


def window_closed(session: Session) -> WindowClosed | None:
    was_open = session.window_id != 0
    session.forget_window()
    return WindowClosed() if was_open else None


def _open_window(session: Session, reader: Reader) -> WindowOpened:
    session.forget_window()
    session.window_id, _kind = (
        (reader.byte(), reader.string()) if session.protocol.legacy else (reader.varint(), reader.varint())
    )
    return WindowOpened(session.read_text(reader))


def _open_horse_window(session: Session, reader: Reader) -> WindowOpened:
    session.window_id = reader.varint()
    return WindowOpened(EMPTY)


def _open_sign_entity(session: Session, reader: Reader) -> None:
    session.sign_editor = reader.block(legacy=session.protocol.legacy)
    session.sign_front = session.protocol.legacy or bool(reader.byte())


def _legacy_item(reader: Reader) -> bytes:
    start = reader.offset
    if reader.unpack(">h")[0] != -1:
        reader.take(3)  # the count and the damage
        read_nbt(reader, named=True)
    return reader.data[start : reader.offset]


def _window_items(session: Session, reader: Reader) -> None:
    window, count = reader.unpack(">Bh")
    session.legacy_slots[window] = {slot: _legacy_item(reader) for slot in reader.repeat(count)}


def _set_slot(session: Session, reader: Reader) -> None:
    window, slot = reader.unpack(">Bh")
    session.legacy_slots.setdefault(window, {})[slot] = _legacy_item(reader)


def _transaction(session: Session, reader: Reader) -> None:
    # After it rejects a click, the server ignores further ones until the rejection is acknowledged.
    window_and_action = reader.take(3)
    if not reader.byte():
        session.send("transaction", window_and_action, b"\1")


PLAY: dict[str, Handler] = {
    "open_window": _open_window,
    "open_horse_window": _open_horse_window,
    "close_window": lambda session, _: window_closed(session),
    "open_sign_entity": _open_sign_entity,
}
LEGACY_PLAY: dict[str, Handler] = {"window_items": _window_items, "set_slot": _set_slot, "transaction": _transaction}
