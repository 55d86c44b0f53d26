"""The server's JVM."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..values.errors import StartupError


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
    return port


class Jvm:
    """A process in a session of its own, so that Ctrl-C reaches only the tests and a kill reaches its children too."""

    def __init__(self, command: Sequence[str], folder: Path, output: Path, variables: Mapping[str, str]) -> None:
        try:
            with output.open("ab") as log:
                self._child = subprocess.Popen(
                    command,
                    cwd=folder,
                    env={**os.environ, **variables},
                    stdin=subprocess.PIPE,
                    stdout=log,
                    stderr=subprocess.STDOUT,
                    start_new_session=True,
                )
        except OSError as error:
            raise StartupError(f"cannot run {command[0]} in {folder}: {error}") from None

    def exit_code(self, timeout: float | None = 0) -> int | None:
        """The exit code, or None if the process still runs after `timeout` seconds."""
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(timeout)
        return self._child.returncode

    def kill(self) -> None:
        if sys.platform == "win32":
            self._child.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.communicate()
