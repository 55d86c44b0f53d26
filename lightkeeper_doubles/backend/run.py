"""One run of a fake server, from a start to a stop."""

import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from lightkeeper.plugin.host import Profile
from lightkeeper.plugin.log_entries import failure_record
from lightkeeper.plugin.main_thread import MainThread, hung
from lightkeeper.plugin.port import Feature
from lightkeeper.plugin.text import Message, plain_text
from lightkeeper.values.errors import InvalidArgumentError, WaitTimeoutError
from lightkeeper.values.players import PlayerSnapshot

from ..flat_world import FlatWorld
from ..game import Avatar, Game, unsupported
from .journal import Journal

T = TypeVar("T")


@dataclass
class Bot(Avatar):
    """An avatar with the state that only tests read."""

    state: PlayerSnapshot = field(kw_only=True)
    vulnerable: bool = field(kw_only=True)
    removed: bool = False


class Run(Game):
    """As on a live server, plugin code has a thread of its own, and the test's thread is not the main one."""

    def __init__(
        self, journal: Journal, folder_of: Callable[[str], Path], templates: Collection[str], patience: float | None
    ) -> None:
        super().__init__()
        self.shutdown_reason: str | None = None
        self.console_output: list[str] = []
        self._journal = journal
        self._folder_of = folder_of
        self._templates = templates
        self._patience = patience
        self._main = MainThread()

    def refuse_in_handler(self) -> None:
        if self.is_main_thread():
            raise InvalidArgumentError("a plugin's handler cannot use the test's bots or server. Use its platform.")

    def on_main(self, job: Callable[[], T]) -> T:
        """Run a job on the main thread. If it hangs, that thread is left behind and the server gets another."""
        self.refuse_in_handler()
        try:
            return self._main.call(job, self._patience)
        except WaitTimeoutError:
            self._main.close()
            self._main = MainThread()
            raise

    def settle(self) -> None:
        """The barrier: what plugins scheduled for the next tick has run when an action returns."""
        if self.is_main_thread():  # One that was left behind must not run the tasks of a later test.
            self.advance(1)

    def let_pass(self, ticks: int, grace: float) -> None:
        """Advance, and first give workers up to `grace` seconds to finish."""

        def collect(seconds: float) -> bool:
            done = not self.runtime.scheduler.wait_for_workers(seconds)
            self.collect_results()
            return done

        def after_tasks() -> None:
            nonlocal grace
            grace = grace if collect(grace) else 0

        after_tasks()
        self.advance(ticks, after_tasks)

    def finish_workers(self) -> None:
        """Wait for the workers, so that what they raise fails the test that started them."""
        for worker in self.runtime.scheduler.abandon_workers(self._patience):
            self.report_failure("a worker", hung(worker, self._patience))

    def end(self) -> None:
        self._main.close()

    def supports(self, feature: Feature) -> bool:
        return True

    def is_main_thread(self) -> bool:
        return self._main.is_current()

    def log(self, record: logging.LogRecord) -> None:
        self._journal.log(record)

    def report_failure(self, what: str, error: BaseException) -> None:
        self.log(failure_record(what, error))

    def data_folder(self, plugin: str) -> Path:
        return self._folder_of(plugin)

    def has_plugin(self, name: str) -> bool:
        return False

    def shutdown(self, reason: str) -> None:
        self.shutdown_reason = reason

    def send_message(self, to: Profile | None, message: Message) -> None:
        text = plain_text(message)
        if to is None:
            self._journal.print(text)
            self.console_output += text.splitlines()
        elif self.is_online(to):
            self._journal.note(to.name, f"received {text!r}")
            super().send_message(to, message)

    def dispatch(self, sender: Profile | None, line: str) -> bool:
        known = super().dispatch(sender, line)
        if not known and sender is None:
            self.runtime.console.send_message(f"Unknown command: {line}")
        return known

    def world(self, name: str) -> FlatWorld:
        if name in self._templates and name not in self.worlds:
            raise unsupported(f"worlds from files, such as {name!r}")
        return super().world(name)
