import unittest

from lightkeeper import BlockSpec, BlockStateSnapshot, InvalidArgumentError
from lightkeeper.values.blocks import MAX_SPEC_LENGTH


class BlockSpecTest(unittest.TestCase):
    def test_it_is_read_as_people_type_it(self):
        spec = BlockSpec.parse(" Oak_Stairs [ Half = TOP , facing=east ] ")
        self.assertEqual(str(spec), "minecraft:oak_stairs[half=top,facing=east]")
        self.assertEqual(BlockSpec.parse("mod:x[]").as_string(), "mod:x")
        self.assertEqual(spec.with_property("half", "bottom").with_property("wet", True).properties["wet"], "true")

    def test_a_malformed_one_is_shown_with_what_was_expected(self):
        for spec in ("[a=b]", "a[", "a[b]", "a[b=]", "a[=b]", "a[b=c,]", "a[b=c,B=d]", "a[b=c]d", "a{b:1}", "a b"):
            with self.subTest(spec), self.assertRaises(InvalidArgumentError) as caught:
                BlockSpec.parse(spec)
            self.assertIn(f"'oak_stairs[half=top,facing=east]', not {spec!r}", str(caught.exception))

    def test_the_length_is_limited(self):
        BlockSpec.parse("a" * MAX_SPEC_LENGTH)
        with self.assertRaisesRegex(InvalidArgumentError, "the limit is 1024") as caught:
            BlockSpec.parse("a" * 10**6)
        self.assertLess(len(str(caught.exception)), 400)

    def test_a_state_matches_on_the_named_properties(self):
        lever = BlockStateSnapshot("minecraft:lever[face=floor,powered=true]")
        specs = ("lever", "lever[powered=true]", "lever[powered=false]", "lever[lit=true]", "stone")
        self.assertEqual([lever.matches(spec) for spec in specs], [True, True, False, False, False])
        self.assertEqual([lever.property("Face"), lever.property("lit"), lever.is_air], ["floor", None, False])
