"""The shell's input and output: a terminal with line editing where Python has it, or a pipe."""

import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType


class Terminal:
    def __init__(self, namespace: dict[str, object]) -> None:
        self.is_interactive = sys.stdin.isatty()
        self._prompt = ""
        self._readline: ModuleType | None = None
        if self.is_interactive and sys.stdout.isatty():
            with suppress(ImportError):  # Windows has none, and its console edits lines by itself.
                self._readline = readline = import_module("readline")
                readline.set_completer(import_module("rlcompleter").Completer(namespace).complete)
                is_libedit = "libedit" in (readline.__doc__ or "")
                readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
        elif not self.is_interactive and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)

    def read(self, prompt: str) -> str | None:
        """The next line, or None at the end of the input. A pipe is shown no prompt."""
        self._prompt = prompt if self.is_interactive else ""
        try:
            return input(self._prompt)
        except EOFError:
            if self.is_interactive:
                print()
            return None
        finally:
            self._prompt = ""

    def show(self, lines: Sequence[str]) -> None:
        """Print lines. While the user types, they go above the prompt."""
        text, prompt = "".join(f"{line}\n" for line in lines), self._prompt
        if text and prompt and self._readline:
            text = f"\r\x1b[K{text}{prompt}{self._readline.get_line_buffer()}"
        elif text and prompt:
            text = f"\n{text}{prompt}"
        print(text, end="", flush=True)
