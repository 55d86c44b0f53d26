import unittest

from lightkeeper import CapturedEventSnapshot, InvalidArgumentError, Phase, ServerErrorSnapshot, Severity


class ErrorTest(unittest.TestCase):
    def test_it_shows_its_phase_and_names_its_exception_once(self):
        entry = ServerErrorSnapshot(
            Severity.ERROR, "Failed", 0, "SEVERE", "Shop", "main", "a.Oops", "no", ("a.Oops: no", "at B"), Phase.BOOT
        )
        self.assertEqual(entry.to_display_string(5), "SEVERE (boot) [Shop] Failed\n  a.Oops: no\n  at B")
        self.assertEqual(entry.to_display_string(0), "SEVERE (boot) [Shop] Failed\n  a.Oops: no\n  ... 2 more")
        self.assertEqual([entry.mentions(part) for part in ("Shop", "Oops", "at B", "at C")], [True, True, True, False])

    def test_a_long_trace_keeps_its_root_cause(self):
        trace = ("a.Wrapper", *["at Server"] * 30, "Caused by: a.Oops", "at Shop", *["at Server"] * 5)
        entry = ServerErrorSnapshot(Severity.ERROR, "Failed", stack_trace=trace)
        self.assertEqual(
            entry.to_display_string(3).split("\n  "),
            ["ERROR Failed", "a.Wrapper", "... 30 more", "Caused by: a.Oops", "at Shop", "... 5 more"],
        )


class EventTest(unittest.TestCase):
    def test_a_null_is_a_value_and_a_missing_field_is_an_error(self):
        event = CapturedEventSnapshot("a.Chat", 1, {"getIt": None})
        self.assertIsNone(event.value("getIt"))
        self.assertRaisesRegex(InvalidArgumentError, "no field 'it'. It has: getIt", event.value, "it")
