import unittest

from lightkeeper.values.spelling import did_you_mean, near_miss

ITEMS = ["minecraft:iron_sword", "minecraft:iron_shovel", "minecraft:stone"]


class SpellingTest(unittest.TestCase):
    def test_the_most_similar_name_is_suggested(self):
        self.assertEqual(did_you_mean("minecraft:iron_swrod", ITEMS), " Did you mean 'iron_sword'?")
        self.assertEqual(did_you_mean("shop", ["Shop", "Bank"]), " Did you mean 'Shop'?")

    def test_a_shared_namespace_does_not_make_names_similar(self):
        self.assertEqual(did_you_mean("minecraft:ax", ITEMS), "")
        self.assertEqual(did_you_mean("ax", [], always=True), "")
        self.assertIn("Did you mean", did_you_mean("ax", ITEMS, always=True))

    def test_a_near_miss_is_a_slip_of_the_fingers(self):
        known = ["ui.button.click", "Shop", "kit1", "ban", "shop.kit.a"]
        for typed, meant in {
            "ui.buton.click": "ui.button.click",
            "ui.butotn.clck": "ui.button.click",
            "ui_button_click": "ui.button.click",
            "shop": "Shop",
            "Shpo": "Shop",
            "Shops": "Shop",
            "Shop": None,
            "Sheep": None,
            "kit2": None,
            "bar": None,
            "shop.kit.b": None,
            "ui.button.release": None,
        }.items():
            self.assertEqual(near_miss(typed, known), meant, typed)
