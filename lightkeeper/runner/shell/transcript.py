"""What was typed in the shell, and the test that it makes."""

import ast
import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from ...values.errors import InvalidArgumentError

FACETS = ("server", "worlds", "bots", "events")
_ONLY_IN_THE_SHELL = {"save", "help", "exit", "quit", "breakpoint"}
_INDENT = " " * 8


@dataclass(frozen=True)
class Statement:
    source: str
    raised: bool = False
    shown_value: bool = False
    """Whether it left a value in `_`."""

    @property
    def tree(self) -> ast.Module:
        return ast.parse(self.source)

    def names(self, use: type[ast.expr_context]) -> set[str]:
        return {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


class Transcript:
    """`plugins` are the module and the name of each Python plugin."""

    def __init__(self, plugins: Sequence[tuple[str, str]], seed: int) -> None:
        self.statements: list[Statement] = []
        self._plugins = plugins
        self._seed = seed
        self._saved: dict[Path, str] = {}

    def save(self, file: Path, name: str, *, keep_failure: bool) -> tuple[int, int]:
        """Write the test, and return how many statements it has and how many were left out because they raised."""
        if not re.fullmatch(r"test\w*\.py", file.name):
            raise InvalidArgumentError(f"no test runner would find {file.name!r}. Name it as in test_shop.py.")
        name = name if name.startswith("test") else f"test_{name}"
        if not name.isidentifier() or keyword.iskeyword(name):
            raise InvalidArgumentError(f"{name!r} cannot be a method's name. Use letters, digits and underscores.")
        typed = [each for each in self.statements if not _is_for_the_shell(each)]
        failed = [each for each in typed if each.raised]
        last_failure = failed.pop() if keep_failure and failed else None
        kept = [each for each in typed if not each.raised or each is last_failure]
        if not any(each.tree.body for each in kept):
            raise InvalidArgumentError("there is nothing to save, because no statement has run without an error.")
        self._write(file, self._test(kept, file.stem, name))
        return len(kept), len(failed)

    def _write(self, file: Path, text: str) -> None:
        """Only a file that is still as this shell saved it is replaced."""
        try:
            if file.exists() and file.read_text(encoding="utf-8", errors="replace") != self._saved.get(file.resolve()):
                raise InvalidArgumentError(f"{file} exists, and would be lost. Choose another name, or delete it.")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        except OSError as error:
            raise InvalidArgumentError(f"{file} cannot be written: {error.strerror}. Choose another place.") from None
        self._saved[file.resolve()] = text

    def _test(self, statements: Sequence[Statement], stem: str, name: str) -> str:
        used = set[str]().union(*(each.names(ast.Load) for each in statements))
        exported = sorted({"LightkeeperTestCase"} | used.intersection(import_module("lightkeeper").__all__))
        imports = [f"from {module} import {member}" for module, member in self._plugins]
        imports.append(f"from lightkeeper import {', '.join(exported)}")
        hoisted = [each for each in statements if _needs_module_level(each)]
        for statement in hoisted:
            imports.insert(0 if "__future__" in statement.source else len(imports), statement.source)
        title = "".join(word.capitalize() for word in stem.removeprefix("test").split("_"))
        lines = [*imports, "", "", f"class {title if title.isidentifier() else 'Shell'}Test(LightkeeperTestCase):"]
        if self._plugins:
            lines += [f"    plugins = [{', '.join(member for _, member in self._plugins)}]", ""]
        lines.append(f"    def {name}(self):")
        # What a function declares global must be so in the method too, as it was at the prompt.
        nodes = [node for each in statements for node in ast.walk(each.tree)]
        if shared := sorted({each for node in nodes if isinstance(node, ast.Global) for each in node.names}):
            lines.append(f"{_INDENT}global {', '.join(shared)}")
        lines.append(f"{_INDENT}self.set_seed({self._seed})")
        if facets := [facet for facet in FACETS if facet in used]:
            lines.append(f"{_INDENT}{', '.join(facets)} = {', '.join(f'self.{facet}' for facet in facets)}")
        lines.append("")
        for statement in _with_last_values([each for each in statements if each not in hoisted]):
            lines += _indented(statement)
        return "\n".join(lines) + "\n"


def _is_for_the_shell(statement: Statement) -> bool:
    """True for a line such as `save()` or `help(bots)`."""
    if len(body := statement.tree.body) != 1 or not isinstance(body[0], ast.Expr | ast.Assign):
        return False
    return not _ONLY_IN_THE_SHELL.isdisjoint(statement.names(ast.Load))


def _needs_module_level(statement: Statement) -> bool:
    imports = [node for node in statement.tree.body if isinstance(node, ast.ImportFrom)]
    return any(node.module == "__future__" or node.names[0].name == "*" for node in imports)


def _with_last_values(statements: Sequence[Statement]) -> list[Statement]:
    """Assign to `_` wherever a later statement reads it, since only the prompt does that by itself."""
    result, is_wanted = [], False
    for statement in reversed(statements):
        body = statement.tree.body
        assigns = is_wanted and statement.shown_value and len(body) == 1 and isinstance(body[0], ast.Expr)
        result.append(replace(statement, source=f"_ = {statement.source}") if assigns else statement)
        is_wanted = (is_wanted and not assigns) or "_" in statement.names(ast.Load) - statement.names(ast.Store)
    return result[::-1]


def _indented(statement: Statement) -> Iterator[str]:
    """A line inside a string keeps its margin, which is part of the text."""
    strings = [node for node in ast.walk(statement.tree) if isinstance(node, ast.Constant | ast.JoinedStr)]
    inside = {number for node in strings for number in range(node.lineno + 1, (node.end_lineno or 0) + 1)}
    for number, line in enumerate(statement.source.split("\n"), 1):
        yield line if number in inside or not line else _INDENT + line
