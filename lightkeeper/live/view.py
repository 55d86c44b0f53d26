"""The view facet: what a bot's client knows. The server is asked only for names and for the tick."""

from collections.abc import Callable
from uuid import UUID

from ..values.arguments import short
from ..values.blocks import BlockStateSnapshot
from ..values.entities import EntityFilter
from ..values.errors import InvalidArgumentError, UnsupportedError, WaitTimeoutError
from ..values.geometry import BlockPos, Vec3
from ..values.screen import SignText
from ..values.views import CommandNode, Dialog, TabList, Team, VisibleEntity
from ..wire.client import Client
from ..wire.handlers.connection import VIEW_DISTANCE
from .bot import Bot
from .protocol import T, actions, blocks, ticks
from .state import ServerState

LATE_DATA_TIMEOUT = 5.0
"""How long to wait for chunks and command trees, which a server may prepare on other threads."""


class LiveView:
    def __init__(self, state: ServerState) -> None:
        self._state = state

    def entities(self, name: str, selection: EntityFilter) -> list[VisibleEntity]:
        bot = self._with_surroundings(name)
        tick = self._state.request(ticks.now())
        with bot.lock:
            return bot.client.entities(selection, tick)

    def can_see(self, name: str, entity: UUID) -> bool:
        bot = self._with_surroundings(name)
        # A disguise, and Glowstone's armour stands, come with another UUID than the server has.
        on_server = self._state.request(actions.reach(name=name, entity=str(entity)))
        with bot.lock:
            return bot.client.view.entities.has(entity, on_server.get("entity_id"))

    def block(self, name: str, pos: BlockPos) -> BlockStateSnapshot:
        bot = self._with_chunk(name, pos)
        with bot.lock:
            state, protocol = bot.client.block_state((pos.x, pos.y, pos.z)), bot.client.protocol
        legacy = blocks.legacy_state(state=state)
        return BlockStateSnapshot(self._state.request(legacy) if protocol.legacy else protocol.block_state(state))

    def sign(self, name: str, pos: BlockPos) -> SignText:
        bot = self._with_chunk(name, pos)
        with bot.lock:
            text = bot.client.sign((pos.x, pos.y, pos.z))
        if text is None:
            raise InvalidArgumentError(f"{name} sees {short(str(self.block(name, pos)))} at {pos}, which is no sign")
        return text

    def tab_list(self, name: str) -> TabList:
        return self._read(name, Client.tab_list)

    def teams(self, name: str) -> list[Team]:
        return self._read(name, lambda client: client.screen.team_snapshots())

    def commands(self, name: str) -> CommandNode:
        bot = self._state.online(name)
        if not bot.client.protocol.legacy:
            return command_tree(self._state, bot)
        # 1.12.2 has no tree. A client asks for the names, and for each argument.
        rest = CommandNode("args", "greedy_string", executable=True, asks_server=True)
        names = dict.fromkeys(match.removeprefix("/") for match in ask_for_completions(self._state, bot, "/"))
        return CommandNode("", children=tuple(CommandNode(each, executable=True, children=(rest,)) for each in names))

    def dialog(self, name: str) -> Dialog | None:
        require_dialogs(self._state, self._state.online(name))
        return self._read(name, lambda client: dialog.snapshot() if (dialog := client.open_dialog()) else None)

    def received_velocity(self, name: str) -> Vec3 | None:
        return self._read(name, lambda client: client.view.entities.own_velocity)

    def plugin_messages(self, name: str, channel: str) -> list[bytes]:
        bot = self._state.bot(name)
        with bot.lock:
            on_wire = bot.client.checked_channel(channel)
            messages = bot.client.view.plugin_messages(on_wire)
        if not messages and on_wire not in bot.client.channels and self._state.runtime.family != "minestom":
            raise InvalidArgumentError(
                f"{name} has not registered the channel {channel!r}, and Bukkit drops what a plugin sends on such a"
                f" channel. Join with channels=[{channel!r}], or call register_channel() before the plugin sends."
            )
        return messages

    def _read(self, name: str, read: Callable[[Client], T]) -> T:
        bot = self._state.online(name)
        with bot.lock:
            return read(bot.client)

    def _with_surroundings(self, name: str) -> Bot:
        """A Bukkit server tells of an entity only after its chunk, which may come long after the bot has arrived."""
        bot = self._state.online(name)
        if self._state.runtime.family != "minestom":
            around = range(-VIEW_DISTANCE, VIEW_DISTANCE + 1)

            def chunks() -> list[tuple[int, int]]:
                x, z = _chunk_of(bot)
                return [(x + east, z + south) for east in around for south in around]

            if self._await_chunks(bot, chunks):
                self._state.request_with_barrier(ticks.settle())
        return bot

    def _with_chunk(self, name: str, pos: BlockPos) -> Bot:
        bot, chunk = self._state.online(name), (pos.x >> 4, pos.z >> 4)
        with bot.lock:
            missing = not bot.client.view.blocks.has_chunk(*chunk)
        if (
            missing
            and max(abs(there - here) for there, here in zip(chunk, _chunk_of(bot), strict=True)) > VIEW_DISTANCE
        ):
            raise InvalidArgumentError(
                f"{name} has not been sent the chunk of {pos}, because a bot's view distance is {VIEW_DISTANCE} chunks."
                " Teleport it closer."
            )
        self._await_chunks(bot, lambda: [chunk])
        return bot

    def _await_chunks(self, bot: Bot, chunks: Callable[[], list[tuple[int, int]]]) -> bool:
        """Return whether any of the chunks had to be waited for."""

        def missing() -> list[tuple[int, int]]:
            with bot.lock:
                return [chunk for chunk in chunks() if not bot.client.view.blocks.has_chunk(*chunk)]

        if not missing():
            return False
        self._state.process.wait_up_to(lambda: not bot.online or not missing(), LATE_DATA_TIMEOUT, "a bot's chunks")
        bot.check()
        if late := missing():
            raise WaitTimeoutError(
                f"the server has not sent chunk {late[0]} to {bot.name} within {LATE_DATA_TIMEOUT:g} s, so what the bot"
                " would see there is not known. Look at the server's view distance."
            )
        return True


def command_tree(state: ServerState, bot: Bot) -> CommandNode:
    """The newest tree that the bot was sent."""
    view = bot.client.view
    state.process.wait_up_to(lambda: view.has_commands or not bot.online, LATE_DATA_TIMEOUT, "a bot's commands")
    bot.check()
    root = view.commands()
    if root is None:
        raise WaitTimeoutError(f"the server has sent no list of commands to {bot.name} within {LATE_DATA_TIMEOUT:g} s")
    return root


def ask_for_completions(state: ServerState, bot: Bot, line: str) -> tuple[str, ...]:
    state.send_action(bot, lambda client: client.tab_complete(line), "tab")
    # A server with nothing to offer sends no reply.
    reply = bot.completions
    return reply.matches if reply and reply.transaction_id == bot.client.last_completion else ()


def require_dialogs(state: ServerState, bot: Bot) -> None:
    if not bot.client.protocol.has_dialogs:
        raise UnsupportedError(state.process.kind, "dialogs", "They came with Minecraft 1.21.6.")


def _chunk_of(bot: Bot) -> tuple[int, int]:
    block = Vec3(*bot.client.position).block()
    return block.x >> 4, block.z >> 4
