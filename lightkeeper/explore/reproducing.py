"""From a finding in a long round to a short one whose test is known to fail."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from .confirming import fails_for_its_reason, with_earlier_state
from .findings import Finding, Kind
from .round import Rules, playing
from .shrinking import shrink
from .steps import WAIT_UNTIL_IDLE, Action, Scenario
from .writing import Writer

SHRINK_SECONDS = 30

_SURE_AFTER = 4
"""So many replays that show a finding end the estimate of its chance."""
_MOST_REPLAYS = 60
_MOST_REPEATS = 100


class Reproducer:
    def __init__(self, rules: Rules, writer: Writer) -> None:
        self._rules = rules
        self._writer = writer
        self._replays = count(1)
        self._stale: set[Finding] = set()
        """Those that a used server does not show again."""

    def shrunk(self, finding: Finding) -> Finding:
        """Shrink on the shared server, which costs no boot."""
        finding = self._shrink(finding, _timer())
        if finding.symptom.kind in (Kind.HANG, Kind.CRASH, Kind.BOOT_ERROR):
            return finding
        is_time_up, shown, replays = _timer(), 0, 0
        while shown < _SURE_AFTER and replays < _MOST_REPLAYS and not is_time_up():
            shown += self._replay(finding, finding.scenario) is not None
            replays += 1
        if not shown:
            self._stale.add(finding)
        if shown in (0, replays):
            return finding
        chance = shown / replays
        finding = self._shrink(finding, is_time_up, attempts=_attempts(chance, missing=0.05))
        # The estimate is rough, so the test reckons with half of it.
        return replace(finding, repeats=min(_attempts(chance / 2, missing=0.001), _MOST_REPEATS))

    def confirmed(self, shrunk: Finding, original: Finding, history: Sequence[Action]) -> Finding | None:
        """A finding whose test fails on a fresh server, or None. `history` are the commands up to `original`.

        Shrinking on a used server drops the steps whose effects are still there, so a fresh one may need more.
        """
        if fails_for_its_reason(shrunk, self._writer):
            return self._shrunk_on_fresh_servers(shrunk) or shrunk if shrunk in self._stale else shrunk
        for scenario in with_earlier_state(shrunk.scenario, original.scenario, history) if shrunk.scenario.bots else ():
            if again := self._replay(original, scenario, fresh=True):
                return self._shrunk_on_fresh_servers(again)
        return None

    def _shrunk_on_fresh_servers(self, finding: Finding) -> Finding | None:
        finding = self._shrink(finding, _timer(), fresh=True)
        return finding if fails_for_its_reason(finding, self._writer) else None

    def _shrink(
        self, finding: Finding, is_time_up: Callable[[], bool], *, attempts: int = 1, fresh: bool = False
    ) -> Finding:
        def replay(scenario: Scenario) -> Finding | None:
            results = (self._replay(finding, scenario, fresh=fresh) for _ in range(attempts) if not is_time_up())
            return next(filter(None, results), None)

        return shrink(finding, replay, is_time_up)

    def _replay(self, wanted: Finding, scenario: Scenario, *, fresh: bool = False) -> Finding | None:
        """An error from another thread comes a little after its step, so such a scenario ends with a wait."""
        ending = [WAIT_UNTIL_IDLE] * wanted.symptom.is_asynchronous
        steps = [step for step in scenario.steps if step != WAIT_UNTIL_IDLE or not ending]
        with playing(f"replay-{next(self._replays)}", self._rules, scenario.bots, fresh=fresh) as current:
            for step in (*steps, *ending):
                current.perform(step)
            current.check_plugins()
            shown = len(current.findings)
            if not fresh:
                current.end()
            del current.findings[shown:]
        again = next((each for each in current.findings if each.symptom.cause == wanted.symptom.cause), None)
        if again and ending and WAIT_UNTIL_IDLE not in again.scenario.steps:
            return replace(again, scenario=replace(again.scenario, steps=(*again.scenario.steps, *ending)))
        return again


def _timer() -> Callable[[], bool]:
    deadline = time.monotonic() + SHRINK_SECONDS
    return lambda: time.monotonic() > deadline


def _attempts(chance: float, *, missing: float) -> int:
    """How many it takes until the chance that all of them miss is below `missing`."""
    return math.ceil(math.log(missing) / math.log(1 - chance))
