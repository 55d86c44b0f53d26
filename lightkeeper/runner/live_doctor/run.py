"""Boots the server, and runs each check whatever became of the one before."""

import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeAlias

from ...handles.session import Session
from ...lifecycle.marks import NO_MARKS
from ...lifecycle.origin import origin_of
from ...lifecycle.report import describe_errors
from ...lifecycle.run import current_run
from ...lifecycle.test_scope import TestScope, running
from ...plugin.port import Plugin
from ...provision import prepare
from ...settings import Settings
from ...values.capability import Capability
from ...values.errors import LightkeeperError, SettingsError, UnsupportedError
from ..run import environment
from .checks import CHECKS, Check

Status: TypeAlias = Literal["works", "lacking", "off", "failed", "not run"]

_CONSOLE_LINES = 2000


@dataclass(frozen=True)
class Row:
    """What became of one check. `trace` is the whole traceback of a failure."""

    check: str
    status: Status
    detail: str
    trace: str = ""


class LiveRun:
    """Each check is one test on the shared server, or on a new one if the check before has killed it."""

    def __init__(self, settings: Settings) -> None:
        self.console: list[str] = []
        """The newest lines of the last server's console."""
        self._settings = settings
        self._capabilities: frozenset[Capability] | None = None

    def rows(self) -> Iterator[Row]:
        # Under strict, an error that is logged at boot would stop every check. Here it fails only the first row.
        with environment({"LIGHTKEEPER_DIAGNOSTICS": "off", "LIGHTKEEPER_STRICT": "false"}), closing(current_run()):
            yield _attempt("boot", self._boot)
            yield from self._checks()

    def _checks(self) -> Iterator[Row]:
        for check in CHECKS:
            if self._capabilities is None:
                yield Row(check.name, "not run", "the server did not start")
            elif check.needs is Capability.SPRINT and self._settings.sprint == "off":
                yield Row(check.name, "off", 'the setting sprint is "off"')
            elif check.needs and check.needs not in self._capabilities:
                yield Row(check.name, "lacking", f"this server has no Capability.{check.needs.name}")
            elif check.rewrites_classes and not self._settings.instrument:
                yield Row(check.name, "off", "the setting instrument is false")
            else:
                yield _attempt(check.name, partial(self._run, check))

    def _boot(self) -> str:
        if self._settings.skip:
            raise SettingsError("skip is set, so no server starts. Remove it, or set LIGHTKEEPER_SKIP=false.")
        if self._settings.server != "fake":
            prepare(self._settings)  # Downloads are no part of the boot's time.
        began = time.perf_counter()
        with self._session("boot") as session:
            seconds, server = time.perf_counter() - began, session.server
            self._capabilities = frozenset(server.capabilities)
            has_plugins = Capability.JAVA_PLUGINS in self._capabilities
            names = [plugin.name for plugin in server.plugins()] if has_plugins else []
            if application := self._settings.application:
                names.insert(0, f"the application {application.main or application}")
            detail = f"{seconds:.1f} s for {server.kind} {server.version}, with {', '.join(names) or 'no plugins'}"
            logged = [entry for entry in server.errors.captured() if entry.fails_test]
        if logged := [entry for entry in logged if not any(map(entry.mentions, self._settings.allow_errors))]:
            detail += f", but {describe_errors(logged)}"
            if self._settings.strict:
                raise AssertionError(f"{detail}\nWith strict = true, that fails a run. Mend it, or use allow_errors.")
        return detail

    def _run(self, check: Check) -> str:
        with self._session(check.name, *filter(None, [check.plugin])) as session:
            return check.run(session)

    @contextmanager
    def _session(self, name: str, *plugins: Plugin) -> Iterator[Session]:
        with running(TestScope(origin_of(None), "doctor", name, NO_MARKS), plugins) as scope:
            server = (session := scope.session()).server
            try:
                yield session
            finally:
                with suppress(LightkeeperError):
                    self.console = server.output()[-_CONSOLE_LINES:]


def _attempt(name: str, run: Callable[[], str]) -> Row:
    try:
        return Row(name, "works", run())
    except UnsupportedError as error:
        return Row(name, "lacking", str(error))
    except Exception as error:
        known = isinstance(error, AssertionError | LightkeeperError)
        return Row(name, "failed", str(error) if known else repr(error), "".join(traceback.format_exception(error)))
