"""A harness for command trees, and a tree to try it on."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from os import PathLike
from typing import Any

from lightkeeper.plugin.commands import Argument, Command
from lightkeeper.plugin.parsers import Choice, Integer, OnlinePlayer
from lightkeeper.plugin.port import Registration, Sender

from .fake_platform import FakePlatform
from .platforms import Platforms
from .plugins import Plugins
from .senders import FakeConsole, FakePlayer
from .shape_errors import SHAPE_ERRORS, ShapeError


class CommandHarness:
    """Registers trees on `platform`, and types lines."""

    def __init__(self, platform: FakePlatform) -> None:
        self.platform = platform
        self._trees: dict[str, Command] = {}

    def register(self, tree: Command) -> Registration:
        """See `Command.register`."""
        registration = tree.register(self.platform)
        self._trees[tree.name] = tree
        return registration

    def dispatch(self, sender: FakePlayer | FakeConsole, line: str) -> list[str]:
        """Type `line`, and return the messages that it brought the sender. An unknown command fails the test."""
        before = len(sender.chat_components)
        if not self.platform.dispatch(sender, line):
            raise AssertionError(f"expected a command for {line!r}\n  registered: {self.paths()}")
        return sender.messages[before:]

    def tab_complete(self, sender: FakePlayer | FakeConsole, line: str) -> list[str]:
        """See `FakePlatform.tab_complete`."""
        return self.platform.tab_complete(sender, line)

    def paths(self) -> list[str]:
        """Each way to run something in the trees that are registered now, such as "bank pay <to> [amount]"."""
        return [path for name, tree in self._trees.items() if self.platform.captured(name) for path in _paths(tree)]

    def assert_tree(self, *paths: str) -> None:
        """Fail unless `paths()` gives these, in any order."""
        missing, extra = set(paths) - set(self.paths()), set(self.paths()) - set(paths)
        if missing or extra:
            raise AssertionError(f"the command tree differs\n  missing: {sorted(missing)}\n  extra: {sorted(extra)}")


def _paths(node: Command) -> Iterator[str]:
    if node.run is not None:
        yield " ".join([node.name, *map(str, node.arguments)])
    for child in node.children:
        yield from (f"{node.name} {path}" for path in _paths(child))


def _reply(label: str) -> Callable[..., None]:
    def run(sender: Sender, **values: object) -> None:
        shown = [f"{name}={getattr(value, 'name', value)}" for name, value in values.items()]
        sender.send_message(" ".join([label, *shown]))

    return run


class Commands:
    """For tests of command trees."""

    @staticmethod
    def harness(prefix: str, data_folder: str | PathLike[str]) -> CommandHarness:
        """A harness on an installed strict platform. The plugin is named `prefix`, and only its senders are online."""
        builder = Platforms.strict().plugin_extractor(Plugins.fake(prefix, data_folder))
        return CommandHarness(builder.online_players([]).capturing_commands().install())

    @staticmethod
    def reference_tree() -> Command:
        """`/town`, four levels deep. Each node answers with its own name and arguments, as in "add who=Alex"."""
        who, rank = Argument("who", OnlinePlayer()), Argument("rank", Choice("guest", "builder"), optional=True)
        add = Command("add", _reply("add"), arguments=[who, rank], permission="town.members.add")
        members = Command("members", _reply("members"), children=[add], aliases=["m"])
        claim = Command("claim", _reply("claim"), arguments=[Argument("size", Integer(1, 16))], players_only=True)
        plot = Command("plot", children=[claim, members])
        motto = Command("motto", _reply("motto"), arguments=[Argument("text", greedy=True)], permission="town.motto")
        return Command("town", _reply("town"), children=[plot, motto], aliases=["t"])

    @staticmethod
    def shape_errors() -> list[ShapeError]:
        """Every kind of illegal declaration."""
        return list(SHAPE_ERRORS)


class CommandShapeErrors:
    """Checks that a command harness refuses each declaration of `Commands.shape_errors()`."""

    @staticmethod
    def check(harness: CommandHarness) -> list[str]:
        """Pass each illegal declaration to `harness.register`, and then a legal one.

        Returns one line for each illegal declaration that the harness accepts or refuses for another reason, and one if
        it refuses the legal one.
        """
        problems = [f"{case.name}: {problem}" for case in SHAPE_ERRORS if (problem := _problem(harness, case))]
        try:
            harness.register(Command("legal_shape", _reply("legal"))).cancel()
        except Exception as error:
            problems.append(f"legal declaration: it was refused with {error!r}")
        return problems


def _declared_on_use(case: ShapeError) -> Command:
    """An illegal Command cannot be made, so this one is declared, and refused, only when a harness looks into it."""

    class Deferred(Command):
        def __getattribute__(self, name: str) -> Any:
            return Command if name == "__class__" else getattr(case.declare(), name)

    return object.__new__(Deferred)


def _problem(harness: CommandHarness, case: ShapeError) -> str | None:
    try:
        registration = harness.register(_declared_on_use(case))
    except Exception as error:
        return None if case.fragment in str(error) else f"expected a refusal with {case.fragment!r}, got {error!r}"
    with suppress(Exception):
        registration.cancel()
    return "it was accepted"
