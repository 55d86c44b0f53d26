"""The rule for matching text: a fragment, the whole text or a pattern, optionally with a colour or a count."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import Any, Self, TypeAlias, TypeVar

from ..values.arguments import counted, flag, shown, text, whole
from ..values.chat import ChatComponentSnapshot, plain_text
from ..values.colors import color_argument, color_name
from ..values.components import Span
from ..values.errors import InvalidArgumentError
from ..values.suspicion import warn
from .base import Assert, Observed, newest, quoted

__unittest = __tracebackhide__ = True

TextOrPattern: TypeAlias = str | re.Pattern[str]
ShownText: TypeAlias = str | ChatComponentSnapshot
"""Text that was received. Only a component has colours."""

_Entry = TypeVar("_Entry")
_MORE_DIGITS = re.compile(r"\d|[.,]\d*[1-9]|,\d{3}")
_EARLIER_DIGITS = re.compile(r"\d[.,]?\Z")
_NEGATING_PREFIX = re.compile(r"\b(?:un|in|dis)\Z", re.IGNORECASE)
_PATTERN_SYNTAX = re.compile(r"\\[dsw][*+{]|\.[*+]")
_DOLLAR_AMOUNT = re.compile(r"(?<![\\\[])\$(?:\d|\\d)")
_WORD = re.compile("[a-z]{4}")


class TextMatcher:
    """What a check looks for. Making one checks the caller's arguments, so do that before reading the server."""

    def __init__(
        self, wanted: TextOrPattern, *, exact: bool = False, color: str | None = None, count: int | None = None
    ) -> None:
        self.exact = flag(exact, "exact")
        self.color = None if color is None else color_argument(color)
        self.count = None if count is None else whole(count, "a count", least=0)
        self._coded: list[str | None] = []
        if isinstance(wanted, re.Pattern) and isinstance(wanted.pattern, str):
            self.literal, self._pattern = None, wanted
        elif isinstance(wanted, str):
            # Everything contains a blank fragment.
            self.literal = plain_text(wanted) if exact else text(plain_text(wanted), "a fragment of text")
            self._coded = _each_color(wanted) if "§" in wanted else []
        else:
            raise InvalidArgumentError(f"expected text or a pattern from re.compile(), not {shown(wanted)}")

    @classmethod
    def whole_text(cls, wanted: TextOrPattern, exact: bool | None) -> Self:
        """For a check of a name or title: by default a string must be all of it, and a pattern is searched for."""
        return cls(wanted, exact=isinstance(wanted, str) if exact is None else exact)

    def __str__(self) -> str:
        """A phrase that follows a noun, as in: a message `with "Welcome" in red`."""
        if self.literal is None:
            phrase = f"matching {'exactly ' if self.exact else ''}{self.wanted}"
        else:
            phrase = f"{'reading exactly' if self.exact else 'with'} {self.wanted}"
        return phrase + (f" in {self.color}" if self.color else "")

    @property
    def wanted(self) -> str:
        """The text in quotes, or the pattern between slashes."""
        return f"/{self._pattern.pattern}/" if self.literal is None else quoted(self.literal)

    def matches(self, seen: ShownText) -> bool:
        return next(self._places(seen), None) is not None

    def warn_if_misleading(self, matching: Sequence[ShownText]) -> None:
        """Warn if each of the texts that matched says something else than the caller wrote."""
        doubts = [self._doubt(seen, start, end) for seen in matching for start, end in self._places(seen)]
        if doubts and all(doubts):
            warn(f"{self.wanted} was found only {doubts[0]}")

    def warn_if_misspelt(self, seen: Iterable[ShownText]) -> None:
        """Warn if nothing matched, probably because of how the caller wrote the text."""
        if self.literal is None:
            if _DOLLAR_AMOUNT.search(self._pattern.pattern):
                warn(f"{self.wanted} can never match, because $ is the end of the text. Write \\$.")
        elif _PATTERN_SYNTAX.search(self.literal):
            warn(f"{self.wanted} is looked for as it is, and counts as absent. For a pattern, use re.compile().")
        elif self.literal and not self.exact:
            any_case = re.compile(rf"(?<!\w){re.escape(self.literal)}(?!\w)", re.IGNORECASE)
            for plain in map(_plain, seen):
                if self.literal not in plain and any_case.search(plain):
                    warn(f"{self.wanted} counts as absent, but {quoted(plain)} has it in another case. Use a pattern.")
                    return

    def _places(self, seen: ShownText) -> Iterator[tuple[int, int]]:
        plain = _plain(seen)
        if self.literal is None:
            found = [self._pattern.fullmatch(plain)] if self.exact else self._pattern.finditer(plain)
            places: Iterable[tuple[int, int]] = (match.span() for match in found if match)
        elif self.exact:
            places = [(0, len(plain))] if plain == self.literal else []
        else:
            places = _occurrences(plain, self.literal)
        for start, end in places:
            if self.color is None or _has_colors(seen, start, [self.color] * (end - start)):
                yield start, end

    def _doubt(self, seen: ShownText, start: int, end: int) -> str | None:
        plain = _plain(seen)
        if any(self._coded) and not isinstance(seen, str) and not _has_colors(seen, start, self._coded):
            return f"in another colour, in {with_colors(seen)}. § codes are ignored: remove them, or pass color=."
        if start == end and not self.exact and "(?" not in self._pattern.pattern:
            return "as a match of no characters, which any text has. Use + in place of *, or remove an empty choice."
        if self.literal is None or self.exact:
            return None
        before = plain[max(start - 4, 0) : start]
        if (plain[start].isdigit() and _EARLIER_DIGITS.search(before)) or (
            plain[end - 1].isdigit() and _MORE_DIGITS.match(plain, end)
        ):
            whole = "another number"
        elif _NEGATING_PREFIX.search(before) and _WORD.match(self.literal):
            whole = "a word that may mean the opposite"
        else:
            return None
        return f"as part of {whole}, in {quoted(plain)}. Give more of the text, exact=True or a pattern."


