"""The Java references of one scope, and the calls that make them."""

from collections.abc import Callable
from typing import Any

from ...gateway.java import Form, MemberKind
from ...scope import open_scopes
from ...values.arguments import text
from ...values.errors import InvalidArgumentError
from ...values.spelling import did_you_mean
from ..context import Context, ServerUnderTest
from ..player import JoinedPlayers, Player
from ..steps import step
from ..world import World
from . import forms
from .objects import CONSTRUCTOR, Target

__unittest = __tracebackhide__ = True


class _JavaScopes(dict[ServerUnderTest, "JavaScope"]):
    """One scope's references on each server."""


class JavaScope:
    """Owns the references that a test or a class gets from one server, and has the agent forget them when it ends."""

    def __init__(self, server: ServerUnderTest) -> None:
        self.port = server.gateway.java
        self.owner = id(self)
        """The number under which the agent keeps the references."""
        self._server = server
        self._scope = server.defer(lambda: self.port.release(self.owner))

    @classmethod
    def current(cls, server: ServerUnderTest) -> "JavaScope":
        scopes = server.owner().state(_JavaScopes)
        if server not in scopes:
            scopes[server] = cls(server)
        return scopes[server]

    @property
    def has_ended(self) -> bool:
        return self._scope.ended

    def require_current(self, class_name: str) -> None:
        if self.has_ended:
            raise InvalidArgumentError(
                f"this reference to {class_name} has ended, with the test or class that got it. Get it again."
            )

    def at_end(self, undo: Callable[[], object]) -> None:
        """That is after the scope's bots have left, so what a plugin does as they leave still meets its doubles."""
        self._scope.defer(self._server.unless_down(undo))

    def class_id(self, name: str) -> int:
        found = self.port.find_class(text(name, "a class's name").strip())
        if found is None:
            suggestion = _nearest_class(name.replace("$", "."), self.port.class_names())
            raise InvalidArgumentError(f"no plugin can see a class named {name!r}.{suggestion}")
        return found

    def decode(self, form: Form) -> Any:
        return forms.decode(form, self, self.port.run)

    def player(self, name: str) -> Player | None:
        known = (scope.state(JoinedPlayers).get((self._server, name)) for scope in reversed(open_scopes))
        return next(filter(None, known), None)

    def world(self, name: str) -> World:
        return World(Context(self._server, self._scope), name)

    def invoke(self, target: Target, kind: MemberKind, name: str, arguments: tuple[object, ...], barrier: bool) -> Any:
        """The result belongs to the test that is running, whichever scope `target` belongs to."""
        scope = self.current(self._server)

        def call(*arguments: object) -> Any:
            value, thrown = self.port.invoke(
                target.class_id,
                target.id,
                kind,
                name,
                [forms.encode(argument) for argument in arguments],
                private=target.private,
                by_reference=target.by_reference,
                barrier=barrier,
                owner=scope.owner,
            )
            if thrown:
                raise forms.decode_error(thrown, scope, self.port.run)
            return scope.decode(value)

        if not barrier:
            return call(*arguments)
        simple_name = target.class_name.rpartition(".")[2]
        call.__name__ = f"new {simple_name}" if name == CONSTRUCTOR else f"{simple_name}.{name}"
        return step(call)(*arguments)


def _nearest_class(name: str, known: list[str]) -> str:
    """A class of the same simple name if there is one. Comparing only those spares a search of every name."""
    package, _, simple = name.rpartition(".")
    same_name = [each for each in known if each.rpartition(".")[2].lower() == simple.lower()]
    same_package = [each for each in known if each.rpartition(".")[0] == package]
    return did_you_mean(name, same_name or same_package or known, always=bool(same_name or same_package))
