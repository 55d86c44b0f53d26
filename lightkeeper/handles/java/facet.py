"""`server.java`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

from ...values.arguments import text
from ...values.errors import InvalidArgumentError
from ...values.java import VAULT_ECONOMY
from ...values.spelling import did_you_mean
from ..context import Context
from ..steps import Handle
from . import forms
from .doubles import DoubleAnswers, JavaDouble
from .objects import JavaEnum, JavaObject, JavaType, Target
from .scope import JavaScope
from .spies import PROCEED, JavaSpy, JavaStub
from .vault import Accounts, VaultAnswers


class ServiceRegistration:
    """A double's time as a Bukkit service. It ends with its test, or sooner by `revert` or a `with` block."""

    def __init__(self, unregister: Callable[[], None]) -> None:
        self._undo = [unregister]

    def revert(self) -> None:
        """Hand the service back to whoever provided it before."""
        while self._undo:
            self._undo.pop()()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.revert()


class Java(Handle):
    """The Java plugins' own classes and objects. What it gives ends with the test or class that asked for it."""

    def __init__(self, context: Context) -> None:
        self._context = context
        _ = context.gateway.java  # The fake refuses here.

    def type(self, name: str) -> Any:
        """A class that a plugin can see, by its full name. Use its static members, or call it for a new object.

        A nested class is written with `.` or `$`.
        """
        scope = self._scope
        class_id = scope.class_id(name)
        return JavaType(Target(scope, scope.port.describe(class_id).name, class_id, scope.port.run))

    def plugin(self, name: str) -> Any:
        """The instance of the Java plugin with exactly this name. On Minestom, that is its `Runnable`."""
        scope = self._scope
        found = scope.port.plugin(text(name, "a plugin's name"), scope.owner)
        if found is None:
            names = [plugin.name for plugin in self._context.gateway.server.plugins() if plugin.name != name]
            raise InvalidArgumentError(f"no Java plugin is named {name!r}.{did_you_mean(name, names, always=True)}")
        return scope.decode(found)

    def service(self, name: str) -> Any:
        """The provider of the Bukkit service whose interface has this full name."""
        scope = self._scope
        found = scope.port.service(scope.class_id(name), scope.owner)
        if found is None:
            raise InvalidArgumentError(
                f"no plugin provides the service {name}. Add one that does, or call server.java.register_service()."
            )
        return scope.decode(found)

    def private(self, target: object) -> Any:
        """The same object or class, with its private, protected and package-private members too.

        Assigning to an attribute sets a field.
        """
        return _with_target(replace(self._target(target), private=True))

    def by_reference(self, target: object) -> Any:
        """The same object or class, whose methods and fields give references and never copies, as of a collection.

        Primitives and strings are still copied. `by_reference(shop).carts().clear()` empties the plugin's own list.
        """
        return _with_target(replace(self._target(target), by_reference=True))

    def field(self, target: object, name: str) -> Any:
        """The value of an object's or a class's field, public or not, even if a method has the same name."""
        owner = replace(self._target(target), private=True)
        name, members = owner.members(text(name, "a field's name"))
        if all(member.is_method for member in members):
            raise InvalidArgumentError(f"{owner.class_name}.{name} is a method, not a field. Call it.")
        return owner.invoke("get", name, (), barrier=False)

    def cast(self, value: object, type: str = "java.lang.Object") -> Any:
        """A reference to `value` in Java. When an overload is chosen it has the named type, such as "long".

        `cast(alex).getExp()` calls the server's own `Player`.
        """
        scope = self._scope
        return scope.decode(scope.port.cast(forms.encode(value), scope.class_id(type), scope.owner))

    def spy(self, path: str) -> JavaSpy:
        """Watch a method such as "shop.Loot.roll", or one overload, "shop.Loot.roll(int)". It still runs."""
        return JavaSpy(self._scope, path)

    def stub(self, path: str, answer: object = PROCEED) -> JavaStub:
        """Like `spy`, but `answer` is returned instead, thrown if it is an exception, or called if it is a function."""
        return JavaStub(self._scope, path, answer)

    def double(self, interface: str, /, **answers: object) -> Any:
        """An implementation of an interface. Each keyword names a method, and gives its answer as to `stub`.

        A call of any other method fails the test, even if the plugin catches the exception.
        """
        scope = self._scope
        given = DoubleAnswers(scope, interface, answers)
        reference = scope.decode(scope.port.double(given, scope.class_id(interface), scope.owner))
        return JavaDouble(replace(reference._target, class_name=given.interface), given)

    def register_service(self, double: object) -> ServiceRegistration:
        """Make a double the provider of its interface among Bukkit's services, until the test ends.

        For plugins that look the service up as they enable, list the interface under `services` in the settings.
        """
        if not isinstance(double, JavaDouble):
            raise InvalidArgumentError(f"expected what server.java.double() returns, not {double!r}")
        scope = self._scope
        registration = ServiceRegistration(scope.port.register_service(double._answers.interface, double._answers))
        scope.at_end(registration.revert)
        return registration

    def register_economy(self, economy: Accounts) -> ServiceRegistration:
        """Put an `Economy`, such as `Economies.in_memory().build()`, behind Vault's interface until the test ends."""
        return self.register_service(self.double(VAULT_ECONOMY, **VaultAnswers(economy, self.type).by_method()))

    @property
    def _scope(self) -> JavaScope:
        return JavaScope.current(self._context.checked_server())

    def _target(self, value: object) -> Target:
        if isinstance(value, JavaEnum):
            return value._object._target
        target: Target = (value if isinstance(value, JavaObject | JavaType) else self.cast(value))._target
        return target

    def _label(self) -> str:
        return "server.java"


def _with_target(target: Target) -> JavaObject | JavaType:
    return JavaType(target) if target.id is None else JavaObject(target)
