"""Assertions on the server, its plugins and its logged errors."""

from collections.abc import Callable
from typing import Self

from ..handles.log import ServerErrors, error_rule
from ..handles.scope import ErrorRule
from ..handles.server import Server
from ..values.arguments import text
from ..values.server import ServerErrorSnapshot, ServerPluginSnapshot, Severity, find_plugin
from .base import Assert, newest

__unittest = __tracebackhide__ = True


class PluginAssert(Assert[list[ServerPluginSnapshot]]):
    """One plugin by name. All but `is_present` and `is_absent` fail when it is missing, even after `.no`."""

    def __init__(self, plugin: str, read: Callable[[], list[ServerPluginSnapshot]]) -> None:
        super().__init__(f"plugin {plugin}", read)
        self._plugin = plugin

    def is_present(self) -> Self:
        """It is registered, whether enabled or not."""
        plugins = self._read()
        return self._check(find_plugin(plugins, self._plugin) is not None, lambda: _presence(plugins))

    def is_absent(self) -> Self:
        return self.no.is_present()

    def is_enabled(self) -> Self:
        enabled = self._present().is_enabled
        return self._check(enabled, lambda: ("be enabled", "enabled" if enabled else "disabled"))

    def is_disabled(self) -> Self:
        return self.no.is_enabled()

    def has_version(self, version: str) -> Self:
        """The version is exactly that text."""
        wanted = text(version, "a version")
        return self._equal(self._present().version, wanted, "have the version {}")

    def _present(self) -> ServerPluginSnapshot:
        plugins = self._read()
        if (plugin := find_plugin(plugins, self._plugin)) is None:
            self._fail(*_presence(plugins))
        return plugin


def _presence(plugins: list[ServerPluginSnapshot]) -> tuple[str, str]:
    return "be present", f"the server has {', '.join(plugin.name for plugin in plugins) or 'no plugins'}"


class ErrorsAssert(Assert[list[ServerErrorSnapshot]]):
    """What this test has logged so far, leaving out what `errors.allow` or the settings allow."""

    def __init__(self, errors: ServerErrors) -> None:
        super().__init__("the server", errors._book.unallowed)
        self._errors = errors

    def has_no_errors(self, allowed: str | ErrorRule | None = None) -> Self:
        """No entry is an error, but for those that match `allowed`. Warnings do not count."""
        return self._has_none(Severity.ERROR, allowed)

    def has_no_warnings(self, allowed: str | ErrorRule | None = None) -> Self:
        """No entry is a warning, but for those that match `allowed`. Errors do not count."""
        return self._has_none(Severity.WARNING, allowed)

    def captured(self) -> list[ServerErrorSnapshot]:
        self._refuse_no("captured")
        return self._errors.captured()

    def _has_none(self, severity: Severity, allowed: str | ErrorRule | None) -> Self:
        excused = None if allowed is None else error_rule(allowed)
        found = [entry for entry in self._read() if entry.severity is severity and not (excused and excused(entry))]
        return self._check(
            bool(found),
            lambda: (f"have logged {severity}s", *newest(found, severity, ServerErrorSnapshot.to_display_string)),
            wanted=False,
        )


class KindAssert(Assert[Server]):
    def is_paper(self) -> Self:
        return self._equal(self._read().kind, "paper", "be {}")

    def is_spigot(self) -> Self:
        return self._equal(self._read().kind, "spigot", "be {}")


class ServerAssert(KindAssert):
    """Each check reads the server again."""

    def is_running(self) -> Self:
        running = self._read().is_running()
        return self._check(running, lambda: ("be running", "running" if running else "not running"))

    def is_stopped(self) -> Self:
        return self.no.is_running()

    def has_no_errors(self, allowed: str | ErrorRule | None = None) -> Self:
        """The same as `errors().has_no_errors()`."""
        self.errors().has_no_errors(allowed)
        return self._checked()

    def errors(self) -> ErrorsAssert:
        return self._select(ErrorsAssert(self._read().errors))

    def plugin(self, name: str) -> PluginAssert:
        """Select a plugin, live. This checks nothing by itself."""
        return self._select(PluginAssert(text(name, "a plugin's name"), self._read().plugins))

    def output(self) -> list[str]:
        self._refuse_no("output")
        return self._read().output()


class FrameworkAssert(KindAssert):
    """A test case, or what `lightkeeper.start()` gives."""

    def has_no_server_errors(self, allowed: str | ErrorRule | None = None) -> Self:
        """The same as `server().has_no_errors()`."""
        self.server().has_no_errors(allowed)
        return self._checked()

    def server(self) -> ServerAssert:
        return self._select(ServerAssert(self._name, self._read))

    def server_output(self) -> list[str]:
        self._refuse_no("server_output")
        return self._read().output()
