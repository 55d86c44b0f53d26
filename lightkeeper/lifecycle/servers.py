"""The servers of a run: when one is started, used again, replaced and closed."""

import textwrap
from collections.abc import Callable, Hashable
from contextlib import ExitStack, suppress
from typing import NamedTuple, TypeVar

from ..gateway import Gateway
from ..handles.context import Context, ServerUnderTest
from ..handles.session import Facets
from ..scope import Scope, run_scope
from ..settings import Settings
from ..values import interrupt
from ..values.capability import Capability
from ..values.errors import LightkeeperError, ServerUnavailableError, SetupError
from ..values.server import Phase, ServerErrorSnapshot

__unittest = __tracebackhide__ = True

_T = TypeVar("_T")


class ServerKey(NamedTuple):
    """Which server a scope wants. Scopes with equal keys share one."""

    settings: Settings
    overlays: tuple[str, ...] = ()
    owner: Scope | None = None
    """The scope that has this server to itself, or None for the run's shared one."""

    def __hash__(self) -> int:
        return hash(self.owner)  # Each test looks its key up, and hashing all the settings is slow.


class SetupErrors(dict[Hashable, SetupError]):
    """Remembers what could not be set up, so that it is tried once and shown in full once."""

    def attempt(self, key: Hashable, set_up: Callable[[], _T]) -> _T:
        if earlier := self.get(key):
            headline = str(earlier).partition("\n")[0].removesuffix(" The server said:")
            headline = textwrap.shorten(headline, 160, placeholder=" …")
            raise SetupError(f"not run, because of the {type(earlier).__name__} shown earlier: {headline}")
        try:
            return set_up()
        except SetupError as error:
            self[key] = error
            raise error.with_traceback(None) from None


class PooledServer(ServerUnderTest):
    """One server folder, from its first boot until it is closed."""

    def __init__(
        self, gateway: Gateway, settings: Settings, notify: Callable[[str], None], run_failures: list[str]
    ) -> None:
        """What fails the run, though it belongs to no test, is added to `run_failures`."""
        super().__init__(gateway, allow_errors=settings.allow_errors, debugging=settings.debug)
        self.facets = Facets(Context(self, run_scope()))
        """Those of a test case. They may be kept from one test to the next."""
        self.running_tests = 0
        self.keep_folder = False
        self.closed = False
        self.has_lost_plugin = False
        """Whether a test has left a plugin disabled, so that the next one needs a new server."""
        self._unjudged_boot_errors: list[ServerErrorSnapshot] = []
        self._run_failures = run_failures
        self._failure_reported = False
        self._settings = settings
        self._notify = notify

    def print_errors(self, phase: Phase) -> None:
        """Print what was logged outside any test. It fails the run under `strict`, or if a test scheduled its task."""
        strict = self._settings.strict
        for entry in self.log.move_outside_tests(phase):
            if strict and phase is Phase.BOOT:
                self._unjudged_boot_errors.append(entry)
            else:
                self._report_outside_tests(entry, fails=strict or entry.scheduled_by is not None)

    def take_boot_errors(self) -> list[ServerErrorSnapshot]:
        """Under `strict`, the errors of the boot that have not yet had their chance to fail a test."""
        entries, self._unjudged_boot_errors = self._unjudged_boot_errors, []
        return self.log.failing(entries)

    def judge_boot_again(self) -> None:
        """Under `strict`, let the errors of the boot fail the next test too."""
        if self._settings.strict:
            self._unjudged_boot_errors = self.log.boot_errors()

    def disabled_plugins(self) -> set[str]:
        if Capability.BUKKIT in self.gateway.capabilities:  # No other server can disable a plugin.
            with suppress(ServerUnavailableError):
                return {plugin.name for plugin in self.gateway.server.plugins() if not plugin.is_enabled}
        return set()

    def wind_down(self, *, keep_running: bool = False) -> None:
        """After the server's last test, let the tasks that tests have scheduled run. Under `strict`, then stop it."""
        if Capability.JAVA_PLUGINS in self.gateway.capabilities:
            with suppress(ServerUnavailableError):
                self.gateway.server.run_pending_tasks()
        if self._settings.strict and not keep_running:
            self.stop()

    def report_outside_tests(self) -> None:
        """Report all that no test has answered for."""
        if failure := self.take_failure():
            self._report(f"the server went down outside any test: {failure}", fails=self._settings.strict)
        if not (self.running_tests or interrupt.happened()):
            self.print_errors(Phase.BETWEEN_TESTS)
            for entry in self.take_boot_errors():
                self._report_outside_tests(entry, fails=True)

    def _report_outside_tests(self, entry: ServerErrorSnapshot, *, fails: bool) -> None:
        self._report(f"logged outside any test: {entry.to_display_string(8)}", fails=fails)

    def _report(self, text: str, *, fails: bool) -> None:
        self._notify(text)
        if fails:
            self.keep_folder = True
            self._run_failures.append(text)

    def take_failure(self) -> str | None:
        """Why the server went down by itself, the first time that it is asked after that."""
        failure = None if self._failure_reported else self.gateway.server.failure()
        self._failure_reported |= bool(failure)
        return failure

    def ensure_running(self) -> bool:
        """Start a server that a test left stopped. False if it has to be replaced instead."""
        server = self.gateway.server
        if not self.running_tests:
            self.print_errors(Phase.BETWEEN_TESTS)
            if self.has_lost_plugin:
                return False
        if self.ends_with and self.ends_with.ended:
            return False
        if server.is_running():
            return True
        if server.failure():
            return False
        try:
            server.start()
        except LightkeeperError as error:
            self.keep_folder = True
            self._notify(f"the server that a test left stopped does not start again, so a new one is used: {error}")
            return False
        self.print_errors(Phase.BOOT)
        return True

    def stop(self) -> None:
        """Stop in good order. A server that is down already is no error."""
        with suppress(ServerUnavailableError):
            if self.gateway.server.is_running():
                self.gateway.server.stop()

    def close(self) -> None:
        if self.closed:
            return
        self.closed = True
        self.keep_folder |= bool(self.gateway.server.failure())
        try:
            self.report_outside_tests()
            if self._settings.coverage and not interrupt.happened():
                self.stop()  # So that what a plugin does when it is disabled counts as covered.
        finally:
            self.gateway.close(keep_folder=self.keep_folder)


