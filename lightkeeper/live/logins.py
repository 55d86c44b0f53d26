"""Taking bots from their connection to their spawn."""

import time
from collections.abc import Sequence

from ..values.errors import BotJoinDeniedError, BotJoinTimeoutError, LightkeeperError
from ..values.players import BotSpec
from ..wire.versions import State
from .barrier import Batch
from .bot import Bot
from .protocol import ticks
from .state import ServerState

GROUP_SIZE = 100
"""How many bots log in at once. Each join is sent to every player, and a server drops bots that fall far behind."""
_MOST_UNANSWERED = 32
"""A server queues 50 connections. The system drops a further one, and tries it again only a second later."""
_ANSWER_TIMEOUT = 0.05


def log_in(state: ServerState, bots: Sequence[Bot], specs: Sequence[BotSpec], timeout: float) -> None:
    """Return when all are in the world. Each group has `timeout` seconds."""
    for start in range(0, len(bots), GROUP_SIZE):
        group, deadline = bots[start : start + GROUP_SIZE], time.monotonic() + timeout
        for index, bot in enumerate(group):
            if index >= _MOST_UNANSWERED:
                _await_answer(state, group[index - _MOST_UNANSWERED])
            _connect(state, bot, specs[start + index].address)
        for bot in group:
            _await_spawn(state, bot, timeout, deadline)
        state.barrier.flush(dict.fromkeys(group, Batch(b"", "join")))
        # A kick in the join event may reach the bot before or after its first position.
        for bot in bots[: start + GROUP_SIZE]:
            if not bot.online:
                raise _denial(state, bot)


def _await_answer(state: ServerState, bot: Bot) -> None:
    """Wait only briefly, because a plugin may hold up the logins that the server has long since accepted."""
    state.process.reactor.wait(lambda: bot.client.state is not State.LOGIN or not bot.online, _ANSWER_TIMEOUT)


def _connect(state: ServerState, bot: Bot, address: str | None) -> None:
    try:
        bot.connect(state.process.port, address)
    except OSError as error:
        state.request(ticks.now())  # If the server has died, that is the better report.
        problem = f"{bot.name} cannot connect to port {state.process.port}: {error}"
        advice = f". On macOS, first run `sudo ifconfig lo0 alias {address}`." if address else ""
        raise LightkeeperError(problem + advice) from None
    state.bots[bot.name] = bot


def _await_spawn(state: ServerState, bot: Bot, timeout: float, deadline: float) -> None:
    def ended() -> bool:
        return bot.moves > 0 or not bot.online

    if not state.process.wait_up_to(ended, deadline - time.monotonic(), f"the login of {bot.name}"):
        tick = state.request(ticks.now())
        raise BotJoinTimeoutError(
            f"{bot.name} was still in the {bot.client.state.value} phase after {timeout:g} s, though the server"
            f" answers and is at tick {tick}. Look for a plugin that holds up the login."
        )
    if bot.fault or not bot.moves:
        raise _denial(state, bot)


def _denial(state: ServerState, bot: Bot) -> LightkeeperError:
    if bot.fault:
        return bot.fault
    state.request(ticks.now())  # If the server has died, that is the better report.
    silent = f"it closed the connection in the {bot.client.state.value} phase"
    return BotJoinDeniedError(bot.name, bot.disconnect_reason.text if bot.disconnect_reason else silent)
