"""A whole run of `explore`: play, shrink, confirm, write and report."""

import os
import textwrap
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

from hypothesis.configuration import set_hypothesis_home_dir

from ..lifecycle.run import current_run
from ..settings import Settings
from ..values.arguments import counted
from ..values.errors import LightkeeperWarning, MalformedDataError, PlayerUnavailableError, SettingsError
from .arguments import examples
from .commands import Commands
from .explorer import Explorer
from .findings import Finding, Kind, logged
from .knowledge import Knowledge
from .reach import describe_reach
from .reproducing import Reproducer
from .round import Round, Rules, click_event, playing
from .setup_file import Setup
from .steps import Action, Scenario
from .writing import Writer, names_for

HANG_SECONDS = 10
"""How long the server may stall while bots play, unless the settings change `request_timeout`."""

_PROGRESS_SECONDS = 5
_ROUNDS_PER_TREE = 20
_SHORT_ROUNDS = 20
"""The first rounds have one phase, because most findings come then and a short round is quick to shrink."""
_PHASES = (1, 3, 5)
"""Longer rounds build up more state, and spend less of their time on joins and on waiting for threads."""
_NOT_REPEATED = "It did not repeat on a fresh server."
_NOT_CONFIRMED = "The run was interrupted before this was confirmed."


@dataclass(frozen=True)
class Options:
    seconds: float
    output: Path
    seed: int
    setup: Setup
    exclude: Sequence[str] = ()
    with_servers_own: bool = False
    rounds: int | None = None
    """Stop after so many, if the time has not run out before."""


