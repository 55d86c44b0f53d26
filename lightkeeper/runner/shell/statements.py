"""From lines, as they are typed, pasted or piped, to whole statements."""

import codeop
import re
import warnings
from collections.abc import Callable, Iterator

_BEGINS_A_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")


def read_statements(read: Callable[[str], str | None]) -> Iterator[str]:
    """As at Python's prompt, but a block also ends where the next statement begins, and may be indented as a whole.

    `read` is given the prompt. A statement with a syntax error ends at that line.
    """
    lines: list[str] = []
    margin = ""
    while (line := read("... " if lines else ">>> ")) is not None:
        is_next = line.startswith(margin) and _BEGINS_A_STATEMENT.match(line.removeprefix(margin))
        if lines and is_next and _is_whole([*lines, ""]):
            yield "\n".join(lines)
            lines = []
        if not lines:
            if not line.strip():
                continue
            margin = line.removesuffix(line.lstrip())
        lines.append(line.removeprefix(margin))
        if _is_whole(lines):
            yield "\n".join(lines).rstrip()
            lines = []
    if lines:
        yield "\n".join(lines)


def _is_whole(lines: list[str]) -> bool:
    """False if further lines could belong to it."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return codeop.compile_command("\n".join(lines)) is not None
        except (SyntaxError, ValueError, OverflowError):
            return True
