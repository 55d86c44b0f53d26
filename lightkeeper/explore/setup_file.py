"""The user's set-up file: Python plugins, a set-up for each bot, and invariants."""

import importlib
import inspect
import keyword
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..handles.player import Player
from ..handles.session import Session
from ..lifecycle.test_scope import checked_plugins
from ..plugin.port import Plugin
from ..values.errors import InvalidArgumentError


@dataclass(frozen=True)
class Setup:
    """How each round begins, and what must hold after each step."""

    op: bool = False
    permissions: tuple[str, ...] = ()
    file: Path | None = None
    plugins: Sequence[Plugin] = ()
    set_up: Callable[[Session, Player], object] | None = None
    invariants: Mapping[str, Callable[[Session, list[Player]], object]] = field(default_factory=dict)


def load_setup(file: Path | None, *, op: bool = False, permissions: Sequence[str] = ()) -> Setup:
    """Import `file` as the written tests will. Raises InvalidArgumentError for one that cannot serve."""
    if file is None:
        return Setup(op, tuple(permissions))
    file = file.resolve()
    members = _import(file)
    functions = {name: each for name, each in members.items() if name == "set_up" or name.startswith("invariant")}
    for name, function in functions.items():
        _check_function(file, name, function)
    if "set_up" not in functions and (advice := [name for name in members if name.lower() == "setup"]):
        raise InvalidArgumentError(f"{file.name} has {advice[0]}, which is never called. Name it set_up.")
    plugins = checked_plugins(members.get("plugins", ()))
    if not functions and not plugins:
        raise InvalidArgumentError(
            f"{file.name} has no `plugins`, no `set_up` and no function named invariant_*. Add one."
        )
    set_up = functions.pop("set_up", None)
    return Setup(op, tuple(permissions), file, plugins, set_up, functions)


def describe_raised(what: str, error: BaseException) -> InvalidArgumentError:
    """The error for the user's own code that has raised."""
    return InvalidArgumentError(f"{what} raised an exception:\n{''.join(traceback.format_exception(error)).rstrip()}")


def _import(file: Path) -> dict[str, Callable[..., object]]:
    if not file.is_file():
        raise InvalidArgumentError(f"the set-up file {file} does not exist")
    if file.suffix != ".py" or not file.stem.isidentifier() or keyword.iskeyword(file.stem):
        raise InvalidArgumentError(f"the tests could not import {file.name}. Give it a name such as explore_setup.py.")
    sys.path[:0] = [str(file.parent), str(Path.cwd())]
    try:
        module = importlib.import_module(file.stem)
    except Exception as error:
        raise describe_raised(f"importing {file.name}", error) from None
    if Path(getattr(module, "__file__", None) or "").resolve() != file:
        raise InvalidArgumentError(f"another module is named {file.stem}. Rename {file.name}.")
    return vars(module)


def _check_function(file: Path, name: str, function: Callable[..., object]) -> None:
    expected = f"def {name}(session, {'player' if name == 'set_up' else 'players'})"
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise InvalidArgumentError(f"{name} in {file.name} would never run. Remove its `async` or `yield`.")
    try:
        inspect.signature(function).bind(None, None)
    except (TypeError, ValueError):
        raise InvalidArgumentError(f"{name} in {file.name} must be a function such as `{expected}`") from None
