"""Messages, the action bar and tab completions."""

from lightkeeper.wire.codec import Reader
from lightkeeper.wire.events import ActionBar, Completions, Message
from lightkeeper.wire.nbt import read_nbt
from lightkeeper.wire.session import Handler, Session
from lightkeeper.wire.text import read_bound_chat
from lightkeeper.wire.versions import V1_21_5, V26_3

_SIGNATURE = 256
_PARTLY_FILTERED = 2
_LEGACY_ACTION_BAR = 2


def _system_chat(session: Session, reader: Reader) -> Message | ActionBar:
    text, place = session.read_text(reader), reader.byte()
    on_action_bar = place == _LEGACY_ACTION_BAR if session.protocol.legacy else place
    return ActionBar(text) if on_action_bar else Message(text)


def _player_chat(session: Session, reader: Reader) -> Message:
    if session.protocol.number >= V1_21_5:
        reader.varint()  # the index among all messages
    reader.take(16)  # the sender
    reader.varint()  # the index among the sender's messages
    if reader.byte():
        reader.take(_SIGNATURE)
    typed = reader.string()
    reader.take(16)  # the time and the salt
    for _ in reader.items():  # the messages that the sender had seen
        if reader.varint() == 0:
            reader.take(_SIGNATURE)
    content = read_nbt(reader) if reader.byte() else typed
    if reader.varint() == _PARTLY_FILTERED:
        reader.take(reader.varint() * (1 if session.protocol.number >= V26_3 else 8))
    return Message(read_bound_chat(reader, content, session.chat_types))


def _profileless_chat(session: Session, reader: Reader) -> Message:
    return Message(read_bound_chat(reader, read_nbt(reader), session.chat_types))


def _tab_complete(session: Session, reader: Reader) -> Completions:
    if session.protocol.legacy:
        return Completions(session.last_completion, tuple(reader.string() for _ in reader.items()))
    transaction, _start, _length = reader.varint(), reader.varint(), reader.varint()
    matches = []
    for _ in reader.items():
        matches.append(reader.string())
        if reader.byte():
            read_nbt(reader)  # a tooltip
    return Completions(transaction, tuple(matches))


PLAY: dict[str, Handler] = {
    "chat": _system_chat,
    "system_chat": _system_chat,
    "player_chat": _player_chat,
    "profileless_chat": _profileless_chat,
    "action_bar": lambda session, reader: ActionBar(session.read_text(reader)),
    "tab_complete": _tab_complete,
    "declare_commands": lambda session, reader: session.view.set_commands(reader.rest()),
}
