"""Java's exceptions and positions as Python values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .errors import LightkeeperError
from .geometry import Vec3

VAULT_ECONOMY = "net.milkbowl.vault.economy.Economy"
VAULT_DESCRIPTION: Mapping[str, object] = {
    "isEnabled": True,
    "getName": "LightKeeper",
    "hasBankSupport": False,
    "fractionalDigits": 2,
    "currencyNameSingular": "dollar",
    "currencyNamePlural": "dollars",
}
"""What a double of Vault's economy says of itself. Plugins ask this while they enable, before any test runs."""


def vault_format(amount: float) -> str:
    """How that double writes a sum of money. Shops ask this too while they enable."""
    return f"${amount:,.2f}"


class JavaError(LightkeeperError):
    """An exception that Java code threw. Make one yourself as a stub's answer: `JavaError("java.io.IOException")`.

    `class_name` is the exception's class, `message` its own message or None, and `stack_trace` its lines as Java prints
    them. `cause` is a JavaError or None, and `causes` lists the whole chain. `exception` refers to the Java object.
    """

    def __init__(
        self,
        class_name: str,
        message: str | None = None,
        stack_trace: Sequence[str] = (),
        cause: "JavaError | None" = None,
        exception: Any = None,
    ) -> None:
        super().__init__(class_name, message, stack_trace)
        self.class_name = class_name
        self.message = message
        self.stack_trace = tuple(stack_trace)
        self.cause = cause
        self.exception = exception

    @property
    def causes(self) -> "tuple[JavaError, ...]":
        """The cause, then its cause, down to the root."""
        return (self.cause, *self.cause.causes) if self.cause else ()

    def __str__(self) -> str:
        summary = self.class_name if self.message is None else f"{self.class_name}: {self.message}"
        return "\n".join(self.stack_trace) or summary


@dataclass(frozen=True, slots=True, eq=False)
class JavaPosition(Vec3):
    """A Bukkit `Location` or a Minestom `Pos`. It equals the Vec3 with its coordinates.

    `world` is a world's name. With none, a `Location` made from this is in the main world.
    """

    world: str | None = field(default=None, kw_only=True)
    yaw: float = field(default=0.0, kw_only=True)
    pitch: float = field(default=0.0, kw_only=True)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, JavaPosition):
            return (*self, self.world, self.yaw, self.pitch) == (*other, other.world, other.yaw, other.pitch)
        return tuple(self) == tuple(other) if isinstance(other, Vec3) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))
