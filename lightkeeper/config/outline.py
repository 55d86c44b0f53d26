"""The keys of a file in any format, and the search for a dotted key among them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol


@dataclass
class Node:
    """A value, and where its text is. A list's children go by their index. A format with a library has no offsets."""

    kind: Literal["section", "list", "value", "null"]
    children: dict[str, "Node"] = field(default_factory=dict)
    start: int = 0
    end: int = 0

    @classmethod
    def of(cls, value: object) -> "Node":
        if isinstance(value, Mapping):
            return cls("section", {key: cls.of(each) for key, each in value.items()})
        if isinstance(value, list):
            return cls("list", {str(index): cls.of(each) for index, each in enumerate(value)})
        return cls("value")

    def dotted_keys(self) -> Iterator[str]:
        for name, child in self.children.items():
            yield name
            yield from (f"{name}.{key}" for key in child.dotted_keys())


class Match(NamedTuple):
    """How far a key leads: along `path` to `node`, which lacks the parts in `missing`."""

    node: Node
    path: tuple[str, ...]
    missing: tuple[str, ...]

    def new_entry(self, value: Any) -> tuple[str, Any]:
        """The key and value to add to `node`. Among keys that have dots in them, a new one keeps its dots too."""
        if any("." in name for name in self.node.children):
            return ".".join(self.missing), value
        for name in reversed(self.missing[1:]):
            value = {name: value}
        return self.missing[0], value


class Document(Protocol):
    """A parsed file. Parsing raises ValueError, and so does a value that the format cannot hold."""

    root: Node

    def with_value(self, match: Match, value: Any) -> str:
        """The file's text with that key set."""


def find(node: Node, parts: Sequence[str], path: tuple[str, ...] = ()) -> Match:
    """The match that uses most of a key's parts. A key in the file may itself have dots, and so be several parts."""
    matches = [
        find(node.children[name], parts[count:], (*path, name))
        for count in range(len(parts), 0, -1)
        if (name := ".".join(parts[:count])) in node.children
    ]
    # Beside a value `a`, the key `a.b` is another entry of the same section.
    if any("." in name for name in node.children):
        matches = [match for match in matches if not (match.missing and match.node.kind == "value")]
    return min(matches, key=lambda match: len(match.missing), default=Match(node, path, tuple(parts)))
