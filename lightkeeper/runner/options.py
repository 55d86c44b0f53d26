"""The options of `lightkeeper test`, each checked as it is read."""

import argparse
import re
from pathlib import Path
from typing import Any

from .. import settings
from ..values.errors import SettingsError
from .loading import UsageError
from .reports import writer_for
from .run import DEFAULT_PATTERN, run_tests
from .selection import Shard


def register(subparsers: "argparse._SubParsersAction[Any]") -> None:
    parser: argparse.ArgumentParser = subparsers.add_parser(
        "test", help="run tests", description="Run unittest tests. An option that selects tests may be repeated."
    )
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="a folder, a file, FILE::Class.test or a dotted name (default: discover from the working directory)",
    )

    group = parser.add_argument_group("selection")
    group.add_argument("--pattern", default=DEFAULT_PATTERN, metavar="GLOB", help="test files (default: %(default)s)")
    for name, kind, metavar, what in (
        ("file", _expression, "REGEX", "whose file's path matches"),
        ("filter", _expression, "REGEX", "whose name, module.Class.test, matches"),
        ("tag", _tag, "TAG", "with this tag"),
    ):
        for flag, verb in ((f"--{name}", "run only"), (f"--no-{name}", "leave out")):
            group.add_argument(
                flag, type=kind, action="append", default=[], metavar=metavar, help=f"{verb} tests {what}"
            )
    group.add_argument("--shard", type=_shard, metavar="I/N", help="run part I of N, counting from 1")
    group.add_argument("--list", action="store_true", help="name the selected tests, and run none")

    group = parser.add_argument_group("running")
    group.add_argument("--watch", action="store_true", help="run again when a test, a plugin or the settings change")
    group.add_argument("--keep-going", action="store_true", help="do not stop at the first failure")
    add_server_and_seed(group)
    group.add_argument("--coverage", action="store_true", help="measure the Java plugins with JaCoCo")
    group.add_argument("--debug", action="store_true", help="open a loopback debug port and lift every deadline")

    group = parser.add_argument_group("output")
    group.add_argument("-v", "--verbose", action="store_true", help="show the logs of passing tests too")
    group.add_argument(
        "--output", type=_report, action="append", default=[], metavar="FILE", help="write CTRF (.json) or JUnit (.xml)"
    )

    def run(arguments: argparse.Namespace) -> int:
        try:
            if arguments.watch:
                from .watch.loop import watch_tests  # It imports provisioning, which an offline run has no need of.

                return watch_tests(arguments)
            return run_tests(arguments)
        except UsageError as error:
            parser.error(str(error))

    parser.set_defaults(run=run)


def add_server_and_seed(group: argparse._ActionsContainer) -> None:
    """The options that every command which plays on a server has. `server` is a table of environment variables."""
    group.add_argument("--server", type=_server, metavar="KIND[:VERSION]", help="such as fake, paper:1.21.11 or a jar")
    group.add_argument("--seed", type=_seed, help="repeat a seed that an earlier run printed")


def _expression(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        advice = " To match any text, write .* instead of *." if text.startswith("*") else ""
        raise argparse.ArgumentTypeError(f"'{text}' is not a regular expression: {error}.{advice}") from None


def _tag(text: str) -> str:
    return text.strip().removeprefix("#")


def _shard(text: str) -> Shard:
    match = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"{text!r} is not a shard. Write I/N with I from 1 to N, such as 2/3.")
    return Shard(int(match[1]), int(match[2]))


def _server(text: str) -> dict[str, str]:
    """The variables that choose this server."""
    if text.lower().endswith(".jar"):
        return {"LIGHTKEEPER_SERVER": "jar", "LIGHTKEEPER_JAR": text}
    kind, *version = re.split(r"[:@ -]", text.strip(), maxsplit=1)
    if kind != "jar":  # Only the settings file knows which jar is meant.
        _check({"server": kind, **({"version": version[0]} if version else {})})
    return {"LIGHTKEEPER_SERVER": kind, **({"LIGHTKEEPER_VERSION": version[0]} if version else {})}


def _seed(text: str) -> int:
    try:
        seed = int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a whole number. Give the seed that a failure printed."
        ) from None
    _check({"seed": seed})
    return seed


def _check(table: dict[str, Any]) -> None:
    try:
        settings.parse(table, Path.cwd())
    except SettingsError as error:
        raise argparse.ArgumentTypeError(str(error).partition(": ")[2]) from None


def _report(text: str) -> Path:
    path = Path(text).expanduser().absolute()
    try:
        writer_for(path)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r} {error}") from None
    return path
