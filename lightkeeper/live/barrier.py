"""Sending actions, and waiting until their effects have reached every bot. docs/architecture.md explains how."""

import itertools
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Literal, NamedTuple, TypeAlias

from ..settings import Settings
from ..values.capability import Capability
from ..values.errors import WaitTimeoutError
from ..wire.session import BARRIER_CHANNEL
from .bot import Bot
from .protocol import Request, T, ticks
from .right_clicks import RightClickLimit
from .server_process import ServerProcess, refuse_in_handler

Kind: TypeAlias = Literal["action", "chat", "tab", "join", "step"]

_PONG_TIMEOUT = 1.0
_DELIVERY_WITHOUT_PONG = 0.05
# A plugin may move a player in every tick, so the confirmations cannot be followed to their end.
_MAX_ARRIVALS = 2


class Batch(NamedTuple):
    """One bot's packets, and the kind of marker that must follow them."""

    data: bytes
    kind: Kind


class _Counts(NamedTuple):
    exits: int
    moves: int


class Barrier:
    """`bots` is the live collection of the server's bots. `passed` is called at the end of each barrier."""

    def __init__(
        self, process: ServerProcess, bots: Collection[Bot], settings: Settings, passed: Callable[[], None]
    ) -> None:
        self._passed = passed
        self._process = process
        self._bots = bots
        self._join_timeout = settings.join_timeout
        self._sprints = settings.sprint == "all"
        self._agent_keeps_time = self._sprints and {Capability.BUKKIT, Capability.SPRINT} <= process.capabilities
        self._right_clicks = RightClickLimit() if process.kind == "spigot" else None
        self._nonces = itertools.count(1)
        self._lock = threading.RLock()
        self._held: dict[Bot, Batch] | None = None

    @property
    def holding(self) -> bool:
        return self._held is not None

    def act(self, bot: Bot, batch: Batch) -> None:
        with self._lock:
            uses = bot.client.take_use_count()
            if self._right_clicks:
                self._right_clicks.add(bot, uses)
            if self._held is None:
                with self._within_click_limit():
                    self.flush({bot: batch})
            else:
                earlier = self._held.get(bot, Batch(b"", "action"))
                self._held[bot] = Batch(earlier.data + batch.data, "chat" if earlier.kind == "chat" else batch.kind)

    def step(self, bot: Bot, data: bytes) -> None:
        """Send packets, and let a tick pass. A sprinted tick would not wait for them, so there a barrier does."""
        if self._sprints:
            self.flush({bot: Batch(data, "step" if self._agent_keeps_time else "join")}, arrivals=0)
        else:
            bot.send(data)
            self._process.request(ticks.wait(count=1, sprint=False))

    def wait_ticks(self, count: int) -> None:
        """Return when exactly `count` ticks have passed, and the bots have received what was sent up to then."""
        self.request(ticks.wait(count=count, sprint=True), settle=False)

    def request(self, request: Request[T], *, settle: bool = True) -> T:
        """Have the agent change something, and return its reply once the effects have reached every bot."""
        refuse_in_handler()
        with self._lock:
            if self.holding:
                return self._process.request(request)
            recipients, nonce = self._recipients(), next(self._nonces)
            result = self._process.request(request.with_fields(barrier=str(nonce), settle=settle))
            self._await(nonce, recipients, ())
            self._confirm_moves(recipients, _MAX_ARRIVALS)
            return result

    @contextmanager
    def together(self) -> Iterator[None]:
        with self._lock:
            held = self._held = {}
            try:
                yield
            except BaseException:
                if self._right_clicks:
                    self._right_clicks.discard()
                raise
            finally:
                self._held = None
            with self._within_click_limit():
                self.flush(held, in_one_tick=True)

    def flush(self, batches: Mapping[Bot, Batch], *, in_one_tick: bool = False, arrivals: int = _MAX_ARRIVALS) -> None:
        """Send each bot's packets with a marker behind them, and wait for the echo."""
        with self._lock:
            recipients, nonce = self._recipients(), next(self._nonces)
            senders = [bot for bot in batches if bot in recipients]
            if not senders:
                self.request(ticks.settle())
                return
            with self._ticks_held(senders, nonce) if in_one_tick else self._process.reactor.lock:
                for bot in senders:
                    data, kind = batches[bot]
                    bot.send(data + _marker(bot, f"{nonce} {len(senders)} {kind}"))
            if self._agent_keeps_time:
                self._hurry(senders, nonce, is_queued=in_one_tick)
            self._await(nonce, recipients, senders)
            if any(bot.echo < nonce for bot in senders):
                # A sender left, perhaps before its marker was read. Unlike an action, a marker can be sent again.
                self._await_return(senders)
                self.flush(dict.fromkeys(senders, Batch(b"", "action")), arrivals=arrivals)
            else:
                self._confirm_moves(recipients, arrivals)

    def await_ready(self, bot: Bot) -> None:
        """Wait out a change of world or a return to configuration, during which the server would ignore the bot."""
        self._await_return([bot])

    def _within_click_limit(self) -> AbstractContextManager[None]:
        return self._right_clicks.sending() if self._right_clicks else nullcontext()

    def _recipients(self) -> dict[Bot, _Counts]:
        with self._process.reactor.lock:
            return {bot: _Counts(bot.exits, bot.moves) for bot in self._bots if bot.in_game}

    def _await(self, nonce: int, recipients: Mapping[Bot, _Counts], senders: Collection[Bot]) -> None:
        waiting = list(recipients)

        def gone(bot: Bot) -> bool:
            return bot.exits != recipients[bot].exits

        def passed() -> bool:
            while waiting and (waiting[-1].echo >= nonce or gone(waiting[-1])):
                waiting.pop()
            return not waiting or any(gone(bot) and bot.echo < nonce for bot in senders)

        self._process.wait(passed, "a bot's action" if senders else "a change")
        self._process.tick = max([self._process.tick, *(bot.echo_tick for bot in senders)])
        if any(map(gone, recipients)):
            self._process.request(ticks.now())  # If the bots left because the server died, say that instead.

    def _confirm_moves(self, recipients: Mapping[Bot, _Counts], arrivals: int) -> None:
        """Wait until the server has heard that each bot which it moved has arrived."""
        moved = [
            bot
            for bot, before in recipients.items()
            if bot.online and (before != (bot.exits, bot.moves) or not bot.client.spawned)
        ]
        if moved and arrivals:
            self._await_return(moved)
            self.flush(dict.fromkeys(moved, Batch(b"", "join")), arrivals=arrivals - 1)
        else:
            self._passed()

    def _await_return(self, bots: Collection[Bot]) -> None:
        def away() -> list[str]:
            return [bot.name for bot in bots if bot.online and not bot.client.spawned]

        if away() and not self._process.wait_up_to(lambda: not away(), self._join_timeout, "a bot's return"):
            raise WaitTimeoutError(
                f"the server took {', '.join(away())} out of the world, and did not bring it back"
                f" within {self._join_timeout:g} s"
            )

    @contextmanager
    def _ticks_held(self, senders: Collection[Bot], nonce: int) -> Iterator[None]:
        """Let no tick pass until the server's network threads have queued what is sent inside."""
        self._process.request(ticks.hold())
        try:
            yield
            if not self._await_queued(senders, nonce):
                time.sleep(_DELIVERY_WITHOUT_PONG)
        finally:
            self._process.request(ticks.release())

    def _hurry(self, senders: Collection[Bot], nonce: int, *, is_queued: bool) -> None:
        """End the tick that the agent holds. Only speed depends on this: the next idle tick would read the markers."""
        if not is_queued:
            self._await_queued(senders, nonce)
        if any(bot.echo < nonce for bot in senders):
            self._process.link.send(ticks.hurry(nonce=str(nonce)))

    def _await_queued(self, senders: Collection[Bot], nonce: int) -> bool:
        """Wait for a pong, which a network thread sends once it has queued a bot's earlier packets.

        Returns False at once if the protocol has no ping.
        """
        waiting = [bot for bot in senders if bot.client.protocol.has_ping_request]
        if not waiting:
            return False
        for bot in waiting:
            bot.send(bot.encode(lambda client: client.ping_request(nonce) if client.spawned else None))

        def queued() -> bool:
            while waiting and (max(waiting[-1].pong, waiting[-1].echo) >= nonce or not waiting[-1].in_game):
                waiting.pop()
            return not waiting

        self._process.reactor.wait(queued, _PONG_TIMEOUT)
        return True


def _marker(bot: Bot, text: str) -> bytes:
    with bot.lock:
        return bot.encode(lambda client: client.payload(BARRIER_CHANNEL, text.encode())) if bot.in_game else b""
