"""The commands that set a project up and look after it. Each imports provisioning only when it runs."""

import argparse
from typing import TypeAlias

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def register_all(subparsers: Subparsers) -> None:
    """Add each command. Its parser sets `run`, which takes the arguments and returns the exit status."""
    from lightkeeper.runner.commands import cache, cleanup, doctor, init, prepare

    for command in (init, prepare, cleanup, doctor, cache):
        command.register(subparsers)
