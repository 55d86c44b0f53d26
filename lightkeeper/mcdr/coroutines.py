"""The coroutines that plugins run on MCDReforged's event loop: waiting for them, and reporting their exceptions."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

from ..plugin.callbacks import name_of

T = TypeVar("T")

_MOST_TURNS = 100


class PluginCoroutines:
    """As with threads, one that begins while plugins load or the server starts is in the background."""

    def __init__(
        self, executor: Any, report: Callable[[str, BaseException], None], is_starting: Callable[[], bool]
    ) -> None:
        """`executor` is MCDReforged's async one, and has started."""
        self._loop: asyncio.AbstractEventLoop = executor.get_event_loop()
        self._report = report
        self._is_starting = is_starting
        self._was_used = False
        self._background: set[object] = set()
        submit = executor.submit
        executor.submit = lambda coroutine, **options: submit(self._watched(coroutine), **options)
        self._loop.set_exception_handler(self._on_error)
        asyncio.run_coroutine_threadsafe(asyncio.sleep(0), self._loop).result()
        self._own = asyncio.all_tasks(self._loop)

    def running(self) -> set[asyncio.Task[Any]]:
        """Return the tasks of plugins that have not ended."""
        return asyncio.all_tasks(self._loop) - self._own

    def busy(self) -> list[asyncio.Task[Any]]:
        """Return the tasks that a wait for idleness waits for."""
        return [task for task in self.running() if task not in self._background]

    def move_to_background(self) -> None:
        """Stop waiting for the tasks that run now."""
        self._background.update(self.running())

    def flush(self) -> Future[None] | None:
        """Return a future for when each coroutine has run up to a real wait, or None if there has been none."""
        if not (self._was_used or self.running()):
            return None

        async def pass_turns() -> None:
            self._background.add(asyncio.current_task())
            for _ in range(_MOST_TURNS):  # Bounded, for a coroutine that spins on sleep(0).
                await asyncio.sleep(0)
                if not vars(self._loop)["_ready"]:
                    return

        return asyncio.run_coroutine_threadsafe(pass_turns(), self._loop)

    def cancel_all(self) -> None:
        """Cancel what the plugins have left running."""
        for task in self.running():
            self._loop.call_soon_threadsafe(task.cancel)
        self._background.clear()

    def _watched(self, coroutine: Coroutine[Any, Any, T]) -> Coroutine[Any, Any, T]:
        """MCDReforged logs a coroutine's exception only once all earlier coroutines have ended, which may be never."""
        self._was_used = True
        in_background = self._is_starting()

        async def watch() -> T:
            if in_background:
                self._background.add(asyncio.current_task())
            try:
                return await coroutine
            except Exception as error:
                self._report(f"the coroutine {name_of(coroutine)}", error)
                raise

        return watch()

    def _on_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if "exception" in context:
            self._report("a coroutine", context["exception"])
