"""Command trees: subcommands, typed arguments, permissions, usage lines and completion from one declaration."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from itertools import pairwise
from typing import NoReturn

from lightkeeper.plugin.callbacks import Undo, check_callable, name_of
from lightkeeper.plugin.parsers import CommandError, Parser, Word
from lightkeeper.plugin.port import Platform, Registration, Sender
from lightkeeper.plugin.registries import NO_PERMISSION, check_name, permits
from lightkeeper.values.arguments import text
from lightkeeper.values.errors import InvalidArgumentError


@dataclass(frozen=True)
class Argument:
    """A keyword argument of a command's function.

    One that is `optional` may be left out, and the function's own default applies. A `greedy` one takes all the rest.
    """

    name: str
    parser: Parser = field(default_factory=Word)
    _: KW_ONLY
    optional: bool = False
    greedy: bool = False

    def __post_init__(self) -> None:
        if not self.name.isidentifier():
            raise InvalidArgumentError(f"the argument {self.name!r} needs a name that a Python parameter can have")
        if isinstance(self.parser, type) or not (hasattr(self.parser, "parse") and hasattr(self.parser, "suggest")):
            raise InvalidArgumentError(
                f"the argument {self.name} needs a parser such as Integer(), not {self.parser!r}"
            )

    def __str__(self) -> str:
        name = f"{self.name}..." if self.greedy else self.name
        return f"[{name}]" if self.optional else f"<{name}>"


@dataclass(frozen=True)
class Command:
    """A node of a tree. `run` is called as `run(sender, **arguments)`. An illegal declaration is refused here.

    A sender needs the permission of every node on the way.
    """

    name: str
    run: Callable[..., object] | None = None
    _: KW_ONLY
    arguments: Sequence[Argument] = ()
    children: Sequence["Command"] = ()
    aliases: Sequence[str] = ()
    permission: str | None = None
    players_only: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.aliases, str):
            self._refuse(f"needs a list of aliases, such as [{self.aliases!r}]")
        for label in self._labels():
            check_name(label, "a command")
        if self.permission is not None:
            text(self.permission, "a permission")
        self._check_unique("label", self._labels())
        self._check_unique("subcommand", [label for child in self.children for label in child._labels()])
        self._check_unique("argument", [argument.name for argument in self.arguments])
        if self.children and self.arguments:
            self._refuse("has both subcommands and arguments, so a word could be either")
        for first, second in pairwise(self.arguments):
            if first.greedy:
                self._refuse(f"has {second} after {first}, which takes the rest of the line")
            if first.optional and not second.optional:
                self._refuse(f"has the required {second} after the optional {first}")
        if self.run is not None:
            self._check_signature(self.run)
        elif not self.children:
            self._refuse("needs a function to run, or subcommands")

    def register(self, platform: Platform) -> Registration:
        """Add this tree under its name and each alias. If one of them is taken, none is added."""
        with ExitStack() as added:
            for label in self._labels():
                run, complete = partial(self._run, platform, label), partial(self._complete, platform)
                added.callback(
                    platform.register_command(label, run, complete=complete, permission=self.permission).cancel
                )
            return Undo(added.pop_all().close)

    def _run(self, platform: Platform, path: str, sender: Sender, words: list[str]) -> None:
        if refusal := self._refusal(sender):
            raise CommandError(refusal)
        if words and (child := self._child(words[0])):
            child._run(platform, f"{path} {child.name}", sender, words[1:])
            return
        last = len(self.arguments) - 1
        if 0 <= last < len(words) and self.arguments[last].greedy:
            words = [*words[:last], " ".join(words[last:])]
        required = sum(not argument.optional for argument in self.arguments)
        if self.run is None or not required <= len(words) <= len(self.arguments):
            raise CommandError(self._usage(path, sender))
        given = zip(self.arguments, words, strict=False)
        self.run(sender, **{argument.name: argument.parser.parse(platform, word) for argument, word in given})

    def _complete(self, platform: Platform, sender: Sender, words: list[str]) -> list[str]:
        if self._refusal(sender):
            return []
        if not self.children:
            typing = len(words) - 1
            return list(self.arguments[typing].parser.suggest(platform)) if typing < len(self.arguments) else []
        if len(words) == 1:
            return self._open_children(sender)
        child = self._child(words[0])
        return child._complete(platform, sender, words[1:]) if child else []

    def _usage(self, path: str, sender: Sender) -> str:
        parts = [str(argument) for argument in self.arguments]
        if children := "|".join(self._open_children(sender)):
            parts.append(f"[{children}]" if self.run else f"<{children}>")
        return " ".join([f"Usage: /{path}", *parts]) if parts or self.run else NO_PERMISSION

    def _refusal(self, sender: Sender) -> str | None:
        if not permits(sender, self.permission):
            return NO_PERMISSION
        return "Only a player can use this command." if self.players_only and sender.unique_id is None else None

    def _open_children(self, sender: Sender) -> list[str]:
        return [child.name for child in self.children if not child._refusal(sender)]

    def _child(self, word: str) -> "Command | None":
        return next((child for child in self.children if word.lower() in child._labels()), None)

    def _labels(self) -> list[str]:
        return [self.name, *self.aliases]

    def _check_unique(self, role: str, names: list[str]) -> None:
        for name in names:
            if names.count(name) > 1:
                self._refuse(f"has the {role} {name!r} twice")

    def _check_signature(self, run: Callable[..., object]) -> None:
        check_callable(run, "a command")
        required = [argument for argument in self.arguments if not argument.optional]
        for given in (self.arguments, required):
            try:
                inspect.signature(run).bind("sender", **{argument.name: None for argument in given})
            except TypeError as error:
                call = ", ".join(["sender", *(f"{argument.name}=..." for argument in given)])
                self._refuse(f"cannot call {name_of(run)}({call}): {error}")

    def _refuse(self, problem: str) -> NoReturn:
        raise InvalidArgumentError(f"the command {self.name!r} {problem}") from None
