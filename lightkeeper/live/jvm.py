"""The server's JVM."""

import os
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..provision.tools import OWN_PROCESS_GROUP, exit_status, kill_group
from ..values.errors import StartupError
from .console import open_for_append


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
    return port


class Jvm:
    """A process in a group of its own, so that Ctrl-C reaches only the tests and a kill reaches its children too."""

    def __init__(self, command: Sequence[str], folder: Path, output: Path, variables: Mapping[str, str]) -> None:
        try:
            with open_for_append(output) as log:
                self._child = subprocess.Popen(
                    command,
                    cwd=folder,
                    env={**os.environ, **variables},
                    stdin=subprocess.PIPE,
                    stdout=log,
                    stderr=subprocess.STDOUT,
                    **OWN_PROCESS_GROUP,
                )
        except OSError as error:
            raise StartupError(f"cannot run {command[0]} in {folder}: {error}") from None

    def exit_code(self, timeout: float | None = 0) -> int | None:
        """The exit code, or None if the process still runs after `timeout` seconds."""
        return exit_status(self._child, timeout)

    def kill(self) -> None:
        if sys.platform == "win32":
            import psutil

            descendants = []
            with suppress(psutil.Error):
                # Popen still has the process's handle, so its number is not another's, even after its exit.
                descendants = psutil.Process(self._child.pid).children(recursive=True)
            self._child.kill()
            for descendant in descendants:
                with suppress(psutil.Error):
                    descendant.kill()
        else:
            kill_group(self._child)
        self._child.communicate()
