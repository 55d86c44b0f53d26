"""Taking a step, and learning from what it shows the bots."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

from ..values.errors import PlayerUnavailableError
from ..values.known_names import Registry
from .chat import Chat
from .knowledge import Knowledge
from .menus import Screen
from .offers import command_aliases, offered_commands
from .outcomes import History
from .round import Round
from .steps import Action, Step, actions_of


class Learner:
    """The part of an `Explorer` that makes no plans."""

    def __init__(self, knowledge: Knowledge, current: Round, random: Random) -> None:
        self.last_actions: list[tuple[Action, str]] = []
        """What the bots did last, each with the title of the menu that was open."""
        self._knows = knowledge
        self._round = current
        self._random = random
        self._chats = {bot: Chat(knowledge, current, bot) for bot in current.players}
        self._routes: dict[int, list[Action]] = {bot: [] for bot in current.players}
        self._screens: dict[int, Screen | None] = {}
        self._history = History()
        self._latest: dict[tuple[int, str], object] = {}
        self._repeats: Counter[tuple[int, str]] = Counter()
        """For a bot and a command's label, how often in a row the same line has had the same outcome."""
        self._reached: tuple[int, int, str] | None = None
        """The sender of the latest command that another bot heard of, that bot, and the command's label."""

    def _learn(self, bot: int) -> None:
        knows, server = self._knows, self._round.server
        if knows.aliases is None:
            knows.aliases = command_aliases(self._round.session.server)
        with suppress(PlayerUnavailableError):
            tree = offered_commands(self._round.players[bot])
            knows.commands.learn_tree(tree, server.known_names.keys(Registry.COMMAND, True), knows.aliases)
        if knows.has_mcdr:
            knows.commands.learn_usage("!!help", in_chat=True)

    def _close_menu(self, bot: int) -> None:
        if self._screen(bot):
            self._take(Action(bot, "close", in_menu=True))

    def _take(self, step: Step) -> object:
        if any(action.bot not in (None, *self._round.players) for action in actions_of(step)):
            return None
        acting = [(action.bot, action) for action in actions_of(step) if action.bot is not None]
        moves = [(action, self._title(bot)) for bot, action in acting]
        if any(self._knows.is_fatal(*move) for move in moves):
            return None
        self.last_actions = moves or self.last_actions
        taken = len(self._round.steps)
        result = self._round.perform(step)
        if len(self._round.steps) == taken:
            self._screens = {}
            for bot, _ in acting:
                self._respawn(bot)
            return None
        self._knows.actions += len(acting)
        for bot, action in acting:
            if action.method == "rejoin":
                self._chats[bot] = Chat(self._knows, self._round, bot)
            if not action.in_menu and action.method != "use_item":
                self._routes[bot] = []
            self._routes[bot].append(action)
        self._observe(step)
        return result or True

    def _respawn(self, bot: int) -> None:
        with suppress(PlayerUnavailableError):
            if bot in self._round.online() and self._round.players[bot].health() <= 0:
                self._round.perform(Action(bot, "respawn"))

    def _screen(self, bot: int) -> Screen | None:
        """The bot's open menu. Asking costs a request, so that is only for a bot that is about to act or just has."""
        if bot not in self._screens:
            menu, route = self._round.menu(bot), self._routes[bot]
            screen = self._screens[bot] = self._knows.menus.screen(menu, route, self._random) if menu.open else None
            if screen and not screen.earlier:
                screen.earlier = self._history.actions()
            if screen and 0 < len(screen.route) < len(route):
                self._routes[bot] = [replace(action, bot=bot) for action in screen.route]
        return self._screens[bot]

    def _title(self, bot: int | None) -> str:
        screen = None if bot is None else self._screen(bot)
        return screen.title if screen else ""

    def _observe(self, step: Step | None) -> None:
        """Learn from what the bots have been shown since the step before."""
        self._screens = {}
        heard = {bot: self._chats[bot].read() for bot in self._round.online()}
        messages = [message for each in heard.values() for message in each]
        if isinstance(step, Action) and step.method != "tab_complete":
            route = self._routes[step.bot][:-1] if step.in_menu and step.bot is not None else ()
            way = (*self._history.actions(), *route, step)
            outcome = self._knows.note_outcome(way, messages, self._title(step.bot))
            self._history.add(step, outcome)
            if step.bot is not None and (command := self._knows.command_of(step)):
                key = step.bot, command.label
                is_repeat = self._latest.get(key) == (step, outcome)
                self._latest[key], self._repeats[key] = (step, outcome), self._repeats[key] + 1 if is_repeat else 0
                if others := [bot for bot in heard if heard[bot] and bot != step.bot]:
                    self._reached = step.bot, self._random.choice(others), command.label
