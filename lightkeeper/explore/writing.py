"""Findings as the source of a test module. Whatever a plugin wrote is in a string literal."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..values.arguments import short
from ..values.errors import InvalidArgumentError
from ..values.items import Item
from .findings import Finding, Kind
from .icons import NOT_CANCELLED
from .setup_file import Setup
from .steps import BOTS, PLACEHOLDER, PLACEHOLDERS, Action, Together, label_of

MARK = "# Written by `lightkeeper explore`, whose next run replaces this file unless you delete this line."

_CLAIMS = {
    Kind.ERROR: "logs_no_error",
    Kind.BOOT_ERROR: "logs_no_error",
    Kind.HANG: "does_not_hang",
    Kind.CRASH: "does_not_crash",
    Kind.ICON: "keeps_its_icons",
    Kind.INVARIANT: "holds",
}


def require_writable(output: Path) -> None:
    """Refuse, before any time is spent, a file that could not be run or that holds someone's work."""
    if output.suffix != ".py" or output.is_dir():
        raise InvalidArgumentError(f"the output {output} must be a Python file, such as test_found.py")
    try:
        text = output.read_bytes() if output.exists() else b""
        output.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidArgumentError(f"the output {output} cannot be written: {error}") from None
    if not os.access(output if output.exists() else output.parent, os.W_OK):
        raise InvalidArgumentError(f"the output {output} cannot be written. Name another file.")
    if text.strip() and MARK.encode() not in text.splitlines()[0]:
        raise InvalidArgumentError(
            f"{output} exists, and is not marked as explore's own. Move it, or name another file."
        )


@dataclass(frozen=True)
class Writer:
    """`click_event` is the class of the server's event for a click in a menu."""

    output: Path
    setup: Setup
    click_event: str | None

    def module(self, findings: Sequence[Finding], skipped: Mapping[Finding, str]) -> str:
        """`skipped` gives the reason for each finding whose test is not known to fail."""
        lines = [MARK, '"""Each test fails until its bug is mended. An error that the server logs fails a test."""', ""]
        lines += self._imports(findings, bool(skipped))
        lines += ["", "", "@fresh_server", "class FoundTest(LightkeeperTestCase):"]
        if self.setup.plugins:
            lines += [f"    plugins = {self._module}.plugins", ""]
        for finding, name in zip(findings, names_for(findings), strict=True):
            if finding in skipped:
                lines.append(f"    @unittest.skip({_literal(skipped[finding])})")
            summary = finding.symptom.summary[:200].replace('"', "'")
            lines += [f"    def {name}(self):", f'        ""{_literal(f"Found: {summary}.", quote=chr(34))}""']
            lines += [f"        {line}" if line else "" for line in self.body(finding)] + [""]
        return "\n".join(lines)

    def body(self, finding: Finding) -> list[str]:
        variables = dict(zip(finding.scenario.bots, BOTS, strict=False))
        options = ["op=True"] * self.setup.op
        options += [f"permissions={_source(self.setup.permissions, {})}"] * bool(self.setup.permissions)
        lines = []
        for variable in variables.values():
            lines.append(f"{variable} = self.bots.join({', '.join(options)})")
            lines += [f"{self._module}.set_up(self, {variable})"] * bool(self.setup.set_up)
        steps = list(self.steps(finding))
        unused = [each for each in variables.values() if not re.search(rf"\b{each}\b", "\n".join(steps))]
        if not self.setup.set_up:
            lines = [line.partition(" = ")[2] if line.partition(" ")[0] in unused else line for line in lines]
        lines += [*[""] * bool(lines and steps), *steps]
        if finding.repeats == 1:
            return lines
        loop = f"for _ in range({finding.repeats}):  # It shows only some of the time."
        return [loop, *(f"    {line}" if line else "" for line in lines)]

    def steps(self, finding: Finding) -> Iterator[str]:
        """The test without its joins."""
        variables = dict(zip(finding.scenario.bots, BOTS, strict=False))
        symptom, steps = finding.symptom, finding.scenario.steps
        for step in steps[:-1] if symptom.kind is Kind.ICON else steps:
            if isinstance(step, Together):
                yield "with self.bots.together():"
                yield from (f"    {_call(action, variables)}" for action in step.actions)
            else:
                yield _call(step, variables)
        if symptom.kind is Kind.BOOT_ERROR:
            yield "assert_that(self.server).booted_cleanly()"
        elif symptom.kind is Kind.INVARIANT:
            yield f"{self._module}.{symptom.key[0]}(self, [{', '.join(variables[bot] for bot in finding.online)}])"
        elif symptom.kind is Kind.ICON:
            *_, click = finding.scenario.actions()
            yield from self._icon_check(click, symptom.icon, variables)

    def _icon_check(self, click: Action, icon: Item | None, variables: Mapping[int, str]) -> Iterator[str]:
        """Where the plugin may rightly hand out an item like the icon, only the event tells the two apart."""
        assert click.bot is not None
        if icon is None:
            yield f"clicks = self.events.capture({_literal(self.click_event or '')})"
            yield _call(click, variables)
            yield 'cancelled = [click.value("isCancelled") for click in clicks.captured_events()]'
            yield f"self.assertNotIn(False, cancelled, {_literal(NOT_CANCELLED)})"
            return
        details = {"display_name": icon.display_name, "lore": icon.lore}
        options = "".join(f", {name}={_source(value, {})}" for name, value in details.items() if value)
        yield f"menu = {_call(click, variables)}"
        yield f"icon = Item({_literal(short(icon.material_key))}{options})"
        yield f"assert_that({variables[click.bot]}).does_not_have_item_in_inventory(icon)"
        yield "cursor = menu.snapshot().cursor"
        yield 'self.assertFalse(cursor and cursor.matches(icon), f"{cursor} is on the pointer")'

    @property
    def _module(self) -> str:
        return self.setup.file.stem if self.setup.file else ""

    def _imports(self, findings: Sequence[Finding], skips: bool) -> list[str]:
        names = {"LightkeeperTestCase", "fresh_server"}
        names |= {"Item", "assert_that"} if any(each.symptom.icon for each in findings) else set()
        names |= {"assert_that" for each in findings if each.symptom.kind is Kind.BOOT_ERROR}
        ours = f"from lightkeeper import {', '.join(sorted(names))}"
        standard, file = ["import unittest"] * skips, self.setup.file
        uses_file = self.setup.plugins or self.setup.set_up or any(f.symptom.kind is Kind.INVARIANT for f in findings)
        if not file or not uses_file:
            return [*standard, *[""] * skips, ours]
        if file.parent == self.output.parent and not (file.parent / "__init__.py").exists():
            return [*standard, *[""] * skips, f"import {self._module}", ours]
        folder = Path(os.path.relpath(file.parent, self.output.parent)).as_posix()
        path = f"sys.path.insert(0, str(Path(__file__).parent / {_literal(folder)}))"
        return ["import sys", *standard, "from pathlib import Path", "", ours, "", path, f"import {self._module}"]


