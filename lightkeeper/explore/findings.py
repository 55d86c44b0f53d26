"""What went wrong, and which occurrences have one cause."""

import re
import traceback
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path, PureWindowsPath

from ..values.errors import LightkeeperError, WaitTimeoutError
from ..values.items import Item
from ..values.server import ServerErrorSnapshot
from .steps import Scenario, anonymous, shape_of

_SHOWN_LINES = 8
_JAVA_FRAME = re.compile(r"^\s*(?:at )?(?:\S*/)?([\w$]+(?:\.[\w$<>]+)+)\(([^()]*)\)", re.MULTILINE)
_PYTHON_FRAME = re.compile(r'File "(.+)", line (\d+)')
_NOT_A_PLUGIN = re.compile(
    r"(javax?|jdk|sun|com\.sun|kotlin|lightkeeper|org\.(bukkit|spigotmc|apache|jctools|slf4j|yaml|sqlite)|io\.(papermc|netty)"
    r"|net\.(minestom\.server|minecraft|glowstone|kyori|md_5)|com\.(google|mojang|destroystokyo)|it\.unimi)\."
)
_OUR_PACKAGE = str(Path(__file__).parent.parent)
_OTHER_THREAD = re.compile(r"ThreadPoolExecutor|ForkJoin|AsyncTask|CompletableFuture\$Async|VirtualThread")


class Kind(StrEnum):
    ERROR = "logged error"
    BOOT_ERROR = "error at boot"
    HANG = "hang"
    CRASH = "crash"
    ICON = "icon taken"
    INVARIANT = "broken invariant"


@dataclass(frozen=True)
class Symptom:
    """Symptoms are the same bug if they have the same `cause`."""

    kind: Kind
    key: tuple[str, ...]
    summary: str
    detail: str = ""
    evidence: tuple[str, ...] = ()
    """Texts that the failure of a test has if it failed for this reason."""
    is_asynchronous: bool = False
    icon: Item | None = None
    """For a taken icon: the item, if the player would have no such item without the bug."""

    @property
    def cause(self) -> tuple[str, ...]:
        return (self.kind, *self.key)


@dataclass(frozen=True)
class Finding:
    """A symptom, and the steps up to it. `online` are the bots that were there when it showed."""

    symptom: Symptom
    scenario: Scenario
    online: tuple[int, ...]
    repeats: int = 1
    """How often a test must go through the scenario, if the symptom shows only by chance."""

    @property
    def size(self) -> tuple[bool, int, int]:
        """Of two findings with one cause, the smaller makes the better test."""
        return self.symptom.icon is None, len(list(self.scenario.actions())), len(self.scenario.bots)


def logged(entry: ServerErrorSnapshot, typed: Iterable[str]) -> Symptom:
    """The cause is the innermost exception's class and the plugin's line. With no trace, it is the message's shape.

    `typed` are the arguments of the latest command, which a message often repeats.
    """
    trace, detail = entry.stack_trace, entry.to_display_string(_SHOWN_LINES)
    heads = [number for number, line in enumerate(trace) if line.startswith("Caused by: ")]
    thrown = trace[heads[-1]].removeprefix("Caused by: ").partition(":")[0] if heads else entry.throwable_class
    place = next(filter(None, (plugin_line("\n".join(trace[head:])) for head in [*reversed(heads), 0])), None)
    name = (thrown or "").rpartition(".")[2]
    elsewhere = bool(_OTHER_THREAD.search("\n".join(trace)))
    if place:
        if place not in detail:
            detail += next((f"\n  {line}" for line in trace if place in line), "")
        return Symptom(Kind.ERROR, (name, place), f"{name or 'an error'} at {place}", detail, (name, place), elsewhere)
    message = entry.message.partition("\n")[0]
    if frame := _JAVA_FRAME.search("\n".join(trace[heads[-1] if heads else 0 :])):
        summary = f"{name} at {frame[2]}, with no line of a plugin in its trace"
        return Symptom(Kind.ERROR, (name, frame[2]), summary, detail, (name,), elsewhere)
    shape = _without(message, typed)
    longest = max(re.split(r"#|<player>", shape), key=len)
    return Symptom(Kind.ERROR, (name, shape.replace("<player>", "#")), anonymous(message), detail, (longest,))


def went_down(error: LightkeeperError, last_action: str) -> Symptom:
    """A hang or a crash. Its cause is the line at which a plugin is stuck, or else what the bot did last."""
    text = str(error)
    report = text.partition("The console ends:")[0]
    headline = report.partition("\n")[0]
    if isinstance(error, WaitTimeoutError) or "did not finish" in headline:
        place = plugin_line(report)
        summary = f"stuck at {place}" if place else f"no answer after {last_action}"
        detail = "\n".join(report.splitlines()[:_SHOWN_LINES])
        # The line itself may change from one look to the next, as in a loop.
        key = place.partition(":")[0] if place else ""
        return Symptom(Kind.HANG, (key, last_action), summary, detail, (type(error).__name__, key))
    summary = f"{headline.partition(' during ')[0].rstrip('. ')} after {last_action}"
    detail = "\n".join(text.splitlines()[1:][-_SHOWN_LINES:])
    return Symptom(Kind.CRASH, (last_action,), summary, detail, (type(error).__name__,))


def disabled(plugin: str) -> Symptom:
    summary = f"the plugin {plugin} has been disabled"
    return Symptom(Kind.CRASH, (summary,), summary, evidence=(summary,))


def broken(name: str, error: AssertionError) -> Symptom:
    detail = "".join(traceback.format_exception(error, limit=-1)[1:]).rstrip()
    return Symptom(Kind.INVARIANT, (name,), f"{name} does not hold", detail, (f"in {name}", "AssertionError"))


def plugin_line(trace: str) -> str | None:
    """The innermost line of a Java or Python trace that is not the server's, the language's or ours."""
    for method, place in _JAVA_FRAME.findall(trace):
        if not _NOT_A_PLUGIN.match(method) and re.search(r"\.\w+(:\d+)?$|Unknown Source|SourceFile", place):
            return str(place if re.search(r"\.\w+:\d+$", place) else method)
    library = str(Path(re.__file__).parent.parent)
    for file, line in reversed(_PYTHON_FRAME.findall(trace)):
        if not file.startswith((_OUR_PACKAGE, library, "<")):
            return f"{PureWindowsPath(file).name}:{line}"
    return None


def has_evidence(failure: str, evidence: Sequence[str]) -> bool:
    """Whether a test's failure, with the errors that it logged, shows a symptom."""
    text = _PYTHON_FRAME.sub(r"\1:\2", failure)
    return all(part in text for part in evidence)


def _without(message: str, typed: Iterable[str]) -> str:
    for word in typed:
        message = re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", "#", message)
    return re.sub(r"#( #)+", "#", shape_of(message))
