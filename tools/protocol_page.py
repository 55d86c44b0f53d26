"""Writes the reference in docs/agent-protocol.md from the declarations. Run `python -m tools.protocol_page`."""

import importlib
import inspect
import pkgutil
from collections.abc import Iterable, Mapping
from enum import Enum
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints, is_typeddict

from lightkeeper.live import protocol

PAGE = Path(__file__).parent.parent / "docs" / "agent-protocol.md"
MARKER = "<!-- The rest of this page is written by `python -m tools.protocol_page`. -->\n"

T = TypeVar("T")


def topics() -> list[ModuleType]:
    """Every module of declarations."""
    names = sorted(module.name for module in pkgutil.iter_modules(protocol.__path__))
    return [importlib.import_module(f"{protocol.__name__}.{name}") for name in names]


def declared(topic: ModuleType, kind: type[T]) -> list[T]:
    """The topic's operations or events."""
    return [member for member in vars(topic).values() if isinstance(member, kind)]


def shapes(topic: ModuleType) -> list[Any]:
    """The TypedDicts that the topic defines."""
    return [member for member in vars(topic).values() if is_typeddict(member) and member.__module__ == topic.__name__]


def page() -> str:
    """The page as it should be: its written part, and a fresh reference."""
    written = PAGE.read_text(encoding="utf-8").partition(MARKER)[0]
    return written + MARKER + "".join(map(_section, topics()))


def _section(topic: ModuleType) -> str:
    operations = []
    for operation in declared(topic, protocol.Operation):
        arguments = get_type_hints(operation.declaration)
        reply = arguments.pop("return")
        shown = "" if reply is NoneType else f"`{_type(reply)}`"
        operations.append((f"`{operation.name}`", _fields(arguments), shown, _doc(operation.declaration)))
    events = {event.fields: event.name for event in declared(topic, protocol.Event)}
    objects = [
        (
            f"Event `{events[shape]}`" if shape in events else f"`{shape.__name__}`",
            _fields(get_type_hints(shape), shape.__optional_keys__),
            _doc(shape),
        )
        for shape in shapes(topic)
    ]
    return (
        f"\n### {topic.__name__.rpartition('.')[2].replace('_', ' ').capitalize()}\n\n{inspect.getdoc(topic)}\n"
        + _table(("Operation", "Arguments", "Reply", "Meaning"), operations)
        + _table(("Object", "Fields", "Meaning"), objects)
    )


def _table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in (header, *rows)]
    return "".join(["\n", lines[0], "|---" * len(header) + "|\n", *lines[1:]]) if lines[1:] else ""


def _doc(declaration: object) -> str:
    return " ".join((declaration.__doc__ or "").split())


def _fields(types: Mapping[str, object], optional: Iterable[str] = ()) -> str:
    return ", ".join(f"`{name}{'?' * (name in optional)}: {_type(hint)}`" for name, hint in types.items())


def _type(hint: Any) -> str:
    origin, parameters = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return " | ".join(map(_type, parameters))
    if origin is Literal:
        return " | ".join(f'"{value}"' for value in parameters)
    if origin is not None:
        return f"{'dict' if origin is Mapping else origin.__name__}[{', '.join(map(_type, parameters))}]"
    if isinstance(hint, type) and issubclass(hint, Enum):
        return " | ".join(f'"{member.value}"' for member in hint)
    return "null" if hint is NoneType else "..." if hint is ... else str(getattr(hint, "__name__", hint))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
