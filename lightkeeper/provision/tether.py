"""A script that runs a command, and kills it and its children when standard input closes.

The starter holds the other end of that pipe, so the command cannot outlive it, even after `kill -9`.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress


def _kill_at_end_of_input(child: "subprocess.Popen[bytes]") -> None:
    os.read(0, 1)
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, 9)


def main() -> int:
    try:
        child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        print(error)
        return 127
    threading.Thread(target=_kill_at_end_of_input, args=(child,), daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    sys.exit(main())
