"""Which window, dialog or sign editor is open. Items are never decoded: the agent reads those."""

from lightkeeper.values.menu_types import HORSE, MENU_SIZES
from lightkeeper.wire.codec import Reader
from lightkeeper.wire.events import WindowClosed, WindowOpened
from lightkeeper.wire.nbt import read_legacy_item
from lightkeeper.wire.session import Handler, Session, Window
from lightkeeper.wire.text import EMPTY

_HORSE_SLOTS = 2
_LEGACY_MENU_TYPES = {
    "dispenser": "generic_3x3", "dropper": "generic_3x3", "crafting_table": "crafting",
    "enchanting_table": "enchantment", "villager": "merchant", "EntityHorse": HORSE,
}  # fmt: skip


def window_closed(session: Session) -> WindowClosed | None:
    was_open = session.window_id != 0
    session.forget_window()
    return WindowClosed() if was_open else None


def _open_window(session: Session, reader: Reader) -> WindowOpened:
    if not session.protocol.legacy:
        id, number = reader.varint(), reader.varint()
        kind = list(MENU_SIZES)[number] if 0 <= number < len(MENU_SIZES) else f"unknown_{number}"
        return _opened(session, id, Window(kind, session.read_text(reader), MENU_SIZES.get(kind, 0)))
    id, kind, title = reader.byte(), reader.string().removeprefix("minecraft:"), session.read_text(reader)
    kind = f"generic_9x{reader.byte() // 9}" if kind in ("chest", "container") else _LEGACY_MENU_TYPES.get(kind, kind)
    return _opened(session, id, Window(kind, title, MENU_SIZES.get(kind, _HORSE_SLOTS)))


def _opened(session: Session, id: int, window: Window) -> WindowOpened:
    # A window that is opened again, to change its title, is the same on the server, which expects the same items.
    if id != session.window_id:
        session.forget_window()
    session.window_id, session.window, session.dialog = id, window, None
    return WindowOpened(window.title)


def _show_dialog(session: Session, reader: Reader) -> None:
    session.dialog = reader.rest()


def _clear_dialog(session: Session, _: Reader) -> None:
    session.dialog = None


def _open_sign_entity(session: Session, reader: Reader) -> None:
    session.sign_editor = reader.block(legacy=session.protocol.legacy)
    session.sign_front = session.protocol.legacy or bool(reader.byte())


def _window_items(session: Session, reader: Reader) -> None:
    window, count = reader.unpack(">Bh")
    session.legacy_slots[window] = {slot: read_legacy_item(reader) for slot in reader.repeat(count)}


def _set_slot(session: Session, reader: Reader) -> None:
    window, slot = reader.unpack(">Bh")
    session.legacy_slots.setdefault(window, {})[slot] = read_legacy_item(reader)


def _transaction(session: Session, reader: Reader) -> None:
    # After it rejects a click, the server ignores further ones until the rejection is acknowledged.
    window_and_action = reader.take(3)
    if not reader.byte():
        session.send("transaction", window_and_action, b"\1")


PLAY: dict[str, Handler] = {
    "open_window": _open_window,
    "open_horse_window": lambda session, reader: _opened(session, reader.varint(), Window(HORSE, EMPTY, _HORSE_SLOTS)),
    "show_dialog": _show_dialog,
    "clear_dialog": _clear_dialog,
    "close_window": lambda session, _: window_closed(session),
    "open_sign_entity": _open_sign_entity,
}
LEGACY_PLAY: dict[str, Handler] = {"window_items": _window_items, "set_slot": _set_slot, "transaction": _transaction}
