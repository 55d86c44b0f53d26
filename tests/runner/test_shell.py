"""The shell on the fake server, with piped input."""

import io
import os
import sys
import tempfile
import unittest
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

from lightkeeper.runner.cli import main
from lightkeeper.runner.shell.statements import read_statements

PLUGIN = """\
from lightkeeper.plugin import Command
def shell_plugin(platform):
    Command("hi", lambda sender: sender.send_message("Hello \\x1b[2J")).register(platform)
    Command("boom", lambda sender: 1 / 0).register(platform)
"""
AWKWARD = '''\
from math import *
bots.join()
alex = _
text = """one
  two"""
count = 0
def greet():
    global count
    count += 1
    alex.execute_command("hi")
for each in range(2):
    greet()
# A comment.
help
alex.no_such_method()
this is not Python at all
        self.assertEqual((text, count, floor(pi)), ("one\\n  two", 2, 3))
assert_that(alex).received_message("Hello", count=2)
'''


class ShellTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        (self.folder / "lightkeeper.toml").write_text('server = "fake"\nstrict = true')
        (self.folder / "shell_plugin.py").write_text(PLUGIN)
        kept = {name: value for name, value in os.environ.items() if not name.startswith("LIGHTKEEPER_")}
        self.enterContext(mock.patch.dict(os.environ, kept, clear=True))

    def lightkeeper(self, *arguments, typed=""):
        stdin = io.TextIOWrapper(io.BytesIO(typed.encode()))
        with (
            chdir(self.folder),
            mock.patch.multiple(sys, stdin=stdin, path=list(sys.path), dont_write_bytecode=True),
            redirect_stdout(io.StringIO()) as out,
            redirect_stderr(out),
        ):
            status = main(arguments)
        for name in ("shell_plugin", "test_saved"):
            sys.modules.pop(name, None)
        return status, out.getvalue()

    def shell(self, typed):
        return self.lightkeeper("shell", "--plugin", "shell_plugin", typed=typed)

    def test_it_shows_values_and_what_bots_receive(self):
        status, out = self.shell('\ufeffalex = bots.join("Alex")\r\nx = alex.execute_command("hi")\r\n6 * 7')
        lines = [
            "The fake server has no address, so only bots can join.",
            r"  Alex receives the message 'Hello \x1b[2J'",
        ]
        self.assertEqual((status, out.splitlines()), (0, [*lines, "42"]))

    def test_it_goes_on_after_an_error_and_then_exits_with_1(self):
        for typed, shown in (("1 / 0", "ZeroDiv"), ('bots.join().execute_command("boom")', "The server logged: ")):
            with self.subTest(typed):
                status, out = self.shell(f"{typed}\n6 * 7\nraise SystemExit")
                self.assertEqual(status, 1)
                self.assertRegex(out, rf"(?s){shown}.*\n42\n")

    def test_a_failed_check_shows_none_of_our_frames(self):
        _, out = self.shell('assert_that(bots.join()).received_message("Hello")')
        self.assertIn('File "<shell>", line 1, in <module>\nAssertionError: expected', out)

    def test_the_saved_test_passes_until_the_plugin_breaks(self):
        _, out = self.shell(f'{AWKWARD}save("test_saved.py")')
        self.assertIn("without 1 that raised", out)
        status, out = self.lightkeeper("test")
        self.assertEqual(status, 0, out)
        (self.folder / "shell_plugin.py").write_text(PLUGIN.replace("Hello", "Goodbye"))
        self.assertIn("Goodbye", self.lightkeeper("test")[1])

    def test_the_saved_test_has_the_same_generated_names(self):
        _, out = self.shell('print(bots.join().name)\nsave("test_saved")')
        self.assertIn(out.splitlines()[1], self.lightkeeper("test", "--verbose")[1])

    def test_a_failure_can_be_kept(self):
        self.shell('typo\nself.assertEqual(1, 2)\nsave("test_saved.py", keep_failure=True)')
        status, out = self.lightkeeper("test")
        self.assertEqual(status, 1)
        self.assertIn("1 != 2", out)

    def test_save_replaces_only_its_own_file(self):
        (self.folder / "test_shell.py").write_text("mine")
        _, out = self.shell('x = 1\nsave("test_shell.py")\nsave()\ny = 2\nsave("test_shell_2.py")\nsave("notes.txt")')
        self.assertRegex(out, r"(?s)test_shell.py exists.*no test runner would find 'notes.txt'")
        self.assertEqual((self.folder / "test_shell.py").read_text(), "mine")
        self.assertRegex((self.folder / "test_shell_2.py").read_text(), r"x = 1\n +y = 2\n$")

    def test_a_missing_plugin_is_named(self):
        status, out = self.lightkeeper("shell", "--plugin", "shell_plugin:shop")
        self.assertEqual(status, 1)
        self.assertIn("has no function 'shop'", out)

    def test_a_statement_goes_on_while_python_would_read_on(self):
        statements = ["if x:\n    a\nelse:\n    b", "@cache\ndef f():\n    pass", "x = [\n1,\n\n]", "if x:\n    a"]
        lines = iter("\n".join(statements).split("\n"))
        self.assertEqual(list(read_statements(lambda prompt: next(lines, None))), statements)
