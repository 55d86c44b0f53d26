"""The one parser of chat components: JSON in, a flat list of what a reader sees out."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from lightkeeper.values.errors import MalformedDataError

MAX_DEPTH = 128
MAX_LENGTH = 2**21

_LEGACY_CODE = re.compile("§.?", re.DOTALL)
_PLACEHOLDER = re.compile(r"%(?:([1-9][0-9]{0,3})\$)?s|%%")
_OPAQUE_KEYS = ("translate", "keybind", "selector", "score", "nbt", "sprite", "player")
_JSON_KINDS: dict[type, str] = {str: "a string", list: "an array", dict: "an object"}


@dataclass(frozen=True)
class Click:
    """What a click does. `payload` tells apart two events whose `value` is None."""

    action: str
    value: str | None
    payload: object = None


@dataclass(frozen=True)
class Span:
    """One node's own text, with the events in effect on it. Text that a client would look up is not `literal`."""

    text: str = ""
    literal: bool = True
    click: Click | None = None
    hover: str | None = None


def plain_text(legacy: str) -> str:
    """`legacy` without its § codes. Like the game, this drops whichever character follows a §."""
    return _LEGACY_CODE.sub("", legacy)


def fill(template: str, arguments: list[Any]) -> Iterator[Any]:
    """The pieces of a translation's `template`, with each `%s` or `%1$s` replaced by its argument, if it has one."""
    start = unnumbered = 0
    for match in _PLACEHOLDER.finditer(template):
        yield template[start : match.start()]
        start = match.end()
        if match[0] == "%%":
            yield "%"
            continue
        index = int(match[1]) - 1 if match[1] else unnumbered
        unnumbered += not match[1]
        yield arguments[index] if index < len(arguments) else match[0]
    yield template[start:]


def parse(source: str) -> list[Span]:
    """The spans of a component in reading order, or MalformedDataError."""
    if len(source) > MAX_LENGTH:
        raise _malformed(f"it has {len(source)} characters, and the limit is {MAX_LENGTH}")
    try:
        tree = json.loads(source)
    except (ValueError, RecursionError) as error:
        raise _malformed(f"{source[:80]!r} is not JSON: {error}") from None
    walk = _Walk()
    spans: list[Span] = []
    walk.visit(tree, Span(), spans, 1)
    return spans


class _Walk:
    def __init__(self) -> None:
        # A template may repeat its arguments, so a short source can stand for an enormous text.
        self._allowance = 4 * MAX_LENGTH

    def visit(self, node: object, style: Span, spans: list[Span], depth: int) -> Span:
        """Add the spans of `node`, and return the style that its children inherit."""
        if depth > MAX_DEPTH:
            raise _malformed(f"it is nested more than {MAX_DEPTH} deep")
        if isinstance(node, str):
            spans.append(replace(style, text=_displayed(node)))
            return style
        if isinstance(node, list) and node:
            style = self.visit(node[0], style, spans, depth + 1)
            children = node[1:]
        elif isinstance(node, dict):
            style = self._styled(node, style, depth)
            spans.append(self._content(node, style, depth))
            children = _field(node, list, "extra") or []
        else:
            raise _malformed(f"expected a string, an object or a non-empty array, found {node!r}")
        for child in children:
            self.visit(child, style, spans, depth + 1)
        return style

    def _styled(self, node: dict[str, Any], style: Span, depth: int) -> Span:
        if (click := _field(node, dict, "click_event", "clickEvent")) is not None:
            style = replace(style, click=_click(click))
        if (hover := _field(node, dict, "hover_event", "hoverEvent")) is not None:
            shown = hover.get("contents", hover.get("value"))
            style = replace(style, hover=self._text(shown, depth) if hover.get("action") == "show_text" else None)
        return style

    def _content(self, node: dict[str, Any], style: Span, depth: int) -> Span:
        text = _field(node, str, "text")
        if text is not None or not any(key in node for key in _OPAQUE_KEYS):
            return replace(style, text=_displayed(text or ""))
        if (key := _field(node, str, "translate")) is not None:
            text = self._translated(key, [self._text(item, depth) for item in _field(node, list, "with") or []])
        else:
            text = _field(node, str, "keybind", "selector") or _field(_field(node, dict, "score") or {}, str, "value")
        return replace(style, text=_displayed(text or ""), literal=False)

    def _translated(self, key: str, arguments: list[str]) -> str:
        # A client uses a key that it does not know as the template, and plugins rely on that.
        if not _PLACEHOLDER.search(key):
            return f"{key}[{', '.join(arguments)}]" if arguments else key
        pieces = list(fill(key, arguments))
        self._allowance -= sum(map(len, pieces))
        if self._allowance < 0:
            raise _malformed(f"its templates expand to more than {4 * MAX_LENGTH} characters")
        return "".join(pieces)

    def _text(self, node: object, depth: int) -> str:
        if isinstance(node, int | float):
            return json.dumps(node)
        spans: list[Span] = []
        self.visit(node, Span(), spans, depth + 1)
        return "".join(span.text for span in spans)


def _click(event: dict[str, Any]) -> Click:
    action = _field(event, str, "action")
    if action is None:
        raise _malformed("a click event has no action")
    value = next((event[key] for key in ("command", "value", "url") if isinstance(event.get(key), str)), None)
    if value is None and action in ("run_command", "suggest_command", "open_url"):
        raise _malformed(f"a {action} click event has no text to act on")
    return Click(action, value, event if value is None else None)


def _field(node: dict[str, Any], kind: type, *keys: str) -> Any:
    """The value of the first of `keys` that `node` has, or None."""
    for key in keys:
        if key in node:
            if not isinstance(node[key], kind):
                raise _malformed(f'"{key}" must be {_JSON_KINDS[kind]}')
            return node[key]
    return None


def _displayed(text: str) -> str:
    # Java strings may hold half a surrogate pair, which Python could not print.
    return plain_text(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _malformed(problem: str) -> MalformedDataError:
    return MalformedDataError(f"malformed chat component: {problem}")
