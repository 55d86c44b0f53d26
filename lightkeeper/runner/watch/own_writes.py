"""Telling the user's edits from what the build and the tests write, so that the watch does not start itself again."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ...provision.files import digest
from ...provision.lockfile import FILE_NAME as LOCK_FILE
from .files import Change, Role
from .inputs import is_code, is_source

_RUNS_IN_A_ROW = 3


class OwnWrites:
    """In doubt, a change is an edit: one run too many is better than a result of old code."""

    def __init__(self, root: Path, notify: Callable[[str], None]) -> None:
        self._root = root
        self._notify = notify
        self._contents: dict[Path, str | None] = {}
        """Of the files that have changed during the latest run."""
        self._earlier_contents: dict[Path, str | None] = {}
        self._streaks: Counter[Path] = Counter()
        """During how many runs in a row each file has changed."""

    def begin_run(self) -> None:
        self._streaks = Counter({file: self._streaks[file] for file in self._contents})
        self._earlier_contents, self._contents = self._contents, {}

    def is_edit_during_run(self, change: Change) -> bool:
        if (file := change.file).name == LOCK_FILE:  # A boot writes it.
            return False
        is_first = file not in self._contents
        self._streaks[file] += is_first
        self._contents[file] = _content(file)
        if change.role is Role.BUILD and not is_source(file, self._root):
            return False
        if file in self._earlier_contents and self._earlier_contents[file] == self._contents[file]:
            return False  # A formatter or a generator has written it again, as it was.
        if is_code(file) or self._streaks[file] < _RUNS_IN_A_ROW:
            return True
        if is_first:
            self._notify(f"{file} changes during every run, so it counts as output. If you edited it, save it again.")
        return False

    def is_edit_between_runs(self, change: Change) -> bool:
        """False for such a file as the one to which the watch's own output goes."""
        return change.role is not Role.BUILD or is_source(change.file, self._root) or self._streaks[change.file] < 2


def _content(file: Path) -> str | None:
    try:
        return digest(file)
    except OSError:
        return None
