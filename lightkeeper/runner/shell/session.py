"""The shell's server, from its start to its end."""

import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from types import FrameType
from unittest import SkipTest

from ...lifecycle.marks import NO_MARKS
from ...lifecycle.origin import origin_of
from ...lifecycle.run import current_run
from ...lifecycle.test_scope import TestScope
from ...plugin.port import Plugin
from ...values import interrupt
from ...values.errors import InvalidArgumentError, SettingsError
from ..run import Exit
from .prompt import Prompt
from .transcript import Transcript


def run_shell(plugins: Sequence[tuple[str, str]]) -> Exit:
    """`plugins` are the module and the name of each Python plugin."""
    sys.path.insert(0, str(Path.cwd()))
    loaded = {name: _import_plugin(module, name) for module, name in plugins}
    if len(loaded) < len(plugins):
        raise InvalidArgumentError("two plugins have the same name. Give each --plugin once, or rename one of them.")
    with ExitStack() as closing:
        closing.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, _terminate))
        closing.callback(current_run().close)
        scope = TestScope(origin_of(None), "shell", "session", NO_MARKS)
        closing.callback(scope.close)
        try:
            scope.begin(loaded.values())
            scope.server()
            scope.set_seed(scope.report.seed)
            prompt = Prompt(scope, Transcript(plugins, scope.report.seed))
            prompt.namespace.update(loaded)
            return Exit.PASSED if prompt.run() else Exit.FAILED
        except SkipTest:
            raise SettingsError("skip is set, so no server starts. Remove it, or set LIGHTKEEPER_SKIP=false.") from None
        except KeyboardInterrupt as error:
            interrupt.record(error)
            raise


def _terminate(number: int, frame: FrameType | None) -> None:
    """The prompt would take a KeyboardInterrupt for Ctrl-C, and go on."""
    interrupt.record(KeyboardInterrupt())
    raise SystemExit(Exit.INTERRUPTED)


def _import_plugin(module: str, name: str) -> Plugin:
    try:
        plugin: Plugin | None = getattr(import_module(module), name, None)
    except ModuleNotFoundError as error:
        raise InvalidArgumentError(
            f"the plugin {module}:{name} cannot be imported: {error}. Start the shell where Python can import it."
        ) from None
    if not callable(plugin):
        raise InvalidArgumentError(f"the module {module} has no function {name!r}. Name the plugin as MODULE:NAME.")
    return plugin
