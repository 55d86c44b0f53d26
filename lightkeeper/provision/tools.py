"""Running javac, BuildTools and the like, with a deadline."""

import codecs
import locale
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from lightkeeper.values.errors import ProvisionError
from lightkeeper.values.interrupt import wait_interruptibly
from lightkeeper.values.terminal import without_escapes

# Arguments for Popen that keep the terminal's Ctrl-C from the child. Windows ignores `start_new_session`.
OWN_PROCESS_GROUP: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}

_TAIL_LINES = 80
_TAIL_BYTES = 1 << 20


def unicode_prefix() -> list[str]:
    """What to put before a java command so that it can open a path with an accent.

    The JVM decodes paths by the locale and has no option for it. Under LC_ALL=C it would find no plugin in `café/`.
    """
    ascii_only = sys.platform == "linux" and codecs.lookup(locale.getencoding()).name == "ascii"
    return ["/usr/bin/env", "LC_ALL=C.UTF-8"] if ascii_only else []


def start(
    command: Sequence[str | Path], *, cwd: Path, output: IO[bytes] | int, env: Mapping[str, str] | None = None
) -> "subprocess.Popen[bytes]":
    """Start `command` so that it ends, with all its children, when the result's `stdin` closes or we die."""
    supervisor = [sys.executable, "-I", "-S", str(Path(__file__).with_name("supervisor.py")), *unicode_prefix()]
    # In a process group of its own, the supervisor is not hit by Ctrl-C before it has cleaned up.
    return subprocess.Popen(
        [*supervisor, *command],
        cwd=cwd,
        env=env,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        **OWN_PROCESS_GROUP,
    )


def exit_status(process: "subprocess.Popen[bytes]", timeout: float | None) -> int | None:
    """The exit status, or None if the process still runs after `timeout` seconds."""

    def has_exited(seconds: float | None) -> bool:
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        return process.returncode is not None

    return process.returncode if wait_interruptibly(has_exited, timeout) else None


def kill_group(leader: "subprocess.Popen[bytes]") -> None:
    """Kill all that is left of a process that was started with OWN_PROCESS_GROUP. Windows has no such groups."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader.pid, signal.SIGKILL)


def attempt(
    command: Sequence[str | Path], *, what: str, cwd: Path, timeout: float, env: Mapping[str, str] | None = None
) -> tuple[int, str]:
    """The exit status and the output of `command`. Passing the deadline is a ProvisionError."""
    with tempfile.TemporaryFile() as log:
        with start(command, cwd=cwd, output=log, env=env) as process:
            status = None
            try:
                status = exit_status(process, timeout)
            finally:
                # After a kill, the supervisor or the command has left the others behind. A daemon has its own group.
                if status != 0:
                    kill_group(process)
        log.seek(max(0, log.seek(0, 2) - _TAIL_BYTES))
        output = log.read().decode(errors="replace")
    if status is None:
        raise ProvisionError(f"{what} did not finish in {timeout:g} s. Its last output:\n{_tail(output)}")
    return status, output


def run(
    command: Sequence[str | Path], *, what: str, cwd: Path, timeout: float, env: Mapping[str, str] | None = None
) -> str:
    """The output of `command`, which must succeed in time."""
    status, output = attempt(command, what=what, cwd=cwd, timeout=timeout, env=env)
    if status != 0:
        raise ProvisionError(f"{what} failed with exit status {status}. Its last output:\n{_tail(output)}")
    return output


def _tail(output: str) -> str:
    return "\n".join(without_escapes(output).splitlines()[-_TAIL_LINES:])
