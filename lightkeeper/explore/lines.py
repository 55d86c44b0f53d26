"""Composing the line that a bot types for a command."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from .arguments import Argument, Example, boundary_values, generated_value, usual_values
from .commands import REST, Command, Syntax
from .outcomes import choose_rare
from .steps import PLACEHOLDER, line_of

_FEW_OFFERS = 30
"""Up to this many completions of free text are taken for subcommands. More are values, such as materials."""
_DEEPEST_SUBCOMMAND = 2


@dataclass(frozen=True)
class Typist:
    """The bot that types: its name, the others' names, and its way to ask the server for completions."""

    example: Example
    name: str
    others: Sequence[str]
    complete: Callable[[str], Sequence[str]]


@dataclass
class Composer:
    """At most one argument of a line is odd, so that the others get it past the plugin's earlier checks."""

    tried: Counter[object] = field(default_factory=Counter)
    offers: dict[str, Sequence[str]] = field(default_factory=dict)

    def line(self, command: Command, typist: Typist) -> str:
        random = typist.example.random
        if command.outcomes and random.random() < (0.15 if 0 in command.syntaxes.values() else 0.5):
            return self._varied(line_of(choose_rare(command.outcomes, random).way[-1]) or command.label, typist)
        syntax = min(command.syntaxes, key=lambda each: command.syntaxes[each] / (1 + 4 * _arguments_in(each)))
        return self.line_in(command, syntax, typist, is_usual=not command.syntaxes[syntax])

    def line_in(self, command: Command, syntax: Syntax, typist: Typist, *, is_usual: bool) -> str:
        """With `is_usual`, no argument is odd."""
        random = typist.example.random
        command.syntaxes[syntax] += 1
        parts = list(syntax)
        if parts and isinstance(parts[-1], Argument) and parts[-1].is_greedy and not is_usual:
            parts += [replace(parts[-1], type="word")] * random.choice((0, 0, 0, 1, 1, 2))
        places = [place for place, part in enumerate(parts) if isinstance(part, Argument)]
        odd = random.choice(places) if places and not is_usual and random.random() < 0.55 else None
        words = [command.label]
        for place, part in enumerate(parts):
            if isinstance(part, str):
                words.append(part)
                continue
            offers = self._offers(" ".join(words), typist) if part.asks_server else ()
            if part.is_greedy and place == _fixed_words_in(syntax) < _DEEPEST_SUBCOMMAND and len(offers) <= _FEW_OFFERS:
                for offer in (offer for offer in offers if not PLACEHOLDER.search(offer)):
                    command.add((*syntax[:place], offer))
                    command.add((*syntax[:place], offer, REST))
            context = (command.label, syntax, place)
            words.append(self._odd(part, context, typist) if place == odd else _usual(part, offers, typist))
        return " ".join(words)

    def answer(self, question: object, typist: Typist) -> str:
        """A word for chat or for a text field. Each `question` gets the boundary values in turn."""
        if typist.example.random.random() < 0.55:
            return self._odd(REST, question, typist)
        return _usual(REST, (), typist)

    def _varied(self, line: str, typist: Typist) -> str:
        """A line that once had a new outcome: as it was, or with a word changed, added or left off."""
        random, words = typist.example.random, line.split(" ")
        if random.random() < 0.6:
            return PLACEHOLDER.sub(lambda _: random.choice(typist.others), line)
        place = random.randint(1, len(words))
        if random.random() < 0.2:
            return " ".join(words[:place])
        words[place : place + 1] = [self._odd(REST, (line, place), typist)]
        return " ".join(words)

    def _odd(self, argument: Argument, context: object, typist: Typist) -> str:
        """The next boundary value that this place has not had. After the last, often one from Hypothesis."""
        values, count = boundary_values(argument, typist.name), self.tried[context]
        self.tried[context] += 1
        if count < len(values):
            return values[count]
        random = typist.example.random
        return random.choice(values) if random.random() < 0.5 else generated_value(argument, typist.example)

    def _offers(self, start: str, typist: Typist) -> Sequence[str]:
        """They are asked for again now and then, because they change with what the bots have made."""
        if start not in self.offers or typist.example.random.random() < 0.1:
            self.offers[start] = sorted(offer for offer in typist.complete(f"{start} ") if offer.strip())
        return self.offers[start]


def _usual(argument: Argument, offers: Sequence[str], typist: Typist) -> str:
    random = typist.example.random
    if offers and random.random() < 0.75:
        offer = random.choice(offers)
        return random.choice(typist.others) if PLACEHOLDER.fullmatch(offer) else offer
    return random.choice(usual_values(argument, typist.others))


def _arguments_in(syntax: Syntax) -> int:
    return sum(isinstance(part, Argument) for part in syntax)


def _fixed_words_in(syntax: Syntax) -> int:
    return len(syntax) - _arguments_in(syntax)