class Campaign:
    """`show` prints a line."""

    def __init__(self, options: Options, settings: Settings, show: Callable[[str], object]) -> None:
        self.knowledge = Knowledge(
            Commands(options.exclude, with_servers_own=options.with_servers_own), bool(settings.mcdr_plugins)
        )
        self.seconds_played = 0.0
        self.skipped: dict[Finding, str] = {}
        """Why a finding's test is not known to fail."""
        self._options = options
        self._settings = settings
        self._show = show
        self._rules = Rules(options.setup, self.knowledge.commands.allows)
        self._writer = Writer(options.output, options.setup, None)
        self._best: dict[tuple[str, ...], Finding] = {}
        self._histories: dict[tuple[str, ...], list[Action]] = {}
        self._announced: set[tuple[str, ...]] = set()
        self._rounds = 0

    def run(self) -> list[Finding]:
        """The findings, which have been written. After Ctrl-C they are written too, and then it is raised again."""
        if self._settings.skip:
            raise SettingsError("the setting skip is on, so no server may start. Turn it off to explore.")
        set_hypothesis_home_dir(self._settings.work_directory.parent / "hypothesis")
        findings: list[Finding] | None = None
        try:
            with self._overriding(shorten_timeout=True):
                self._play()
                originals, reproducer = self._findings(), Reproducer(self._rules, self._writer)
                findings = list(originals)
                self.skipped = dict.fromkeys(findings, _NOT_CONFIRMED)
                self._write(findings)
                for number, finding in enumerate(originals):
                    self._show(f"Shrinking {number + 1} of {len(findings)}: {finding.symptom.summary}")
                    self._replace(findings, number, reproducer.shrunk(finding), _NOT_CONFIRMED)
            with self._overriding(shorten_timeout=False):
                for number, original in enumerate(originals):
                    self._show(f"Confirming {number + 1} of {len(findings)} on a fresh server")
                    history = self._histories[original.symptom.cause]
                    confirmed = reproducer.confirmed(findings[number], original, history)
                    self._replace(findings, number, confirmed or findings[number], None if confirmed else _NOT_REPEATED)
        finally:
            if findings is None:
                findings = self._findings()
                self.skipped = dict.fromkeys(findings, _NOT_CONFIRMED)
            if self._rounds:
                self._report(findings)
        return findings

    @contextmanager
    def _overriding(self, *, shorten_timeout: bool) -> Iterator[None]:
        """A test is confirmed under the timeout that it will have in the project."""
        variables = {"LIGHTKEEPER_SEED": str(self._options.seed), "LIGHTKEEPER_DIAGNOSTICS": "off"}
        if shorten_timeout and self._settings.request_timeout == Settings.request_timeout:
            variables["LIGHTKEEPER_REQUEST_TIMEOUT"] = str(HANG_SECONDS)
        with ExitStack() as stack:
            stack.enter_context(patch.dict(os.environ, variables))
            stack.enter_context(warnings.catch_warnings(action="ignore", category=LightkeeperWarning))
            stack.callback(current_run().close)
            yield

    def _play(self) -> None:
        """The time begins once the server has started."""
        options, knowledge, began, shown = self._options, self.knowledge, None, 0.0
        is_new_server = True

        def is_time_up() -> bool:
            self.seconds_played = time.monotonic() - began if began else 0
            return self.seconds_played >= options.seconds

        for number, example in enumerate(examples(options.seed)):
            if is_time_up() or number == options.rounds:
                break
            with playing(f"round-{number}", self._rules, range(3 if number % 4 == 3 else 2)) as current:
                if began is None:
                    began, server = time.monotonic(), current.session.server
                    self._writer = replace(self._writer, click_event=click_event(server.capabilities))
                    self._show(f"Exploring on {server.kind}, with --seed {options.seed}")
                    self._collect(_errors_at_boot(current))
                if current.refusal and is_new_server:
                    raise current.refusal
                self._rounds += 1
                explorer = Explorer(knowledge, current, example, is_time_up)
                try:
                    # A bot may be kicked at any moment, or be sent what it cannot read. That only ends this round.
                    with suppress(PlayerUnavailableError, MalformedDataError):
                        learn = number % _ROUNDS_PER_TREE == 0 or not knowledge.commands.known
                        explorer.play(
                            learn=learn, phases=1 if number < _SHORT_ROUNDS else _PHASES[number % len(_PHASES)]
                        )
                    current.end()
                except KeyboardInterrupt:
                    self._collect(current.findings)
                    raise
            is_time_up()
            is_new_server = current.is_over
            self._collect(current.findings)
            for action, title in explorer.last_actions if current.is_over else ():
                knowledge.avoid(action, title)
            if self.seconds_played - shown >= _PROGRESS_SECONDS:
                shown = self.seconds_played
                self._show(self._progress())

    def _collect(self, findings: Sequence[Finding]) -> None:
        for finding in findings:
            cause = finding.symptom.cause
            if cause not in self._best or finding.size < self._best[cause].size:
                self._best[cause], self._histories[cause] = finding, list(self.knowledge.history)
        for finding in self._findings():
            symptom = finding.symptom
            # Which taken icons have one cause is clear only at the end.
            if (key := symptom.cause[:2] if symptom.kind is Kind.ICON else symptom.cause) not in self._announced:
                self._announced.add(key)
                self._show(f"{self.seconds_played:4.0f} s  {symptom.kind}: {symptom.summary}")

    def _findings(self) -> list[Finding]:
        icons = [each for each in self._best.values() if each.symptom.kind is Kind.ICON]
        return [each for each in self._best.values() if each not in icons] + self._rules.icons.one_per_cause(icons)

    def _progress(self) -> str:
        commands = self.knowledge.commands.known.values()
        counts = [
            counted(self.knowledge.actions, "action"),
            f"{sum(bool(each.sent) for each in commands)} of {counted(len(commands), 'command')}",
            counted(len(self.knowledge.menus.coverage()), "menu"),
            counted(len(self._findings()), "finding"),
        ]
        return f"{self.seconds_played:4.0f} s  {', '.join(counts)}"

    def _replace(self, findings: list[Finding], number: int, finding: Finding, skip: str | None) -> None:
        del self.skipped[findings[number]]
        findings[number] = finding
        if skip:
            self.skipped[finding] = skip
        self._write(findings)

    def _write(self, findings: Sequence[Finding]) -> None:
        """This follows each change, so that a run that is killed leaves what it had."""
        if findings:
            self._options.output.write_text(self._writer.module(findings, self.skipped), encoding="utf-8")

    def _report(self, findings: Sequence[Finding]) -> None:
        options, actions = self._options, self.knowledge.actions
        self._write(findings)
        for number, (finding, name) in enumerate(zip(findings, names_for(findings), strict=True), 1):
            symptom = finding.symptom
            verdict = f"{self.skipped[finding]} Its test is skipped" if finding in self.skipped else "Confirmed"
            if finding.repeats > 1:
                verdict += f", though it shows only some of the time, so its test tries {finding.repeats} times"
            parts = [
                symptom.detail,
                "\n".join(f"> {line}" for line in self._writer.steps(finding)),
                f"{verdict}: {name}",
            ]
            self._show(f"\n{number}. {symptom.kind}: {symptom.summary}")
            self._show(textwrap.indent("\n".join(filter(None, parts)), "   "))
        self._show("")
        for paragraph in describe_reach(self.knowledge, options.exclude):
            self._show(paragraph)
        rate = actions / self.seconds_played if self.seconds_played else 0
        played = f"{counted(actions, 'action')} in {counted(self._rounds, 'round')} and {self.seconds_played:.0f} s"
        self._show(f"\n{played}, {rate:.0f} a second. Repeat them with --seed {options.seed} --rounds {self._rounds}.")
        if findings:
            self._show(f"{counted(len(findings), 'finding')}, written as tests to {options.output}")
        else:
            self._show(f"Nothing was found, so {options.output} was not written.")


def _errors_at_boot(first: Round) -> list[Finding]:
    symptoms = (replace(logged(entry, ()), kind=Kind.BOOT_ERROR) for entry in first.server.log.boot_errors())
    return [Finding(symptom, Scenario((), ()), ()) for symptom in symptoms]
