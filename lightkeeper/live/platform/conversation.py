"""The thread on which the agent's calls reach plugin code, and that code's requests to the agent."""

from collections import deque
from collections.abc import Callable

from ...plugin.main_thread import MainThread
from ...values.errors import ServerUnavailableError, WaitTimeoutError
from ..protocol import Request, T
from ..protocol.platform import Call, CallResult, Hung
from ..server_process import ServerProcess, in_handler


class Conversation:
    """A handler's request can make the server call again, so the thread answers calls while it waits for a reply.

    `answer` gives a call's result, and `build_return` the request that ends the call with it. Neither may raise.
    """

    def __init__(
        self,
        process: ServerProcess,
        timeout: float | None,
        answer: Callable[[Call], CallResult],
        build_return: Callable[[Call, CallResult], Request[None]],
    ) -> None:
        self.tick = 0
        """The tick of the call that is being answered."""
        self.hang: WaitTimeoutError | None = None
        """Where a handler was when the agent gave up on it. The agent makes no call until `platform.resume`."""
        self._process = process
        self._timeout = timeout
        self._answer = answer
        self._build_return = build_return
        self._lock = process.reactor.lock
        self._calls: deque[Call] = deque()
        self._closed = False
        self._begin_thread()

    def is_main_thread(self) -> bool:
        return self._thread.is_current()

    def is_connected(self) -> bool:
        """Return False once the plugins or their server are gone, and on a thread that was abandoned after a hang."""
        abandoned = in_handler.get() and not self.is_main_thread()
        return not (self._closed or abandoned) and self._process.is_running()

    def on_call(self, call: Call) -> None:
        """Queue a call of the agent. The I/O thread calls this."""
        self._calls.append(call)

    def on_hang(self, event: Hung) -> None:
        """Abandon the stuck thread, which Python cannot stop, and start another. The I/O thread calls this."""
        self.hang = self._thread.stuck(self._timeout)
        self._thread.close()
        self._calls.clear()
        self._begin_thread()

    def request(self, request: Request[T]) -> T:
        """Make a request from any thread, and wait for its result. Only the test's thread times the server out."""
        link = self._process.link
        with self._lock:
            number = self.send(request)
        self._serve_until(lambda: number in link.replies)
        if number not in link.replies:
            raise ServerUnavailableError(
                f"{request.op} got no answer: the plugin has timed out or unloaded, or its server is down"
            )
        result: T = self._process.result_of(link.replies.pop(number))
        return result

    def send(self, request: Request[object]) -> int | None:
        """Send a request without waiting, and return its number. Nothing is sent unless `is_connected()`."""
        with self._lock:
            return self._process.link.send(request.with_fields(plugin=True)) if self.is_connected() else None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._lock.notify_all()
        self._thread.close()
        if self._process.is_running():  # Otherwise, a handler may still be running.
            self._thread.join(self._timeout)

    def _begin_thread(self) -> None:
        self._thread = MainThread()
        self._thread.submit(self._run)

    def _run(self) -> None:
        in_handler.set(True)
        self._serve_until(lambda: False)

    def _serve_until(self, done: Callable[[], bool]) -> None:
        while True:
            with self._lock:
                self._lock.wait_for(
                    lambda: done() or not self.is_connected() or (self._calls and self.is_main_thread())
                )
                if done() or not self.is_connected():
                    return
                call = self._calls.popleft()
            self.tick = call["tick"]
            result = self._answer(call)
            with self._lock:  # So that no worker's `platform.wake` comes between reading the state and sending it.
                self.send(self._build_return(call, result))
