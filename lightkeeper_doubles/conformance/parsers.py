"""The contract of an argument `Parser`."""

from collections.abc import Iterable
from typing import NamedTuple

from lightkeeper.plugin.parsers import CommandError, Parser
from lightkeeper.plugin.port import Platform

from .clauses import Broken, Suite, Violation, each_of, expect

_TYPED = ("x", "0", "-1", "1.5", "1e999", "nan", "inf", "²", "٣", "%s", "{0}", "'", "\\", "(", "../x", "9" * 250)


class _Subject(NamedTuple):
    platform: Platform
    parser: Parser


CLAUSES = clause = Suite[_Subject]()


def check_arg_parsers(platform: Platform, parsers: Iterable[Parser]) -> list[Violation]:
    """Check each parser against what players type, and against its own suggestions."""
    return each_of(CLAUSES, [(type(parser).__name__, _Subject(platform, parser)) for parser in parsers])


def _parse(subject: _Subject, word: str) -> object:
    """The value, or the CommandError."""
    try:
        return subject.parser.parse(subject.platform, word)
    except CommandError as refusal:
        return refusal
    except Exception as error:
        raise Broken(f"{word[:20]!r} raised {error!r}, which a player could fill the log with") from error


@clause
def _refuses_with_command_error(subject: _Subject) -> None:
    for word in _TYPED:
        _parse(subject, word)


@clause
def _refusal_has_a_reason(subject: _Subject) -> None:
    for word in _TYPED:
        result = _parse(subject, word)
        expect(not isinstance(result, CommandError) or str(result).strip(), f"{word!r} is refused without a message")


@clause
def _gives_a_usable_value(subject: _Subject) -> None:
    for word in _TYPED:
        result = _parse(subject, word)
        # NaN is the one value that differs from itself, and it slips through every range check.
        expect(result is not None and result == result, f"{word!r} gave {result!r} instead of a CommandError")


@clause
def _suggests_single_words(subject: _Subject) -> None:
    for word in subject.parser.suggest(subject.platform):
        expect(isinstance(word, str) and word.split() == [word], f"the suggestion {word!r} is not one word")


@clause
def _accepts_its_suggestions(subject: _Subject) -> None:
    for word in subject.parser.suggest(subject.platform):
        expect(not isinstance(_parse(subject, word), CommandError), f"it suggests {word!r}, and then refuses it")
