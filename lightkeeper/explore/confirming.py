"""Running a finding's test as it will be written, on a fresh server."""

import sys
import unittest
from collections.abc import Sequence
from dataclasses import replace
from types import ModuleType

from ..lifecycle.run import TestReport, current_run
from .findings import Finding, has_evidence
from .steps import Action, Scenario, Step, label_of, line_of
from .writing import Writer

_MOST_EARLIER = 60


def fails_for_its_reason(finding: Finding, writer: Writer) -> bool:
    module, result = ModuleType("lightkeeper_explore_confirmation"), unittest.TestResult()
    module.__file__ = str(writer.output)
    reports: list[TestReport] = []
    sys.modules[module.__name__] = module  # A test finds its settings through its module's file.
    with current_run().listening(reports.append):
        exec(compile(writer.module([finding], {}), "<the finding's test>", "exec"), vars(module))
        unittest.defaultTestLoader.loadTestsFromModule(module).run(result)
    failures = [text for _, text in (*result.failures, *result.errors)]
    console = [line for report in reports for line in report.console]
    return bool(failures) and has_evidence("\n".join([*failures, *console]), finding.symptom.evidence)


def with_earlier_state(shrunk: Scenario, original: Scenario, history: Sequence[Action]) -> list[Scenario]:
    """Scenarios for a finding that needs what earlier steps left on the server, such as a warp. The shortest is first.

    `history` are the commands that the server was sent up to the finding.
    """
    labels = {label_of(action).lstrip("/!") for action in shrunk.actions()}
    words = {word for action in shrunk.actions() for word in (line_of(action) or "").split()[1:]}
    latest = list(reversed(dict.fromkeys(reversed(history))))
    akin = [
        each for each in latest if any(name[:3] in label_of(each) or name[-4:] in label_of(each) for name in labels)
    ]
    alike = [each for each in akin if words.intersection((line_of(each) or "").split()[1:])]

    def after(earlier: Sequence[Action], scenario: Scenario) -> Scenario:
        steps: list[Step] = []
        for action in earlier[-_MOST_EARLIER:]:
            steps += [action, Action(action.bot, "close", in_menu=True)]
        return replace(original, steps=(*steps, *scenario.steps))

    candidates = [after(alike, shrunk), original, after(akin, shrunk), after(latest, original)]
    return [each for each in dict.fromkeys(candidates) if each.steps != shrunk.steps]
