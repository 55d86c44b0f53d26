"""The error of a strict double."""

from lightkeeper.values.errors import LightkeeperError


class UnconfiguredError(LightkeeperError, AssertionError):
    """Plugin code asked a strict double something that the test had not told it. The message names the builder call."""
