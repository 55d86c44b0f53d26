import unittest

from lightkeeper import BlockSpec, BlockStateSnapshot, InvalidArgumentError
from tests.optional import seeded

SEEDED = seeded(200)

from hypothesis import given  # noqa: E402
from hypothesis import strategies as st  # noqa: E402

WORDS = st.text("abz09_", min_size=1, max_size=6)
PROPERTIES = st.dictionaries(WORDS, WORDS, max_size=5)
NEAR_MISSES = st.lists(st.sampled_from([*"[]=,: A\n", "stone", "[a=b]", "a=b"])).map("".join)


class BlockSpecProperties(unittest.TestCase):
    @SEEDED
    @given(st.text() | st.binary() | NEAR_MISSES)
    def test_any_input_gives_our_error_or_a_spec_that_reads_back(self, source):
        try:
            spec = BlockSpec.parse(source)
        except InvalidArgumentError as error:
            self.assertIn("block spec", str(error))
        else:
            self.assertEqual(BlockSpec.parse(str(spec)), spec)

    @SEEDED
    @given(WORDS, PROPERTIES)
    def test_case_spacing_and_order_do_not_matter(self, material, properties):
        listed = " , ".join(f"{name} = {value}" for name, value in reversed(properties.items()))
        self.assertEqual(BlockSpec.parse(f" {material}[ {listed} ] ".upper()), BlockSpec(material, properties))

    @SEEDED
    @given(WORDS, PROPERTIES)
    def test_each_property_matches_alone_and_no_other_value_does(self, material, properties):
        state = BlockStateSnapshot(str(BlockSpec(material, properties)))
        self.assertTrue(state.matches(material))
        for name, value in properties.items():
            self.assertTrue(state.matches(f"{material}[{name}={value}]"))
            self.assertFalse(state.matches(f"{material}[{name}={value}x]"))
