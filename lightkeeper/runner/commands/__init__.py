"""The commands other than `test`. Each imports provisioning only when it runs."""

from lightkeeper.runner.commands import cache, cleanup, doctor, explore, init, prepare, shell
from lightkeeper.runner.commands.subparsers import Subparsers


def register_all(subparsers: Subparsers) -> None:
    """Add each command. Its parser sets `run`, which takes the arguments and returns the exit status."""
    for command in (explore, shell, init, prepare, cleanup, doctor, cache):
        command.register(subparsers)
