"""Assertions on the server, its plugins and its logged errors."""

import re
from collections.abc import Callable
from typing import Self

from ..handles.disabled_plugins import note_if_disabled
from ..handles.errors import ServerErrors
from ..handles.log import ErrorMatch, error_rule
from ..handles.server import Server
from ..values.arguments import text
from ..values.server import ServerErrorSnapshot, ServerPluginSnapshot, Severity, find_plugin, warn_if_misspelt_plugin
from .base import Assert, newest
from .text import TextAssert, TextMatcher, TextOrPattern

__unittest = __tracebackhide__ = True

_TIME_AND_LEVEL = re.compile(r"\A\[?\d\d:\d\d:\d\d\]? \[?(?:[^\]]*/)?[A-Z]+\]:? ")
_SOURCE = re.compile(r"\A\[[^\]]*\]:? ")


class PluginAssert(Assert[list[ServerPluginSnapshot]]):
    """Checks of one plugin. All but `is_present` and `is_absent` fail when it is missing, even after `.no`."""

    def __init__(self, plugin: str, read: Callable[[], list[ServerPluginSnapshot]]) -> None:
        super().__init__(f"plugin {plugin}", read)
        self._plugin = plugin

    def is_present(self) -> Self:
        """Check that the server has the plugin, whether enabled or not."""
        plugins = self._read()
        if self._negated:
            warn_if_misspelt_plugin(plugins, self._plugin)
        return self._check(find_plugin(plugins, self._plugin) is not None, lambda: _presence(plugins))

    def is_absent(self) -> Self:
        """Check that the server has no plugin of exactly this name."""
        return self.no.is_present()

    def is_enabled(self) -> Self:
        """Check that the plugin is present and enabled."""
        plugin = self._present()
        if self._negated:
            note_if_disabled(plugin)
        enabled = plugin.is_enabled
        return self._check(enabled, lambda: ("be enabled", "enabled" if enabled else "disabled"))

    def is_disabled(self) -> Self:
        """Check that the plugin is present but disabled. Without this check, that would fail the test."""
        return self.no.is_enabled()

    def has_version(self, version: str) -> Self:
        """Check that the plugin's version is exactly the text `version`."""
        wanted = text(version, "a version")
        return self._equal(self._present().version, wanted, "have the version {}")

    def _present(self) -> ServerPluginSnapshot:
        plugins = self._read()
        if (plugin := find_plugin(plugins, self._plugin)) is None:
            self._fail(*_presence(plugins))
        return plugin


def _without_prefix(line: str) -> tuple[str, str]:
    entry = _TIME_AND_LEVEL.sub("", line)
    return entry, _SOURCE.sub("", entry)


def _presence(plugins: list[ServerPluginSnapshot]) -> tuple[str, str]:
    return "be present", f"the server has {', '.join(plugin.name for plugin in plugins) or 'no plugins'}"


def _not_excused(entries: list[ServerErrorSnapshot], allowed: ErrorMatch | None) -> list[ServerErrorSnapshot]:
    excused = None if allowed is None else error_rule(allowed)
    return [entry for entry in entries if not (excused and excused(entry))]


class ErrorsAssert(Assert[list[ServerErrorSnapshot]]):
    """Checks of what the server has logged in this test."""

    def __init__(self, errors: ServerErrors) -> None:
        super().__init__("the server", errors._log.unallowed)
        self._errors = errors

    def has_no_errors(self, allowed: ErrorMatch | None = None) -> Self:
        """Check that the server has logged no error in this test so far. Warnings do not count.

        `allowed` is a fragment or a predicate for entries to ignore, besides those that `errors.allow` and the settings
        allow.
        """
        return self._has_none(Severity.ERROR, allowed)

    def has_no_warnings(self, allowed: ErrorMatch | None = None) -> Self:
        """Check that the server has logged no warning in this test so far. Errors do not count.

        `allowed` is a fragment or a predicate for entries to ignore, besides those that `errors.allow` and the settings
        allow.
        """
        return self._has_none(Severity.WARNING, allowed)

    def captured(self) -> list[ServerErrorSnapshot]:
        """Return the logged errors and warnings, allowed or not, from boot onwards. This checks nothing."""
        self._refuse_no("captured")
        return self._errors.captured()

    def _has_none(self, severity: Severity, allowed: ErrorMatch | None) -> Self:
        found = _not_excused([entry for entry in self._read() if entry.severity is severity], allowed)
        return self._check(
            bool(found),
            lambda: (f"have logged {severity}s", *newest(found, severity, ServerErrorSnapshot.to_display_string)),
            wanted=False,
        )


