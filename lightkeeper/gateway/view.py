"""What one bot's client knows of the world, from the packets that it was sent."""

from typing import Protocol
from uuid import UUID

from ..values.blocks import BlockStateSnapshot
from ..values.entities import EntityFilter
from ..values.geometry import BlockPos, Vec3
from ..values.screen import SignText
from ..values.views import CommandNode, Dialog, TabList, Team, VisibleEntity


class ViewPort(Protocol):
    """A bot that is disconnected has no view, and raises PlayerUnavailableError. No answer is for want of data."""

    def entities(self, name: str, selection: EntityFilter) -> list[VisibleEntity]:
        """Those in the bot's present world, whichever world the filter names."""

    def can_see(self, name: str, entity: UUID) -> bool: ...

    def block(self, name: str, pos: BlockPos) -> BlockStateSnapshot:
        """A block in a chunk that the bot was not sent is an InvalidArgumentError."""

    def sign(self, name: str, pos: BlockPos) -> SignText:
        """Any other block is an InvalidArgumentError."""

    def tab_list(self, name: str) -> TabList: ...
    def teams(self, name: str) -> list[Team]: ...
    def commands(self, name: str) -> CommandNode: ...
    def dialog(self, name: str) -> Dialog | None: ...

    def received_velocity(self, name: str) -> Vec3 | None:
        """The newest since `ScreenPort.clear`."""

    def plugin_messages(self, name: str, channel: str) -> list[bytes]:
        """Those since `ScreenPort.clear`. Readable while the bot is disconnected."""
