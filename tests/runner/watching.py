"""`lightkeeper test --watch` in a process of its own, read as a user would read it."""

import os
import queue
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

WAITING = "Waiting for a change"


class Watching:
    def __init__(self, folder, *options, variables=None):
        self.folder = Path(folder)
        kept = {name: value for name, value in os.environ.items() if not re.match("LIGHTKEEPER_(?!.*CACHE)", name)}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "lightkeeper", "test", "--watch", *options],
            cwd=folder,
            env=kept | {"NO_COLOR": "1"} | (variables or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdout.close()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(None)

    def until(self, pattern=WAITING, timeout=120):
        """The output up to the next line that matches."""
        text = ""
        while True:
            try:
                line = self._lines.get(timeout=timeout)
            except queue.Empty:
                line = None
            if line is None:
                raise AssertionError(f"the watch never printed {pattern!r}:\n{text}")
            text += line
            if re.search(pattern, line):
                return text

    def after_writing(self, name, text):
        """The output of the run that follows."""
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.until()

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(60)
