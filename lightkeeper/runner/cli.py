"""The entry point of the command line."""

import argparse
import io
import sys
from collections.abc import Sequence

from ..values.errors import LightkeeperError
from . import commands, options
from .run import Exit


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status. A usage error exits with 2, as argparse does."""
    parser = argparse.ArgumentParser(prog="lightkeeper", description="Test Minecraft server plugins from Python.")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    options.register(subparsers)
    commands.register_all(subparsers)
    parsed = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(parsed.run(parsed) or Exit.PASSED)
    except LightkeeperError as error:
        print(f"lightkeeper: {error}", file=sys.stderr)
        return Exit.FAILED
    except KeyboardInterrupt:
        print("lightkeeper: interrupted", file=sys.stderr)
        return Exit.INTERRUPTED
