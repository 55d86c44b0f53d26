"""Making a finding's steps fewer and simpler, for as long as a replay shows the same cause."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from .findings import Finding
from .steps import PLACEHOLDERS, Action, Scenario, Step, Together, actions_of, line_of, typing, waiting

Replay = Callable[[Scenario], Finding | None]
"""Gives the finding again, with the steps that were possible up to it, or None if it does not show."""


def shrink(finding: Finding, replay: Replay, is_time_up: Callable[[], bool]) -> Finding:
    tried = {finding.scenario}
    while True:
        for candidate in _simpler(finding.scenario):
            if candidate in tried:
                continue
            if is_time_up():
                return finding
            tried.add(candidate)
            if again := replay(candidate):
                finding = again
                tried.add(again.scenario)
                break
        else:
            return finding


def _simpler(scenario: Scenario) -> Iterator[Scenario]:
    """The boldest first, since a replay can take seconds."""
    steps = scenario.steps
    for kept in (*_endings(steps), *_without_a_stretch(steps)):
        yield replace(scenario, steps=kept)
    for bot in reversed(scenario.bots) if len(scenario.bots) > 1 else ():
        yield replace(scenario, bots=tuple(other for other in scenario.bots if other != bot))
    for gone, heir in permutations(scenario.bots, 2):
        if gone > heir:
            merged = tuple(_handed_over(step, gone, heir) for step in steps)
            yield Scenario(tuple(bot for bot in scenario.bots if bot != gone), merged)
    for number, step in enumerate(steps):
        for simple in _simpler_steps(step):
            yield replace(scenario, steps=(*steps[:number], *simple, *steps[number + 1 :]))


def _endings(steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
    """The last step alone, then the last with what opened its menu, then ever longer endings."""
    if len(steps) > 1:
        yield steps[-1:]
        last = actions_of(steps[-1])[-1]
        own = [number for number, step in enumerate(steps) if any(each.bot == last.bot for each in actions_of(step))]
        openers = [number for number in own[:-1] if not all(each.in_menu for each in actions_of(steps[number]))]
        if last.in_menu and openers:
            yield steps[openers[-1]], steps[-1]
        yield from (steps[-length:] for length in (2, 4, 8, 16) if length < len(steps))


def _without_a_stretch(steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
    length = max(len(steps) // 2, 1)
    while length:
        yield from (steps[:start] + steps[start + length :] for start in range(0, len(steps), length))
        length //= 2


def _handed_over(step: Step, gone: int, heir: int) -> Step:
    def moved(action: Action) -> Action:
        names = {ord(PLACEHOLDERS[gone]): PLACEHOLDERS[heir]}
        arguments = tuple(each.translate(names) if isinstance(each, str) else each for each in action.arguments)
        return replace(action, bot=heir if action.bot == gone else action.bot, arguments=arguments)

    return Together(tuple(map(moved, step.actions))) if isinstance(step, Together) else moved(step)


def _simpler_steps(step: Step) -> Iterator[Sequence[Step]]:
    if isinstance(step, Together):
        yield step.actions
    elif step.method == "skip_time":
        yield from ([waiting(seconds)] for seconds in (1, 3, 5, 10) if (seconds,) < step.arguments)
    elif step.method == "rejoin":
        yield [replace(step, method="remove")]
    elif step.bot is not None and " " in (line := line_of(step) or ""):
        yield [typing(step.bot, line.rpartition(" ")[0])]
    elif step.method == "click_slot" and step.keywords:
        yield [replace(step, keywords=())]
