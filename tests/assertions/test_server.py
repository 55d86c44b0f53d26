from lightkeeper import (
    CommandResult,
    InteractionResult,
    Phase,
    ServerErrorSnapshot,
    ServerPluginSnapshot,
    Severity,
    assert_that,
)
from tests.handles.recording import RecordingCase, in_turn

SHOP = ServerPluginSnapshot("Shop", "1.0", True)
BANK = ServerPluginSnapshot("Bank", "2", False)


class ServerTest(RecordingCase):
    def test_the_test_case_is_a_subject(self):
        self.answers["server.output"] = ["Done"]
        subject = assert_that(self).is_paper().has_no_server_errors()
        self.assertEqual([subject.server_output(), subject.server().output()], [["Done"], ["Done"]])
        self.assert_fails(subject.server().is_spigot, 'expected the server to be "spigot"', 'actual: "paper"')

    def test_running(self):
        self.answers["server.is_running"] = in_turn(True, False)
        subject = assert_that(self.server).is_running().is_stopped()
        self.assert_fails(subject.is_running, "expected the server to be running", "actual: not running")

    def test_plugins(self):
        self.answers["server.plugins"] = [SHOP, BANK]
        shop, bank, pets = map(assert_that(self.server).plugin, ("Shop", "Bank", "Pets"))
        missing = "expected plugin Pets to be present", "actual: the server has Shop, Bank"
        self.assert_tells_apart("is_present", bank, pets, *missing)
        self.assert_tells_apart("is_absent", pets, bank, "expected plugin Bank not to be present", missing[1])
        self.assert_tells_apart("is_enabled", shop, bank, "expected plugin Bank to be enabled", "actual: disabled")
        self.assert_tells_apart("is_disabled", bank, shop, "expected plugin Shop not to be enabled", "actual: enabled")
        lines = 'expected plugin Shop to have the version "1"', 'actual: "1.0"'
        self.assert_decides(shop, "has_version", ["1.0"], ["1"], *lines)
        for check in (pets.is_enabled, pets.is_disabled, lambda: pets.no.has_version("1")):
            self.assert_fails(check, *missing)

    def test_a_plugin_is_read_again_and_a_snapshot_is_not(self):
        self.answers["server.plugins"] = in_turn([SHOP], [SHOP], [])
        frozen = assert_that(self.server.plugin("Shop"))
        assert_that(self.server).plugin("Shop").is_enabled().is_absent()
        frozen.is_enabled()


class ErrorsTest(RecordingCase):
    def test_every_entry_point_shares_one_rule(self):
        trace = tuple(f"at line{number}" for number in range(17))
        self.gateway.logged.append(ServerErrorSnapshot(Severity.ERROR, "boom", logger_name="Shop", stack_trace=trace))
        shown = ["ERROR [Shop] boom", *(f"  {line}" for line in trace[:15]), "  ... 2 more"]
        server, errors = assert_that(self.server), assert_that(self.server.errors)
        for check in (assert_that(self).has_no_server_errors, server.has_no_errors, errors.has_no_errors):
            self.assert_fails(check, "expected the server not to have logged errors", "actual: 1 error", *shown)
            check("line16")
            check(lambda entry: entry.logger_name == "Shop")
            self.assertRaises(AssertionError, check, "other")
        server.no.has_no_errors().errors().has_no_warnings()
        self.assertEqual(len(errors.captured()), 1)

    def test_warnings_are_checked_apart(self):
        self.gateway.logged.append(ServerErrorSnapshot(Severity.WARNING, "hm"))
        subject = assert_that(self.server).errors().has_no_errors()
        lines = "expected the server not to have logged warnings", "actual: 1 warning", "WARNING hm"
        self.assert_fails(subject.has_no_warnings, *lines)

    def test_allowed_entries_and_those_from_boot_do_not_count(self):
        self.gateway.logged.append(ServerErrorSnapshot(Severity.ERROR, "boot"))
        self.tested.log.move_outside_tests(Phase.BOOT)
        self.gateway.logged += [ServerErrorSnapshot(Severity.ERROR, message) for message in ("noisy", "expected")]
        self.server.errors.allow("expected")
        self.assertEqual(len(assert_that(self.server).has_no_errors().errors().captured()), 3)


class ResultTest(RecordingCase):
    def test_cancellation_needs_an_event(self):
        silent, passed, cancelled = (assert_that(InteractionResult(step > 0, step > 1)) for step in range(3))
        unfired = "expected the interaction to have fired an event", "actual: it fired none"
        self.assert_tells_apart("has_fired_event", passed, silent, *unfired)
        self.assert_fails(silent.is_not_cancelled, *unfired)
        self.assert_fails(silent.is_cancelled, *unfired)
        lines = "expected the interaction to be cancelled", "actual: not cancelled"
        self.assert_tells_apart("is_cancelled", cancelled, passed, *lines)
        passed.is_not_cancelled()

    def test_a_command_shows_its_output(self):
        good, bad = assert_that(CommandResult(True)), assert_that(CommandResult(False, ("Unknown command",)))
        lines = "expected the command to succeed", "actual: it failed, with 1 output line", '"Unknown command"'
        self.assert_tells_apart("is_successful", good, bad, *lines)
        lines = "expected the command not to succeed", "actual: it succeeded, with 0 output lines"
        self.assert_tells_apart("is_failure", bad, good, *lines)
