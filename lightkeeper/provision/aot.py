"""The JDK's ahead-of-time cache, which halves Minestom's boot.

It is made beside the first boot, so that no test waits for it. A damaged one fails its seal, and the JVM ignores one
that does not fit its options or jars, so the worst outcome is a boot at the usual speed.
"""

import atexit
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from lightkeeper.provision import tools
from lightkeeper.provision.cache import Cache, key_of
from lightkeeper.provision.jdk import Jdk
from lightkeeper.provision.progress import announce
from lightkeeper.values import interrupt
from lightkeeper.values.errors import ProvisionError

_FILE = "server.aot"
_TIMEOUT_AT_EXIT = 20.0
_TIMEOUT = 120.0


class AotCache:
    """The cache for one JDK and class path. `training` is the rest of a command line that boots and exits."""

    def __init__(self, cache: Cache, jdk: Jdk, class_path: Sequence[Path], training: Sequence[str]) -> None:
        self._cache = cache
        self._command = [str(jdk.java), f"-XX:AOTCacheOutput={_FILE}", *training]
        # The JVM compares the time of each jar too.
        self._key = key_of(jdk.version, self._command, [jar.stat().st_mtime_ns for jar in class_path])
        self._running: tuple[subprocess.Popen[bytes], Path, ExitStack] | None = None

    def options(self) -> list[str]:
        """The JVM options that use the cache. While there is none, there are no options, and one is being made."""
        if self._running and self._running[0].poll() is not None:
            self._finish(_TIMEOUT)
        folder = self._cache.find("aot", self._key)
        if folder is None:
            self._start()
        elif (folder / _FILE).is_file():
            return [f"-XX:AOTCache={folder / _FILE}", "-Xlog:aot*=off", "-Xlog:cds*=off"]
        return []

    def build(self) -> None:
        """Make the cache now, unless it is there or another process is making it."""
        self.options()
        self._finish(_TIMEOUT)

    def _start(self) -> None:
        if self._running:
            return
        # A lock that is taken is a TimeoutError, which is an OSError: that process will make the cache.
        with suppress(OSError, ProvisionError), ExitStack() as stack:
            stack.enter_context(self._cache.lock("training", self._key, wait=False))
            folder = stack.enter_context(self._cache.scratch())
            process = stack.enter_context(tools.start(self._command, cwd=folder, output=subprocess.DEVNULL))
            self._running = process, folder, stack.pop_all()
            atexit.register(self._finish_at_exit)

    def _finish_at_exit(self) -> None:
        interrupted = interrupt.happened()
        if self._running and self._running[0].poll() is None and not interrupted:
            announce("finishing a cache that makes later runs boot faster; this happens once")
        with suppress(KeyboardInterrupt):
            self._finish(0 if interrupted else _TIMEOUT_AT_EXIT)

    def _finish(self, timeout: float) -> None:
        if self._running is None:
            return
        (process, folder, stack), self._running = self._running, None
        with stack, suppress(ProvisionError):
            if (status := tools.exit_status(process, timeout)) is None:
                return
            made = status == 0 and (folder / _FILE).is_file()
            # A failure leaves an empty entry, so that every run does not pay to fail again.
            self._cache.entry("aot", self._key, lambda draft: made and (folder / _FILE).rename(draft / _FILE))
