"""Blocks: what a test asks for, and what the server has."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from .arguments import key, shown, text
from .comparisons import never_equal_to
from .errors import InvalidArgumentError
from .known_names import require_known_block, warn_if_near_miss
from .spelling import near_miss

MAX_SPEC_LENGTH = 1024

_SPEC = re.compile(r"([^\[\]]*)(?:\[([^\[\]]*)\])?")
_WORD = re.compile(r"[a-z0-9_-]+")
_AIR = frozenset({"minecraft:air", "minecraft:cave_air", "minecraft:void_air"})


def _word(value: object) -> str:
    word = str(value).strip().lower()
    if not _WORD.fullmatch(word):
        raise InvalidArgumentError(
            f"a block property's name or value must be a word such as 'half', not {shown(value)}"
        )
    return word


@dataclass(frozen=True)
class BlockSpec:
    """A material and the properties that matter. Those left out match anything, and are placed at their default.

    Its text, such as `"lever[face=floor,powered=true]"`, may stand for it, and has at most 1,024 characters.
    """

    material_key: str
    properties: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        cleaned = {_word(name): _word(value) for name, value in self.properties.items()}
        object.__setattr__(self, "material_key", key(self.material_key))
        object.__setattr__(self, "properties", MappingProxyType(cleaned))

    @classmethod
    def parse(cls, spec: "str | BlockSpec") -> "BlockSpec":
        """Read `material` or `material[name=value,name=value]`."""
        if isinstance(spec, BlockSpec):
            return spec
        expected = f"a block spec must look like 'stone' or 'oak_stairs[half=top,facing=east]', not {shown(spec)}"
        if len(text(spec, "a block spec")) > MAX_SPEC_LENGTH:
            raise InvalidArgumentError(f"{expected}: the limit is {MAX_SPEC_LENGTH} characters")
        parts = _SPEC.fullmatch(spec.strip())
        if parts is None:
            raise InvalidArgumentError(expected)
        listed = (parts[2] or "").strip()
        entries = [entry.partition("=") for entry in listed.split(",")] if listed else []
        try:
            parsed = cls(parts[1], {name: value for name, _, value in entries})
        except InvalidArgumentError as error:
            raise InvalidArgumentError(f"{expected}: {error}") from None
        if len(parsed.properties) < len(entries):
            raise InvalidArgumentError(f"{expected}: it names a property twice")
        return parsed

    def with_property(self, name: str, value: str | int | bool) -> "BlockSpec":
        """A copy with one property added or replaced."""
        return BlockSpec(self.material_key, {**self.properties, _word(name): _word(value)})

    def as_string(self) -> str:
        """The text that `parse` reads."""
        listed = ",".join(f"{name}={value}" for name, value in self.properties.items())
        return f"{self.material_key}[{listed}]" if listed else self.material_key

    __str__ = as_string


@never_equal_to(str, advice="Use matches().")
@dataclass(frozen=True)
class BlockStateSnapshot:
    """A block as it was when read, with every property that it has."""

    block_data: str

    def __str__(self) -> str:
        return self.block_data

    @property
    def material_key(self) -> str:
        """The block's material, such as `minecraft:stone`."""
        return BlockSpec.parse(self.block_data).material_key

    @property
    def properties(self) -> Mapping[str, str]:
        """Each property's value, by its name."""
        return BlockSpec.parse(self.block_data).properties

    @property
    def is_air(self) -> bool:
        """Whether the block is any kind of air."""
        return self.material_key in _AIR

    def matches(self, spec: str | BlockSpec) -> bool:
        """Whether the material is the same, and so is each property that `spec` names."""
        wanted = BlockSpec.parse(spec)
        same_material, actual = wanted.material_key == self.material_key, self.properties
        if same_material and wanted.properties.items() <= actual.items():
            return True
        for name in wanted.properties if same_material else ():
            if meant := near_miss(name, actual):
                raise InvalidArgumentError(f"{self.material_key} has no property {name!r}. Did you mean {meant!r}?")
        require_known_block(wanted.material_key, wanted.properties)
        return False

    def property(self, name: str) -> str | None:
        """The value of a property, such as `"true"` for `powered`, or None if this block has no such property."""
        warn_if_near_miss(_word(name), self.properties, "block property")
        return self.properties.get(_word(name))
