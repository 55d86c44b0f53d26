"""The one parser of chat components: JSON in, a flat list of what a reader sees out."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from lightkeeper.values.errors import MalformedDataError

MAX_DEPTH = 128
MAX_LENGTH = 2**21

COLORS = (
    "black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray",
    "dark_gray", "blue", "green", "aqua", "red", "light_purple", "yellow", "white",
)  # fmt: skip
"""The named colours, in the order of their § codes and of their numbers in packets."""

_LEGACY_CODE = re.compile("§(.?)", re.DOTALL)
_LEGACY_COLORS = {f"{code:x}": color for code, color in enumerate(COLORS)}
_PLACEHOLDER = re.compile(r"%(?:([1-9][0-9]{0,3})\$)?s|%%")
_CONTENT_KEYS = {
    "text": "text", "translatable": "translate", "keybind": "keybind", "score": "score", "selector": "selector",
    "nbt": "nbt", "object": "sprite", "head": "player",
}  # fmt: skip
_JSON_KINDS: dict[type, str] = {str: "a string", list: "an array", dict: "an object"}
_PLAIN_KEYS = {"text", "extra"}
_SPAN_COST = 16


@dataclass(frozen=True)
class Click:
    """What a click does. `payload` tells apart two events whose `value` is None."""

    action: str
    value: str | None
    payload: object = None


@dataclass(frozen=True)
class Hover:
    """A tooltip. `text` is its plain text, or the name of its item or entity. `key` is that item's or entity's type."""

    action: str
    text: str
    key: str | None = None


@dataclass(frozen=True)
class Span:
    """A piece of text, with the colour and events in effect on it. Text that a client looks up is not `literal`."""

    text: str = ""
    literal: bool = True
    click: Click | None = None
    hover: Hover | None = None
    color: str | None = None
    """One of COLORS or `#rrggbb`. None leaves it to the place where the text is shown."""


_NO_STYLE = Span()


def plain_text(legacy: str) -> str:
    """`legacy` without its § codes. Like the game, this drops whichever character follows a §."""
    return _LEGACY_CODE.sub("", legacy) if "§" in legacy else legacy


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
    if isinstance(tree, int | float):
        raise _malformed(f"expected a string, an object or a non-empty array, found {tree!r}")
    return _Walk().spans(tree, _NO_STYLE, 0)


class _Walk:
    def __init__(self) -> None:
        # A template may repeat its arguments, so a short source can stand for an enormous text.
        self._allowance = 4 * MAX_LENGTH

    def spans(self, node: object, style: Span, depth: int) -> list[Span]:
        spans: list[Span] = []
        self._visit(node, style, spans, depth + 1)
        return spans

    def _visit(self, node: object, style: Span, spans: list[Span], depth: int) -> Span:
        """Add the spans of `node`, and return the style that its children inherit."""
        if depth > MAX_DEPTH:
            raise _malformed(f"it is nested more than {MAX_DEPTH} deep")
        if isinstance(node, str | int | float):
            spans += _literal(node, style)
            return style
        if isinstance(node, list) and node:
            style = self._visit(node[0], style, spans, depth + 1)
            children = node[1:]
        elif isinstance(node, dict):
            if node.keys() <= _PLAIN_KEYS and isinstance(text := node.get("text"), str):  # As most nodes are.
                spans += _literal(text, style)
            else:
                style = self._styled(node, style, depth)
                spans += self._content(node, style, depth)
            children = _field(node, list, "extra") or []
        else:
            raise _malformed(f"expected a string, an object or a non-empty array, found {node!r}")
        for child in children:
            self._visit(child, style, spans, depth + 1)
        return style

    def _styled(self, node: dict[str, Any], style: Span, depth: int) -> Span:
        if isinstance(color := node.get("color"), str):
            style = replace(style, color=None if color == "reset" else color.lower())
        if (click := _field(node, dict, "click_event", "clickEvent")) is not None:
            style = replace(style, click=_click(click))
        if (hover := _field(node, dict, "hover_event", "hoverEvent")) is not None:
            style = replace(style, hover=self._hover(hover, depth))
        return style

    def _hover(self, event: dict[str, Any], depth: int) -> Hover:
        action, shown = str(event.get("action")), event.get("contents", event.get("value", event))
        if action == "show_text":
            return Hover(action, self._text(None if shown is event else shown, depth))
        # Before 1.16 an item or entity was given as text in SNBT, which is left as it is.
        if "value" in event and "contents" not in event:
            return Hover(action, self._text(shown, depth))
        shown = shown if isinstance(shown, dict) else {"id": shown}
        parts = _field(shown, dict, "components") or {}
        name = shown.get("name") or parts.get("minecraft:custom_name") or parts.get("minecraft:item_name") or ""
        key = str(shown.get("type") or shown.get("id"))
        return Hover(action, self._text(name, depth), key if ":" in key else f"minecraft:{key}")

    def _content(self, node: dict[str, Any], style: Span, depth: int) -> list[Span]:
        named = _CONTENT_KEYS.get(str(node.get("type")))
        kind = named if named in node else next((key for key in _CONTENT_KEYS.values() if key in node), "text")
        if kind == "text":
            text = node.get("text", "")
            return _literal(text if isinstance(text, int | float) else _field(node, str, "text") or "", style)
        if kind == "translate":
            return self._translated(node, style, depth)
        if kind == "score":
            text = _field(_field(node, dict, "score"), str, "value")
        elif kind == "sprite":
            text = f"[{_field(node, str, kind).removeprefix('minecraft:')}]"
        elif kind == "player":
            owner = node[kind].get("name") if isinstance(node[kind], dict) else node[kind]
            text = f"[{owner or 'unknown player'} head]"
        else:
            # Only a server can resolve an NBT path, so a client shows nothing for one.
            text = "" if kind == "nbt" else _field(node, str, kind)
        return _literal(text or "", replace(style, literal=False))

    def _translated(self, node: dict[str, Any], style: Span, depth: int) -> list[Span]:
        key, fallback = _field(node, str, "translate"), _field(node, str, "fallback")
        arguments = [self.spans(argument, style, depth) for argument in _field(node, list, "with") or []]
        # A client uses the fallback for a key that it does not know, or else the key itself, and plugins rely on that.
        if fallback is None and not _PLACEHOLDER.search(key):
            return _key_and_arguments(key, arguments, style)
        spans: list[Span] = []
        for piece in fill(key if fallback is None else fallback, arguments):
            added = _literal(piece, style) if isinstance(piece, str) else piece
            self._allowance -= sum(len(span.text) + _SPAN_COST for span in added)
            if self._allowance < 0:
                raise _malformed(f"its templates expand to more than {4 * MAX_LENGTH} characters")
            spans += added
        return spans

    def _text(self, node: object, depth: int) -> str:
        return "".join(span.text for span in self.spans(node, _NO_STYLE, depth))


def _key_and_arguments(key: str, arguments: list[list[Span]], style: Span) -> list[Span]:
    """`key[first, second]`. Only an argument with a click of its own is known to be a run of clickable text."""
    looked_up = replace(style, literal=False)
    spans = _literal(key, looked_up)
    for index, argument in enumerate(arguments):
        spans.append(replace(looked_up, text=", " if index else "["))
        spans += [replace(span, literal=False) if span.click == style.click else span for span in argument]
    return [*spans, replace(looked_up, text="]")] if arguments else spans


def _literal(value: str | float, style: Span) -> list[Span]:
    """At least one span. A § code colours the rest of this text alone."""
    text = value if isinstance(value, str) else json.dumps(value)
    if text.isascii():  # Most text is, and then has no § code.
        return [Span(text, style.literal, style.click, style.hover, style.color)]
    # Java strings may hold half a surrogate pair, which Python could not print.
    first, *rest = _LEGACY_CODE.split(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    spans, color = [replace(style, text=first)], style.color
    for code, piece in zip(rest[::2], rest[1::2], strict=True):
        color = style.color if code in ("r", "R") else _LEGACY_COLORS.get(code.lower(), color)
        if piece:
            spans.append(replace(style, text=piece, color=color))
    return spans


def _click(event: dict[str, Any]) -> Click:
    action = _field(event, str, "action")
    if action is None:
        raise _malformed("a click event has no action")
    value = next((event[key] for key in ("command", "value", "url", "path") if isinstance(event.get(key), str)), None)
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


def _malformed(problem: str) -> MalformedDataError:
    return MalformedDataError(f"malformed chat component: {problem}")
