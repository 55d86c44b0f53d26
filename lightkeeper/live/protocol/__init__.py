"""The agent's operations and events, each declared once, in the module of its topic.

An operation is a function with keyword-only arguments, the type of its reply and a docstring for a body. Calling it
builds a `Request`, from which mypy knows the reply's type. Replies are plain JSON: `TypedDict`s describe them, and
nothing is checked at run time. docs/agent-protocol.md is generated from these modules.
"""

from collections.abc import Callable, Mapping
from typing import Any, Generic, ParamSpec, TypeAlias, TypeVar

Json: TypeAlias = Any
"""A value whose shape is known only at run time."""

P = ParamSpec("P")
T = TypeVar("T")
Reply = TypeVar("Reply", covariant=True)


class Request(Generic[Reply]):
    """An operation with its arguments, not sent yet."""

    __slots__ = ("arguments", "op")

    def __init__(self, op: str, arguments: Mapping[str, object]) -> None:
        self.op = op
        self.arguments = arguments

    def with_fields(self, **fields: object) -> "Request[Reply]":
        """The same request with fields that any request may have, such as `barrier`."""
        return Request(self.op, {**self.arguments, **fields})


class Operation(Generic[P, T]):
    """Builds the requests of one operation. An argument that is left out reaches the agent as null."""

    def __init__(self, name: str, declaration: Callable[P, T]) -> None:
        self.name = name
        self.declaration = declaration

    def __call__(self, *positional: P.args, **arguments: P.kwargs) -> Request[T]:
        if positional:
            raise TypeError(f"the arguments of {self.name} must be given by keyword")
        return Request(self.name, arguments)


def operation(name: str) -> Callable[[Callable[P, T]], Operation[P, T]]:
    """Declare the operation that the agent registers with `agent.handle(name, ...)`."""
    return lambda declaration: Operation(name, declaration)


class Event(Generic[T]):
    """A message that the agent sends unasked, with `agent.push(name, ...)`. The docstring of `fields` describes it."""

    def __init__(self, name: str, fields: type[T]) -> None:
        self.name = name
        self.fields = fields
