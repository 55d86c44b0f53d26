"""The values that bots give a command's arguments: usual ones, boundaries, and those that Hypothesis generates."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st

NOBODY = "Nobody"
"""The name of a player who has never joined."""

_BATCH = 50
_WHOLE = {"integer": 2**31, "long": 2**63}
_NUMBERS = ("1", "2", "3", "5", "10", "64")
_WORDS = ("alpha", "beta")
# None of these may name a host or leave a folder, because a plugin may take its argument for an address or a path.
_ODD_WORDS = (
    *("abc", "-1", "0", NOBODY, "2147483647", "1.5", "2147483648", "-2147483648", "NaN", "1000", "Infinity"),
    *(
        "9223372036854775808",
        "%",
        "{0}",
        "$1",
        "[",
        "<red>",
        "&",
        "*",
        "'",
        '"',
        "-",
        "a:b",
        "ALPHA",
        "é日本😀",
        "x" * 100,
    ),
)
_POSITION = (("~ ~ ~", "~1 ~ ~1", "0 64 0"), ("0 -1000 0", "0 1000 0", "^ ^ ^1", "29999999 64 29999999"))
_COLUMN = (("~ ~", "0 0"), ("-1 -1", "1000 1000"))
_KEY = (("minecraft:stone", "minecraft:pig", "minecraft:speed", "minecraft:overworld"), ("minecraft:air", "no:such"))
_RANGE = (("1..5", "1"), ("..0", "5..1", "2147483647.."))
_NBT = (("{}", "{a:1}"), ("{a:[]}", '{id:""}'))
_BY_TYPE: dict[str, tuple[Sequence[str], Sequence[str]]] = {
    **dict.fromkeys(("vec3", "block_pos"), _POSITION),
    **dict.fromkeys(("vec2", "column_pos", "rotation"), _COLUMN),
    **dict.fromkeys(("resource_location", "resource", "resource_key", "resource_or_tag", "dimension"), _KEY),
    **dict.fromkeys(("item_stack", "item_predicate"), (("stone", "diamond_sword"), ("air", "no_such"))),
    **dict.fromkeys(("block_state", "block_predicate"), (("stone", "oak_stairs[facing=east]"), ("air", "water"))),
    **dict.fromkeys(("int_range", "float_range"), _RANGE),
    **dict.fromkeys(("nbt_compound_tag", "nbt_tag"), _NBT),
    "bool": (("true", "false"), ("1",)),
    "color": (("red", "green"), ("reset",)),
    "component": (('"alpha"', '{"text":"alpha"}'), ('""', "{}")),
    "gamemode": (("survival", "adventure", "creative"), ("spectator",)),
    "particle": (("flame",), ("dust", "block")),
    "time": (("1s", "20t"), ("0t", "-1t", "100000d")),
    "uuid": (("00000000-0000-4000-8000-000000000001",), ("00000000-0000-0000-0000-000000000000",)),
}
_PLAYER_TYPES = ("entity", "game_profile", "score_holder")
_PLAYER_NAME = re.compile(r"player|target|user|member|friend|who|nick", re.IGNORECASE)
_NUMBER_NAME = re.compile(r"amount|count|num|page|price|level|size|radius|seconds|index|^(id|n|[xyz])$", re.IGNORECASE)


@dataclass(frozen=True)
class Argument:
    """A place in a command for a value. `type` is the game's name for it, and `word` where nothing is known."""

    name: str
    type: str = "word"
    least: float | None = None
    most: float | None = None
    asks_server: bool = False

    def __str__(self) -> str:
        return f"<{self.name}>"

    @property
    def is_greedy(self) -> bool:
        return self.type in ("greedy_string", "message")


@dataclass(frozen=True)
class Example:
    """What Hypothesis has generated for one round: the source of its choices, and values of each type."""

    random: Random
    integers: Sequence[int]
    floats: Sequence[float]
    words: Sequence[str]


def examples(run_seed: int) -> Iterator[Example]:
    """Endless examples, the same for the same seed.

    They are drawn ahead of the rounds. Hypothesis needs a test to behave the same each time, and a server that
    remembers the earlier rounds does not.
    """
    letters = st.characters(categories=("L", "N", "P", "S"), exclude_characters="§./\\:@\ufffd")
    values = st.tuples(
        st.integers(0, 2**32),
        *(
            st.lists(each, min_size=3, max_size=3)
            for each in (st.integers(), st.floats(), st.text(letters, min_size=1))
        ),
    )
    drawn: list[tuple[int, list[int], list[float], list[str]]] = []

    @settings(
        max_examples=_BATCH,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(values)
    def draw(example: tuple[int, list[int], list[float], list[str]]) -> None:
        drawn.append(example)

    for batch in count():
        drawn.clear()
        seed(f"{run_seed} {batch}")(draw)()
        for number, (choices, integers, floats, words) in enumerate(drawn):
            yield Example(Random(f"{run_seed} {batch} {number} {choices}"), integers, floats, words)


def usual_values(argument: Argument, others: Sequence[str]) -> Sequence[str]:
    """What a player would type. `others` are the other bots' names."""
    if argument.type in _BY_TYPE:
        return _BY_TYPE[argument.type][0]
    if _is_number(argument):
        least, most = _limits(argument)
        return [each for each in _NUMBERS if least <= int(each) <= most] or [_number(argument, (least + most) / 2)]
    if argument.type in _PLAYER_TYPES or _PLAYER_NAME.search(argument.name):
        return others
    return _NUMBERS if _NUMBER_NAME.search(argument.name) else (*_WORDS, *others, *_NUMBERS[:2])


def boundary_values(argument: Argument, own_name: str) -> Sequence[str]:
    """What a plugin's author may have forgotten, the likeliest first."""
    if argument.type in _BY_TYPE:
        return _BY_TYPE[argument.type][1]
    if _is_number(argument):
        least, most = _limits(argument)
        numbers = [_number(argument, each) for each in (0, -1, most, least, 1000, most + 1, least - 1)]
        return list(dict.fromkeys([*numbers, *(() if argument.type in _WHOLE else ("0.5", "0.0001", "NaN"))]))
    if argument.type in _PLAYER_TYPES:
        return NOBODY, own_name, "@a", "@e", "@e[type=pig]"
    if _PLAYER_NAME.search(argument.name):
        return list(dict.fromkeys([NOBODY, own_name, *_ODD_WORDS]))
    return *_ODD_WORDS[:4], own_name, *_ODD_WORDS[4:]


def generated_value(argument: Argument, example: Example) -> str:
    choose = example.random.choice
    if argument.type in _WHOLE:
        least, most = map(int, _limits(argument))
        value = choose(example.integers)
        return str(value if least <= value <= most else least + value % (most - least + 1))
    if _is_number(argument):
        return str(choose(example.floats))
    return str(choose([*example.words, *example.integers, *example.floats]))[:40]


def _is_number(argument: Argument) -> bool:
    return argument.type in (*_WHOLE, "float", "double")


def _limits(argument: Argument) -> tuple[float, float]:
    size = _WHOLE.get(argument.type, 10**30)
    least = -size if argument.least is None else max(argument.least, -size)
    return least, max(least, size - 1 if argument.most is None else min(argument.most, size - 1))


def _number(argument: Argument, value: float) -> str:
    return str(int(value) if argument.type in _WHOLE or value == int(value) else value)
