"""The prompt: it runs each statement inside one test's scope, and shows what the server does meanwhile."""

import ast
import builtins
import itertools
import os
import sys
import threading
import traceback
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from ...assertions.base import Assert
from ...case import LightkeeperTestCase
from ...lifecycle.test_scope import TestScope
from ...values import interrupt
from ...values.arguments import counted, flag, text
from ...values.source import end_at_users_line
from ...values.terminal import printable
from .feed import Feed
from .statements import read_statements
from .terminal import Terminal
from .transcript import FACETS, Statement, Transcript

_FILE = "<shell>"
_FEED_SECONDS = 0.2
_BANNER = """\
server, worlds, bots, events and all of lightkeeper's names are ready. Try bots.join("Alex").
save("test_name.py") writes what you have typed as a test, and exit() stops the server."""


class Prompt:
    def __init__(self, scope: TestScope, transcript: Transcript) -> None:
        package, session = import_module("lightkeeper"), scope.session()
        case: unittest.TestCase = LightkeeperTestCase()
        scope.defer(case.doCleanups)
        self.namespace: dict[str, object] = {
            **{name: getattr(package, name) for name in package.__all__},
            **{facet: getattr(session, facet) for facet in FACETS},
            "__name__": "__console__",
            "self": case,
            "save": self.save,
        }
        self._transcript = transcript
        self._terminal = Terminal(self.namespace)
        self._feed = Feed(scope, scope.server())
        self._scope = scope
        self._busy = threading.Lock()
        """Held by whichever thread uses the server."""
        self._has_raised = self._has_shown_value = False

    def run(self) -> bool:
        """Read until the input ends. False if it was piped, and something happened that would fail a test."""
        self._show_news()
        if self._terminal.is_interactive:
            self._terminal.show([_BANNER])
        with self._showing_news():
            while True:
                try:
                    for source in read_statements(self._terminal.read):
                        with self._busy:
                            self._execute(source)
                    break
                except SystemExit as leaving:
                    if leaving.code or interrupt.happened():
                        raise
                    break
                except KeyboardInterrupt:
                    if not self._terminal.is_interactive:
                        raise
                    self._terminal.show(["", "KeyboardInterrupt. To leave, call exit()."])
        self._scope.clean_up()
        self._show_news()
        return self._terminal.is_interactive or not (self._has_raised or self._feed.has_failed)

    def save(
        self, file: str | os.PathLike[str] | None = None, name: str = "test_session", *, keep_failure: bool = False
    ) -> None:
        """Write what has been typed as a test: the method `name` in `file`, by default a new test_shell.py.

        A statement that raised is left out. With `keep_failure` the last of those stays, so that the test shows a bug.
        """
        if file is None:
            names = (f"test_shell{f'_{number}' if number > 1 else ''}.py" for number in itertools.count(1))
            file = next(each for each in names if not Path(each).exists())
        path = Path(file).expanduser()
        path = path if path.suffix else path.with_name(f"{path.name}.py")
        kept, failed = self._transcript.save(
            path, text(name, "a test's name"), keep_failure=flag(keep_failure, "keep_failure")
        )
        left_out = f", without {failed} that raised" if failed else ""
        print(f"Saved {counted(kept, 'statement')}{left_out}. Run it with: lightkeeper test {path}")

    def _execute(self, source: str) -> None:
        try:
            mode = "single" if ast.parse(source, _FILE).body else "exec"
            code = compile(f"{source}\n", _FILE, mode, dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            self._show_error(error.with_traceback(None))
            return
        raised, self._has_shown_value = True, False
        display, sys.displayhook = sys.displayhook, self._display
        try:
            exec(code, self.namespace)
            raised = False
        except Exception as error:
            self._show_news()
            if isinstance(error, AssertionError):
                end_at_users_line(error)
            self._show_error(error.with_traceback(error.__traceback__ and error.__traceback__.tb_next))
        finally:
            sys.displayhook = display
            self._transcript.statements.append(Statement(source, raised, self._has_shown_value))
        self._show_news()

    def _display(self, value: object) -> None:
        self._show_news()
        if value is not None:
            vars(builtins)["_"], self._has_shown_value = value, True
            if not isinstance(value, Assert):  # A check that holds has nothing to say.
                self._terminal.show([printable(repr(value))])

    def _show_error(self, error: BaseException) -> None:
        self._has_raised = True
        print(printable("".join(traceback.format_exception(error))), end="", file=sys.stderr, flush=True)

    def _show_news(self) -> None:
        self._terminal.show(self._feed.take())

    @contextmanager
    def _showing_news(self) -> Iterator[None]:
        """Show what arrives while the prompt waits."""
        ended = threading.Event()

        def show() -> None:
            while not ended.wait(_FEED_SECONDS):
                with self._busy:
                    if not ended.is_set():
                        self._show_news()

        threading.Thread(target=show, name="lightkeeper-shell", daemon=True).start()
        try:
            yield
        finally:
            ended.set()
        with self._busy:  # Its last turn is over.
            pass
