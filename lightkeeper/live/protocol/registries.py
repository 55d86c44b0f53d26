"""The names that the server knows."""

from collections.abc import Mapping

from . import operation


@operation("registry.keys")
def keys(*, registry: str) -> list[str]:
    """Every key of `item`, `block`, `enchantment` or `entity_type`, or every label of a `command`.

    The labels include those of typed commands that a plugin's listener has cancelled or rewritten.
    """


@operation("registry.check_block")
def check_block(*, material: str, properties: Mapping[str, str]) -> None:
    """Refuse properties or values that the block cannot have."""
