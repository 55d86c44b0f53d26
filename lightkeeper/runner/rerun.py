"""The command that runs one test again."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Rerun:
    """`search` repeats how tests were found, and `options` how they were run."""

    search: Sequence[str] = ()
    options: Sequence[str] = ()

    def command(self, target: str | None, name: str, seed: int | None) -> str:
        """With no `target` that loads it alone, filter for the test, class or module `name`."""
        choice = [target] if target else [*self.search, f"--filter=^{re.escape(name)}(\\.|$)"]
        as_module = Path(sys.argv[0]).name == "__main__.py"
        program = [sys.orig_argv[0], "-m", "lightkeeper"] if as_module else ["lightkeeper"]
        words = [*program, "test", *choice, *self.options, *([] if seed is None else ["--seed", str(seed)])]
        return " ".join(map(_quote_for_windows if os.name == "nt" else shlex.quote, words))


def _quote_for_windows(word: str) -> str:
    """`word` as both cmd and PowerShell pass it on whole."""
    if re.fullmatch(r"[\w./:\\=-]+", word):
        return word
    # list2cmdline knows how a program reads quotes and backslashes, but quotes only a word that has a space.
    return '"' + subprocess.list2cmdline([f" {word}"]).removeprefix('" ')
