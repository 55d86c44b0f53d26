"""References to Java objects and classes, whose attributes are Java's methods and fields."""

import keyword
from dataclasses import dataclass, replace
from typing import Any, NoReturn, Protocol, Self

from ...gateway.java import ClassInfo, JavaPort, Member, MemberKind
from ...values.comparisons import never_equal_to
from ...values.errors import InvalidArgumentError
from ...values.events import EnumValue
from ...values.spelling import did_you_mean

CONSTRUCTOR = "<init>"
_TRUTH_METHODS = {
    **{f"java.util.Optional{kind}": "isPresent" for kind in ("", "Int", "Long", "Double")},
    "java.util.concurrent.atomic.AtomicBoolean": "get",
    "java.lang.Boolean": "booleanValue",
}


class UnknownMemberError(InvalidArgumentError, AttributeError):
    """A class has no such method or field. As an AttributeError, it lets `hasattr` work."""


class ReferenceOwner(Protocol):
    """What a reference needs of the `JavaScope` that owns it."""

    port: JavaPort

    @property
    def has_ended(self) -> bool: ...
    def require_current(self, class_name: str) -> None: ...
    def class_id(self, name: str) -> int: ...
    def invoke(
        self, target: "Target", kind: MemberKind, name: str, arguments: tuple[object, ...], barrier: bool
    ) -> Any: ...


@dataclass(frozen=True)
class Target:
    """An object, or with no `id` a class. `run` is the start of the server that its numbers belong to."""

    scope: ReferenceOwner
    class_name: str
    class_id: int
    run: int
    id: int | None = None
    hash: int | None = None
    private: bool = False
    by_reference: bool = False

    def current(self) -> "Target":
        """This target, checked. A class is found again after a restart, but an object is gone."""
        self.scope.require_current(self.class_name)
        if self.run == self.scope.port.run:
            return self
        if self.id is None:
            return replace(self, class_id=self.scope.class_id(self.class_name), run=self.scope.port.run)
        raise InvalidArgumentError(
            f"this reference to a {self.class_name} is from before the server restarted. Get the object again."
        )

    def info(self) -> ClassInfo:
        return self.scope.port.describe(self.current().class_id)

    def invoke(self, kind: MemberKind, name: str, arguments: tuple[object, ...], *, barrier: bool) -> Any:
        return self.scope.invoke(self.current(), kind, name, arguments, barrier)

    def members(self, attribute: str) -> tuple[str, list[Member]]:
        """Java's name for an attribute, and the members of that name that may be used."""
        name = attribute[:-1] if attribute.endswith("_") and keyword.iskeyword(attribute[:-1]) else attribute
        everything = self.info().members
        named = everything.get(name, ())
        reachable = [member for member in named if self.id is not None or member.is_static]
        if usable := [member for member in reachable if self.private or member.is_public]:
            return name, usable
        if reachable:
            problem = f"{self.class_name}.{name} is not public. Reach it through server.java.private(...)."
        elif named:
            problem = f"{self.class_name}.{name} is not static. Use it on an object, such as server.java.plugin(name)."
        else:
            known = {each for each, found in everything.items() if self.id or any(one.is_static for one in found)}
            known.discard(CONSTRUCTOR)
            problem = f"{self.class_name} has no method or field {name!r}.{did_you_mean(name, known, always=True)}"
        raise UnknownMemberError(problem)


class _JavaValue:
    __slots__ = ("_target",)
    _target: Target

    def __init__(self, target: Target) -> None:
        object.__setattr__(self, "_target", target)

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__") or attribute == "_target":
            raise AttributeError(attribute)
        name, members = self._target.members(attribute)
        if any(member.is_method for member in members):
            return JavaMethod(self._target, name)
        return self._target.invoke("get", name, (), barrier=False)

    def __setattr__(self, attribute: str, value: object) -> None:
        name, members = self._target.members(attribute)
        if all(member.is_method for member in members):
            raise InvalidArgumentError(f"{self._target.class_name}.{name} is a method. Use server.java.stub(...).")
        self._target.invoke("set", name, (value,), barrier=True)

    def __dir__(self) -> list[str]:
        target = self._target
        return [
            name
            for name, members in target.info().members.items()
            if name != CONSTRUCTOR
            and any((each.is_public or target.private) and (each.is_static or target.id) for each in members)
        ]


class JavaObject(_JavaValue):
    """An object in the server. Its attributes are its methods and fields, `==` is `equals`, and `str` is `toString`.

    It can be used until the test or class that got it ends, or the server restarts.
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Java {self._target.class_name}>"

    def __str__(self) -> str:
        target = self._target
        is_gone = target.scope.has_ended or target.run != target.scope.port.run
        return repr(self) if is_gone else str(self._read("toString"))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, JavaObject):
            return NotImplemented
        mine, theirs = self._target, other._target
        same = (mine.scope.port, mine.run, mine.id) == (theirs.scope.port, theirs.run, theirs.id)
        return same or bool(self._read("equals", other))

    def __bool__(self) -> bool:
        """An empty collection or Optional is false, as it would be in Python, so that `assertTrue` can fail."""
        target = replace(self._target, by_reference=False)
        if method := _TRUTH_METHODS.get(target.class_name):
            return bool(target.invoke("method", method, (), barrier=False))
        return not (target.info().is_container and target.invoke("method", "isEmpty", (), barrier=False))

    def __hash__(self) -> int:
        return int(self._read("hashCode")) if self._target.hash is None else self._target.hash

    def _read(self, method: str, *arguments: object) -> Any:
        plain = replace(self._target, by_reference=False)
        # As an Object, so that an overload such as equals(Money) is not chosen.
        plain = replace(plain.current(), class_id=plain.scope.class_id("java.lang.Object"))
        return plain.invoke("method", method, arguments, barrier=False)


class JavaType(_JavaValue):
    """A class in the server. Its attributes are its static methods and fields, and calling it calls a constructor."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Java class {self._target.class_name}>"

    def __call__(self, *arguments: object) -> Any:
        return self._target.invoke("method", CONSTRUCTOR, arguments, barrier=True)


@never_equal_to(int, float, str, list, advice="Call it: add ().")
class JavaMethod:
    """A method with all its overloads. A call runs on the main thread, and returns once the bots have its effects."""

    def __init__(self, target: Target, name: str) -> None:
        self._target = target
        self._name = name

    def __repr__(self) -> str:
        return f"<Java method {self._target.class_name}.{self._name}>"

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        refuse_keywords(self._name, keywords)
        return self._target.invoke("method", self._name, arguments, barrier=True)

    def __bool__(self) -> NoReturn:
        raise InvalidArgumentError(f"{self._name} is a Java method, which is neither true nor false. Call it: add ().")


class JavaEnum(str):
    """An enum's constant. It equals its `name`, and has the constant's own methods besides those of `str`."""

    name: str
    enum_class: str
    _object: JavaObject

    def __new__(cls, enum_class: str, name: str, constant: JavaObject) -> Self:
        self = super().__new__(cls, name)
        self.name, self.enum_class, self._object = name, enum_class, constant
        return self

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return getattr(self._object, attribute)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, JavaEnum | EnumValue):
            return (self.enum_class, self.name) == (other.enum_class, other.name)
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def refuse_keywords(method: str, keywords: dict[str, object]) -> None:
    if keywords:
        raise InvalidArgumentError(
            f"Java has no keyword arguments. Pass {', '.join(keywords)} to {method} by position."
        )
