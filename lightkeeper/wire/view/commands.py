"""The tree of commands that a client is sent, and what it suggests from that tree by itself."""

import re
from dataclasses import dataclass

from lightkeeper.values.errors import MalformedDataError
from lightkeeper.values.views import CommandNode
from lightkeeper.wire.codec import Reader
from lightkeeper.wire.versions import Protocol
from lightkeeper.wire.view.part import unreadable

_KIND, _EXECUTABLE, _REDIRECTS, _HAS_SUGGESTIONS = 0x03, 0x04, 0x08, 0x10
_ARGUMENT = 2
_NUMBERS = {"float": ">f", "double": ">d", "integer": ">i", "long": ">q"}
_STRINGS = {0: "word", 1: "string", 2: "greedy_string"}
_WITH_REGISTRY = {"resource", "resource_key", "resource_or_tag", "resource_or_tag_key", "resource_selector"}
_TO_THE_END = {"greedy_string", "message"}
_WORD_COUNTS = {"vec3": 3, "block_pos": 3, "vec2": 2, "column_pos": 2, "rotation": 2}
_PIECE = re.compile(r""""(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|.""")


def read_commands(protocol: Protocol, reader: Reader) -> CommandNode:
    """The root of the tree in the body of a declare_commands packet."""
    try:
        read = [_read_node(protocol, reader) for _ in reader.items()]
        nodes = {index: node for index, (node, _, _) in enumerate(read)}
        for node, children, redirect in read:
            node.children = tuple(nodes[child] for child in children)
            node.redirect = None if redirect is None else nodes[redirect]
        return nodes[reader.varint()]
    except KeyError as missing:
        error = MalformedDataError(f"it refers to node {missing}, which it does not have")
    except MalformedDataError as malformed:
        error = malformed
    raise unreadable(protocol, "declare_commands", error)


def _read_node(protocol: Protocol, reader: Reader) -> tuple[CommandNode, list[int], int | None]:
    flags, children = reader.byte(), [reader.varint() for _ in reader.items()]
    redirect = reader.varint() if flags & _REDIRECTS else None
    node = CommandNode(reader.string() if flags & _KIND else "", executable=bool(flags & _EXECUTABLE))
    if flags & _KIND == _ARGUMENT:
        number = reader.varint()
        kind = protocol.registry_entry("arguments", number)
        if kind is None:
            raise MalformedDataError(f"there is no argument type {number}")
        node.argument_type = _STRINGS.get(reader.varint(), kind) if kind == "string" else kind
        node.properties = _read_properties(kind, reader)
        node.asks_server = bool(flags & _HAS_SUGGESTIONS) and reader.string().endswith("ask_server")
    return node, children, redirect


def _read_properties(kind: str, reader: Reader) -> dict[str, str | float | bool]:
    if kind in _NUMBERS:
        present = reader.byte()
        return {name: reader.unpack(_NUMBERS[kind])[0] for bit, name in enumerate(("min", "max")) if present >> bit & 1}
    if kind == "entity":
        flags = reader.byte()
        return {"single": bool(flags & 1), "players_only": bool(flags & 2)}
    if kind == "score_holder":
        return {"single": not reader.byte() & 1}
    if kind == "time":
        return {"min": reader.unpack(">i")[0]}
    return {"registry": reader.string()} if kind in _WITH_REGISTRY else {}


@dataclass(frozen=True)
class Suggestions:
    """The words that a client offers by itself, and whether an argument is being typed, for which there may be more."""

    words: list[str]
    in_argument: bool


def suggest(root: CommandNode, line: str) -> Suggestions:
    """What the tree offers for the last word of `line`, which has no slash."""
    words: set[str] = set()
    in_argument = False
    pending, seen = [(root, 0)], set()
    while pending:
        parent, start = pending.pop()
        word, more, _ = line[start:].partition(" ")
        fixed = [node for node in parent if node.argument_type is None]
        # A word that is one of the fixed ones is never taken for an argument.
        exact = [node for node in fixed if more and node.name == word]
        if not more:
            words.update(node.name for node in fixed if node.name.lower().startswith(word.lower()))
        for node in exact or [node for node in parent if node.argument_type]:
            end = start + len(word) if exact else _argument_end(node, line, start)
            if end < len(line) and (node, end) not in seen:
                seen.add((node, end))
                pending.append((node, end + 1))
            elif end == len(line):
                in_argument = True
                if node.argument_type == "bool" and not node.asks_server:
                    words.update(value for value in ("true", "false") if value.startswith(word.lower()))
    return Suggestions(sorted(words), in_argument)


def _argument_end(node: CommandNode, line: str, start: int) -> int:
    """Where the argument that begins at `start` ends. A space in quotes or brackets does not end it."""
    if node.argument_type in _TO_THE_END:
        return len(line)
    words, depth = _WORD_COUNTS.get(node.argument_type or "", 1), 0
    for piece in _PIECE.finditer(line, start):
        depth += (piece[0] in ("[", "{")) - (piece[0] in ("]", "}"))
        if piece[0] == " " and depth <= 0 and not (words := words - 1):
            return piece.start()
    return len(line)
