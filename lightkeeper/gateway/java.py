"""The port to a Java plugin's own classes. Its values are in the forms that docs/agent-protocol.md lists."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

Form: TypeAlias = Any
"""A Java value, an exception or an answer, as JSON."""

MemberKind: TypeAlias = Literal["method", "get", "set"]


class Member(NamedTuple):
    name: str
    is_method: bool
    is_static: bool
    is_public: bool


class ClassInfo(NamedTuple):
    name: str
    is_exception: bool
    is_container: bool
    members: Mapping[str, Sequence[Member]]


class Overload(NamedTuple):
    parameters: int
    is_static: bool


class Answerer(Protocol):
    def answer(self, method: str, arguments: Form) -> Form:
        """Called on a thread of its own, while the plugin waits. Whatever it raises fails the test."""


class SpyListener(Answerer, Protocol):
    """These two are called on the I/O thread, so they only take notes."""

    def called(self, call: int, arguments: Form) -> None: ...
    def returned(self, call: int, value: Form, thrown: Form) -> None: ...


class JavaPort(Protocol):
    """Numbers of classes and references hold for one `run`. Spies and services are put back after a restart."""

    @property
    def run(self) -> int:
        """How many times the server has been started."""

    def find_class(self, name: str) -> int | None: ...
    def class_names(self) -> list[str]: ...
    def describe(self, class_id: int) -> ClassInfo: ...
    def plugin(self, name: str, owner: int) -> Form: ...
    def service(self, class_id: int, owner: int) -> Form: ...
    def cast(self, value: Form, class_id: int, owner: int) -> Form: ...
    def release(self, owner: int) -> None: ...

    def invoke(
        self,
        class_id: int,
        target: int | None,
        kind: MemberKind,
        name: str,
        arguments: list[Form],
        *,
        private: bool = False,
        by_reference: bool = False,
        barrier: bool = False,
        owner: int,
    ) -> tuple[Form, Form]:
        """The result, and the exception if one was thrown."""

    def spy(
        self,
        listener: SpyListener,
        class_name: str,
        method: str,
        parameters: list[str] | None,
        answer: Form,
        owner: int,
    ) -> list[Overload]: ...

    def set_answer(self, listener: SpyListener, answer: Form) -> None: ...
    def end_spy(self, listener: SpyListener) -> None: ...

    def receive_calls(self) -> None:
        """Return once the listeners have heard of every call made so far."""

    def double(self, answerer: Answerer, class_id: int, owner: int) -> Form: ...

    def register_service(self, interface: str, answerer: Answerer) -> Callable[[], None]:
        """Have `answerer` answer for a service, in place of any earlier one, until the result is called."""
