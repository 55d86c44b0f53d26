"""Python values to and from the JSON forms in which they cross to Java."""

import base64
import enum
import math
from collections.abc import Mapping, Set
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any, Protocol
from uuid import UUID

from ...gateway.java import Form
from ...values.errors import InvalidArgumentError
from ...values.events import EnumValue
from ...values.geometry import BlockPos, Vec3, point
from ...values.java import JavaError, JavaPosition
from ..player import Player
from ..world import World
from .objects import JavaEnum, JavaObject, JavaType, ReferenceOwner, Target

_DEEPEST = 32
_NOT_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


class DecodingScope(ReferenceOwner, Protocol):
    """A `JavaScope`, which also finds the handles that stand for the server's players and worlds."""

    def player(self, name: str) -> Player | None: ...
    def world(self, name: str) -> World: ...


def encode(value: object, depth: int = 0) -> Form:
    if depth > _DEEPEST:
        raise InvalidArgumentError(f"a value for Java contains itself, or is nested more than {_DEEPEST} deep")
    match value:
        case JavaObject():
            return {"ref": value._target.current().id}
        case JavaType():
            return {"class_id": value._target.current().class_id}
        case JavaEnum() | EnumValue():
            return {"enum": value.enum_class, "name": value.name}
        case enum.Enum():
            return {"name": value.name}
        case None | bool() | int() | str():
            return value
        case float():
            return {"float": repr(value) if math.isfinite(value) else _NOT_FINITE[repr(value)]}
        case Decimal() if value.is_finite():
            return {"decimal": str(value)}
        case UUID():
            return {"uuid": str(value)}
        case bytes() | bytearray():
            return {"bytes": base64.b64encode(value).decode()}
        case timedelta():
            return {"duration": f"PT{Decimal(value // timedelta(microseconds=1)).scaleb(-6):f}S"}
        case datetime():
            return {"instant": value.astimezone(UTC).isoformat()}
        case Player():
            return {"player": value.name, "unique_id": str(value.unique_id)}
        case World():
            return {"world": value.name}
        case JavaPosition():
            return {"position": list(point(value)), "world": value.world, "yaw": value.yaw, "pitch": value.pitch}
        case Vec3():
            return {"position": list(point(value))}
        case BlockPos():
            return {"position": list(value), "is_block": True}
        case Mapping():
            return {"map": [[encode(key, depth + 1), encode(item, depth + 1)] for key, item in value.items()]}
        case Set():
            return {"set": [encode(item, depth + 1) for item in value]}
        case list() | tuple():
            return [encode(item, depth + 1) for item in value]
    advice = " For an interface, pass server.java.double(name, method=function)." if callable(value) else ""
    raise InvalidArgumentError(f"{value!r} has no counterpart in Java.{advice}")


def decode(form: Form, scope: DecodingScope, run: int, *, as_key: bool = False) -> Any:
    """The value of a form that the server sent during start number `run`. With `as_key` it is hashable."""

    def part(inner: Form, *, as_key: bool = as_key) -> Any:
        return decode(inner, scope, run, as_key=as_key)

    match form:
        case list():
            return (tuple if as_key else list)(map(part, form))
        case {"ref": number, "class_id": class_id, "class_name": class_name}:
            return JavaObject(Target(scope, class_name, class_id, run, number, form.get("hash")))
        case {"float": text}:
            return float(text)
        case {"decimal": text}:
            return Decimal(text)
        case {"uuid": text}:
            return UUID(text)
        case {"bytes": text}:
            return base64.b64decode(text)
        case {"enum": enum_class, "name": name}:
            return JavaEnum(enum_class, name, part(form["object"]))
        case {"set": items}:
            return (frozenset if as_key else set)(part(item, as_key=True) for item in items)
        case {"map": entries}:
            pairs = [(part(key, as_key=True), part(item)) for key, item in entries]
            return frozenset(pairs) if as_key else dict(pairs)
        case {"position": axes, "is_block": True}:
            return BlockPos(*axes)
        case {"position": axes, "yaw": yaw, "pitch": pitch}:
            return JavaPosition(*axes, world=form.get("world"), yaw=yaw, pitch=pitch)
        case {"position": axes}:
            return Vec3(*axes)
        case {"player": name}:
            return scope.player(name) or part(form["object"])
        case {"world": name}:
            return scope.world(name)
    return form


def decode_error(chain: Form, scope: DecodingScope, run: int) -> JavaError:
    first, *causes = chain
    cause = decode_error(causes, scope, run) if causes else None
    exception = decode(first["object"], scope, run)
    return JavaError(first["class_name"], first["message"], first["stack_trace"], cause, exception)
