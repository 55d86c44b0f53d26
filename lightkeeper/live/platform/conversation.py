"""The thread on which the agent's calls reach plugin code, and that code's requests to the agent."""

from collections import deque
from collections.abc import Callable, Mapping

from ...plugin.main_thread import MainThread
from ...values.errors import ServerUnavailableError, WaitTimeoutError
from ..launch import Launch, in_handler
from ..link import Json


class Conversation:
    """A handler's request can make the server call again, so the thread answers calls while it waits for a reply.

    `answer` gives a call's result, and `state` what each return tells the agent besides. Neither may raise.
    """

    def __init__(
        self,
        launch: Launch,
        timeout: float | None,
        answer: Callable[[Json], Json],
        state: Callable[[], Mapping[str, Json]],
    ) -> None:
        self.tick = 0
        """The tick of the call that is being answered."""
        self.hang: WaitTimeoutError | None = None
        """Where a handler was when the agent gave up on it. The agent makes no call until `platform.resume`."""
        self._launch = launch
        self._timeout = timeout
        self._answer = answer
        self._state = state
        self._lock = launch.reactor.lock
        self._calls: deque[Json] = deque()
        self._closed = False
        self._begin_thread()

    def is_main_thread(self) -> bool:
        return self._thread.is_current()

    def is_connected(self) -> bool:
        """Return False once the plugins or their server are gone, and on a thread that was abandoned after a hang."""
        abandoned = in_handler.get() and not self.is_main_thread()
        return not (self._closed or abandoned) and self._launch.is_running()

    def on_call(self, call: Json) -> None:
        """Queue a call of the agent. The I/O thread calls this."""
        self._calls.append(call)

    def on_hang(self, notice: Json) -> None:
        """Abandon the stuck thread, which Python cannot stop, and start another. The I/O thread calls this."""
        self.hang = self._thread.stuck(self._timeout)
        self._thread.close()
        self._calls.clear()
        self._begin_thread()

    def ask(self, op: str, /, **arguments: Json) -> Json:
        """Make a request from any thread, and wait for its result. Only the test's thread times the server out."""
        link = self._launch.link
        with self._lock:
            number = self.tell(op, **arguments)
        self._serve_until(lambda: number in link.replies)
        if number not in link.replies:
            raise ServerUnavailableError(
                f"{op} got no answer: the plugin has timed out or unloaded, or its server is down"
            )
        return self._launch.result_of(link.replies.pop(number))

    def tell(self, op: str, /, **arguments: Json) -> int | None:
        """Send a request without waiting, and return its number. Nothing is sent unless `is_connected()`."""
        with self._lock:
            return self._launch.link.send(op, {**arguments, "plugin": True}) if self.is_connected() else None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._lock.notify_all()
        self._thread.close()
        if self._launch.is_running():  # Otherwise, a handler may still be running.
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
                self.tell("platform.return", call=call["call"], result=result, **self._state())
