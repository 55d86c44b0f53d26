"""The commands that bots may send, and their syntaxes as far as the server has shown them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import islice, product
from typing import TypeAlias

from ..values.views import CommandNode
from .arguments import Argument
from .outcomes import Outcome

Syntax: TypeAlias = tuple[str | Argument, ...]
"""What follows a command's label: fixed words and arguments."""

REST = Argument("args", "greedy_string", asks_server=True)

_MOST_SYNTAXES = 200
_DEEPEST = 10
_SERVER_NAMESPACES = {"minecraft", "bukkit", "spigot", "paper", "purpur", "folia", "glowstone", "spark"}
_OWN_WITHOUT_NAMESPACE = {"!!mcdr", "icanhasbukkit"}  # The second is an alias in Bukkit's default commands.yml.
_USAGE = re.compile(r"(?<![\w/:.])((?:/|!!)[\w:-]*\w)((?: [a-z][\w|-]*){0,3})((?: (?:<[^<>]+>|\[[^\[\]]+\])){0,6})")


@dataclass
class Command:
    """One command, with its prefix in `label`."""

    label: str
    syntaxes: dict[Syntax, int] = field(default_factory=dict)
    """How often each has been sent."""
    sent: int = 0
    since_news: int = 0
    """How often it has been sent since it last had an outcome that was new."""
    outcomes: list[Outcome] = field(default_factory=list)

    def add(self, syntax: Syntax) -> None:
        if len(self.syntaxes) < _MOST_SYNTAXES:
            self.syntaxes.setdefault(syntax, 0)

    @property
    def is_untyped(self) -> bool:
        """Whether the server takes its arguments as free text, so that only replies and completions show them."""
        firsts = (next((part for part in syntax if isinstance(part, Argument)), None) for syntax in self.syntaxes)
        return any(first and first.is_greedy for first in firsts)

    @property
    def takes_words(self) -> bool:
        """Whether it has a text argument, whose accepted values only a usage may show."""
        parts = (part for syntax in self.syntaxes for part in syntax)
        return any(isinstance(part, Argument) and part.type in ("word", "string") for part in parts)

    @property
    def weight(self) -> float:
        return 100 if not self.sent else 3 if 0 in self.syntaxes.values() else 0.3 + 3 / (1 + self.since_news / 5)

    def full_syntaxes(self) -> list[Syntax]:
        """Without those that only lack another's last arguments, which mostly get a usage message."""
        return [
            syntax
            for syntax in self.syntaxes
            if not any(other[: len(syntax)] == syntax != other and other[-1] != REST for other in self.syntaxes)
        ]

    def unsent(self) -> list[str]:
        return [" ".join(map(str, (self.label, *syntax))) for syntax, sent in self.syntaxes.items() if not sent]


