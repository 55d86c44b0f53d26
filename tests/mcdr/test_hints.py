"""What a test is told when it has not waited for a plugin, or has scripted or typed a command wrongly."""

import importlib.util
import unittest

from conformance.mcdr import case as mcdr_case
from lightkeeper import assert_that, consistently, eventually
from tests.optional import needs


def problems_of(body, *arguments):
    """Run `body(case, alex, *arguments)` as a test with this folder's settings, and return what it is told."""
    members = {"test_it": lambda case: body(case, case.bots.join("Alex"), *arguments) and None, "__module__": __name__}
    result = unittest.TestSuite([type("Case", (mcdr_case.McdrCase,), members)("test_it")]).run(unittest.TestResult())
    assert result.testsRun == 1 and not result.skipped
    return "".join(trace for _, trace in result.failures + result.errors)


@needs(importlib.util.find_spec("mcdreforged"), "the package mcdreforged")
class HintsTest(unittest.TestCase):
    def test_a_failed_check_names_the_thread_only_if_nothing_waited_for_it(self):
        def body(case, alex, wait):
            alex.chat("!!vault save")
            wait(case)
            assert_that(alex).received_message("Never sent")

        for wait, is_told in ((lambda case: None, True), (lambda case: case.server.wait_until_idle(), False)):
            told = problems_of(body, wait)
            self.assertIn("Never sent", told)
            self.assertEqual(is_told, "chat() does not wait for the plugin's thread 'vault save'" in told, told)

    def test_a_check_of_absence_straight_after_the_action_is_warned_of(self):
        for check in (lambda that: that.no.received_message("Never sent"), lambda that: that.does_not_have_open_menu()):
            told = problems_of(lambda case, alex, check: check(assert_that(alex.chat("!!vault save"))), check)
            self.assertRegex(told, r"absence .* 'vault save', which sent 'save-all flush'.*test_hints\.py")

    def test_a_check_of_absence_after_a_wait_or_with_no_thread_is_not(self):
        def body(case, alex, step):
            alex.chat("!!vault save")
            step(case, alex)
            assert_that(alex).no.received_message("Never sent")

        for step in (
            lambda case, alex: case.server.wait_until_idle(),
            lambda case, alex: eventually(lambda: "save-all flush" in case.mcdr.commands()),
            lambda case, alex: consistently(alex.is_online, ticks=1),
            lambda case, alex: alex.chat("!!vault word"),
        ):
            self.assertEqual("", problems_of(body, step))

    def test_a_failure_names_a_scripted_command_that_is_only_the_start_of_the_one_sent(self):
        def body(case, alex, scripted):
            case.mcdr.reply_to(scripted)
            case.assertEqual("neither", case.send("save-all flush"))

        for scripted, is_told in (("save-all", True), ("save-all flush", False), ("save", False)):
            self.assertEqual(
                is_told, "scripted, but a plugin sent 'save-all flush'" in problems_of(body, scripted), scripted
            )

    def test_a_failure_says_that_a_plugin_has_left_the_server_stopped(self):
        def body(case, alex, stop):
            stop(case)
            case.fail()

        for stop, is_told in (
            (lambda case: case.do(lambda server: server.stop()), True),
            (lambda case: case.do(lambda server: server.restart()), False),
            (lambda case: case.server.stop(), False),
        ):
            self.assertEqual(is_told, "a plugin has stopped the server" in problems_of(body, stop))

    def test_a_command_after_a_slash_is_sent_to_chat(self):
        self.assertIn("use chat()", problems_of(lambda case, alex: alex.execute_command("!!vault word")))
