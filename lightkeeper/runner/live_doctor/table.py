"""The layout of what `lightkeeper doctor` prints."""

import textwrap


def line(status: str, check: str, detail: str) -> str:
    """One row of `doctor`'s tables."""
    return f"{status:8} {check:10} {textwrap.indent(detail, ' ' * 20).lstrip()}"