class Commands:
    """`exclude` are patterns of a command's first words, without the slash."""

    def __init__(self, exclude: Sequence[str], *, with_servers_own: bool = False) -> None:
        self.known: dict[str, Command] = {}
        self.left_out: set[str] = set()
        """The labels of the server's own commands that were offered."""
        self.excluded: set[str] = set()
        self.not_offered: set[str] = set()
        self.used_patterns: set[str] = set()
        self._patterns = {pattern: pattern.lower().removeprefix("/").split() for pattern in exclude}
        self._with_servers_own = with_servers_own
        self._namespaces: defaultdict[str, set[str]] = defaultdict(set)
        self._aliases: dict[str, str] = {}
        self._aliases_of: defaultdict[str, list[str]] = defaultdict(list)
        self._offered: set[str] = set()

    def learn_tree(self, root: CommandNode, registered: Collection[str], aliases: Mapping[str, str]) -> None:
        """Take in what a bot was offered. `registered` is every label that the server has, offered or not."""
        for namespace, _, name in (label.rpartition(":") for label in registered if ":" in label):
            self._namespaces[name].add(namespace)
        redirects = {node.name: node.redirect.name for node in root if node.redirect and node.redirect.name}
        self._aliases |= {alias: name for alias, name in {**aliases, **redirects}.items() if ":" not in name}
        self._aliases_of.clear()
        for alias, name in self._aliases.items():
            self._aliases_of[name].append(alias)
        # A server may list them in another order after each boot, and a seed must give the same choices.
        nodes = {node.name: node for node in sorted(root, key=str)}
        for node in nodes.values():
            name = self._name_of(node.name)
            self._offered.add(name)
            if self._is_servers_own(node.name):
                self.left_out.add(name)
            elif not self.allows(f"/{node.name}"):
                self.excluded.add(name)
            elif label := self._label_for(name, nodes):
                command = self.known.setdefault(label, Command(label))
                for syntax in islice(_syntaxes(nodes[label[1:]]), _MOST_SYNTAXES):
                    if self.allows(" ".join(map(str, (label, *syntax)))):
                        command.add(syntax)
        self.left_out -= {self._name_of(label[1:]) for label in self.known}
        wanted = (label for label in registered if not self._is_servers_own(label) and self.allows(f"/{label}"))
        self.not_offered = set(map(self._name_of, wanted)) - self._offered

    def learn_usage(self, message: str, *, in_chat: bool = False) -> None:
        """Take in texts such as `/bank <deposit|withdraw> <amount>`. With `in_chat`, `!!` begins a command too."""
        for label, words, brackets in _USAGE.findall(message):
            if in_chat and label.startswith("!!") and label not in self.known and self.allows(label):
                self.known[label] = Command(label, {(): 0, (Argument("args", "greedy_string"),): 0})
            command = self.find(label)
            if command and (command.is_untyped or (command.takes_words and "|" in words + brackets)):
                for syntax in _usages(words, brackets):
                    if self.allows(" ".join(map(str, (label, *syntax)))):
                        command.add(syntax)

    def find(self, line: str) -> Command | None:
        label = line.partition(" ")[0]
        return self.known.get(label) or self.known.get(f"/{self._name_of(label[1:])}")

    def allows(self, line: str) -> bool:
        """Whether a bot may send this line, which has its prefix."""
        label, *words = line.lower().removeprefix("/").split() or [""]
        if self._is_servers_own(label):
            return False
        names = self._names_of(label) if self._patterns else ()
        for pattern, parts in self._patterns.items():
            for name in (name for name in names if (":" in name) == (":" in parts[0])):
                if len(parts) <= 1 + len(words) and all(map(fnmatchcase, (name, *words), parts)):
                    self.used_patterns.add(pattern)
                    return False
        return True

    def _names_of(self, label: str) -> list[str]:
        """Every label of the same command."""
        name = self._name_of(label)
        names = [name, *self._aliases_of.get(name, ())]
        return [label, *names, *(f"{space}:{each}" for each in names for space in self._namespaces.get(each, ()))]

    def _name_of(self, label: str) -> str:
        name = label.rpartition(":")[2]
        return self._aliases.get(name, name)

    def _is_servers_own(self, label: str) -> bool:
        namespace, _, name = label.rpartition(":")
        if self._with_servers_own or name == "callback":  # Paper runs a plugin's clickable chat through /callback.
            return False
        namespaces = {namespace} if namespace else self._namespaces.get(name)
        return label in _OWN_WITHOUT_NAMESPACE or bool(namespaces and namespaces & _SERVER_NAMESPACES)

    def _label_for(self, name: str, offered: Collection[str]) -> str | None:
        """A plugin's command that has the name of one of the server's is sent with the plugin's namespace."""
        labels = [name, *(f"{namespace}:{name}" for namespace in sorted(self._namespaces.get(name, ())))]
        usable = (label for label in labels if not self._is_servers_own(label) and label in offered)
        return next((f"/{label}" for label in usable if name != "callback"), None)


def _syntaxes(start: CommandNode) -> Iterator[Syntax]:
    """Shortest first, and the bare label in any case. A redirect is followed once, since it may lead in a circle."""
    level: list[tuple[Syntax, CommandNode, bool]] = [((), start, False)]
    for _ in range(_DEEPEST):
        yield from (syntax for syntax, node, _ in level if node.executable or not syntax or not any(node))
        level = [
            ((*syntax, _part(child)), child, redirected or bool(node.redirect))
            for syntax, node, redirected in level[:_MOST_SYNTAXES]
            # One that leads back to the root would reach the commands that are left out.
            if not node.redirect or (node.redirect.name and not redirected)
            for child in sorted(node, key=str)
        ]


def _part(node: CommandNode) -> str | Argument:
    if node.argument_type is None:
        return node.name
    least, most = (each if isinstance(each, int | float) else None for each in map(node.properties.get, ("min", "max")))
    return Argument(node.name, node.argument_type, least, most, node.asks_server)


def _usages(words: str, brackets: str) -> Iterator[Syntax]:
    """Each reading of a usage: with any one of a list of choices, and with or without what is optional."""
    options: list[Sequence[str | Argument]] = [word.split("|") for word in words.split()]
    if not brackets:  # The words after the first may be those of a sentence.
        del options[1:]
    for bracket in re.findall(r"<[^<>]+>|\[[^\[\]]+\]", brackets):
        if bracket.startswith("["):
            yield from islice(product(*options), 20)
        names = re.findall(r"[\w-]+", bracket) if re.search(r"[|/]", bracket) else ()
        options.append([*names, Argument(bracket[1:-1], asks_server=True)])
    yield from islice(product(*options), 20)
