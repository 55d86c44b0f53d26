"""An action does not wait for the threads of an MCDReforged plugin. This tells a test that has not waited either."""

from ..gateway.mcdr import McdrFacet, McdrPort
from ..handles.steps import Step, Steps
from ..scope import Scope
from ..values.errors import LightkeeperError
from ..values.suspicion import warn

_WAITS = ("wait_", "eventually", "consistently", "skip_time")
_ADVICE = "Call server.wait_until_idle() before the check."


def causes_of_failure(scope: Scope, mcdr: McdrFacet) -> list[str]:
    """Return what MCDReforged knows that may explain why a test has failed."""
    if (port := _if_running(mcdr)) is None:
        return []
    action, checks = _checks_without_a_wait(scope)
    causes = port.doubts()
    if action and checks and checks[-1].error and (threads := port.threads_begun_since(action.started)):
        causes.append(f"{action.name}() does not wait for the plugin's thread {threads[0]!r}. {_ADVICE}")
    return causes


def warn_if_passed_too_soon(scope: Scope, mcdr: McdrFacet) -> None:
    """Warn if a test ends on a check of absence, which ran before a plugin's thread had the time to make it fail."""
    action, checks = _checks_without_a_wait(scope)
    absences = [each for each in checks if each.subject.endswith(".no") or each.name.startswith("does_not_")]
    if action and absences and (port := _if_running(mcdr)) and (sent := port.await_command_of_thread(action.started)):
        thread, command = sent
        problem = (
            f"this check of absence does not wait for the plugin's thread {thread!r}, which sent {command[:60]!r}."
        )
        warn(f"{problem} {_ADVICE}", absences[0].line)


def _if_running(mcdr: McdrFacet) -> McdrPort | None:
    try:
        return mcdr.current
    except LightkeeperError:  # The test is ending, or its server has been replaced.
        return None


def _checks_without_a_wait(scope: Scope) -> tuple[Step | None, list[Step]]:
    """Return the last step that is no assertion, and the assertions after it. A wait in that place gives neither."""
    checks: list[Step] = []
    for step in reversed(scope.state(Steps).kept):
        if not step.subject.startswith("assert_that("):
            return (None, []) if step.name.startswith(_WAITS) else (step, checks[::-1])
        checks.append(step)
    return None, []
