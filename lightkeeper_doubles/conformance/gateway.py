"""The contract of a `Gateway`, the port behind `LightkeeperTestCase`."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from lightkeeper.gateway import Gateway
from lightkeeper.plugin.port import Platform, Plugin, Sender
from lightkeeper.values.blocks import BlockSpec
from lightkeeper.values.capability import Capability
from lightkeeper.values.entities import EntityFilter
from lightkeeper.values.errors import InvalidArgumentError, PlayerUnavailableError, UnsupportedError
from lightkeeper.values.geometry import BlockPos, Vec3
from lightkeeper.values.hands import Hand
from lightkeeper.values.items import Click, Item
from lightkeeper.values.players import BotSpec
from lightkeeper.values.worlds import WorldSpec, WorldType

from ..senders import Senders
from .clauses import NotChecked, Suite, Violation, expect, expect_equal, expect_refusal
from .probe import GRANTED, WITHHELD, unique_name

_SPOT = BlockPos(8, 100, 8)


class _Bench:
    def __init__(self, gateway: Gateway) -> None:
        self.gateway = gateway
        self.undo = ExitStack()

    def need(self, capability: Capability) -> None:
        if capability not in self.gateway.capabilities:
            raise NotChecked(f"the backend lacks {capability}")

    def bot(self) -> str:
        name = unique_name()
        self.undo.callback(self.gateway.bots.forget, [name])
        self.gateway.bots.join([BotSpec(name, permissions=(GRANTED,))])
        return name

    def world(self, world_type: WorldType = WorldType.FLAT) -> str:
        name = unique_name()
        self.gateway.worlds.create(WorldSpec(name, world_type))
        self.undo.callback(self.gateway.worlds.delete, name)
        return name

    def load(self, plugin: Plugin) -> Callable[[], None]:
        unload = self.undo.enter_context(ExitStack())
        unload.callback(self.gateway.load_plugin(plugin))
        return unload.close

    def command(self, run: Callable[[Platform, Sender], object]) -> tuple[str, Callable[[], None]]:
        """Load a plugin with one command. Gives the command's name, and the function that unloads the plugin."""
        name = unique_name()
        return name, self.load(lambda host: host.register_command(name, lambda sender, words: run(host, sender)))

    def heard(self, bot: str, text: str) -> bool:
        return any(text in message.text for message in self.gateway.screen.chat_components(bot))


CLAUSES = clause = Suite[_Bench]()


def check_gateway(gateway: Gateway) -> list[Violation]:
    """Check a running server. The check removes its own bots, worlds and plugins, and takes the logged errors."""
    bench = _Bench(gateway)
    return CLAUSES.run(bench, bench.undo.close).violations


@clause
def _running(bench: _Bench) -> None:
    server = bench.gateway.server
    state = (server.is_running(), server.failure(), server.directory.is_dir())
    expect_equal(state, (True, None, True), "running, its failure, and having a folder")


@clause
def _ticks_pass(bench: _Bench) -> None:
    before = bench.gateway.server.current_tick()
    bench.gateway.server.wait_ticks(5)
    passed = bench.gateway.server.current_tick() - before
    expect(passed >= 5, f"wait_ticks(5) let {passed} pass")


@clause
def _unknown_console_command(bench: _Bench) -> None:
    expect(not bench.gateway.server.execute_command(unique_name()).success, "a made-up command succeeded")


@clause
def _offline_uuid(bench: _Bench) -> None:
    name = unique_name()
    bench.undo.callback(bench.gateway.bots.forget, [name])
    expect_equal(bench.gateway.bots.join([BotSpec(name)]), [Senders.player(name).unique_id], "the result of join()")


@clause
def _name_in_use(bench: _Bench) -> None:
    name = bench.bot()
    expect_refusal(InvalidArgumentError, lambda: bench.gateway.bots.join([BotSpec(name)]), "a name that is online")
    expect(bench.gateway.bots.is_online(name), "the second join evicted the first")


@clause
def _removed_bot(bench: _Bench) -> None:
    name = bench.bot()
    for _ in range(2):
        bench.gateway.bots.remove(name)
    expect(not bench.gateway.bots.is_online(name), "a removed bot is online")
    expect_refusal(PlayerUnavailableError, lambda: bench.gateway.actions.chat(name, "Boo"), "chat by a removed bot")


@clause
def _permissions(bench: _Bench) -> None:
    bots, name = bench.gateway.bots, bench.bot()
    held = [bots.has_permission(name, GRANTED), bots.has_permission(name, WITHHELD)]
    for value in (True, False):
        bots.set_permission(name, WITHHELD, value)
        held.append(bots.has_permission(name, WITHHELD))
    expect_equal(held, [True, False, True, False], "a permission from the join, an unset, a granted and a revoked one")


@clause
def _chat_reaches_everyone(bench: _Bench) -> None:
    speaker, listener = bench.bot(), bench.bot()
    bench.gateway.actions.chat(speaker, "Hello there")
    expect(bench.heard(listener, "Hello there"), "chat had not reached another bot when the action returned")


@clause
def _clear_screen(bench: _Bench) -> None:
    name = bench.bot()
    bench.gateway.actions.chat(name, "Hello there")
    bench.gateway.screen.clear(name)
    expect(not bench.heard(name, "Hello there"), "a message is still there after clear()")


