"""What explains a failure: the notes on its exception, and the folder of diagnostics."""

import html
import re
import shutil
import sys
import textwrap
import traceback
import weakref
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from types import TracebackType

from ..handles.steps import Steps
from ..scope import Scope
from ..settings import Settings
from ..values.arguments import shown
from ..values.received import MAX_RECEIVED, Received
from ..values.server import Phase, ServerErrorSnapshot
from ..values.source import is_users
from .run import TestReport, current_run
from .servers import PooledServer
from .timeline import Timeline
from .trace import Trace

__unittest = __tracebackhide__ = True

_SHOWN_ERRORS = 5
_SHOWN_LINES = 12
_SHOWN_BOTS = 3
_SHOWN_MESSAGES = 3
_KEPT_FOLDERS = 5
_ALL_LINES = 10_000
_TIME = re.compile(r"-\d{4}-\d\d-\d\dT[\d.-]+$")
# Windows allows a path 259 characters by default, and the files in the folder need some of them.
_LONGEST_FOLDER = 230 if sys.platform == "win32" else 4000


def describe_errors(entries: Sequence[ServerErrorSnapshot]) -> str:
    """The first few logged errors, for a failure's message. Empty if there are none."""
    if not entries:
        return ""
    first = [entry.to_display_string(_SHOWN_LINES) for entry in entries[:_SHOWN_ERRORS]]
    if len(entries) > _SHOWN_ERRORS:
        first.append(f"and {len(entries) - _SHOWN_ERRORS} more")
    count = "an error" if len(entries) == 1 else f"{len(entries)} errors"
    return f"the server logged {count}\n" + textwrap.indent("\n".join(first), "  ")


class FailureReport:
    """The report of one scope. `name` is the test's, or for a class that of the fixture that is running."""

    def __init__(self, scope: Scope, settings: Settings, owner: str, name: str | None, seed: int) -> None:
        self.owner = owner
        self.name = name
        self.seed = seed
        self.example: tuple[Timeline, list[ServerErrorSnapshot]] | None = None
        """The timeline and the logged errors of the latest Hypothesis example that failed."""
        self.server: PooledServer | None = None
        """The server whose console and errors are written."""
        self._scope = weakref.ref(scope)
        self._state = scope.state
        self._settings = settings
        self._received: list[Received] = []
        self._traces: list[str] = []
        self._folder: Path | None = None
        self._failures: list[BaseException] = []
        self._console_start = 0

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.name else self.owner

    @property
    def is_pending(self) -> bool:
        """Whether a failure has been explained and not yet written."""
        return bool(self._traces)

    def begin(self, server: PooledServer) -> None:
        """Leave out what happened on `server` before now."""
        self.server = server
        server.gateway.take_received()
        self._console_start = server.gateway.server.output_position()
        if server.running_tests == 1:  # An enclosing test may yet need its own.
            server.gateway.screen_log.forget_past()

    def collect(self, server: PooledServer) -> None:
        """Keep what the server's bots have been shown so far."""
        self._received = (self._received + server.gateway.take_received())[-MAX_RECEIVED:]

    def timeline(self) -> Timeline:
        steps = self._state(Steps)
        own = Timeline(list(steps.kept), self._received, steps.count - len(steps.kept))
        return own + self.example[0] if self.example else own

    def shorten(self, error: BaseException) -> None:
        """Keep one frame of a set-up error. Its message says it all, and every later test would repeat the frames."""
        if trace := _first_shown_frame(error):
            trace.tb_next = None

    def explain(self, error: BaseException, causes: Sequence[str], servers: Iterable[PooledServer]) -> None:
        """Add `causes`, the seed and the folder to `error` as a note, and keep its traceback for the diagnostics."""
        notes = [
            *causes,
            *self._last_messages(),
            f"seed: {self.seed} (repeat it with --seed, or LIGHTKEEPER_SEED={self.seed})",
        ]
        if self._settings.diagnostics != "off":
            notes.append(f"diagnostics: {self._reserve_folder()}")
            if self._folder:
                notes.append(f"trace: {self._folder / 'trace.html'}")
        for server in filter(None, [self.server, *servers]):
            server.keep_folder = True
        add_note(error, notes)
        self._failures.append(error)
        self._traces.append("".join(traceback.format_exception(type(error), error, _first_shown_frame(error))))

    def write(self, outcome: str, listeners: Sequence[Callable[[TestReport], None]]) -> None:
        """Fill the folder of diagnostics, if there is to be one, and tell the listeners."""
        server = self.server
        if self._settings.diagnostics == "always":
            self._reserve_folder()
        if self._folder:
            self._write_folder(self._folder, outcome, server)
        for listener in listeners:
            console = tuple(server.gateway.server.output_since(self._console_start) if server else ())
            listener(TestReport(self.seed, self._folder, console))
        self._traces, self._failures, self._folder = [], [], None

    def _last_messages(self) -> list[str]:
        """The newest chat of the bots that last had any. A plugin that catches its exception often tells the player."""
        if self.server and self.server.log_owner() is self._scope():
            self.collect(self.server)
        by_bot: dict[str, list[Received]] = {}
        for entry in reversed(self._received):
            if entry.kind == "message":
                by_bot.setdefault(entry.bot, []).append(entry)
        return [
            f"last messages to {bot}: {', '.join(shown(each.text.text) for each in entries[:_SHOWN_MESSAGES][::-1])}"
            for bot, entries in list(by_bot.items())[:_SHOWN_BOTS]
        ]

    def _reserve_folder(self) -> str:
        if self._folder is None:
            folder = folder_for(self._settings.diagnostics_directory, self.owner, self.name or "fixture")
            try:
                folder.mkdir(parents=True)
            except OSError as error:
                return f"not written: {error}"
            self._folder = folder
            _delete_older(folder, current_run().started)
        return str(self._folder)

    def _write_folder(self, folder: Path, outcome: str, server: PooledServer | None) -> None:
        """This never fails a test: a section that cannot be read holds the reason instead."""
        heading = [f"outcome: {outcome}", f"test: {self.title}", f"seed: {self.seed}"]
        if server:
            heading.append(f"server: {server.gateway.kind}, in {server.gateway.server.directory}")
        _save(folder / "outcome.txt", [*heading, "", *self._traces])
        sections: dict[str, Callable[[PooledServer], Iterable[str]]] = {
            "server-errors.txt": self._error_lines,
            "server-output.log": lambda server: server.gateway.server.output(),
            "timeline.txt": self._timeline_lines,
        }
        for name, read in sections.items():
            try:
                lines = list(read(server)) if server else ["This test used no server."]
            except Exception as error:
                lines = [f"This could not be read: {error!r}"]
            _save(folder / name, lines)
        try:
            page = self._trace(outcome, server).html()
        except Exception as error:
            page = html.escape(f"The trace could not be made: {error!r}")
        _save(folder / "trace.html", [page])

    def _trace(self, outcome: str, server: PooledServer | None) -> Trace:
        trace = Trace(self.title, outcome, f"seed {self.seed}", self.timeline(), self._failures)
        if server is None:
            return trace
        gateway = server.gateway
        return replace(
            trace,
            about=f"{gateway.kind} {gateway.version}, {trace.about}",
            screens=gateway.screen_log.changes(),
            errors=[entry for entry in self._errors(server) if entry.phase is Phase.TEST],
            console=gateway.server.output_since,
            console_start=self._console_start,
        )

    def _errors(self, server: PooledServer) -> list[ServerErrorSnapshot]:
        return server.log.captured() + (self.example[1] if self.example else [])

    def _error_lines(self, server: PooledServer) -> Iterable[str]:
        return (entry.to_display_string(_ALL_LINES) for entry in self._errors(server))

    def _timeline_lines(self, server: PooledServer) -> Iterable[str]:
        self.collect(server)
        return self.timeline().lines()


