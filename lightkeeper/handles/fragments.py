"""`text not in lines` compares whole lines, where `received_message` and `has_output` look for a fragment."""

from ..scope import current_scope
from ..values.arguments import shown
from ..values.suspicion import warn
from .steps import Steps

_GIVE_LINES = frozenset({"received_messages", "action_bars", "output"})


def warn_if_fragment_of_a_line(member: object, lines: object) -> None:
    """Warn if a handle gave `lines` to this test, and `member` is a part of one of them."""
    if not (member and isinstance(member, str) and isinstance(lines, list)):
        return
    found = next((line for line in lines if isinstance(line, str) and member in line), None)
    if found and any(step.result is lines and step.name in _GIVE_LINES for step in current_scope().state(Steps).kept):
        warn(f"{shown(member)} counts as absent, as it is only a part of {shown(found)}. Use assert_that(...).no.")
