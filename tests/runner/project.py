"""A project in a temporary folder, and the command line run on it."""

import io
import os
import re
import subprocess
import sys
import textwrap
from contextlib import chdir, redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from lightkeeper.runner.cli import main
from tests.case.scripted import OnScriptedBackend

HEADER = "import random, sys, unittest\nfrom lightkeeper import *\n"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def ran(self):
        return re.findall(r"^\[ RUN      \] (.+)$", self.out, re.MULTILINE)

    @property
    def reruns(self):
        return re.findall(r"^  rerun: (.+)$", self.out, re.MULTILINE)


class InProject(OnScriptedBackend):
    """`lightkeeper` runs in this process, on the scripted backend. `python` runs in a new one, on the real backends."""

    def setUp(self):
        super().setUp()
        for name in ("FORCE_COLOR", "NO_COLOR"):
            os.environ.pop(name, None)

    def write(self, name, source, header=HEADER):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(header + textwrap.dedent(source), encoding="utf-8")

    def lightkeeper(self, *arguments, stdout=None):
        with (
            chdir(self.folder),
            mock.patch.multiple(sys, path=list(sys.path), argv=["lightkeeper"], dont_write_bytecode=True),
            redirect_stdout(stdout or io.StringIO()) as out,
            redirect_stderr(io.StringIO()) as err,
        ):
            try:
                status = main(["test", *arguments])
            except SystemExit as stop:
                status = stop.code
            finally:
                self._forget_modules()
        return Outcome(status, out.getvalue(), err.getvalue())

    def _forget_modules(self):
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__file__", "")).startswith(str(self.folder)):
                del sys.modules[name]
        sys.path_importer_cache.clear()

    def python(self, *arguments):
        process = subprocess.run(
            [sys.executable, *arguments], cwd=self.folder, text=True, capture_output=True, timeout=600
        )
        return Outcome(process.returncode, process.stdout, process.stderr)
