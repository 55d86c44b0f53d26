"""Running a finding's test as it will be written, on a fresh server."""

import sys
import unittest
from collections.abc import Sequence
from dataclasses import replace
from types import ModuleType

from ..values.server import ServerErrorSnapshot
from .findings import Finding, has_evidence
from .steps import Action, Scenario, Step, label_of, line_of
from .writing import Writer, names_for

_MOST_EARLIER = 60


def fails_for_its_reason(finding: Finding, writer: Writer) -> bool:
    module, result = ModuleType("lightkeeper_explore_confirmation"), unittest.TestResult()
    module.__file__ = str(writer.output)
    sys.modules[module.__name__] = module  # A test finds its settings through its module's file.
    exec(compile(writer.module([finding], {}), "<the finding's test>", "exec"), vars(module))
    test, errors = module.FoundTest(*names_for([finding])), list[ServerErrorSnapshot]()
    # The failure's message has only the first lines of the first errors.
    test.addCleanup(lambda: errors.extend(test.server.errors.captured()))
    unittest.TestSuite([test]).run(result)
    failures = [text for _, text in (*result.failures, *result.errors)]
    logged = [entry.to_display_string(len(entry.stack_trace)) for entry in errors]
    return bool(failures) and has_evidence("\n".join([*failures, *logged]), finding.symptom.evidence)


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