class KindAssert(Assert[Server]):
    """The checks of which server software runs."""

    def is_paper(self) -> Self:
        """Check that the server is Paper."""
        return self._equal(self._read().kind, "paper", "be {}")

    def is_spigot(self) -> Self:
        """Check that the server is Spigot."""
        return self._equal(self._read().kind, "spigot", "be {}")


class ServerAssert(KindAssert, TextAssert[Server]):
    """Checks of the server. Each reads it again."""

    def is_running(self) -> Self:
        """Check that the server is running and answers."""
        running = self._read().is_running()
        return self._check(running, lambda: ("be running", "running" if running else "not running"))

    def is_stopped(self) -> Self:
        """Check that the server was stopped, has died or has missed a deadline."""
        return self.no.is_running()

    def has_no_errors(self, allowed: ErrorMatch | None = None) -> Self:
        """Check that the server has logged no error in this test so far. Warnings do not count.

        `allowed` is a fragment or a predicate for entries to ignore, besides those that `errors.allow` and the settings
        allow.
        """
        self.errors().has_no_errors(allowed)
        return self._checked()

    def booted_cleanly(self, allowed: ErrorMatch | None = None) -> Self:
        """Check that the server logged no error, and no warning with a stack trace, while it started.

        That includes its first two ticks. `allowed` is a fragment or a predicate for entries to ignore, besides those
        that `errors.allow` and the settings allow. What a restart in this test logs fails the test anyway.
        """
        found = _not_excused(self._read().errors._log.boot_errors(), allowed)
        return self._check(
            not found,
            lambda: ("have booted cleanly", *newest(found, "error", ServerErrorSnapshot.to_display_string)),
        )

    def has_output(
        self, fragment: TextOrPattern, *, exact: bool = False, count: int | None = None, since: int | None = None
    ) -> Self:
        """Check that a console line of this test contains a text, or matches a pattern from `re.compile`.

        `since` is a mark from `server.output_mark()` to search from instead, or 0 to include the boot. A line's time
        stamp and level are left out. With `exact`, the match must be the whole message, with or without its
        `[source]`. With `count`, exactly that many lines must match.
        """
        wanted, server = TextMatcher(fragment, exact=exact, count=count), self._read()
        lines = server.output(since=server._context.server.output_start() if since is None else since)
        return self._has_text(wanted, "have printed", "line", lines, texts=_without_prefix)

    def errors(self) -> ErrorsAssert:
        """Go on to checks of the errors and warnings that the server has logged in this test."""
        return self._select(ErrorsAssert(self._read().errors))

    def plugin(self, name: str) -> PluginAssert:
        """Go on to checks of the plugin with exactly that name. Follow this with one, such as `is_enabled()`."""
        return self._select(PluginAssert(text(name, "a plugin's name"), self._read().plugins))

    def output(self) -> list[str]:
        """Return the console's newest lines. This checks nothing."""
        self._refuse_no("output")
        return self._read().output()


class FrameworkAssert(KindAssert):
    """Checks of the server of a test case or session."""

    def has_no_server_errors(self, allowed: ErrorMatch | None = None) -> Self:
        """Check that the server has logged no error in this test so far. Warnings do not count.

        `allowed` is a fragment or a predicate for entries to ignore, besides those that `errors.allow` and the settings
        allow.
        """
        self.server().has_no_errors(allowed)
        return self._checked()

    def server(self) -> ServerAssert:
        """Go on to checks of the server."""
        return self._select(ServerAssert(self._name, self._read))

    def server_output(self) -> list[str]:
        """Return the newest lines of the server's console. This checks nothing."""
        self._refuse_no("server_output")
        return self._read().output()
