"""Letting ticks pass, which a server, a player and a menu each offer."""

from ..values.arguments import whole
from .context import Context


def wait_ticks(context: Context, count: int) -> None:
    if whole(count, "a number of ticks", least=0):
        context.gateway.server.wait_ticks(count)
