"""The contract of `Platform`: the clauses of `Feature.POSITIONS` and `Feature.CONSOLE`."""

import math
from dataclasses import replace
from functools import partial

from lightkeeper.plugin.events import ConsoleLine
from lightkeeper.plugin.players import Location
from lightkeeper.plugin.port import Feature
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.values.geometry import Vec3

from .clauses import NotSetUp, Suite, expect, expect_equal, expect_refusal
from .probe import Probe, unique_name

LATER_CLAUSES = clause = Suite[Probe]()

MEMBERS = {
    Feature.POSITIONS: ("location", "teleport"),
    Feature.CONSOLE: ("query_console",),
    Feature.WALL_CLOCK: ("wall_clock",),
}
"""A `Platform` that was written against the first release lacks these members, and so the features."""


def _need(probe: Probe, feature: Feature) -> None:
    probe.need(feature, *MEMBERS[feature])


def _is_at(found: Location, wanted: Location) -> bool:
    """A server may let the player fall, and rounds the angles."""
    near = math.hypot(found.position.x - wanted.position.x, found.position.z - wanted.position.z) < 0.01
    facing = abs(found.yaw - wanted.yaw) < 0.01 and abs(found.pitch - wanted.pitch) < 0.01
    return found.world == wanted.world and near and facing and found.position.y <= wanted.position.y + 0.01


@clause
def _teleport(probe: Probe) -> None:
    _need(probe, Feature.POSITIONS)
    platform, player = probe.platform, probe.player()
    start = platform.location(player)
    there = Location(start.world, Vec3(start.position.x + 3.25, start.position.y, start.position.z - 2), 90.0, -30.0)
    probe.on_main(partial(platform.teleport, player, there))
    probe.until(lambda: _is_at(platform.location(player), there), f"location() never gave {there} after the teleport")
    probe.on_main(partial(platform.teleport, player, start.position))
    back = replace(there, position=start.position)
    probe.until(lambda: _is_at(platform.location(player), back), "a teleport to a point must keep the world and facing")


@clause
def _teleport_to_unknown_world(probe: Probe) -> None:
    _need(probe, Feature.POSITIONS)
    teleport = partial(probe.platform.teleport, probe.player(), (0, 64, 0), world=unique_name())
    expect_refusal(InvalidArgumentError, partial(probe.on_main, teleport), "a world that does not exist")


@clause
def _location_of_offline_player(probe: Probe) -> None:
    _need(probe, Feature.POSITIONS)
    player = probe.player()
    probe.driver.quit(player.name)
    probe.until(lambda: not player.is_online(), "a player who has left is still online")
    expect_refusal(InvalidArgumentError, partial(probe.platform.location, player), "a player who has left")


@clause
def _console_reply(probe: Probe) -> None:
    _need(probe, Feature.CONSOLE)
    probe.need_time()
    platform, name = probe.platform, unique_name()
    replies: list[tuple[list[str], bool]] = []
    probe.register(lambda: platform.register_command(name, lambda sender, words: sender.send_message("\n".join(words))))
    for words in ("one two", "three"):
        query = partial(
            platform.query_console, f"{name} {words}", lambda lines: replies.append((lines, platform.is_main_thread()))
        )
        probe.on_main(query)
    probe.until(lambda: len(replies) >= 2, "the reply to query_console() never came")
    expect_equal(replies, [(["one", "two"], True), (["three"], True)], "each reply, and being on the main thread,")


@clause
def _console_line(probe: Probe) -> None:
    _need(probe, Feature.CONSOLE)
    if not hasattr(probe.driver, "print_console"):
        raise NotSetUp("the driver has no print_console()")
    events, logged, printed = probe.listen(ConsoleLine), unique_name(), f"{unique_name()}: [é] printed"
    probe.on_main(partial(probe.platform.logger.info, logged))
    probe.driver.print_console(printed)
    probe.until(lambda: any(printed in event.text for event in events), "ConsoleLine never came for a printed line")
    probe.pass_ticks()
    expect_equal([event.text for event in events if printed in event.text], [printed], "the events' text")
    expect(not any(logged in event.text for event in events), "a line of the plugin's own logger came back as an event")
