"""The title on a player's screen. Its two halves arrive apart, and either may change while the other stays."""

from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.screen import Title
from lightkeeper.wire.events import TitleShown

_USUAL_TIMES = (10, 70, 20)
_TICKS_BETWEEN_AGES = 20


class Titles:
    """Reports each pair of title and subtitle that a client shows.

    Bukkit sends a title before its subtitle and Adventure after it. So a half that follows the other in the same moment
    amends what that one reported.

    A bot has no clock of its own, since ticks may be sprinted. It has the world's age, which most servers send each
    second, and the ticks that the agent tells it. Each counts from its first reading after the title, so a title may be
    taken to show for too long, and never for too short.
    """

    __slots__ = (
        "_age",
        "_duration",
        "_last_tick",
        "_subtitle",
        "_tick",
        "_tick_is_now",
        "_ticks_left",
        "_title",
        "_unpaired",
    )

    def __init__(self) -> None:
        self._title: ChatComponentSnapshot | None = None
        self._subtitle: ChatComponentSnapshot | None = None
        self._unpaired: str | None = None
        """The half that arrived last, if the other may still follow in this moment."""
        self._duration = sum(_USUAL_TIMES)
        self._ticks_left = 0
        self._age: int | None = None
        self._tick = 0
        self._tick_is_now = False
        self._last_tick: int | None = None
        """The agent's tick in which the title has gone, once that is known."""

    def show_title(self, text: ChatComponentSnapshot) -> TitleShown:
        paired = self._unpaired == "subtitle"
        amends = paired and self._title is not None
        self._title, self._unpaired = text, None if paired else "title"
        self._start()
        return TitleShown(_title(text, self._subtitle), amends)

    def show_subtitle(self, text: ChatComponentSnapshot) -> TitleShown | None:
        paired = self._unpaired == "title"
        self._subtitle, self._unpaired, self._tick_is_now = text, None if paired else "subtitle", False
        return None if self._title is None else TitleShown(_title(self._title, text), amends=paired)

    def set_times(self, *times: int) -> None:
        """Take the ticks of fading in, staying and fading out. The next half does not belong to the last title."""
        self._duration = sum(usual if ticks < 0 else ticks for ticks, usual in zip(times, _USUAL_TIMES, strict=True))
        self._unpaired = None
        self._start()

    def clear(self, *, reset: bool) -> None:
        self._title = self._subtitle = self._unpaired = None
        if reset:
            self._duration = sum(_USUAL_TIMES)

    def set_age(self, age: int) -> None:
        """Take the world's age, which jumps when the bot changes worlds."""
        self._unpaired = None
        if self._age is not None:
            self._ticks_left -= min(max(age - self._age, 0), _TICKS_BETWEEN_AGES)
        self._age = age
        if self._title is not None and self._ticks_left <= 0:
            self.clear(reset=False)

    def set_tick(self, tick: int, *, before_a_title: bool) -> None:
        """Take the agent's tick: that of a barrier, or that of the title packet which follows."""
        if not before_a_title or tick != self._tick:
            self._unpaired = None
        self._tick, self._tick_is_now = tick, before_a_title
        if self._last_tick is None:
            self._last_tick = tick + self._duration
        elif self._title is not None and tick >= self._last_tick:
            self.clear(reset=False)

    def _start(self) -> None:
        self._ticks_left, self._age = self._duration, None
        self._last_tick, self._tick_is_now = self._tick + self._duration if self._tick_is_now else None, False


def _title(title: ChatComponentSnapshot, subtitle: ChatComponentSnapshot | None) -> Title:
    return Title(str(title), str(subtitle or ""), (title, subtitle) if subtitle else (title,))
