"""What MCDReforged takes for the server's process. The server itself belongs to the backend."""

import queue
from collections.abc import Callable
from types import SimpleNamespace


class VirtualProcess:
    """One life of the server, as lines in and lines out. Any thread may use it."""

    def __init__(self, on_input: Callable[[str], None], on_kill: Callable[[], None]) -> None:
        self.exit_code: int | None = None
        self.kill = on_kill
        self._on_input = on_input
        self._output: queue.Queue[bytes | None] = queue.Queue()
        self.line: bytes | None = None
        """The line that MCDReforged is about to read. None is the end of the output."""

    def write(self, data: bytes) -> None:
        """Take what MCDReforged writes to standard input."""
        for line in data.decode(errors="replace").split("\n"):
            if line.strip():
                self._on_input(line.strip())

    def print(self, line: str) -> None:
        """Add a line to standard output."""
        if self.exit_code is None:
            self._output.put(f"{line}\n".encode(errors="replace"))

    def end(self, exit_code: int) -> None:
        """Close standard output."""
        if self.exit_code is None:
            self.exit_code = exit_code
            self._output.put(None)

    def feed(self, read_line: Callable[[], None]) -> None:
        """Call `read_line` for each line of output, and once more for its end."""
        ended = False
        while not ended:
            self.line = self._output.get()
            ended = self.line is None
            try:
                read_line()
            finally:
                self._output.task_done()

    def wait_until_read(self, timeout: float | None) -> bool:
        """Return whether MCDReforged has read all of the output within `timeout` seconds."""
        with self._output.all_tasks_done:
            return self._output.all_tasks_done.wait_for(lambda: not self._output.unfinished_tasks, timeout)


class ProcessManagerStandIn:
    """Replaces `ServerProcessManager`, through which newer versions of MCDReforged reach their server."""

    StartArguments = SimpleNamespace

    def __init__(self, spawn: Callable[[], VirtualProcess]) -> None:
        self._spawn = spawn
        self._process: VirtualProcess

    def start(self, arguments: object) -> None:
        self._process = self._spawn()

    def read_line(self) -> SimpleNamespace | None:
        line = self._process.line
        return None if line is None else SimpleNamespace(line=line, is_stdout=True)

    def write(self, data: bytes) -> None:
        self._process.write(data)

    def is_alive(self) -> bool:
        return self._process.exit_code is None

    def get_pid(self) -> None:
        """None, so that no plugin signals the test process in the belief that it is the server."""

    def get_return_code(self) -> int | None:
        return self._process.exit_code

    def reset(self) -> None:
        """Nothing is held after the end."""


class PopenStandIn:
    """Replaces the `Popen` that older versions of MCDReforged hold. It is its own `stdin` and `stdout`."""

    pid = None

    def __init__(self, process: VirtualProcess) -> None:
        self.stdin = self.stdout = self
        self.write = process.write
        self._process = process

    def __iter__(self) -> object:
        return iter(filter(None, [self._process.line]))

    def poll(self, timeout: float | None = None) -> int | None:
        return self._process.exit_code

    def flush(self) -> None:
        """Nothing is buffered, and nothing is held."""

    wait, close = poll, flush
