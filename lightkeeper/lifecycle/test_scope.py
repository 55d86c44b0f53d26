"""The scope of a test or of a group of tests: it takes a server on first need, and decides the outcome."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Self
from unittest import SkipTest

from ..gateway.mcdr import McdrFacet, mcdr_of
from ..handles import disabled_plugins
from ..handles.context import WatchedServers, servers_in_use
from ..handles.log import ScopeName
from ..handles.session import Session
from ..plugin.callbacks import plugin_name
from ..plugin.port import Plugin
from ..scope import Scope, open_scopes
from ..values import interrupt
from ..values.errors import InvalidArgumentError, ServerUnavailableError, SetupError
from ..values.server import Phase
from ..values.suspicion import warn
from . import mcdr_hints, plugin_files, seeds
from .marks import Marks
from .origin import Origin
from .outcomes import is_failure
from .report import FailureReport, describe_errors
from .run import current_run
from .servers import PooledServer, ServerKey

__unittest = __tracebackhide__ = True


class Outcome(StrEnum):
    PASSED = "PASSED"
    SKIPPED = "SKIPPED"
    FAILED = "FAILED"
    FAILED_AS_EXPECTED = "FAILED AS EXPECTED"


def checked_plugins(plugins: object) -> list[Plugin]:
    if not isinstance(plugins, list | tuple) or not all(map(callable, plugins)):
        raise InvalidArgumentError(
            f"plugins must be a list of Python callables that take a Platform, not {plugins!r}. "
            "Java plugins go in the settings file."
        )
    return list(plugins)


def lists_plugins(owner: object, name: str) -> bool:
    """Whether that attribute looks like a list of Python plugins."""
    value = getattr(owner, name, None)
    return isinstance(value, list | tuple) and any(map(callable, value))


class TestScope(Scope):
    """A front end calls `begin`, runs each part of the test inside `observing`, and calls `check` and `finish`.

    A scope with no `name` is a group's: that of a class or a module. What the server logs while only a group's scope
    is open fails no test. With `shares`, this scope uses that scope's server whatever `marks` say.
    """

    __test__ = False

    def __init__(
        self, origin: Origin, owner: str, name: str | None, marks: Marks, shares: "TestScope | None" = None
    ) -> None:
        self.run = current_run()
        self.origin = origin
        self.settings = self.run.settings_at(origin.folder)
        super().__init__(strict=self.settings.strict)
        self.marks = marks
        self.is_group = name is None
        self.outcome = Outcome.PASSED
        self.expecting_failure = False
        self.lends_server = False
        """Whether a `start()` block directly inside this scope uses its server."""
        self.servers: list[PooledServer] = []
        """Those whose errors count against this scope."""
        self.plugins: Sequence[Plugin] = ()
        seed = seeds.choose(self.settings.seed)
        self.report = FailureReport(self, self.settings, owner, name, seed if name else seeds.for_class(seed))
        self.state(ScopeName).text = self.report.title
        own = (
            ServerKey(marks.applied_to(self.settings), marks.overlays, self)
            if marks.fresh
            else self.run.shared_key(self.settings)
        )
        self.key: ServerKey = shares.key if shares else own
        if self.key.settings.root is not self.settings.root:
            self.root = self.settings.root
        self._shares = shares
        self._server: PooledServer | None = None
        self._mcdr: McdrFacet | None = None
        self._name_seed: int | None = None
        self._unloaders = Scope()
        self._setup_error: SetupError | None = None
        self._warnings_reported = 0
        self._disabled_reported: set[str] = set()
        self._interrupted = self._finished = False

    def begin(self, plugins: Iterable[Plugin] = (), *, watch_enclosing: bool = True) -> Self:
        """Open the scope and load its Python plugins. Raises SkipTest. Whatever happens, `finish` must follow.

        With `watch_enclosing`, it answers for the errors of the enclosing scopes' servers too.
        """
        self.open()
        self._seed_random()
        if self.is_group:
            return self
        if reason := self.run.reason_to_skip(self.settings, self.marks):
            raise SkipTest(reason)
        # The test may act through the handles of an enclosing scope alone.
        if self._shares and self._shares.has_server:
            self.server()
        if self.key.owner is not self and watch_enclosing:
            for server in servers_in_use():
                if isinstance(server, PooledServer) and not server.closed and server not in self.servers:
                    self._watch(server)
                    if not self.strict:
                        self.state(WatchedServers).add(server)
        self.defer(self.unload_plugins)
        self.load_plugins(plugins)
        return self

    @property
    def has_server(self) -> bool:
        return self._server is not None

    def server(self) -> PooledServer:
        """The scope's server. The first call starts it if need be, and so does one after it has been replaced."""
        if self._server is None or self._server.closed:
            server = self._server = self.run.servers.acquire(self.key)
            self.state(WatchedServers).discard(server)
            if server not in self.servers:
                self._watch(server)
            if self.strict and not self.is_group:
                self.run.ahead.begin_next()
        return self._server

    def session(self) -> Session:
        return Session(self, self.server)

    def set_seed(self, seed: int) -> None:
        random.seed(seed)
        self._name_seed = seed
        for server in self.servers:
            self._seed_server(server, seed)

    def load_plugins(self, plugins: Iterable[Plugin]) -> None:
        self.plugins = list(plugins)
        mcdr = self._mcdr = mcdr_of(self.server().gateway) if self.settings.mcdr_plugins else None
        if mcdr and self.run.begin_mcdr(self.key, mcdr):
            self._unloaders.defer(mcdr.end)
        if mcdr:
            self.check_at_end(lambda: mcdr_hints.warn_if_passed_too_soon(self, mcdr))
        names: list[str] = []
        for plugin in self.plugins:
            server = self.server()
            names.append(plugin_name(plugin, names))
            self._unloaders.defer(plugin_files.remember(server.gateway.server.plugin_data_directory(names[-1])))
            self._unloaders.defer(server.unless_down(server.gateway.load_plugin(plugin)))

    def unload_plugins(self) -> None:
        self._unloaders.clean_up()

    @contextmanager
    def observing(self) -> Iterator[None]:
        """Take note of what the block raises, and let it pass."""
        try:
            yield
        except BaseException as error:
            self.observe(error)
            raise

    def observe(self, error: BaseException, *, explain: bool = True) -> None:
        """Set the outcome by what a part of the test has raised. A failure gets notes, unless `explain` is False."""
        if isinstance(error, KeyboardInterrupt):
            self._interrupted = True
            interrupt.record(error)
        elif not is_failure(error):
            self.outcome = Outcome.SKIPPED if self.outcome is Outcome.PASSED else self.outcome
        elif self.expecting_failure:
            self.outcome = Outcome.FAILED_AS_EXPECTED
            if isinstance(error, SetupError) and not self.servers:
                self._setup_error = error
        else:
            self.outcome = Outcome.FAILED
            if explain:
                self._explain(error)

    def check(self) -> None:
        """Fail a test that has passed so far, for a logged error that it did not allow or a warning under `strict`."""
        if self.outcome is not Outcome.PASSED:
            return
        if not self.is_group and (logged := self._take_errors()):
            raise AssertionError(f"{logged}\nIf that is expected, allow it with server.errors.allow(text).")
        if self.warnings and (suspicious := self._take_warnings()):
            raise AssertionError(suspicious)

    def finish(self) -> None:
        """Clean up, decide the outcome and close. Raises what fails the test after all. A second call does nothing."""
        if self._finished:
            return
        self._finished = True
        try:
            if not self._interrupted:
                self._conclude()
        finally:
            self.close()

    def close(self) -> None:
        super().close()
        if self.outcome is Outcome.PASSED and not self.is_group:
            self._states.clear()  # Its steps and handles refer back to it, and would wait for the garbage collector.
        for server in self.servers:
            server.running_tests -= not self.is_group
        if self.key.owner is self:
            self.run.servers.release(self.key)

    def _seed_random(self) -> None:
        self._name_seed = seeds.seed_random(self.report.seed, f"{self.origin.stem}.{self.report.title}")

    def _seed_server(self, server: PooledServer, seed: int) -> None:
        server.names.seed = seed
        if self.strict:
            server.gateway.server.set_seed(seed)

    def _watch(self, server: PooledServer) -> None:
        """From now on, what `server` logs and shows its bots belongs to this scope."""
        earlier = server.log_owner()
        if isinstance(earlier, TestScope) and not earlier.is_group:
            server.log.collect()
            earlier.report.collect(server)
        elif self._server is not server and not server.running_tests:
            server.print_errors(Phase.BETWEEN_TESTS)
        self.servers.append(server)
        server.use_in(self)
        server.running_tests += not self.is_group
        if server.log_owner() is self:  # A group may get a new server in the middle of a test.
            if self._name_seed is not None:
                self._seed_server(server, self._name_seed)
            self.report.begin(server)

    def _take_errors(self) -> str:
        return describe_errors([entry for server in self.servers for entry in server.log.take_unallowed()])

    def _take_boot_errors(self) -> str:
        logged = describe_errors([entry for server in self.servers for entry in server.take_boot_errors()])
        advice = "With strict = true, that fails the server's first test. Mend it, or add it to allow_errors."
        return logged and f"while it booted, {logged}\n{advice}"

    def _take_disabled_plugins(self) -> str:
        """Describe the disabled plugins that the test does not know of, and have their servers replaced after it."""
        unknown: set[str] = set()
        for server in self.servers:
            if disabled := server.disabled_plugins():
                lost = disabled - disabled_plugins.known_to([s for s in open_scopes if s is not self])
                server.has_lost_plugin |= bool(lost)
                unknown |= lost - disabled_plugins.known_to([self]) - self._disabled_reported
        self._disabled_reported |= unknown
        return "\n".join(
            f"the plugin {name} has been disabled. The server's console may say why.\n"
            f"If that is expected, check it with assert_that(server).plugin({name!r}).is_disabled()."
            for name in sorted(unknown)
        )

    def _take_warnings(self) -> str:
        new, self._warnings_reported = self.warnings[self._warnings_reported :], len(self.warnings)
        return "\n".join(f"{warning}\nWith strict = true, that fails the test." for warning in new if self.strict)

    def _explain(self, error: BaseException) -> None:
        if isinstance(error, SetupError) and not self.servers:
            self.report.shorten(error)
        else:
            self.report.explain(error, self._causes(error), self.servers)

    def _causes(self, error: BaseException) -> list[str]:
        """What else went wrong, and may be why the test failed."""
        causes = [self._take_errors(), *(server.take_failure() for server in self.servers), self._take_warnings()]
        if not self.is_group:
            causes += [self._take_disabled_plugins(), self._take_boot_errors()]
        if self._mcdr:
            causes += mcdr_hints.causes_of_failure(self, self._mcdr)
        return [cause for cause in causes if cause and cause not in str(error)]

    def _conclude(self) -> None:
        try:
            try:
                if self.outcome is Outcome.PASSED:
                    self.run_checks()
                    self._wind_down_own_server()
            finally:
                self.clean_up()  # The bots leave before the plugins unload, and what that logs counts.
            self.check()
            self._check_servers()
            self._check_plugins()
            self._warn_of_unjudged_errors()
        except BaseException as error:
            self.observe(error)
            raise
        finally:
            self.write_report()

    def _wind_down_own_server(self) -> None:
        if self.key.owner is self and (server := self.run.servers.latest(self.key)) and not server.closed:
            self._check_plugins()
            server.wind_down()

    def _check_plugins(self) -> None:
        if not self.is_group and (disabled := self._take_disabled_plugins()) and self.outcome is Outcome.PASSED:
            raise AssertionError(disabled)

    def _warn_of_unjudged_errors(self) -> None:
        """A test that was skipped, or has failed as expected, would hide them."""
        if self.is_group or self.outcome not in (Outcome.SKIPPED, Outcome.FAILED_AS_EXPECTED):
            return
        if logged := self._take_errors():
            how = "was skipped" if self.outcome is Outcome.SKIPPED else "failed as expected"
            message = f"{self.report.title} {how}, but {logged}"
            if self.strict:
                raise AssertionError(f"{message}\nWith strict = true, that fails the test.")
            warn(message)

    def write_report(self) -> None:
        if not self.is_group or self.report.is_pending:
            self.report.write(self.outcome, self.run.listeners)

    def _check_servers(self) -> None:
        """A server that never started or went down is not the failure that `expectedFailure` expects."""
        if self._setup_error:
            error, self._setup_error = self._setup_error, None
            raise error
        if self.outcome is not Outcome.FAILED and not self.is_group:
            for server in self.servers:
                if failure := server.take_failure():
                    raise ServerUnavailableError(failure)
            if logged := self._take_boot_errors():
                raise AssertionError(logged)


def current_test_scope() -> TestScope | None:
    return next((scope for scope in reversed(open_scopes) if isinstance(scope, TestScope)), None)


@contextmanager
def running(scope: TestScope, plugins: Iterable[Plugin] = (), *, watch_enclosing: bool = True) -> Iterator[TestScope]:
    """The whole life of a scope around one block."""
    try:
        with scope.observing():
            yield scope.begin(plugins, watch_enclosing=watch_enclosing)
    finally:
        scope.finish()
