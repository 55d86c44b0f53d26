"""`lightkeeper explore` from its command line to its written tests, on the fake."""

import importlib
import io
import os
import shutil
import sys
import tempfile
import unittest
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

from lightkeeper.lifecycle.run import current_run
from lightkeeper.runner.cli import main
from lightkeeper.scope import Scope, open_scopes

ALL_BUGS = {"zero", "gone", "wage", "key"}
STATEFUL = """

def warps(platform):
    saved = platform.data_folder.parent.parent / "warps"

    def warp(sender, words):
        if saved.exists():
            raise KeyError("warp")

    platform.register_command("setwarp", lambda sender, words: saved.touch())
    platform.register_command("warp", warp)

plugins = [warps]
"""
ONCE = """
RAISED = []

def once(platform):
    def run(sender, words):
        if not RAISED:
            RAISED.append(True)
            raise KeyError("once")

    platform.register_command("once", run)

plugins = [once]
"""
CHANCE = """
import random
DICE = random.Random(1)

def dice(platform):
    platform.register_command("roll", lambda sender, words: [1, 2, 3][DICE.randrange(4)])

plugins = [dice]
"""
ORDER = """
def quest(platform):
    done = {}

    def step(name):
        def run(sender, words):
            done.setdefault(sender.name, []).append(name)
            if [each for each in done[sender.name] if len(each) == 1] == list("kcg"):
                raise KeyError("order")

        platform.register_command(name, run)

    for name in [*"cgk", *(f"{first}{second}" for first in "uvwxyz" for second in "lmnopq")]:
        step(name)

plugins = [quest]
"""
TOKEN = """
import uuid
from lightkeeper.plugin import Text

def offers(platform):
    tokens = set()

    def offer(sender, words):
        tokens.add(token := str(uuid.uuid4()))
        sender.send_message(Text("[Take]", click=f"/take {token}"))

    def take(sender, words):
        if len(tokens) > 1 and tokens.intersection(words):
            raise KeyError("offer")

    platform.register_command("offer", offer)
    platform.register_command("take", take)

plugins = [offers]
"""
HANG = """
import threading
RELEASE = threading.Event()

def sleeper(platform):
    platform.register_command("sleep", lambda sender, words: RELEASE.wait())
    platform.register_command("divide", lambda sender, words: 1 / 0)

plugins = [sleeper]
"""


class ExploreCase(unittest.TestCase):
    def setUp(self):
        self.addCleanup(open_scopes.__setitem__, slice(None), list(open_scopes))
        open_scopes[:] = [Scope()]
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        (self.folder / "lightkeeper.toml").write_text('server = "fake"\nstrict = true\ndiagnostics = "off"\n')
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("LIGHTKEEPER_", "PYTEST_"))}
        self.enterContext(mock.patch.dict(os.environ, kept, clear=True))
        self.enterContext(chdir(self.folder))
        self.enterContext(mock.patch.multiple(sys, path=[str(self.folder), *sys.path], dont_write_bytecode=True))
        self.addCleanup(current_run().close)
        for name in ("guild", "rules", "test_found"):
            self.addCleanup(sys.modules.pop, name, None)
        self.output = self.folder / "test_found.py"

    def guild(self, *bugs):
        shutil.copy(Path(__file__).with_name("guild.py"), self.folder)
        importlib.invalidate_caches()
        module = importlib.import_module("guild")
        module.BUGS.update(bugs)
        return module

    def explore(self, *arguments, rules=None):
        if rules is not None:
            (self.folder / "rules.py").write_text(rules)
            sys.modules.pop("rules", None)
            importlib.invalidate_caches()
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(out):
            try:
                status = main(["explore", "--seed", "1", *arguments, *["--setup", "rules.py"] * (rules is not None)])
            except SystemExit as stop:
                status = stop.code
        return status, out.getvalue()

    def run_written_tests(self):
        importlib.invalidate_caches()
        result = unittest.TestResult()
        unittest.defaultTestLoader.loadTestsFromName("test_found").run(result)
        return result


