"""A script that runs a command, and kills it and its children when standard input closes.

The parent process holds the other end of that pipe, so the command cannot outlive it, even after `kill -9`.
This script must lead a process group of its own, which the command joins.
"""

import os
import subprocess
import sys
import threading

if sys.platform == "win32":
    import ctypes

    # Every process that this one starts joins its job object, which is Windows' way to end a whole tree.
    _kernel = ctypes.WinDLL("kernel32")
    _job = _kernel.CreateJobObjectW(None, None)
    _kernel.AssignProcessToJobObject(_job, ctypes.c_void_p(_kernel.GetCurrentProcess()))


def _kill_at_end_of_input(child: "subprocess.Popen[bytes]") -> None:
    os.read(0, 1)
    if sys.platform == "win32":
        _kernel.TerminateJobObject(_job, 1)
        child.kill()  # Reached only if this process could not join the job.
    else:
        os.killpg(os.getpid(), 9)


def main() -> int:
    try:
        child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        print(error)
        return 127
    threading.Thread(target=_kill_at_end_of_input, args=(child,), daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    sys.exit(main())
