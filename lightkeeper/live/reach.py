"""Aiming a bot from where the server has it."""

from dataclasses import dataclass
from uuid import UUID

from ..values.aim import View, at_block, at_box
from ..values.errors import InvalidArgumentError
from ..values.geometry import BlockPos, Face
from .protocol.actions import ReachInfo


@dataclass(frozen=True)
class Reach:
    """A bot's place and range as the server has them, from the reply to `bot.reach`."""

    name: str
    reply: ReachInfo

    def block(self, pos: BlockPos, face: Face) -> View:
        """The view onto the middle of a block's face."""
        return at_block(self.name, self.reply["eye"], self.reply["block_range"], pos, face)

    def entity(self, entity: UUID) -> View:
        """The view onto the middle of the entity that the request named."""
        if "entity_id" not in self.reply:
            raise InvalidArgumentError(f"there is no entity {entity} in the world of {self.name}")
        reply = self.reply
        return at_box(
            self.name, reply["eye"], reply["entity_range"], f"the entity {entity}", reply["low"], reply["high"]
        )
