"""The title on a player's screen. Its two halves arrive apart, and either may change while the other stays."""

from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.screen import Title
from lightkeeper.wire.events import TitleShown

_DEFAULT_TICKS = 10 + 70 + 20
_TICKS_BETWEEN_TIMES = 20


class Titles:
    """Reports each pair of title and subtitle that a client shows.

    Bukkit sends a title before its subtitle and Adventure after it. So a half that follows the other in the same moment
    amends what that one reported. A bot's only clock is the time that the server sends once a second, so it may take a
    title to be showing for up to two seconds too long.
    """

    __slots__ = ("_duration", "_subtitle", "_ticks_left", "_time", "_title", "_unpaired")

    def __init__(self) -> None:
        self._duration = _DEFAULT_TICKS
        self._time: int | None = None
        self._title: ChatComponentSnapshot | None = None
        self._subtitle: ChatComponentSnapshot | None = None
        self._unpaired: str | None = None
        """The half that arrived last, if the other may still follow in this moment."""
        self._ticks_left = 0

    def show_title(self, text: ChatComponentSnapshot) -> TitleShown:
        paired, amends = self._unpaired == "subtitle", self._unpaired == "subtitle" and self._title is not None
        self._title, self._unpaired = text, None if paired else "title"
        self._ticks_left, self._time = self._duration, None
        return TitleShown(_title(text, self._subtitle), amends)

    def show_subtitle(self, text: ChatComponentSnapshot) -> TitleShown | None:
        paired = self._unpaired == "title"
        self._subtitle, self._unpaired = text, None if paired else "subtitle"
        return None if self._title is None else TitleShown(_title(self._title, text), amends=paired)

    def set_times(self, fade_in: int, stay: int, fade_out: int) -> None:
        """Timings start a new title, so the next half does not belong to the last one."""
        self._duration = sum(
            ticks if ticks >= 0 else usual for ticks, usual in ((fade_in, 10), (stay, 70), (fade_out, 20))
        )
        self._ticks_left, self._time = self._duration, None
        self.end_moment()

    def clear(self, *, reset: bool) -> None:
        self._title, self._subtitle, self._unpaired = None, None, None
        if reset:
            self._duration = _DEFAULT_TICKS

    def end_moment(self) -> None:
        """Note that time has passed, so that the next half is a change of its own."""
        self._unpaired = None

    def set_time(self, ticks: int) -> None:
        """Take the age of the world."""
        self._unpaired = None
        if self._title is None:
            return
        if self._time is not None:
            self._ticks_left -= min(max(ticks - self._time, 0), _TICKS_BETWEEN_TIMES)
        self._time = ticks
        if self._ticks_left <= 0:
            self.clear(reset=False)


def _title(title: ChatComponentSnapshot, subtitle: ChatComponentSnapshot | None) -> Title:
    return Title(str(title), str(subtitle or ""), (title, subtitle) if subtitle else (title,))
