"""Every error that LightKeeper raises. A mismatch in an assertion is a plain AssertionError instead."""

from enum import Enum


class LightkeeperError(Exception):
    """The base of all our errors. The message says what happened, then what to do."""


class LightkeeperWarning(UserWarning):
    """A test may be passing for the wrong reason. With the setting `strict = true`, it fails instead."""


class InvalidArgumentError(LightkeeperError, ValueError):
    """A call was given a value that it cannot use. Nothing was changed."""


class MalformedDataError(LightkeeperError, ValueError):
    """Bytes or text from a server do not follow their format, or pass a stated limit."""


class UnsupportedError(LightkeeperError):
    """This backend cannot do what was asked."""

    def __init__(self, backend: str, capability: str, advice: str = "") -> None:
        super().__init__(backend, capability, advice)
        self.backend = backend
        self.capability = capability

    def __str__(self) -> str:
        return f"the {self.backend} backend does not support {self.capability}. {self.args[2]}".rstrip()


class SetupError(LightkeeperError):
    """No test can run until the user changes something, so the server is not started again."""


class SettingsError(SetupError):
    """The settings are wrong."""


class ProvisionError(SetupError):
    """A server, JDK, plugin or world could not be fetched, built or installed."""


class StartupError(SetupError):
    """The server did not start, or a plugin did not load."""


class ServerUnavailableError(LightkeeperError):
    """The server is stopped, has died or does not answer."""


class WaitTimeoutError(LightkeeperError, TimeoutError):
    """The server is well, but what was waited for did not happen in time."""


class CommandFailedError(LightkeeperError, AssertionError):
    """A console command that was run with `check=True` was unknown, or failed."""


class BotJoinTimeoutError(WaitTimeoutError):
    """A login was neither completed nor refused in time."""


class BotJoinDeniedError(LightkeeperError):
    """The server refused a login, or kicked the bot as it joined. `reason` is the text that a player would read."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name = name
        self.reason = reason

    def __str__(self) -> str:
        return f"the server refused the login of {self.name}: {self.reason}"


class Unavailable(Enum):
    """Why a bot cannot act."""

    DEAD = "dead"
    DISCONNECTED = "disconnected"
    REMOVED = "removed"


class PlayerUnavailableError(LightkeeperError):
    """A bot is dead, disconnected or removed. `detail` is the death message or the kick reason, if any."""

    def __init__(self, name: str, reason: Unavailable, detail: str = "") -> None:
        super().__init__(name, reason, detail)
        self.name = name
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        detail = f" ({self.detail})" if self.detail else ""
        advice = "Call respawn() first." if self.reason is Unavailable.DEAD else "Call rejoin() to bring it back."
        return f"{self.name} is {self.reason.value}{detail}. {advice}"


# Tracebacks and warnings then show the name that users import.
for _public in list(globals().values()):
    if isinstance(_public, type) and _public.__module__ == __name__:
        _public.__module__ = "lightkeeper"