class ServerPool:
    """At most one server for each key."""

    def __init__(self, boot: Callable[[ServerKey], Gateway], notify: Callable[[str], None]) -> None:
        self._boot = boot
        self._notify = notify
        self._servers: dict[ServerKey, PooledServer] = {}
        self._run_failures: list[str] = []

    def latest(self, key: ServerKey) -> PooledServer | None:
        """The key's server, in whatever state it is."""
        return self._servers.get(key)

    def acquire(self, key: ServerKey) -> PooledServer:
        """A running server: the key's own if it is well, or else a new one."""
        settings, server = key.settings, self._servers.get(key)
        if settings.debug:  # They would all want the debugger's port.
            for other in self._servers.values():
                if other is not server and not other.closed:
                    other.stop()
        if server and not server.closed and server.ensure_running():
            return server
        if server:
            server.close()
        server = self._servers[key] = PooledServer(self._boot(key), settings, self._notify, self._run_failures)
        server.ends_with = key.owner
        if settings.debug and Capability.JAVA_PLUGINS in server.gateway.capabilities:
            self._notify(f"attach a Java debugger to 127.0.0.1:{settings.debug_port}. No deadline applies.")
        server.print_errors(Phase.BOOT)
        return server

    def release(self, key: ServerKey) -> None:
        """Close the key's server, if it has one."""
        if server := self._servers.pop(key, None):
            server.close()

    def judge_boots_again(self) -> None:
        for server in self._servers.values():
            server.judge_boot_again()

    def conclude(self, *, keep_running: bool = False) -> list[str]:
        """Wind down each server that no test is using, and return what fails the run though it failed no test."""
        for server in self._servers.values():
            if not (server.closed or server.running_tests or interrupt.happened()):
                server.wind_down(keep_running=keep_running)
                server.report_outside_tests()
        failures, self._run_failures[:] = self._run_failures[:], []
        return failures

    def close(self) -> None:
        with ExitStack() as closing:
            closing.callback(self._run_failures.clear)
            for key in self._servers:
                closing.callback(self.release, key)