def with_colors(seen: ShownText) -> str:
    """The text for a failure, with each stretch followed by its colour."""
    stretches = groupby((span for span in _spans(seen) if span.text), lambda span: color_name(span.color))
    return " ".join(f"{quoted(''.join(each.text for each in same))} ({color})" for color, same in stretches) or '""'


def _plain(seen: ShownText) -> str:
    return seen if isinstance(seen, str) else seen.text


def _spans(seen: ShownText) -> list[Span]:
    return (ChatComponentSnapshot(json.dumps(seen)) if isinstance(seen, str) else seen)._spans


def _each_color(seen: ShownText) -> list[str | None]:
    return [span.color for span in _spans(seen) for _ in span.text]


def _has_colors(seen: ShownText, start: int, wanted: Sequence[str | None]) -> bool:
    """Whether the characters from `start` on have these colours. None stands for any, and a space has no colour."""
    actual = zip(_plain(seen)[start:], _each_color(seen)[start:], wanted, strict=False)
    return all(
        asked is None or color_name(asked) == color_name(color) or letter.isspace() for letter, color, asked in actual
    )


def _occurrences(plain: str, fragment: str) -> Iterator[tuple[int, int]]:
    start = plain.find(fragment)
    while start >= 0:
        yield start, start + len(fragment)
        start = plain.find(fragment, start + 1)


class TextAssert(Assert[Observed]):
    """The base of subjects that hold text."""

    def _guard_absence(self, wanted: TextMatcher | None = None) -> None:
        """Call `_before_absence` if this check says that something was not there: after `.no`, or with a count."""
        if self._negated or (wanted and wanted.count is not None):
            self._before_absence()

    def _before_absence(self) -> None:
        """A subject that may have stopped receiving objects here."""

    def _has_text(
        self,
        wanted: TextMatcher,
        verb: str,
        noun: str,
        entries: Sequence[_Entry],
        *,
        texts: Callable[[Any], Iterable[ShownText]] = lambda entry: (entry,),
        show: Callable[[Any], str] | None = None,
        evidence: Sequence[str] = (),
    ) -> Self:
        """Check that one of `entries` matches, or as many as the matcher's count: "to `verb` a `noun` with ...".

        An entry is text, unless `texts` gives the texts in it. A failure lists the newest entries, each as `show`
        writes it, unless `evidence` replaces that list.
        """
        self._guard_absence(wanted)
        matching = [found for entry in entries if (found := [seen for seen in texts(entry) if wanted.matches(seen)])]
        holds = bool(matching) if wanted.count is None else len(matching) == wanted.count
        if holds and not self._negated:
            # Without a count, one faithful match is enough.
            for group in matching if wanted.count else [list(chain(*matching))]:
                wanted.warn_if_misleading(group)
        if not matching and holds != self._negated:
            wanted.warn_if_misspelt(seen for entry in entries for seen in texts(entry))

        def report() -> list[str]:
            if evidence:
                actual, *lines = evidence
            elif wanted.color:
                actual, *lines = newest(entries, noun, lambda entry: ", ".join(map(with_colors, texts(entry))))
            else:
                actual, *lines = newest(entries, noun, show or (lambda entry: quoted(str(entry))))
            if wanted.count is None:
                return [f"{verb} {'an' if noun[0] in 'aeiou' else 'a'} {noun} {wanted}", actual, *lines]
            return [f"{verb} {counted(wanted.count, noun)} {wanted}", f"{len(matching)} of {actual}", *lines]

        return self._check(holds, report)

    def _is_text(
        self, wanted: TextMatcher, actual: ShownText | None, report: Callable[[str], Sequence[object]]
    ) -> Self:
        """Check a single text, such as a title. `report` is given what was wanted, and gives the claim and the rest."""
        self._guard_absence()
        holds = actual is not None and wanted.matches(actual)
        if actual is not None and holds and not self._negated:
            wanted.warn_if_misleading([actual])
        return self._check(holds, lambda: report(wanted.wanted))
