"""A program written against a release keeps working."""

import json
import unittest
from pathlib import Path

from tests.release import surface

RELEASE = Path(__file__).with_name("0.1.0")


def changes(before, after):
    return surface.breaks(surface._describe_name("it", before), surface._describe_name("it", after))


class SurfaceTest(unittest.TestCase):
    def test_every_released_name_signature_command_and_flag_still_holds(self):
        released = json.loads((RELEASE / "surface.json").read_bytes())
        if broken := surface.breaks(released, surface.describe()):
            self.fail("\n  ".join(["these changes break programs written against 0.1.0:", *broken]))


class ComparisonTest(unittest.TestCase):
    def test_a_change_that_keeps_old_calls_working_passes(self):
        for after in (
            lambda a, b=1, *, c=2, d=3: 0,
            lambda a=0, b=1, d=3, *, c=2: 0,
            lambda a, b=1.0, c=2, **more: 0,
        ):
            self.assertEqual(changes(lambda a, b=1, *, c=2: 0, after), [])

    def test_a_change_that_breaks_an_old_call_is_named(self):
        for after, expected in (
            (lambda a, *, c=2: 0, "b can no longer be passed as before"),
            (lambda a, renamed=1, *, c=2: 0, "b can no longer be passed as before"),
            (lambda a, d=0, b=1, *, c=2: 0, "b can no longer be passed as before"),
            (lambda a, *, b=1, c=2: 0, "b can no longer be passed as before"),
            (lambda a, /, b=1, *, c=2: 0, "a can no longer be passed as before"),
            (lambda a, b=1, *, c=2, d: 0, "d is a new required parameter"),
            (lambda a, b=1, *, c=None: 0, "the default of c changed from 2.0 to None"),
            (lambda a, b, *, c=2: 0, "the default of b changed from 1.0 to none"),
        ):
            self.assertEqual(changes(lambda a, b=1, *, c=2: 0, after), [f"it: {expected}"])

    def test_a_lost_name_base_or_value_and_a_new_duty_are_named(self):
        for before, after in (
            ({"a": {}}, {}),
            ({"a": {"bases": ["ValueError"]}}, {"a": {"bases": ["Exception"]}}),
            ({"a": {"value": "'x'"}}, {"a": {"value": "'y'"}}),
            ({"a": {"kind": "method"}}, {"a": {"kind": "attribute"}}),
            ({"a": {"abstract": []}}, {"a": {"abstract": ["tick"]}}),
            ({"$ a": {}}, {"$ a": {}, "$ a --b": {"required": True}}),
        ):
            self.assertEqual(len(surface.breaks(before, after)), 1, before)
