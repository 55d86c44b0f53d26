"""Chat components on the wire, and the templates that put a sender's name around a message."""

import json
from dataclasses import dataclass
from typing import Any

from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.components import fill
from lightkeeper.values.errors import MalformedDataError
from lightkeeper.wire.codec import Reader
from lightkeeper.wire.nbt import read_nbt
from lightkeeper.wire.versions import Protocol

EMPTY = ChatComponentSnapshot('""')

_FLAGS = frozenset({"bold", "italic", "underlined", "strikethrough", "obfuscated", "interpret"})
_PARAMETERS = {0: "sender", 1: "target", 2: "content"}
_MAX_PLACEHOLDERS = 16
_ENGLISH = {
    "chat.type.text": "<%s> %s",
    "chat.type.emote": "* %s %s",
    "chat.type.announcement": "[%s] %s",
    "chat.type.team.text": "%s <%s> %s",
    "chat.type.team.sent": "-> %s <%s> %s",
    "commands.message.display.incoming": "%s whispers to you: %s",
    "commands.message.display.outgoing": "You whisper to %s: %s",
}


def component(tree: Any) -> ChatComponentSnapshot:
    """A component that was read from NBT, in its JSON form."""
    return ChatComponentSnapshot(json.dumps(_with_booleans(tree), ensure_ascii=False, separators=(",", ":")))


def read_text(protocol: Protocol, reader: Reader) -> ChatComponentSnapshot:
    return ChatComponentSnapshot(reader.string()) if protocol.legacy else component(read_nbt(reader))


def _with_booleans(tree: Any) -> Any:
    """NBT has no booleans, so a style's flags arrive as bytes."""
    if isinstance(tree, list):
        return [_with_booleans(item) for item in tree]
    if isinstance(tree, dict):
        return {key: bool(value) if key in _FLAGS else _with_booleans(value) for key, value in tree.items()}
    return tree


@dataclass(frozen=True)
class ChatType:
    """How a kind of chat is shown: a translation key or a template, and what fills its placeholders."""

    key: str = "%s"
    parameters: tuple[str, ...] = ("content",)

    def render(self, content: Any, sender: Any, target: Any) -> ChatComponentSnapshot:
        """The line in English. Its parts stay components, so what is clickable in them can be found."""
        parts = {"content": content, "sender": sender, "target": target}
        arguments = [parts.get(parameter) or "" for parameter in self.parameters]
        template = _ENGLISH.get(self.key, self.key)
        # Each placeholder copies a part, which may be as big as a packet.
        if max(template.count("%"), len(arguments)) > _MAX_PLACEHOLDERS:
            raise MalformedDataError(f"a chat type has more than {_MAX_PLACEHOLDERS} placeholders")
        if "%" not in template:
            return component({"translate": self.key, "with": arguments})
        pieces = [piece for piece in fill(template, arguments) if piece != ""]
        return component({"text": "", "extra": pieces} if pieces else "")


# A server leaves out the definitions that come from a pack which the client says it has.
_BUILT_IN = {
    "minecraft:chat": ChatType("chat.type.text", ("sender", "content")),
    "minecraft:emote_command": ChatType("chat.type.emote", ("sender", "content")),
    "minecraft:say_command": ChatType("chat.type.announcement", ("sender", "content")),
    "minecraft:msg_command_incoming": ChatType("commands.message.display.incoming", ("sender", "content")),
    "minecraft:msg_command_outgoing": ChatType("commands.message.display.outgoing", ("target", "content")),
    "minecraft:team_msg_command_incoming": ChatType("chat.type.team.text", ("target", "sender", "content")),
    "minecraft:team_msg_command_outgoing": ChatType("chat.type.team.sent", ("target", "sender", "content")),
    "paper:raw": ChatType(),
}


def read_registered_chat_type(reader: Reader) -> ChatType:
    """One entry of the chat type registry."""
    name = reader.string()
    if not reader.byte():
        return _BUILT_IN.get(name, _BUILT_IN["minecraft:chat"])
    match read_nbt(reader):
        case {"chat": {"translation_key": str(key), "parameters": list(parameters)}}:
            return ChatType(key, tuple(map(str, parameters)))
    raise MalformedDataError(f"the chat type {name} has no translation key or no parameters")


def read_bound_chat(reader: Reader, content: Any, registry: tuple[ChatType, ...]) -> ChatComponentSnapshot:
    """Read the chat type, sender and target that follow `content`, and give the line that a client shows."""
    id = reader.varint() - 1
    if id == -1:
        chat_type = _read_decoration(reader)
        _read_decoration(reader)  # for the narrator
    elif 0 <= id < len(registry):
        chat_type = registry[id]
    else:
        raise MalformedDataError(f"chat type {id} is not among the {len(registry)} that the server registered")
    sender = read_nbt(reader)
    return chat_type.render(content, sender, read_nbt(reader) if reader.byte() else None)


def _read_decoration(reader: Reader) -> ChatType:
    decoration = ChatType(reader.string(), tuple(_PARAMETERS.get(reader.varint(), "") for _ in reader.items()))
    read_nbt(reader)  # its style
    return decoration
