"""Python code that writes the pid of a process to a file, and hangs. As a script it is a build with a child."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import psutil


def hang(pid):
    Path(os.environ["PID_FILE"]).write_text(f"{pid}\n")
    threading.Event().wait()


if __name__ == "__main__":
    subprocess.Popen(["sleep", "300"])
    own = psutil.Process()
    supervisor = next(each for each in own.parents() if "supervisor.py" in " ".join(each.cmdline()))
    hang(supervisor.pid if "supervisor" in sys.argv else own.pid)
