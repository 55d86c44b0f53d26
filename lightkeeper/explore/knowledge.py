"""What lasts from one round to the next."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from .commands import Command, Commands
from .lines import Composer
from .menus import Menus
from .outcomes import Outcome
from .steps import Action, label_of, line_of, shape_of

_MOST_OUTCOMES = 40
"""How many outcomes of one command count as new. One that answers at random has no end of them."""
_HISTORY = 2000
_MOST_FATAL = 3


@dataclass
class Knowledge:
    commands: Commands
    has_mcdr: bool = False
    menus: Menus = field(default_factory=Menus)
    composer: Composer = field(default_factory=Composer)
    aliases: dict[str, str] | None = None
    outcomes: list[Outcome] = field(default_factory=list)
    buttons: dict[str, bool] = field(default_factory=dict)
    """The shape of each clickable text in chat, and whether it has been clicked."""
    history: deque[Action] = field(default_factory=lambda: deque(maxlen=_HISTORY))
    """The latest commands that this server was sent."""
    avoided: dict[str, str] = field(default_factory=dict)
    """What has hung or crashed the server, with its label. Each further time would cost a timeout and a boot."""
    disturbances: Counter[object] = field(default_factory=Counter)
    actions: int = 0
    _outcomes: dict[str, dict[tuple[str, ...], Outcome]] = field(default_factory=dict)

    def command_of(self, action: Action) -> Command | None:
        line = line_of(action)
        return self.commands.find(line) if line else None

    def note_outcome(self, way: tuple[Action, ...], messages: Sequence[str], title: str) -> Outcome | None:
        """Remember what came of the last action of `way`. What a reply repeats of the command is no news."""
        action = way[-1]
        command, line = self.command_of(action), line_of(action) or ""
        typed = line.split()[bool(command) :]
        replies = (
            " ".join(word for word in text.split() if not any(map(word.__contains__, typed))) for text in messages
        )
        outcome = (*sorted(set(map(shape_of, replies))), shape_of(title))
        outcomes = self._outcomes.setdefault(command.label if command else action.method, {})
        if command:
            self.history.append(action)
        if outcome in outcomes:
            outcomes[outcome].seen += 1
            outcomes[outcome].way = min(outcomes[outcome].way, way, key=len)
        elif len(outcomes) < _MOST_OUTCOMES and (command or action.method.startswith("click")):
            new = outcomes[outcome] = Outcome(way)
            self.outcomes.append(new)
            if command:
                command.since_news = 0
                command.outcomes.append(new)
        return outcomes.get(outcome)

    def avoid(self, action: Action, title: str) -> None:
        self.avoided[_gist(action, title)] = label_of(action)
        self.history.clear()

    def is_fatal(self, action: Action, title: str) -> bool:
        if not self.avoided:
            return False
        is_hopeless = not action.in_menu and Counter(self.avoided.values())[label_of(action)] >= _MOST_FATAL
        return is_hopeless or _gist(action, title) in self.avoided


def _gist(action: Action, title: str) -> str:
    """A command's first two words, or a menu's slot."""
    if action.in_menu:
        return f'{action.method}({", ".join(map(str, action.arguments))}) in "{shape_of(title)}"'
    words = str(line_of(action) or (action.arguments or [action.method])[0]).split()[:2]
    return shape_of(" ".join(words))
