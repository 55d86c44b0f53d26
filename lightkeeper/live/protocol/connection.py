"""Starting up, and looking into a server that does not answer."""

from typing import Literal, TypedDict

from . import Event, operation


class Hello(TypedDict):
    """Always the first message. A wrong token or protocol number ends the start."""

    token: str
    protocol: int


class Ready(TypedDict):
    """The plugins are loaded and the port is open. `version` is Minecraft's, and a capability is a `Capability`."""

    kind: str
    version: str
    capabilities: list[str]


class Failed(TypedDict):
    """No test can run. It comes instead of `ready` when a plugin did not load, or later when one exits the JVM."""

    reason: str


class Exiting(TypedDict):
    """The server has stopped, every shutdown hook has ended, and the exit code will be 0. Only Minestom sends it."""


HELLO = Event("hello", Hello)
READY = Event("ready", Ready)
FAILED = Event("failed", Failed)
EXITING = Event("exiting", Exiting)


@operation("configure")
def configure(*, sprint: Literal["off", "waits", "all"], watched_bots: int) -> None:
    """Pass on the settings that the agent needs. It is the first request. `slots` is sent for that many bots."""


@operation("probe.tick")
def probe_tick() -> int:
    """The tick count. Like every probe, it is answered off the main thread, so it works while that is stuck."""


@operation("probe.threads")
def probe_threads() -> str:
    """A thread dump."""


@operation("probe.coverage")
def probe_coverage() -> None:
    """Have JaCoCo save its data."""
