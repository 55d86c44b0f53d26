"""The catalogue of illegal command declarations."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lightkeeper.plugin.commands import Argument, Command
from lightkeeper.plugin.parsers import Choice, Integer


class ShapeError(NamedTuple):
    """`declare` raises InvalidArgumentError, and the message contains `fragment`."""

    name: str
    declare: Callable[[], Command]
    fragment: str


def _run(sender: object, **arguments: object) -> None:
    """Takes any arguments, so that it is never what is wrong."""


async def _run_async(sender: object) -> None:
    """Nothing would await it."""


def _command(name: str = "shape", run: Any = _run, **options: Any) -> Command:
    return Command(name, run, **options)


def _taking(*arguments: Argument, run: Any = _run) -> Command:
    return _command(run=run, arguments=arguments)


_CLASS: Any = Integer
_OPTIONAL = Argument("a", optional=True)

SHAPE_ERRORS = (
    ShapeError("blank name", lambda: _command(""), "cannot name a command"),
    ShapeError("name with a slash", lambda: _command("/shape"), "cannot name a command"),
    ShapeError("name with a space", lambda: _command("two words"), "cannot name a command"),
    ShapeError("name in upper case", lambda: _command("Shape"), "cannot name a command"),
    ShapeError("illegal alias", lambda: _command(aliases=["a b"]), "cannot name a command"),
    ShapeError("aliases as one string", lambda: _command(aliases="sh"), "needs a list of aliases"),
    ShapeError("alias like the name", lambda: _command(aliases=["shape"]), "label 'shape' twice"),
    ShapeError("blank permission", lambda: _command(permission=" "), "a permission must be"),
    ShapeError("dead end", lambda: _command(run=None), "needs a function to run, or subcommands"),
    ShapeError("not a function", lambda: _command(run="hello"), "must be a function"),
    ShapeError("async function", lambda: _command(run=_run_async), "cannot be an async function"),
    ShapeError("twin subcommands", lambda: _command(children=[_command("a"), _command("a")]), "subcommand 'a' twice"),
    ShapeError(
        "alias like a sibling",
        lambda: _command(children=[_command("a"), _command("b", aliases=["a"])]),
        "subcommand 'a' twice",
    ),
    ShapeError(
        "subcommands and arguments",
        lambda: _command(children=[_command("a")], arguments=[Argument("b")]),
        "both subcommands and arguments",
    ),
    ShapeError("twin arguments", lambda: _taking(Argument("a"), Argument("a")), "argument 'a' twice"),
    ShapeError("illegal argument name", lambda: _taking(Argument("a-b")), "a Python parameter"),
    ShapeError("required after optional", lambda: _taking(_OPTIONAL, Argument("b")), "after the optional"),
    ShapeError("greedy not last", lambda: _taking(Argument("a", greedy=True), Argument("b")), "the rest of the line"),
    ShapeError("class for a parser", lambda: _taking(Argument("a", _CLASS)), "needs a parser"),
    ShapeError("empty range", lambda: _taking(Argument("a", Integer(2, 1))), "no number is"),
    ShapeError("empty choice", lambda: _taking(Argument("a", Choice())), "a choice needs"),
    ShapeError("no sender parameter", lambda: _taking(run=lambda: None), "cannot call"),
    ShapeError("argument with no parameter", lambda: _taking(Argument("a"), run=lambda sender: None), "cannot call"),
    ShapeError("parameter with no argument", lambda: _taking(run=lambda sender, a: None), "cannot call"),
    ShapeError("optional with no default", lambda: _taking(_OPTIONAL, run=lambda sender, a: None), "cannot call"),
)