class FindingsTest(ExploreCase):
    def test_each_bug_gets_one_short_test_which_is_red_until_it_is_mended(self):
        guild = self.guild(*ALL_BUGS)

        status, report = self.explore("--setup", "guild.py", "--rounds", "20")

        self.assertEqual(status, 1, report)
        self.assertEqual(report.count("Confirmed: "), 4, report)
        self.assertRegex(report, r'ZeroDivisionError.*\n +> alex.execute_command\("dues split 0"\)\n +Confirmed')
        self.assertRegex(
            report, r'AttributeError.*\n +> .*"duel {.*\n +> \w+.remove\(\)\n +> .*[Ff]ight.*\n +Confirmed'
        )
        self.assertIn('a number key takes diamond_sword "The "Blade"" out of the menu "Armoury"', report)
        self.assertIn("invariant_nobody_gets_rich does not hold", report)
        for bugs in (ALL_BUGS, *({bug} for bug in ALL_BUGS), set()):
            with self.subTest(bugs=bugs):
                guild.BUGS.clear()
                guild.BUGS.update(bugs)
                result = self.run_written_tests()
                self.assertEqual((result.testsRun, len(result.failures), result.errors), (4, len(bugs), []))

    def test_a_mended_plugin_raises_no_alarm_for_a_chest_a_locker_or_a_gift(self):
        self.guild()

        status, report = self.explore("--setup", "guild.py", "--rounds", "8")

        self.assertEqual(status, 0, report)
        self.assertFalse(self.output.exists())
        self.assertRegex(report, r"7 of 7 commands.*\n  4 menus")
        self.assertIn("clickable chat: /fight", report)
        self.assertIn("try --op or --permission: /purge", report)

    def test_a_finding_that_needs_an_earlier_command_keeps_it(self):
        status, report = self.explore("--rounds", "3", rules=STATEFUL)

        self.assertRegex(report, r'> \w+.execute_command\("setwarp"\)\n +> \w+.execute_command\("warp"\)\n +Confirmed')
        self.assertEqual((status, len(self.run_written_tests().failures)), (1, 1))

    def test_it_finds_three_commands_among_many_that_fail_in_one_order(self):
        _, report = self.explore("--rounds", "26", rules=ORDER)

        self.assertRegex(report, r'order.\n +> .*"k"\)\n +> .*"c"\)\n +> .*"g"\)\n +Confirmed')

    def test_a_buttons_token_is_never_written_into_a_test(self):
        _, report = self.explore("--rounds", "3", rules=TOKEN)

        self.assertRegex(report, r'click_chat_component\("\[Take\]"\)\n +Confirmed')

    def test_a_finding_that_does_not_repeat_is_said_so_and_skipped(self):
        status, report = self.explore("--rounds", "1", rules=ONCE)

        self.assertIn("It did not repeat on a fresh server.", report)
        self.assertEqual((status, len(self.run_written_tests().skipped)), (1, 1))

    def test_a_finding_that_shows_by_chance_is_tried_often_enough(self):
        status, report = self.explore("--rounds", "2", rules=CHANCE)

        self.assertRegex(
            report, r'out of range\n +> \w+.execute_command\("roll"\)\n +Confirmed, though it shows only some'
        )
        self.assertEqual((status, [len(self.run_written_tests().failures) for _ in range(5)]), (1, [1] * 5))

    def test_it_goes_on_after_a_hang(self):
        self.enterContext(mock.patch.dict(os.environ, LIGHTKEEPER_REQUEST_TIMEOUT="0.5"))
        self.addCleanup(lambda: sys.modules["rules"].RELEASE.set())

        status, report = self.explore("--rounds", "2", rules=HANG)

        self.assertRegex(report, r'(?s)\d. hang: stuck at rules.py:6.*?> \w+.execute_command\("sleep"\)\n +Confirmed')
        self.assertIn("avoided after a hang or a crash: /sleep", report)
        self.assertEqual((status, report.count("Confirmed: ")), (1, 2), report)

    def test_ctrl_c_writes_what_was_found(self):
        interrupt = "\ndef invariant_interrupts(session, players):\n    if RAISED:\n        raise KeyboardInterrupt\n"
        self.enterContext(mock.patch("lightkeeper.values.interrupt.record"))

        status, report = self.explore("--rounds", "5", rules=ONCE + interrupt)

        self.assertEqual(status, 130, report)
        self.assertIn("interrupted before this was confirmed", self.output.read_text(encoding="utf-8"))


class OptionsTest(ExploreCase):
    def sent(self, guild, *arguments):
        guild.SENT.clear()
        _, report = self.explore("--setup", "guild.py", "--rounds", "4", *arguments)
        return list(guild.SENT), report

    def test_a_seed_repeats_a_run(self):
        guild = self.guild()
        first, again, other = (self.sent(guild, "--seed", seed)[0] for seed in "778")
        self.assertGreater(len(first), 20)
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_what_is_excluded_is_never_sent_and_a_permission_opens_more(self):
        options = (
            "--exclude",
            "/fight,l*",
            "--exclude",
            "dues split",
            "--exclude",
            "figt",
            "--permission",
            "guild.admin",
        )
        sent, report = self.sent(self.guild(), *options)

        self.assertEqual({line[0] for line in sent}, {"dues", "duel", "hall", "wage", "purge"})
        self.assertNotIn(("dues", "split"), [line[:2] for line in sent])
        self.assertIn("excluded: /fight, /locker, /loot", report)
        self.assertIn("--exclude figt matched no command.", report)

    def test_without_hypothesis_it_says_what_to_install(self):
        with mock.patch.dict(sys.modules, hypothesis=None):
            status, report = self.explore()
        self.assertEqual(status, 2)
        self.assertIn("pip install hypothesis", report)

    def test_a_file_of_the_users_is_not_written_over(self):
        self.output.write_text("mine = 1\n")
        status, report = self.explore()
        self.assertEqual((status, self.output.read_text()), (2, "mine = 1\n"))
        self.assertIn("is not marked as explore's own", report)

    def test_bad_input_is_named_and_is_no_finding(self):
        for arguments, rules, expected in (
            (["--seconds", "nan"], None, "not a number of seconds"),
            (["--rounds", "0"], None, "not a whole number"),
            (["--exclude", "/"], None, "does not name a command"),
            (["--output", "found.txt"], None, "must be a Python file"),
            (["--setup", "absent.py"], None, "does not exist"),
            (["--permission", "two words"], None, "a permission must be"),
            ([], "", "has no `plugins`"),
            ([], "def setUp(session, player): pass", "Name it set_up"),
            ([], "def set_up(player): pass", "def set_up(session, player)"),
            ([], "def set_up(session, player): player.gave()", "AttributeError"),
            ([], "def invariant_a(session, players): return False", "must assert"),
            ([], "import absent_module", "ModuleNotFoundError"),
        ):
            with self.subTest(expected):
                status, report = self.explore("--rounds", "1", *arguments, rules=rules)
                self.assertEqual(status, 2, report)
                self.assertIn(expected, report)
