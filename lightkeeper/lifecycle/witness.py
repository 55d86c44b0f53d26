"""A scope that explains its failures: with what the server logged, the seed and a folder of diagnostics."""

import textwrap
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from ..settings import Settings
from ..values.errors import SetupError
from . import diagnostics, evidence
from .marks import Marks
from .scope import Scope
from .servers import Instance, Slot

__unittest = True

_SHOWN_ERRORS = 5
_SHOWN_LINES = 12


def is_failure(error: BaseException) -> bool:
    """False for what unittest and pytest raise to skip, to stop early or to be interrupted."""
    controls = {"SkipTest", "_ShouldStop", "Skipped", "XFailed", "Exit", "KeyboardInterrupt", "GeneratorExit"}
    return controls.isdisjoint(kind.__name__ for kind in type(error).__mro__)


def _formatted(error: BaseException) -> str:
    """The traceback from the test's own frame on."""
    return "".join(traceback.format_exception(type(error), error, _first_own_frame(error)))


def _first_own_frame(error: BaseException) -> TracebackType | None:
    trace = error.__traceback__
    while trace and "__unittest" in trace.tb_frame.f_globals:
        trace = trace.tb_next
    return trace


class Witness(Scope):
    def __init__(self, name: str, settings: Settings, marks: Marks, seed: int, slot: Slot | None = None) -> None:
        super().__init__(name, settings, marks, seed, slot)
        self._seed = seed
        self._traces: list[str] = []
        self._folder: Path | None = None
        self._console_before: list[str] = []

    def _attached(self, instance: Instance) -> None:
        instance.gateway.take_received()
        if evidence.listeners:
            self._console_before = instance.gateway.server.output()

    def _logged_errors(self) -> str:
        """The logged errors that nobody allowed and that have not been shown yet. Empty if there are none."""
        entries = self.instance.session.log.take_unallowed() if self.instance else []
        if not entries:
            return ""
        shown = [entry.to_display_string(_SHOWN_LINES) for entry in entries[:_SHOWN_ERRORS]]
        if len(entries) > _SHOWN_ERRORS:
            shown.append(f"and {len(entries) - _SHOWN_ERRORS} more")
        count = "an error" if len(entries) == 1 else f"{len(entries)} errors"
        return f"the server logged {count}\n" + textwrap.indent("\n".join(shown), "  ")

    def _server_failure(self) -> str:
        """Why the server went down, the first time that it is asked. Empty otherwise."""
        if not self.instance or self.instance.failure_reported:
            return ""
        failure = self.instance.gateway.server.failure() or ""
        self.instance.failure_reported = bool(failure)
        return failure

    def _explain(self, error: BaseException, owner: str, name: str) -> None:
        """Add notes to a failure, and keep it for the diagnostics."""
        if isinstance(error, SetupError) and not self.instance:
            if trace := _first_own_frame(error):
                trace.tb_next = None  # The message says it all, and every later test repeats the frames.
            return
        notes = [logged] if (logged := self._logged_errors()) else []
        if (failure := self._server_failure()) and failure not in str(error):
            notes.append(failure)
        notes.append(f"seed: {self._seed} (repeat it with --seed, or LIGHTKEEPER_SEED={self._seed})")
        if self.settings.diagnostics != "off":
            notes.append(f"diagnostics: {self._reserve_folder(owner, name)}")
        if self.instance:
            self.instance.keep_folder = True
        with suppress(AttributeError):  # A frozen dataclass takes no notes.
            error.add_note("\n".join(notes))
        self._traces.append(_formatted(error))

    def _reserve_folder(self, owner: str, name: str) -> str:
        try:
            self._folder = self._folder or diagnostics.create_folder(self.settings.diagnostics_directory, owner, name)
        except OSError as error:
            return f"not written: {error}"
        return str(self._folder)

    def _testify(self, outcome: str, title: str) -> None:
        """Write the diagnostics, if a folder is reserved, and tell the listeners."""
        if self._folder:
            lines = [f"outcome: {outcome}", f"test: {title}", f"seed: {self._seed}"]
            if self.instance:
                gateway = self.instance.gateway
                lines.append(f"server: {gateway.kind}, in {gateway.server.directory}")
            text = "\n".join([*lines, "", *self._traces])
            diagnostics.write(self._folder, text, self.instance.session if self.instance else None)
        for listener in evidence.listeners:
            now = self.instance.gateway.server.output() if self.instance else []
            listener(evidence.Evidence(self._seed, self._folder, evidence.lines_since(self._console_before, now)))
