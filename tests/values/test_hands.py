import unittest

from lightkeeper.values.hands import block_takes_empty_hand, entity_takes_empty_hand


class EmptyHandTest(unittest.TestCase):
    def test_blocks(self):
        used = (
            "oak_door oak_trapdoor stone_button chest red_bed oak_wall_sign crafting_table lever repeater potted_fern"
        )
        passed = "stone iron_block iron_door iron_trapdoor fletching_table bedrock oak_fence bookshelf air"
        self.assertEqual([key for key in f"{used} {passed}".split() if block_takes_empty_hand(key)], used.split())

    def test_entities(self):
        used, passed = "villager oak_boat minecart armor_stand horse", "pig player zombie_villager tnt_minecart"
        self.assertEqual([key for key in f"{used} {passed}".split() if entity_takes_empty_hand(key)], used.split())
