"""Calls into Java plugins, and their spies and doubles."""

from typing import TypedDict

from . import Event, Json, operation


class JavaValue(TypedDict, total=False):
    """A value that JSON lacks. One key gives its kind, from `ref` to `class_id`, and the later ones add details."""

    ref: int
    enum: str
    player: str
    position: list[float]
    set: list[Json]
    map: list[list[Json]]
    float: str
    decimal: str
    uuid: str
    bytes: str
    world: str
    instant: str
    duration: str
    class_id: int
    class_name: str
    hash: int
    name: str
    unique_id: str
    yaw: Json
    pitch: Json
    is_block: bool
    object: Json


class JavaMember(TypedDict):
    name: str
    is_method: bool
    is_static: bool
    is_public: bool


class JavaClass(TypedDict):
    name: str
    is_exception: bool
    is_container: bool
    members: list[JavaMember]


class JavaOutcome(TypedDict):
    value: Json
    thrown: Json


class JavaOverload(TypedDict):
    count: int
    is_static: bool


class JavaCalled(TypedDict):
    """A method with a spy was entered. `arguments` has `values` and the `instance`, which is null if it is static."""

    handler: int
    call: int
    arguments: Json


class JavaReturned(TypedDict):
    """That call ended."""

    handler: int
    call: int
    value: Json
    thrown: Json


class JavaAsk(TypedDict):
    """A thread waits for `java.return`. It serves the requests whose field `answering` is this `call`."""

    handler: int
    call: int
    method: str
    arguments: Json


class JavaFailure(TypedDict):
    """A stub or a double could not be answered, which must fail the test."""

    message: str
    stack_trace: list[str]


CALLED = Event("java_called", JavaCalled)
RETURNED = Event("java_returned", JavaReturned)
ASK = Event("java_ask", JavaAsk)
FAILURE = Event("java_failure", JavaFailure)


@operation("java.find_class")
def find_class(*, name: str) -> int | None:
    """The number of the class with this name, if a plugin can see one."""


@operation("java.class_names")
def class_names() -> list[str]:
    """The classes of the plugins, the server and `java.base`, for a suggestion."""


@operation("java.describe")
def describe(*, class_id: int) -> JavaClass:
    """The members that can be used. A constructor is named `<init>`."""


@operation("java.plugin")
def plugin(*, name: str, owner: int) -> Json:
    """A reference to a plugin's instance, or null. Each reference lasts until its `owner` is released."""


@operation("java.service")
def service(*, class_id: int, owner: int) -> Json:
    """A reference to the provider of a Bukkit service, or null."""


@operation("java.invoke")
def invoke(
    *,
    class_id: int,
    target: int | None,
    kind: str,
    name: str,
    arguments: list[Json],
    private: bool,
    by_reference: bool,
    owner: int,
) -> JavaOutcome:
    """Use a member, where `kind` is `method`, `get` or `set`. `thrown` lists an exception and its causes."""


@operation("java.cast")
def cast(*, value: Json, class_id: int, owner: int) -> Json:
    """A reference to a value, which counts as having this type when an overload is chosen."""


@operation("java.release")
def release(*, owner: int) -> None:
    """Forget the references of one owner."""


@operation("java.spy")
def spy(
    *, handler: int, class_name: str, method: str, parameters: list[str] | None, answer: Json, owner: int
) -> list[JavaOverload]:
    """Intercept a method's overloads. The `kind` of an answer is `proceed`, `value`, `throw`, `ask` or `failed`."""


@operation("java.set_answer")
def set_answer(*, handler: int, answer: Json) -> None:
    """Change a spy's answer."""


@operation("java.end_spy")
def end_spy(*, handler: int) -> None:
    """Stop intercepting."""


@operation("java.double")
def double(*, handler: int, class_id: int, owner: int) -> Json:
    """A reference to a new implementation of an interface, which asks Python for every answer."""


@operation("java.register_service")
def register_service(*, handler: int, interface: str, owner: int) -> None:
    """Register such a double as a Bukkit service, above all other providers."""


@operation("java.unregister_service")
def unregister_service(*, handler: int) -> None:
    """Unregister it."""


@operation("java.return")
def return_answer(*, answer: Json) -> None:
    """Answer a `java_ask`. There is a reply only if the agent had stopped waiting."""
