"""Player data as dataclasses, over any storage."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, fields, is_dataclass
from typing import Any, ClassVar, TypeVar
from uuid import UUID

from lightkeeper.plugin.storage import Record, Storage, StorageError
from lightkeeper.values.errors import InvalidArgumentError


@dataclass
class Section:
    """The base of a dataclass that is saved for each player, under its class name.

    Each field needs a default, and holds only what JSON can: text, numbers, lists and dicts with text keys.
    """

    version: ClassVar[int] = 1

    @classmethod
    def upgrade(cls, saved: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn the fields that an older `version` saved into today's. Override it to rename or drop a field."""
        return saved


S = TypeVar("S", bound=Section)


class PlayerData:
    """Reads and writes sections. It caches nothing, so there is nothing to flush."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    def get(self, section: type[S], player: UUID) -> S:
        """Return a copy of the player's saved section, or its defaults if nothing is saved.

        A record that cannot be read raises StorageError, and never gives the defaults.
        """
        if not (is_dataclass(section) and issubclass(section, Section) and "__dataclass_fields__" in vars(section)):
            raise InvalidArgumentError(f"{section!r} must derive from Section and be marked @dataclass")
        if not isinstance(player, UUID):
            raise InvalidArgumentError(f"data is saved under a UUID, such as player.unique_id, not {player!r}")
        record = self.storage.load(section.__name__, player)
        if record is None:
            for field in fields(section):
                if field.init and field.default is MISSING and field.default_factory is MISSING:
                    raise InvalidArgumentError(
                        f"{section.__name__}.{field.name} has no default, which a new player needs. Give it one."
                    )
            return section()
        cannot = f"cannot read {section.__name__} of {player}, which version {record.version} saved"
        if record.version > section.version:
            raise StorageError(f"{cannot}: this plugin knows only version {section.version}. Upgrade the plugin.")
        try:
            saved = json.loads(record.text)
            return section(**(saved if record.version == section.version else section.upgrade(saved, record.version)))
        except (TypeError, ValueError) as error:
            raise StorageError(
                f"{cannot}: {error}. If its fields changed, raise `version` and write upgrade()."
            ) from error

    @contextmanager
    def edit(self, section: type[S], player: UUID) -> Iterator[S]:
        """Read, let the block make changes, and save, all in one transaction. Nest edits to save several or none."""
        with self.storage.transaction():
            value = self.get(section, player)
            before = self.storage.load(section.__name__, player)
            attributes = set(dir(value))
            yield value
            if stray := sorted(vars(value).keys() - attributes):
                raise StorageError(f"{section.__name__} has no field {stray[0]!r} to save. Correct or declare it.")
            # As when a player pays themself: the outer edit would overwrite the inner, and make money.
            if self.storage.load(section.__name__, player) != before:
                raise StorageError(f"{section.__name__} of {player} was changed inside its own edit(). Edit it once.")
            self.storage.save(section.__name__, player, Record(section.version, _encode(value)))


def _encode(value: Section) -> str:
    values = {field.name: getattr(value, field.name) for field in fields(value)}
    for name, held in values.items():
        try:
            survives = json.loads(json.dumps(held)) == held
        except (TypeError, ValueError):
            survives = False
        if not survives:
            raise StorageError(
                f"{type(value).__name__}.{name} would not read back as {held!r}."
                " Use text, numbers, lists and dicts with text keys."
            )
    return json.dumps(values)
