"""Run the tests, wait for a change, and run them again.

All runs share this process, and so its servers. Each file is watched from before it is read. A run during which one
changes is given up with no summary, and begun again.
"""

import argparse
import os
import signal
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from types import FrameType

from ...lifecycle.origin import file_of, origin_of
from ...lifecycle.run import current_run
from ...lifecycle.servers import ServerKey
from ...provision import additions, folders
from ...provision.build import build
from ...settings import PathPlugin, PluginEntry, Settings, SourcePlugin
from ...settings.discovery import read
from ...values import interrupt
from ...values.errors import LightkeeperError, SettingsError
from ...values.terminal import printable
from ..catalog import Entry, catalog
from ..console import Console
from ..loading import UsageError, is_stand_in, load
from ..records import FAILURES, Run
from ..run import Exit, capture_for, environment, judge, overrides, run_entries, selection, write_reports
from . import inputs
from .files import Change, Role, WatchedFiles
from .modules import ProjectModules
from .own_writes import OwnWrites

_NAMED_FILES = 3


def watch_tests(options: argparse.Namespace) -> Exit:
    """Returns only after Ctrl-C or SIGTERM, with every server closed."""
    for name, reason in (("list", "runs no test"), ("coverage", "stops the servers for its report")):
        if getattr(options, name):
            raise UsageError(f"--watch cannot be combined with --{name}, which {reason}.")
    watch = Watch(options)
    with environment(overrides(options)), ExitStack() as closing:
        for number in (signal.SIGINT, signal.SIGTERM):
            closing.callback(signal.signal, number, signal.signal(number, _interrupt))
        closing.callback(current_run().close)
        current_run().boot_listeners.append(watch.before_boot)
        closing.callback(current_run().boot_listeners.remove, watch.before_boot)
        additions.listeners().append(watch.before_adding)
        closing.callback(additions.listeners().remove, watch.before_adding)
        with suppress(KeyboardInterrupt):
            while True:
                watch.run_once()
                watch.wait()
    return Exit.INTERRUPTED


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Record it as well, because unittest's discovery and a test's bare `except` swallow the exception."""
    interrupt.record(error := KeyboardInterrupt())
    raise error


def _end_if_interrupted() -> None:
    if interrupt.happened():
        raise KeyboardInterrupt


class Watch:
    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._root = Path.cwd()
        self._console = Console(sys.stdout, verbose=options.verbose)
        self._capture = capture_for(options)
        self._files = WatchedFiles()
        self._modules = ProjectModules(self._before_import)
        self._own_writes = OwnWrites(self._root, lambda text: self._console.watching(printable(text)))
        self._changes: set[Change] = set()
        """The edits that no run has yet taken into account."""
        self._imported: set[Path] = set()
        self._settings: set[Settings] = set()
        self._folders: set[Path] = set()
        self._other_roots: set[Path] = set()
        """Of the settings that no test file has, but a server was started with."""
        self._built: set[tuple[Path, str | None]] = set()
        self._failed: set[str] = set()
        """The tests, and the classes and modules of the fixtures, that failed when they last ran."""
        self._began = 0.0
        """When the first run did."""

    def run_once(self) -> None:
        """Raises UsageError only the first time. Later, a target may be missing for a moment."""
        is_first, self._began = not self._began, self._began or time.time()
        changes, self._changes = self._changes, set()
        self._own_writes.begin_run()
        self._discard_what_is_outdated(changes)
        try:
            with self._modules.imported_anew():
                self._load_build_and_run({change.file for change in changes})
        except LightkeeperError as error:
            if is_first and isinstance(error, UsageError):
                raise
            self._console.not_run(printable(str(error)))
        _end_if_interrupted()

    def wait(self) -> None:
        """Return once a file has changed, which may have been during the run."""
        if not self._is_outdated():
            self._console.watching("Waiting for a change. Ctrl-C ends the watch.")
        while not self._changes:
            _end_if_interrupted()
            time.sleep(self._files.seconds_to_next_scan())
            self._changes.update(filter(self._own_writes.is_edit_between_runs, self._files.take_changes()))
        self._changes.update(filter(self._own_writes.is_edit_between_runs, self._files.take_until_quiet()))
        self._console.watching(f"Changed: {self._named(change.file for change in self._changes)}")

    def before_boot(self, key: ServerKey) -> None:
        """A `start()` block may have settings of its own, and a fresh server has further files."""
        settings = key.settings
        if all(settings.file != each.file for each in self._settings) and not self._is_scratch(settings.root):
            self._other_roots.add(settings.root)
            self._watch_build(settings)
            self._watch_server(settings)
        for overlay in key.overlays:
            if not self._is_scratch(path := settings.root / overlay):
                self._files.add(Role.SERVER, path, partial(inputs.copied_files, [path]))

    def before_adding(self, plugins: Sequence[PluginEntry], settings: Settings) -> None:
        for plugin in plugins:
            is_local = isinstance(plugin, PathPlugin | SourcePlugin)
            if is_local and not self._is_scratch(settings.root / str(plugin)):
                self._files.add(Role.SERVER, plugin, partial(inputs.plugin_files, [plugin], settings))

    def _before_import(self, file: Path) -> None:
        if not self._is_scratch(file):
            self._imported.add(file)
            self._files.add(Role.PYTHON, file, lambda: [file])

    def _is_scratch(self, path: Path) -> bool:
        """Whether a run has made this, in a server's folder or the temporary one, and so will delete it."""
        if any(path.is_relative_to(folders.parent(settings)) for settings in self._settings):
            return True
        with suppress(OSError):
            is_temporary = path.resolve().is_relative_to(Path(tempfile.gettempdir()).resolve())
            # A copy may have the time of its original, but not this one.
            return is_temporary and not path.is_relative_to(self._root) and path.stat().st_ctime >= self._began
        return False

    def _discard_what_is_outdated(self, changes: set[Change]) -> None:
        if any(change.role is Role.BUILD and not self._belongs_to_tests(change.file) for change in changes):
            self._built.clear()
        if any(change.role is Role.SERVER for change in changes):
            self._close_servers()
        current_run().begin_again()

    def _belongs_to_tests(self, file: Path) -> bool:
        is_helper = file in self._imported and not inputs.is_in_source_folder(file, self._root)
        return is_helper or fnmatch(file.name, self._options.pattern)

    def _close_servers(self) -> None:
        current_run().close()
        self._files.forget(Role.SERVER)

    def _load_build_and_run(self, changed: set[Path]) -> None:
        options = self._options
        targets = [Path(target.partition("::")[0]).resolve() for target in options.targets]
        for path in (self._root, *(each for each in targets if not each.is_relative_to(self._root))):
            self._files.add(Role.PYTHON, (path, "**"), partial(inputs.python_files, path))
        found = catalog(load(options.targets, options.pattern))
        _end_if_interrupted()
        entries = selection(options).apply(found)
        write_reports(options.output, None)
        classes = {type(entry.test) for entry in entries if not is_stand_in(entry.test)}
        current = {origin_of(file_of(cls)).folder for cls in classes}
        # A module that does not import for the moment will want its server again.
        self._folders = current | self._folders if any(is_stand_in(entry.test) for entry in entries) else current
        self._prepare()
        if self._is_outdated():
            return
        entries = self._ordered(entries, changed)
        run = run_entries(entries, self._console, self._capture, options, stop_if=self._should_stop, keep_servers=True)
        self._remember_failures(run)
        if self._is_outdated() and not run.interrupted:
            self._console.stopped("A file changed during this run, so its results do not count.")
            return
        write_reports(options.output, run)
        self._console.close(run)
        judge(run, self._console, len(found), options)

    def _prepare(self) -> None:
        """Build, close the servers that would be out of date, and watch what new ones will be made of."""
        used = set()
        for folder in self._folders | self._other_roots:
            self._files.add(Role.PYTHON, (folder, "settings"), partial(inputs.settings_files, folder))
            with suppress(SettingsError):  # The first test that needs them shows it.
                used.add(read(folder)[0])
        real = [settings for settings in used if settings.server != "fake" and not settings.skip]
        builds = {(settings.root, settings.build_command): settings for settings in real if settings.build_command}
        unbuilt = [key for key in builds if key not in self._built]
        # Before the build, because Windows lets nothing replace a jar that a server has open.
        if unbuilt or not self._settings <= used or any(map(inputs.has_outdated_jar, real)):
            self._close_servers()
        self._settings = used
        for settings in real:
            self._watch_build(settings)
        for key in unbuilt:
            build(builds[key])
            self._built.add(key)
        for settings in used:
            self._watch_server(settings)

    def _watch_build(self, settings: Settings) -> None:
        if settings.build_command:
            self._files.add(Role.BUILD, settings, partial(inputs.build_files, settings))

    def _watch_server(self, settings: Settings) -> None:
        self._files.add(Role.SERVER, settings, partial(inputs.server_files, settings))

    def _is_outdated(self) -> bool:
        changes = (each for each in self._files.take_changes() if each.file not in self._options.output)
        self._changes.update(filter(self._own_writes.is_edit_during_run, changes))
        return bool(self._changes)

    def _should_stop(self) -> bool:
        """Cheap enough to ask after every test. True too if that test has swallowed a Ctrl-C."""
        return interrupt.happened() or (not self._files.seconds_to_next_scan() and self._is_outdated())

    def _ordered(self, entries: Sequence[Entry], changed: set[Path]) -> list[Entry]:
        """Those that failed, then those whose file has changed, then the rest."""

        def rank(entry: Entry) -> tuple[bool, ...]:
            return *(owner not in self._failed for owner in _owners(entry)), self._root / entry.file not in changed

        return sorted(entries, key=rank)

    def _remember_failures(self, run: Run) -> None:
        for record in run.records:
            self._failed -= {record.name, record.suite, record.suite.rpartition(".")[0]}
        for record in run.records:
            if record.status in FAILURES:
                is_fixture = record.name.removeprefix(f"{record.suite}.").startswith(("setUp", "tearDown"))
                self._failed.add(record.suite if is_fixture else record.name)

    def _named(self, files: Iterable[Path]) -> str:
        names = sorted({str(file).removeprefix(f"{self._root}{os.sep}") for file in files})
        more = f" and {len(names) - _NAMED_FILES} more" if len(names) > _NAMED_FILES else ""
        return printable(", ".join(names[:_NAMED_FILES]) + more)


def _owners(entry: Entry) -> tuple[str, ...]:
    return printable(entry.name), printable(entry.suite), type(entry.test).__module__