@clause
def _together_holds_back(bench: _Bench) -> None:
    name = bench.bot()
    with bench.gateway.bots.together():
        bench.gateway.actions.chat(name, "Hello there")
        early = bench.heard(name, "Hello there")
    expect_equal((early, bench.heard(name, "Hello there")), (False, True), "its arrival inside and after the block")


@clause
def _teleport(bench: _Bench) -> None:
    name, world, target = bench.bot(), bench.world(), Vec3(20.5, 70, -3.5)
    bench.gateway.bots.teleport(name, world, target, None, None)
    bot = bench.gateway.bots.snapshot(name)
    expect_equal((bot.world, bot.position), (world, target), "the place")


@clause
def _world_life(bench: _Bench) -> None:
    worlds, name = bench.gateway.worlds, bench.world()
    expect(name in worlds.names()[1:], "a new world is not listed after the main one")
    expect_refusal(InvalidArgumentError, lambda: worlds.create(WorldSpec(name)), "a world's name in use")
    worlds.delete(name)
    expect_refusal(InvalidArgumentError, lambda: worlds.snapshot(name), "a deleted world")


@clause
def _blocks(bench: _Bench) -> None:
    bench.need(Capability.BLOCKS)
    worlds, changed, other = bench.gateway.worlds, bench.world(), bench.world()
    worlds.set_block_at(changed, _SPOT, BlockSpec("stone"))
    found = [worlds.block_at(world, _SPOT).material_key for world in (changed, other)]
    expect_equal(found, ["minecraft:stone", "minecraft:air"], "the block in its own world and in another")
    expect_refusal(
        InvalidArgumentError, partial(worlds.set_block_at, other, _SPOT, BlockSpec("nil")), "a made-up block"
    )


@clause
def _inventory(bench: _Bench) -> None:
    bench.need(Capability.INVENTORIES)
    bots, name = bench.gateway.bots, bench.bot()
    bots.give(name, Item("stone", 70), None)
    expect_refusal(InvalidArgumentError, lambda: bots.give(name, Item("stone", 3000), None), "more than fits")
    expect_refusal(InvalidArgumentError, lambda: bots.give(name, Item("nil", 1), None), "a made-up item")
    expect_equal([stack.amount for stack in bots.inventory(name).items], [64, 6], "the stacks of 70 stone")


@clause
def _no_menu(bench: _Bench) -> None:
    bench.need(Capability.MENUS)
    menus, name = bench.gateway.menus, bench.bot()
    expect(not menus.snapshot(name).open and not menus.is_shown(name), "a new bot has a menu open")
    expect_refusal(InvalidArgumentError, lambda: menus.click(name, Click(0)), "a click with no menu open")


@clause
def _undeclared_capability(bench: _Bench) -> None:
    gateway, name = bench.gateway, bench.bot()
    world = gateway.worlds.names()[0]
    uses: dict[Capability, Callable[[], object]] = {
        Capability.BLOCK_ACTIONS: lambda: gateway.actions.use_item(name, Hand.MAIN_HAND),
        Capability.BLOCKS: lambda: gateway.worlds.block_at(world, _SPOT),
        Capability.CHUNKS: lambda: gateway.worlds.is_chunk_loaded(world, 0, 0),
        Capability.ENTITIES: lambda: gateway.worlds.count_entities(EntityFilter(world)),
        Capability.EVENT_CAPTURE: lambda: gateway.events.capture("some.Event"),
        Capability.INVENTORIES: lambda: gateway.bots.inventory(name),
        Capability.MENUS: lambda: gateway.menus.snapshot(name),
        Capability.PACKETS: lambda: gateway.screen.titles(name),
        Capability.TERRAIN: lambda: bench.world(WorldType.NORMAL),
    }
    for capability, use in uses.items():
        if capability not in gateway.capabilities:
            expect_refusal(UnsupportedError, use, f"{capability}, which it does not declare")


@clause
def _barrier_covers_next_tick(bench: _Bench) -> None:
    command, _ = bench.command(lambda host, sender: host.schedule(lambda: sender.send_message("A tick later")))
    name = bench.bot()
    bench.gateway.actions.execute_command(name, command)
    expect(bench.heard(name, "A tick later"), "a next-tick task's message had not arrived when the action returned")


@clause
def _plugin_unloads(bench: _Bench) -> None:
    command, unload = bench.command(lambda host, sender: sender.send_message("Still here"))
    before = bench.gateway.server.execute_command(command)
    expect_equal((before.success, before.output), (True, ("Still here",)), "the result of a plugin's command")
    unload()
    expect(not bench.gateway.server.execute_command(command).success, "a command outlived its plugin")


@clause
def _load_failure_is_raised(bench: _Bench) -> None:
    expect_refusal(ZeroDivisionError, lambda: bench.load(lambda host: 1 / 0), "a plugin that divides by zero")


@clause
def _handler_failure_is_logged_once(bench: _Bench) -> None:
    server, (command, _) = bench.gateway.server, bench.command(lambda host, sender: 1 / 0)
    server.take_errors()
    server.execute_command(command)
    found = [
        sum(error.fails_test and error.mentions("ZeroDivisionError") for error in server.take_errors()) for _ in "12"
    ]
    expect_equal(found, [1, 0], "the number of such errors at a first and a second take")
