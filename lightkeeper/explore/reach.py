"""The report's part on what the bots reached, and what they never did."""

import textwrap
from collections.abc import Collection, Iterator

from ..values.arguments import counted
from .knowledge import Knowledge

_MOST_LISTED = 25


def describe_reach(knowledge: Knowledge, patterns: Collection[str]) -> Iterator[str]:
    commands, menus = knowledge.commands, knowledge.menus.coverage()
    sent = [each for each in commands.known.values() if each.sent]
    clicks = [f'"{title}" ({tried} of {total} clicks)' for title, (tried, total) in menus.items()]
    reached = {
        f"{len(sent)} of {counted(len(commands.known), 'command')}": sorted(each.label for each in sent),
        counted(len(menus), "menu"): clicks,
        "clickable chat": sorted(shape for shape, clicked in knowledge.buttons.items() if clicked),
    }
    missed = {
        "commands": sorted(each.label for each in commands.known.values() if not each.sent),
        "forms of a command": [form for each in sent for form in each.unsent()],
        "clicks": [f'{total - tried} in "{title}"' for title, (tried, total) in menus.items() if tried < total],
        "clickable chat": sorted(shape for shape, clicked in knowledge.buttons.items() if not clicked),
        "not offered to the bots, so try --op or --permission": _slashed(commands.not_offered),
        "avoided after a hang or a crash": list(knowledge.avoided),
        "excluded": _slashed(commands.excluded),
        "the server's own": _slashed(commands.left_out),
    }
    for heading, rows in ("Reached", reached), ("Never reached", missed):
        lines = [_row(name, entries) for name, entries in rows.items() if entries]
        yield (
            "\n".join([f"{heading}:", *lines])
            if lines
            else f"{heading}: nothing" + " that was offered" * (rows is missed)
        )
    if not commands.known:
        yield "The bots were offered no command of a plugin, so this run shows little. Check `plugins` in the settings."
    for pattern in patterns:
        if pattern not in commands.used_patterns:
            yield f"--exclude {pattern} matched no command."


def _slashed(names: Collection[str]) -> list[str]:
    return [f"/{name}" for name in sorted(names)]


def _row(name: str, entries: list[str]) -> str:
    more = f", and {len(entries) - _MOST_LISTED} more" * (len(entries) > _MOST_LISTED)
    text = f"{name}: {', '.join(entries[:_MOST_LISTED])}{more}"
    return textwrap.fill(text, 120, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
