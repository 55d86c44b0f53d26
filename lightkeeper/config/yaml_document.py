"""YAML, changed in its text. Loading and dumping it would turn `on`, `010` and `12:30` into other values."""

import math
import re
from dataclasses import dataclass
from itertools import count
from typing import Any

import yaml

from .outline import Match, Node

_MOST_NODES = 100_000


@dataclass
class _YamlNode(Node):
    key_end: int | None = None
    indent: int | None = None
    """That of a block mapping's keys. Any other node has none."""


class _Dumper(yaml.SafeDumper):
    """Quotes all text, so that it stays on one line and no reader takes it for a number."""


_Dumper.add_representer(str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, '"'))


class YamlDocument:
    """See `Document`."""

    def __init__(self, text: str) -> None:
        try:
            if any(isinstance(token, yaml.AliasToken) for token in ("*" in text and yaml.scan(text)) or ()):
                text = _without_aliases(text)
            top = yaml.compose(text, yaml.SafeLoader)
        except yaml.YAMLError as error:
            raise ValueError(str(error).replace('in "<unicode string>", ', "")) from None
        self._text = text
        self.root: Node = self._outline(top) if top else _YamlNode("null", start=len(text), end=len(text))

    def with_value(self, match: Match, value: Any) -> str:
        node, text = match.node, self._text
        assert isinstance(node, _YamlNode)
        if match.missing:
            name, value = match.new_entry(value)
            entry = f"{_inline(name)}: {_inline(value)}"
            if node.indent is not None:
                line_end = f"{text}\n".index("\n", node.end)
                return f"{text[:line_end]}\n{' ' * node.indent}{entry}{text[line_end:]}"
            if node.children:
                last = max(child.end for child in node.children.values())
                return f"{text[:last]}, {entry}{text[last:]}"
            if node is self.root:
                return f"{text[: node.start]}\n{entry}\n{text[node.end :]}"
            value = {name: value}
        # After a key that is written as `? key`, the colon is on the next line.
        if node.key_end is not None and not re.match(r"[ \t]*\n\s*:", text[node.key_end :]):
            return f"{text[: node.key_end]}: {_inline(value)}{text[node.end :]}"
        return f"{text[: node.start]}{' ' * (node.start == node.end)}{_inline(value)}{text[node.end :]}"

    def _outline(self, node: yaml.Node, key_end: int | None = None) -> _YamlNode:
        start, end, indent = node.start_mark.index, node.end_mark.index, None
        if isinstance(node, yaml.ScalarNode):
            if node.style in ("|", ">"):  # Such text ends after its line break.
                end = start + len(self._text[start:end].rstrip("\n"))
            return _YamlNode("null" if node.tag.endswith(":null") else "value", {}, start, end, key_end)
        assert isinstance(node, yaml.CollectionNode)
        is_mapping = isinstance(node, yaml.MappingNode)
        children: dict[str, Node] = (
            {str(key.value): self._outline(value, key.end_mark.index) for key, value in node.value}
            if is_mapping
            else {str(index): self._outline(item) for index, item in enumerate(node.value)}
        )
        if not node.flow_style:  # The parser ends a block only after the comments that follow it.
            end = max(child.end for child in children.values())
            indent = node.value[0][0].start_mark.column if is_mapping else None
        return _YamlNode("section" if is_mapping else "list", children, start, end, key_end, indent)


def _inline(value: Any) -> str:
    listed = yaml.dump(
        [value], None, _Dumper, default_flow_style=True, allow_unicode=True, sort_keys=False, width=math.inf
    )
    return listed.strip()[1:-1]


def _without_aliases(text: str) -> str:
    """The same values with each alias written out, so that a change to one place changes no other."""
    loader, copied = yaml.SafeLoader(text), count()

    def copy(node: Any) -> yaml.Node:
        if next(copied) > _MOST_NODES:
            raise ValueError(f"its aliases stand for more than {_MOST_NODES:,} values, the limit")
        if isinstance(node, yaml.MappingNode):
            loader.flatten_mapping(node)
            entries = {str(key.value): (key, value) for key, value in node.value}
            return yaml.MappingNode(
                node.tag, [(copy(key), copy(value)) for key, value in entries.values()], flow_style=False
            )
        if isinstance(node, yaml.SequenceNode):
            return yaml.SequenceNode(node.tag, [copy(item) for item in node.value], flow_style=False)
        return yaml.ScalarNode(node.tag, node.value, style=node.style)

    written: str = yaml.serialize(copy(loader.get_single_node()), allow_unicode=True, width=math.inf)
    return written
