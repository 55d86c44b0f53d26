"""Choosing what the bots do next: first what is untried, then more of what has had new outcomes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ..values.capability import Capability
from ..values.errors import MalformedDataError, PlayerUnavailableError, UnsupportedError
from .arguments import Example
from .commands import Command
from .icons import cursor_of
from .knowledge import Knowledge
from .learner import Learner
from .lines import Typist
from .menus import Screen
from .outcomes import choose_rare
from .round import Round
from .steps import PLACEHOLDERS, Action, Together, shape_of, typing, waiting

_PHASE_STEPS = 50
_MOST_PERMUTED = 40
_LONGEST_SHARED = 5
_CLICKS_PER_VISIT = 8
_HOTBAR_SLOTS = 9
_DISTURBANCES = ("nothing", "remove", "command", "command", "nothing", "rejoin", "expire", "command", "wait")


class Explorer(Learner):
    """Plays one round. Each of its phases keeps to a few commands, so that their steps meet in many orders."""

    def __init__(self, knowledge: Knowledge, current: Round, example: Example, is_time_up: Callable[[], bool]) -> None:
        super().__init__(knowledge, current, example.random)
        self._example = example
        self._is_time_up = is_time_up
        self._sprints = Capability.SPRINT in current.session.server.capabilities
        self._focus: list[Command] = []
        self._liking_for_menus = 1.0

    def play(self, *, learn: bool, phases: int) -> None:
        """With `learn`, first read which commands there are."""
        if self._round.is_over or not self._round.online():
            return
        if learn:
            self._learn(self._random.choice(self._round.online()))
        self._observe(None)
        for _ in range(phases):
            if not self._is_time_up() and not self._round.is_over:
                self._play_phase()
        if self._sprints and self._random.random() < 0.5:
            self._take(waiting(10))

    def _play_phase(self) -> None:
        random, knows = self._random, self._knows
        bot, self._liking_for_menus = random.choice(list(self._round.players)), random.choice((0.15, 0.15, 1))
        self._choose_focus()
        if knows.outcomes and all(each.sent for each in knows.commands.known.values()):
            roll = random.random()
            if roll < 0.55:
                self._retrace()
            if 0.4 < roll < 0.9:
                self._permute()
        for _ in range(_PHASE_STEPS):
            if self._is_time_up():
                break
            if random.random() < (0.15 if self._screens.get(bot) else 0.4):
                bot = random.choice(list(self._round.players))
            self._act(bot)
            reached, self._reached = self._reached, None
            if reached:
                self._answer(*reached)
                self._reached = None

    def _choose_focus(self) -> None:
        """A few commands, and some whose names have a part in common with theirs, as /home and /sethome do."""
        random, known = self._random, list(self._knows.commands.known.values())
        if known:
            self._focus = random.choices(known, [each.weight for each in known], k=random.choice((2, 3, 4, 6, 10)))
            name = self._focus[0].label.rpartition(":")[2].lstrip("/!")
            related = [each for each in known if name[:3] in each.label or name[-4:] in each.label]
            self._focus += random.sample(related, min(len(related), 3))

    def _permute(self) -> None:
        """Two bots send each form of each command once, with usual values, in a random order.

        Any three of them come in a given order one time in six, however many there are. So this finds commands that
        depend on each other, which a focus would have to hold by chance. At times each is sent twice in a tick.
        """
        random, known = self._random, self._knows.commands.known.values()
        forms = [(command, syntax) for command in known for syntax in command.full_syntaxes()]
        forms = random.sample(forms, min(len(forms), _MOST_PERMUTED))
        turns = [(bot, *form) for bot in self._round.online()[:2] for form in forms]
        random.shuffle(turns)
        is_doubled = random.random() < 0.25
        for bot, command, syntax in turns:
            if bot in self._round.online() and not self._is_time_up():
                self._close_menu(bot)
                line = self._knows.composer.line_in(command, syntax, self._typist(bot), is_usual=True)
                if action := self._typing(bot, command, line):
                    self._take(Together((action, action)) if is_doubled else action)
        self._reached = None

    def _retrace(self) -> None:
        """Go the way to an outcome that was new. Often, something comes in between before its last step."""
        random, knows = self._random, self._knows
        *earlier, last = choose_rare(knows.outcomes, random).way
        self._focus += filter(None, map(knows.command_of, (*earlier[-3:], last)))
        for action in earlier:
            self._take_anyway(action)
        if random.random() < 0.5:
            self._disturb(random.choice(list(self._round.players)), last)
        self._take_anyway(last)
        self._reached = None

    def _take_anyway(self, action: Action) -> None:
        if action.bot is not None and action.bot in self._round.players and not action.in_menu:
            if action.bot not in self._round.online() and action.method not in ("remove", "rejoin"):
                self._take(Action(action.bot, "rejoin"))
            self._close_menu(action.bot)
        self._take(action)

    def _disturb(self, bot: int, context: object) -> None:
        """Each thing that may come in between takes its turn in a context, so that none is left to chance."""
        turn = self._knows.disturbances[context]
        self._knows.disturbances[context] += 1
        match _DISTURBANCES[turn % len(_DISTURBANCES)]:
            case "command":
                self._send_command(bot)
            case "wait":
                self._wait(bot)
            case "expire" if self._sprints:
                self._take(waiting(60))
            case "remove" | "rejoin" as method:
                self._take(Action(bot, method))

    def _answer(self, sender: int, recipient: int, label: str) -> None:
        """One bot's command has reached another, as an invitation does. The sender may do something else first."""
        random = self._random
        self._disturb(sender, label)
        if self._chats[recipient].buttons and random.random() < 0.8:
            self._click_chat(recipient)
        else:
            self._send_command(recipient)
        if random.random() < 0.5:
            self._send_command(sender)

    def _act(self, bot: int) -> None:
        random, menus = self._random, self._knows.menus
        if bot not in self._round.online():
            if not self._round.online() or random.random() < 0.3:
                self._take(Action(bot, "rejoin"))
                return
            bot = random.choice(self._round.online())
        screen, is_new = self._screen(bot), not all(each.sent for each in self._knows.commands.known.values())
        choices: list[tuple[Callable[[int], object], float]] = [
            (self._send_command, 120 if is_new else 45 if self._focus else 0),
            (self._use_menu, 0 if screen is None else self._pull_of(screen, 250) + 30 * self._liking_for_menus),
            (self._visit_menu, max((self._pull_of(each, 12) for each in menus.unfinished()), default=0)),
            (self._share_menu, 10 if screen else 0),
            (self._click_chat, 12 if self._chats[bot].buttons else 0),
            (lambda _: self._retrace(), 1.5 if self._knows.outcomes and not is_new else 0),
            (self._act_together, 5),
            (self._leave, 3),
            (self._wait, 3 if self._sprints else 0.5),
            (self._use_item, 2),
            (self._answer_dialog, 2),
            (self._chat, 1.5),
        ]
        random.choices(*zip(*choices, strict=True))[0](bot)

    def _pull_of(self, screen: Screen, most: float) -> float:
        """Rare clicks are left to the phases that like menus, so that the others get further with commands."""
        promise = self._knows.menus.promise(screen)
        return most * promise * (1 if promise == 1 else self._liking_for_menus)

    def _send_command(self, bot: int) -> None:
        if bot not in self._round.online():
            return
        self._close_menu(bot)
        if action := self._command(bot):
            self._take(action)
            self._answer_dialog(bot)

    def _command(self, bot: int) -> Action | None:
        random, commands = self._random, self._knows.commands
        unsent = [each for each in commands.known.values() if not each.sent]
        if not (choices := unsent if unsent and random.random() < 0.75 else self._focus):
            return None
        (command,) = random.choices(choices, [1 / (1 + self._repeats[bot, each.label]) ** 2 for each in choices])
        return self._typing(bot, command, self._knows.composer.line(command, self._typist(bot)))

    def _typing(self, bot: int, command: Command, line: str) -> Action | None:
        command.sent += 1
        command.since_news += 1
        return typing(bot, line) if self._knows.commands.allows(line) else None

    def _typist(self, bot: int) -> Typist:
        def complete(line: str) -> list[str]:
            is_allowed = self._knows.commands.allows(line)
            offers = self._take(Action(bot, "tab_complete", (line,))) if is_allowed else None
            return list(map(self._round.with_placeholders, offers)) if isinstance(offers, list) else []

        return Typist(self._example, PLACEHOLDERS[bot], self._others(bot), complete)

    def _use_menu(self, bot: int) -> None:
        random, menu, screen = self._random, self._round.menu(bot), self._screen(bot)
        assert screen
        roll = random.random()
        if menu.type == "anvil" and roll < 0.3:
            self._take(Action(bot, "type_text", (self._word(bot, screen.title)[:50],), in_menu=True))
        elif menu.type == "merchant" and roll < 0.3:
            self._take(Action(bot, "select_trade", (random.randrange(3),), in_menu=True))
        elif roll < (0.15 if cursor_of(menu) else 0.01):
            slots = tuple(sorted(random.sample(range(menu.size + 1), min(menu.size + 1, 2))))
            self._take(Action(bot, "drag", (slots,), in_menu=True))
        elif roll > 0.98:
            self._take(Action(bot, "click_outside", in_menu=True))
        else:
            self._take(self._knows.menus.choose_click(screen, bot, random))
            if not self._screen(bot) and roll > 0.3:  # A menu that closes often asks for an answer in chat.
                self._chat(bot, screen.title)

    def _visit_menu(self, bot: int) -> None:
        menus = self._knows.menus
        self._close_menu(bot)
        if unfinished := menus.unfinished():
            (screen,) = self._random.choices(unfinished, [menus.promise(each) for each in unfinished])
            for action in menus.route_for(screen, bot):
                self._take_anyway(action)
            for _ in range(_CLICKS_PER_VISIT):
                if (reached := self._screen(bot)) and menus.next_untried(reached) and not self._round.is_over:
                    self._use_menu(bot)

    def _share_menu(self, bot: int) -> None:
        """Another bot goes the same way, and both make one click, so that the second acts on what is out of date."""
        random, others = self._random, [each for each in self._round.online() if each != bot]
        if not others:
            return
        other = random.choice(others)
        self._close_menu(other)
        for action in self._routes[bot][:_LONGEST_SHARED]:
            self._take(replace(action, bot=other))
        if (screen := self._screen(bot)) and self._screen(other):
            click = self._knows.menus.choose_click(replace(screen, untried=[]), bot, random)
            both = click, replace(click, bot=other)
            for step in (Together(both),) if random.random() < 0.5 else both:
                self._take(step)

    def _click_chat(self, bot: int) -> None:
        self._close_menu(bot)
        if self._chats[bot].buttons:
            shape, action = self._chats[bot].choose_click(self._random)
            self._knows.buttons[shape] |= bool(self._take(action))

    def _act_together(self, bot: int) -> None:
        """One bot acts twice, or two bots do the same or each their own."""
        random, other = self._random, self._random.choice(self._round.online())
        first = self._quick_action(bot)
        is_alike = self._title(bot) == self._title(other)
        second = (
            replace(first, bot=other) if first and is_alike and random.random() < 0.5 else self._quick_action(other)
        )
        if first and second:
            self._take(Together((first, second)))

    def _quick_action(self, bot: int) -> Action | None:
        if not (screen := self._screen(bot)):
            return self._command(bot)
        if self._random.random() < 0.2:
            return Action(bot, "close", in_menu=True)
        return self._knows.menus.choose_click(replace(screen, untried=[]), bot, self._random)

    def _leave(self, bot: int) -> None:
        self._take(Action(bot, self._random.choice(("remove", "remove", "remove", "rejoin"))))

    def _wait(self, bot: int) -> None:
        self._take(waiting(self._random.choice((1, 3, 5, 5, 60) if self._sprints else (1, 3))))

    def _use_item(self, bot: int) -> None:
        with suppress(PlayerUnavailableError, UnsupportedError):
            if slots := [item.slot for item in self._round.players[bot].inventory().items if item.slot < _HOTBAR_SLOTS]:
                self._close_menu(bot)
                self._take(Action(bot, "select_hotbar_slot", (self._random.choice(slots),)))
                self._take(Action(bot, "use_item"))

    def _answer_dialog(self, bot: int) -> None:
        if Capability.DIALOGS in self._round.session.server.capabilities:
            with suppress(PlayerUnavailableError, MalformedDataError):
                if (dialog := self._round.players[bot].dialog()) and dialog.buttons:
                    self._take(Action(bot, "answer_dialog", (self._random.choice(dialog.buttons),)))

    def _chat(self, bot: int, after_menu: str = "") -> None:
        self._close_menu(bot)
        self._take(Action(bot, "chat", (self._word(bot, after_menu),)))

    def _word(self, bot: int, title: str) -> str:
        return self._knows.composer.answer(shape_of(title), self._typist(bot))

    def _others(self, bot: int) -> list[str]:
        return [PLACEHOLDERS[other] for other in self._round.players if other != bot]
