"""The entry point of the command line."""

import argparse
import io
import os
import select
import sys
from collections.abc import Sequence

from ..values.errors import LightkeeperError
from . import commands, options
from .run import Exit

_STDOUT = 1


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
    except BrokenPipeError:
        if not _reader_has_left():
            raise
        # Python flushes stdout as it exits, which would raise again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), _STDOUT)
        return Exit.FAILED


def _reader_has_left() -> bool:
    """Whether stdout is a pipe whose other end is closed, as after `| head`."""
    if sys.platform == "win32" or sys.stdout is not sys.__stdout__:
        return False
    poll = select.poll()
    poll.register(_STDOUT, select.POLLOUT)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in poll.poll(0))
