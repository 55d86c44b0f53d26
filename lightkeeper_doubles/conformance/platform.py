"""The contract of `Platform`: the clauses that need no player, and the entry points."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from logging import Logger
from types import SimpleNamespace
from typing import Any
from uuid import uuid4

from lightkeeper.adapters import Adapter
from lightkeeper.plugin.events import BlockBroken, Event, MenuClicked
from lightkeeper.plugin.guard import provoking_refusals
from lightkeeper.plugin.menus import Menu
from lightkeeper.plugin.port import Feature, Platform, WrongThreadError
from lightkeeper.values.errors import InvalidArgumentError, UnsupportedError
from lightkeeper.values.suspicion import warn

from ..platforms import PlatformBuilder
from .clauses import Outcome, Suite, Violation, expect, expect_equal, expect_refusal
from .driver import Driver, FakeDriver
from .later_features import LATER_CLAUSES, MEMBERS
from .players import PLAYER_CLAUSES
from .probe import Probe, on_new_thread, unique_name

CLAUSES = clause = Suite[Probe]()


def check_platform(
    platform: Platform | PlatformBuilder, driver: Driver | None = None, *, timeout: float = 5
) -> list[Violation]:
    """Check a platform from any thread, and remove what the check adds. `timeout` bounds each wait.

    Clauses about players need a `driver`; a fake platform is its own. Without one, call this off the main thread, or
    the clauses about time cannot run either. A LightkeeperWarning names the clauses that were left out for that.
    """
    outcome = _run(platform, driver, timeout)
    if skipped := outcome.not_set_up:
        warn(
            f"check_platform() skipped {len(skipped)} clauses because it has no driver: {', '.join(skipped)}. "
            "Pass a Driver, such as GatewayDriver."
        )
    return outcome.violations


def summarize(
    subject: Platform | PlatformBuilder | list[Violation], driver: Driver | None = None, *, timeout: float = 5
) -> str:
    """A report for people: of the result of any check, or of a platform, with the clauses that could not be checked."""
    outcome = Outcome(subject) if isinstance(subject, list) else _run(subject, driver, timeout)
    count = len(outcome.violations)
    lines = [f"{count or 'no'} violation{'' if count == 1 else 's'}", *outcome.violations]
    return "\n  ".join(lines + [f"{name}: not checked, as {reason}" for name, reason in outcome.not_checked.items()])


def _run(subject: Any, driver: Driver | None, timeout: float) -> Outcome:
    if isinstance(subject, Adapter):
        return Outcome([Violation("whole-port", "this is an adapter. Check the platform that its load() gives.")])
    platform = subject.build() if isinstance(subject, PlatformBuilder) else subject
    probe = Probe(platform, driver or _own_driver(platform), timeout)
    with provoking_refusals():
        return (CLAUSES + PLAYER_CLAUSES + LATER_CLAUSES).run(probe, probe.undo.close)


def _own_driver(platform: Any) -> Driver | None:
    # By its levers and not by its class, so that a wrapper around a fake is driven too.
    try:
        return FakeDriver(platform) if callable(platform.skip_time) else None
    except (Exception, SystemExit):
        return None


@dataclass(frozen=True)
class _Ping(Event):
    pass


@clause
def _whole_port(probe: Probe) -> None:
    members = [name for name in vars(Platform) if not name.startswith("_")]
    for optional in MEMBERS.values():
        if not any(hasattr(probe.platform, name) for name in optional):
            members = [name for name in members if name not in optional]
    expect_equal([name for name in members if not hasattr(probe.platform, name)], [], "the missing members")


@clause
def _name(probe: Probe) -> None:
    name = probe.platform.name
    expect(isinstance(name, str) and name.strip(), f"expected text that is not blank, but it was {name!r}")


@clause
def _console(probe: Probe) -> None:
    console = probe.platform.console
    expect_equal((console.name, console.unique_id), ("CONSOLE", None), "the console's name and UUID")
    expect(console.has_permission(unique_name()), "the console lacks a permission")


@clause
def _console_message(probe: Probe) -> None:
    probe.on_main(lambda: probe.platform.console.send_message("A conformance check is writing to the console."))


@clause
def _logger(probe: Probe) -> None:
    logger = probe.platform.logger
    expect(isinstance(logger, Logger) and logger.hasHandlers(), f"{logger!r} is no Logger that writes somewhere")
    logger.info("A conformance check is writing to the log.")


@clause
def _data_folder(probe: Probe) -> None:
    folder = probe.platform.data_folder
    expect(folder.is_dir(), f"{folder} is not a folder that exists")
    expect_equal(probe.platform.data_folder, folder, "the folder on a second look")


@clause
def _unknown_player(probe: Probe) -> None:
    expect_equal(probe.platform.player(unique_name()), None, "a player who never joined")


@clause
def _online_players(probe: Probe) -> None:
    players = probe.platform.online_players()
    expect(isinstance(players, list), f"expected a list, but it was {players!r}")
    expect(players is not probe.platform.online_players(), "it hands out one list, which a plugin could change")


@clause
def _unknown_plugin(probe: Probe) -> None:
    expect_equal(probe.platform.is_plugin_loaded(unique_name()), False, "is_plugin_loaded() of a made-up name")


@clause
def _stray_plugin(probe: Probe) -> None:
    expect_refusal(InvalidArgumentError, lambda: probe.platform.identify(object()), "identify() of a stray object")


@clause
def _other_thread_is_not_main(probe: Probe) -> None:
    expect(not on_new_thread(probe.platform.is_main_thread, probe.timeout), "a new thread counts as the main one")


@clause
def _write_off_main_thread(probe: Probe) -> None:
    platform = probe.platform
    writes = {
        "console.send_message()": lambda: platform.console.send_message("This line should have been refused."),
        "run_console_command()": lambda: platform.run_console_command(unique_name()),
        "register_command()": lambda: platform.register_command(unique_name(), print),
    }
    for what, write in writes.items():
        expect_refusal(WrongThreadError, partial(on_new_thread, write, probe.timeout), f"{what} on another thread")


@clause
def _undeclared_feature(probe: Probe) -> None:
    platform = probe.platform
    nobody: Any = SimpleNamespace(name=unique_name(), unique_id=uuid4())
    uses: list[tuple[Feature, Callable[[], object]]] = [
        (Feature.ACTION_BARS, lambda: platform.action_bar(nobody, "")),
        (Feature.BLOCKS, lambda: platform.block_at("world", (0, 0, 0))),
        (Feature.BLOCKS, lambda: platform.on(BlockBroken, print)),
        (Feature.INVENTORIES, lambda: platform.inventory(nobody)),
        (Feature.MENUS, lambda: platform.open_menu(nobody, Menu(""))),
        (Feature.MENUS, lambda: platform.on(MenuClicked, print)),
        (Feature.PLAYER_COMMANDS, lambda: platform.run_player_command(nobody, "help")),
    ]
    if hasattr(platform, "location"):
        uses.append((Feature.POSITIONS, lambda: platform.location(nobody)))
    if hasattr(platform, "query_console"):
        uses.append((Feature.CONSOLE, lambda: platform.query_console("list", print)))
    for feature, use in uses:
        if not platform.supports(feature):
            expect_refusal(UnsupportedError, partial(probe.on_main, use), feature.value)


@clause
def _handler_order(probe: Probe) -> None:
    heard: list[str] = []
    first = probe.register(lambda: probe.platform.on(_Ping, lambda event: heard.append("first")))
    probe.register(lambda: probe.platform.on(_Ping, lambda event: heard.append("second")))
    post = partial(probe.platform.events.post, _Ping())
    for step in (post, first.cancel, post):
        probe.on_main(step)
    expect_equal(heard, ["first", "second", "second"], "the calls for two posts, with a cancel between them,")


@clause
def _command_name_taken(probe: Probe) -> None:
    add = partial(probe.platform.register_command, unique_name(), print)
    registration = probe.register(add)
    expect_refusal(InvalidArgumentError, lambda: probe.register(add), "a second command of the same name")
    probe.on_main(registration.cancel)
    probe.register(add)


@clause
def _placeholders(probe: Probe) -> None:
    name = unique_name()
    probe.register(lambda: probe.platform.register_placeholder(name, lambda player: f"<%{name}%>"))
    expanded = probe.platform.expand_placeholders(f"5% %{name}% %unknown_{name}%")
    expect_equal(expanded, f"5% <%{name}%> %unknown_{name}%", "the expanded text")


@clause
def _task_runs_later_on_main(probe: Probe) -> None:
    probe.need_time()
    ran: list[bool] = []

    def schedule() -> None:
        probe.platform.schedule(lambda: ran.append(probe.platform.is_main_thread()))
        expect(not ran, "a task ran before schedule() returned")

    probe.on_main(schedule)
    probe.until(lambda: ran, "a task never ran")
    expect(ran[0], "a task ran off the main thread")


@clause
def _delay_follows_clock(probe: Probe) -> None:
    probe.need_time()
    times = [probe.platform.now()]
    probe.register(lambda: probe.platform.schedule(lambda: times.append(probe.platform.now()), delay=0.25))
    probe.until(lambda: times[1:], "a delayed task never ran")
    expect(times[1] - times[0] > 0.249, f"a delay of 0.25 s took {times[1] - times[0]:g} s by now()")


@clause
def _task_repeats_until_cancelled(probe: Probe) -> None:
    probe.need_time()
    runs: list[None] = []
    task = probe.register(lambda: probe.platform.schedule(lambda: runs.append(None), every=0.05))
    probe.until(lambda: len(runs) >= 3, "a repeating task did not repeat")
    probe.on_main(task.cancel)
    before = len(runs)
    probe.pass_ticks()
    expect_equal(len(runs) - before, 0, "the number of runs after cancel()")


@clause
def _worker_hands_back(probe: Probe) -> None:
    probe.need_time()
    platform = probe.platform
    threads: list[tuple[bool, bool]] = []

    def then(worked_on_main: bool) -> None:
        threads.append((worked_on_main, platform.is_main_thread()))

    probe.on_main(lambda: platform.run_async(platform.is_main_thread, then))
    probe.until(lambda: threads, "`then` never ran")
    expect_equal(threads, [(False, True)], "is_main_thread() in the work and in `then`")


@clause
def _console_command(probe: Probe) -> None:
    probe.need_time()
    name = unique_name()
    runs: list[object] = []
    probe.register(
        lambda: probe.platform.register_command(name, lambda sender, words: runs.append((sender.name, words)))
    )
    probe.on_main(lambda: probe.platform.run_console_command(f"/{name} one Two"))
    probe.until(lambda: runs, "a console command never reached its plugin")
    expect_equal(runs, [("CONSOLE", ["one", "Two"])], "the sender and the words")
