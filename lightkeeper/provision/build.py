"""The `build_command` setting: the project's own build, run once before its tests."""

import json
import os
import re
import sys
from contextlib import suppress
from dataclasses import replace

from lightkeeper.provision import folders, jdk, tools
from lightkeeper.provision.cache import Cache, key_of
from lightkeeper.provision.class_path import FIRST_CLASS_VERSION
from lightkeeper.provision.files import disk_errors, replace_text
from lightkeeper.provision.progress import announce
from lightkeeper.scope import run_scope
from lightkeeper.settings import Settings
from lightkeeper.values.errors import ProvisionError

# cmd.exe misreads a command that has been quoted as an argument, and shell=True knows how to pass one.
_IN_SHELL = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1], shell=True))"
_UNKNOWN_RELEASE = re.compile(r"invalid (?:source|target) release: (\d+)|release version (\d+) not supported")
_NEWER_CLASS = re.compile(r"class file has wrong version (\d+)")


class _Failures(dict[str, str | None]):
    """For each build that this process has run, why it failed, or None."""


def build(settings: Settings) -> None:
    """Run the build now, if the settings have one. A failure is a ProvisionError with the build's last output.

    `build_once` then does not repeat it in this process.
    """
    if settings.build_command:
        run_scope().state(_Failures)[_key(settings)] = _attempt(settings)
        build_once(settings)


def build_once(settings: Settings) -> None:
    """As `build`, unless this run has built already. The workers of pytest-xdist count as one run."""
    if not settings.build_command:
        return
    failures, key = run_scope().state(_Failures), _key(settings)
    if key not in failures:
        run = os.environ.get("PYTEST_XDIST_TESTRUNUID")
        failures[key] = _attempt_in_one_worker(settings, run) if run else _attempt(settings)
    if failure := failures[key]:
        raise ProvisionError(failure)


def _key(settings: Settings) -> str:
    return key_of(settings.root, settings.build_command)


def _attempt_in_one_worker(settings: Settings, run: str) -> str | None:
    """The first worker builds while the others wait. They then read its result."""
    record = folders.parent(settings) / f"build-{_key(settings)}.json"
    with disk_errors(f"record the build in {record}"), Cache(settings).lock("build", _key(settings)):
        with suppress(FileNotFoundError):
            earlier: dict[str, str | None] = json.loads(record.read_bytes())
            if run in earlier:
                return earlier[run]
        failure = _attempt(settings)
        folders.make_parent(record.parent, settings)
        replace_text(record, json.dumps({run: failure}))
        return failure


def _attempt(settings: Settings) -> str | None:
    """Why the build failed, or None."""
    command = str(settings.build_command)
    announce(f"building: {command}")
    # A build may have a task that runs these tests, which must not start the build again.
    environment = {**os.environ, "LIGHTKEEPER_BUILD_COMMAND": "false"}
    line = command
    if sys.platform == "win32":  # cmd.exe would read ./gradlew as a program with an option.
        line = re.sub(r"^\S+", lambda program: program[0].replace("/", "\\"), command)
    shell = [sys.executable, "-I", "-S", "-c", _IN_SHELL, line]
    try:
        what = f"the build_command `{command}`"
        tools.run(shell, what=what, cwd=settings.root, timeout=settings.build_timeout, env=environment)
    except ProvisionError as error:
        return f"{error}{_advice_on_java(str(error), settings)}"
    return None


def _advice_on_java(output: str, settings: Settings) -> str:
    """A line to add if the build's JDK was too old. The server's JDK is found by itself, which hides that."""
    if release := _UNKNOWN_RELEASE.search(output):
        needed = int(release[1] or release[2])
    elif class_version := _NEWER_CLASS.search(output):
        needed = int(class_version[1]) - FIRST_CLASS_VERSION
    else:
        return ""
    if needed < jdk.AGENT_JAVA:  # Then the JDK is more likely too new.
        return ""
    found = jdk.find(jdk.JavaRange(needed), replace(settings, java_home=None), Cache(settings, read_only=True))
    remedy = f"Set JAVA_HOME to {found.home}." if found else "Install one, and set JAVA_HOME to it."
    return f"\nThe build needs JDK {needed} or newer, and takes its JDK from JAVA_HOME or the PATH. {remedy}"