def add_note(error: BaseException, lines: Sequence[str]) -> None:
    with suppress(AttributeError):  # A frozen dataclass takes no notes.
        if lines:
            error.add_note("\n".join(lines))


def _first_shown_frame(error: BaseException) -> TracebackType | None:
    trace = error.__traceback__
    while trace and not is_users(trace.tb_frame):
        trace = trace.tb_next
    return trace


def _save(file: Path, lines: list[str]) -> None:
    try:
        file.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        current_run().notify(f"a file of diagnostics was not written: {error}")


def _delete_older(newest: Path, run_started: float) -> None:
    """Keep the newest few folders of one test, and all that this run has written."""
    same_test = re.compile(re.escape(_TIME.sub("", newest.name)) + _TIME.pattern)
    with suppress(OSError):
        folders = sorted(folder for folder in newest.parent.iterdir() if same_test.fullmatch(folder.name))
        for folder in folders[:-_KEPT_FOLDERS]:
            if (folder / "outcome.txt").is_file() and folder.stat().st_mtime < run_started:
                shutil.rmtree(folder, ignore_errors=True)


def folder_for(root: Path, owner: str, name: str, longest: int = _LONGEST_FOLDER) -> Path:
    """`root/Class/test-time`, with the class's and the test's names cut so that the path is at most `longest`."""
    owner, name, time = _safe(owner), _safe(name), f"{datetime.now():%Y-%m-%dT%H-%M-%S.%f}"
    room = max(longest - len(f"{root}//-{time}"), 2)
    owner = owner[: max(room // 2, room - len(name))].rstrip(".") or "_"
    return root / owner / f"{name[: room - len(owner)]}-{time}"


def _safe(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]|^\.", "_", name)[:100]
