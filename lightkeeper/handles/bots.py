"""Joining bots, and having them act at once."""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from ipaddress import IPv4Address

from ..scope import current_scope
from ..values.arguments import finite, flag, several, shown, text, whole
from ..values.errors import InvalidArgumentError
from ..values.geometry import Point, place
from ..values.players import BotSpec
from ..values.source import users_line
from ..values.suspicion import warn
from . import inputs
from .bot_context import BotContext, log_in
from .context import Context
from .player import Player
from .steps import Handle
from .world import World, world_name

MOST_AT_ONCE = 1000


class Bots(Handle):
    """Joins bots. Each leaves after the test or class that joined it, and what the game saved about it is deleted."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def join(
        self,
        name: str | None = None,
        *,
        world: World | str | None = None,
        at: Point | None = None,
        permissions: Iterable[str] = (),
        health: float | None = None,
        vulnerable: bool = False,
        locale: str = "en_us",
        timeout: float | None = None,
        op: bool = False,
        channels: Iterable[str] = (),
        address: str | None = None,
        second_login: bool = False,
    ) -> Player:
        """Log a bot in, under a unique name if none is given. Every option holds before plugins see the join.

        - `world` is a world or its name, and `at` a position. The server chooses what is not given.
        - `permissions` is a node or a list of nodes, and `op` makes the bot an operator.
        - `health` is more than 0, and full by default. Only a `vulnerable` bot can take damage.
        - `locale` is the client's language, and `channels` are the plugin channels that it registers.
        - `address` is the one that it connects from, in 127.0.0.0/8, as for a limit on accounts for each address.
          macOS needs an alias for any but 127.0.0.1.
        - With `second_login`, a name that is online, in any letter case, is left for the server to judge.

        Raises BotJoinDeniedError with the server's reason. After `timeout` seconds, by default the setting
        `join_timeout`, it raises BotJoinTimeoutError.
        """
        name = self._new_name() if name is None else inputs.bot_name(name)
        spec = _spec(name, world, at, permissions, health, vulnerable, locale, op, channels, address)
        if flag(second_login, "second_login"):
            names = itertools.chain([name], (f"{name}#{number}" for number in itertools.count(2)))
            spec = replace(
                spec, name=next(itertools.filterfalse(self._context.gateway.bots.is_online, names)), second_login=True
            )
        return self._join([spec], timeout)[0]

    def join_many(
        self,
        count: int,
        *,
        world: World | str | None = None,
        at: Point | None = None,
        permissions: Iterable[str] = (),
        health: float | None = None,
        vulnerable: bool = False,
        locale: str = "en_us",
        timeout: float | None = None,
        op: bool = False,
        channels: Iterable[str] = (),
        address: str | None = None,
    ) -> list[Player]:
        """Log `count` bots in at once, with unique names and the options of `join`. If one fails, none stays.

        `count` is at most 1,000, and 500 on Windows. They log in by the hundred, and `timeout` is for each hundred.
        Above 100 bots, Minestom is told to repeat their unchanged positions less often than once a second.
        """
        whole(count, "a number of bots", least=1, most=MOST_AT_ONCE)
        shared = _spec("", world, at, permissions, health, vulnerable, locale, op, channels, address)
        return self._join([replace(shared, name=self._new_name()) for _ in range(count)], timeout)

    def together(self) -> AbstractContextManager[None]:
        """Hold back the actions inside the `with` block, then have the server handle them all in one tick.

        Inside, an action has no result yet, and gives None where it would have given one. A block inside
        another is part of the outer one. A join inside is not held back.
        """
        server, line, entered = self._context.checked_server(), users_line(), False

        @contextmanager
        def block() -> Iterator[None]:
            nonlocal entered
            entered = True
            with server.together():
                yield

        def warn_unless_entered() -> None:
            if not entered:
                warn("together() does nothing outside a `with` statement. Write `with bots.together():`.", line)

        current_scope().check_at_end(warn_unless_entered)
        return block()

    def _new_name(self) -> str:
        return self._context.server.names.next("lk_bot_")

    def _join(self, specs: list[BotSpec], timeout: float | None) -> list[Player]:
        ids = log_in(self._context, specs, timeout)
        return [Player(BotContext(self._context, spec), uuid) for spec, uuid in zip(specs, ids, strict=True)]


def _spec(
    name: str,
    world: World | str | None,
    at: Point | None,
    permissions: Iterable[str],
    health: float | None,
    vulnerable: bool,
    locale: str,
    op: bool,
    channels: Iterable[str],
    address: str | None,
) -> BotSpec:
    if health is not None and finite(health, "a bot's health") <= 0:
        raise InvalidArgumentError(f"a bot must join with more than 0 health, not {health!r}")
    return BotSpec(
        name,
        None if world is None else world_name(world),
        None if at is None else place(at),
        tuple(inputs.permission(node) for node in several(permissions, "permissions")),
        None if health is None else float(health),
        flag(vulnerable, "vulnerable"),
        inputs.locale(locale),
        flag(op, "op"),
        tuple(text(channel, "a channel") for channel in several(channels, "channels")),
        None if address is None else _loopback(address),
    )


def _loopback(address: str) -> str:
    with suppress(ValueError):
        parsed = IPv4Address(text(address, "an address"))
        if parsed.is_loopback and str(parsed) not in ("127.0.0.0", "127.255.255.255"):
            return address
    raise InvalidArgumentError(f"a bot's address must be from 127.0.0.1 to 127.255.255.254, not {shown(address)}")
