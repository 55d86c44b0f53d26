"""JSON, changed in its text, which keeps long numbers and the comments that Gson allows."""

import json
import re
from typing import Any

from .outline import Match, Node

_STRING = r'"(?:[^"\\]|\\.)*"'
_NOT_JSON = re.compile(rf"({_STRING})|//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TOKEN = re.compile(rf"{_STRING}|[\[\]{{}}]|[^\s\[\]{{}},:]+")


class JsonDocument:
    """See `Document`."""

    def __init__(self, text: str) -> None:
        self._text = text if text.strip() else "{}\n"
        plain = _NOT_JSON.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), self._text)
        json.loads(plain, strict=False)
        self._tokens = _TOKEN.finditer(plain)
        self.root = self._outline(next(self._tokens))

    def with_value(self, match: Match, value: Any) -> str:
        node, text = match.node, self._text
        if match.missing:
            value = dict([match.new_entry(value)])
        written = json.dumps(value, ensure_ascii=False)
        if match.missing and node.children:
            last = max(child.end for child in node.children.values())
            return f"{text[:last]}, {written[1:-1]}{text[last:]}"
        return f"{text[: node.start]}{written}{text[node.end :]}"

    def _outline(self, first: re.Match[str]) -> Node:
        """The value that begins with the token `first`. The text is known to be valid."""
        if first[0] not in "[{":
            return Node("null" if first[0] == "null" else "value", {}, *first.span())
        children: dict[str, Node] = {}
        while (token := next(self._tokens))[0] not in "]}":
            if first[0] == "{":
                children[json.loads(token[0], strict=False)] = self._outline(next(self._tokens))
            else:
                children[str(len(children))] = self._outline(token)
        return Node("section" if first[0] == "{" else "list", children, first.start(), token.end())
