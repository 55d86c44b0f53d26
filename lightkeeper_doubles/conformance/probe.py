"""What the clauses about a platform work with."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from itertools import count
from threading import Thread
from typing import TypeVar

from lightkeeper.plugin.guard import provoking_refusals
from lightkeeper.plugin.port import E, Feature, Platform, Player, Registration

from .clauses import Broken, NotChecked, NotSetUp
from .driver import Driver

T = TypeVar("T")

GRANTED = "lightkeeper.conformance.granted"
WITHHELD = "lightkeeper.conformance.withheld"

_numbers = count(1)


def unique_name() -> str:
    """Fit for a player, a world, a command or a placeholder."""
    return f"lk_check_{next(_numbers)}"


def on_new_thread(job: Callable[[], T], timeout: float) -> T:
    """The result or the exception of `job`, from a thread that no host knows."""
    outcome: Future[T] = Future()
    Thread(target=_fulfil, args=(outcome, job), name="conformance check", daemon=True).start()
    return outcome.result(timeout)


def _fulfil(outcome: Future[T], job: Callable[[], T]) -> None:
    try:
        with provoking_refusals():
            outcome.set_result(job())
    except BaseException as error:
        outcome.set_exception(error)


class Probe:
    """Reaches a platform's main thread from any thread, waits for effects, and undoes what a clause did."""

    def __init__(self, platform: Platform, driver: Driver | None, timeout: float) -> None:
        self.platform = platform
        self.timeout = timeout
        self.undo = ExitStack()
        self._driver = driver

    @property
    def driver(self) -> Driver:
        if self._driver is None:
            raise NotSetUp("it needs a driver")
        return self._driver

    def need(self, feature: Feature, *members: str) -> None:
        if not (all(hasattr(self.platform, name) for name in members) and self.platform.supports(feature)):
            raise NotChecked(f"the platform does not declare {feature.value}")

    def need_time(self) -> None:
        if self._driver is None and self.platform.is_main_thread():
            raise NotSetUp("no tick can pass while the check holds the main thread")

    def on_main(self, job: Callable[[], T]) -> T:
        outcome: Future[T] = Future()
        if self.platform.is_main_thread():
            _fulfil(outcome, job)
        else:
            self.platform.schedule(lambda: _fulfil(outcome, job))
            self.until(outcome.done, "a scheduled task never ran")
        return outcome.result()

    def register(self, add: Callable[[], Registration]) -> Registration:
        """Register something for the length of the clause."""
        registration = self.on_main(add)
        self.undo.callback(self.on_main, registration.cancel)
        return registration

    def listen(self, event_type: type[E]) -> list[E]:
        """The events from now on."""
        heard: list[E] = []
        self.register(lambda: self.platform.on(event_type, heard.append))
        return heard

    def enter(self, name: str | None = None) -> str:
        """Join a player for the length of the clause, and return the name."""
        name = name or unique_name()
        self.undo.callback(self.driver.quit, name)
        self.driver.join(name, GRANTED)
        return name

    def player(self, name: str | None = None) -> Player:
        """Join a player for the length of the clause, and return that player as the platform gives it."""
        name = self.enter(name)
        self.until(lambda: self.platform.player(name), "player() does not find a player who has joined")
        player = self.platform.player(name)
        assert player is not None
        return player

    def until(self, condition: Callable[[], object], problem: str) -> None:
        deadline = time.monotonic() + self.timeout
        # Looks are counted too, so that a pause of this process is not taken for the platform's fault.
        for looks in count():
            if condition():
                return
            if looks >= 20 and time.monotonic() > deadline:
                raise Broken(problem)
            self._pause()

    def pass_ticks(self) -> None:
        """Give what must not happen its chance."""
        start = self.platform.now()
        self.until(lambda: self.platform.now() >= start + 0.2, "now() does not move as ticks pass")

    def expect_message(self, name: str, text: str, problem: str) -> None:
        self.until(lambda: self.has_message(name, text), problem)

    def has_message(self, name: str, text: str) -> bool:
        return any(text in message.text for message in self.driver.messages(name))

    def _pause(self) -> None:
        if self._driver is None:
            time.sleep(0.01)
        else:
            self._driver.wait_tick()
