"""Suggestions for a misspelt name."""

import re
from collections.abc import Iterable

_SIMILAR = 0.6
_SHORT_WORD, _LONG_WORD = 3, 8
_SEPARATOR = re.compile("[.:/_-]")


def did_you_mean(name: str, known: Iterable[str], *, always: bool = False) -> str:
    """The sentence " Did you mean 'x'?", with its leading space, or "" if no known name is similar.

    With `always`, it suggests the most similar name however different that is, which suits a short list.
    """
    from difflib import get_close_matches

    by_folded = {_folded(each): each for each in known}
    found = get_close_matches(_folded(name), by_folded, n=1, cutoff=0 if always else _SIMILAR)
    return f" Did you mean {by_folded[found[0]].removeprefix('minecraft:')!r}?" if found else ""


def near_miss(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is probably a typing error for, or None if it is known or unlike them all.

    This is for names that a plugin may invent. A typing error is another case, one slip, or two slips in long words.
    Names that differ only in digits or in a short word, such as `kit.a` and `kit.b`, are different names.
    """
    candidates = sorted(set(known))
    if name in candidates:
        return None
    slips = {candidate: count for candidate in candidates if (count := _slips(name, candidate)) is not None}
    return min(slips, key=slips.__getitem__, default=None)


def _slips(name: str, candidate: str) -> int | None:
    """How many slips turn one into the other, or None if that is too many for the words in which they differ."""
    typed, meant = _folded(name), _folded(candidate)
    if typed == meant:
        return 0
    if not _within(typed, meant, 2) or _letters(typed) == _letters(meant):
        return None
    words = [set(_SEPARATOR.split(each)) for each in (typed, meant)]
    length = max(sum(map(len, one - other)) for one, other in (words, words[::-1]))
    if length == 0 or length > _LONG_WORD:
        return 1 if _within(typed, meant, 1) else 2
    return 1 if length > _SHORT_WORD and _within(typed, meant, 1) else None


def _folded(name: str) -> str:
    return name.lower().removeprefix("minecraft:")


def _letters(name: str) -> str:
    return "".join(character for character in name if not character.isdigit())


def _within(one: str, other: str, slips: int) -> bool:
    """Whether that many added, dropped, changed or swapped characters turn `one` into `other`."""
    if not slips or abs(len(one) - len(other)) > slips:
        return one == other
    same = next((index for index, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    if same is None:
        return True
    one, other = one[same:], other[same:]
    repairs = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        repairs.append((one[2:], other[2:]))
    return any(_within(*repair, slips - 1) for repair in repairs)