def names_for(findings: Sequence[Finding]) -> list[str]:
    """A test's name says what should hold, and of which command."""
    names: list[str] = []
    counts: Counter[str] = Counter()
    for finding in findings:
        labels = [_subject_of(action) for action in finding.scenario.actions() if action.bot is not None]
        otherwise = labels[-1] if labels else "joining" if finding.scenario.bots else "booting"
        subject = next((label for label in reversed(labels) if label[0] in "/!"), otherwise)
        if finding.symptom.kind in (Kind.INVARIANT, Kind.ICON):
            subject = finding.symptom.key[0] + " menu" * (finding.symptom.kind is Kind.ICON)
        name = "_".join(["test", *re.findall(r"[a-z0-9]+", subject.lower()[:50]), _CLAIMS[finding.symptom.kind]])
        counts[name] += 1
        names.append(name if counts[name] == 1 else f"{name}_{counts[name]}")
    return names


def _subject_of(action: Action) -> str:
    return f"/{action.arguments[0]}" if action.method == "click_chat_component" else label_of(action)


def _call(action: Action, variables: Mapping[int, str]) -> str:
    subject = "self.server" if action.bot is None else variables[action.bot] + ".wait_for_menu()" * action.in_menu
    arguments = [_source(each, variables) for each in action.arguments]
    arguments += [f"{name}={_source(value, variables)}" for name, value in action.keywords]
    return f"{subject}.{action.method}({', '.join(arguments)})"


def _source(value: object, variables: Mapping[int, str]) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(_source(each, variables) for each in value)}]"
    if not isinstance(value, str):
        return repr(value)
    if not variables or not PLACEHOLDER.search(value):
        return _literal(value)
    parts = (
        f"{{{variables[PLACEHOLDERS.index(part)]}.name}}"
        if part in PLACEHOLDERS
        else re.sub(r"[{}]", r"\g<0>\g<0>", part)
        for part in PLACEHOLDER.split(value)
    )
    return f"f{_literal(''.join(parts))}"


def _literal(text: str, quote: str | None = None) -> str:
    quote = quote or ("'" if '"' in text and "'" not in text else '"')
    return quote + "".join(f"\\{each}" if each == quote else repr(each)[1:-1] for each in text) + quote
