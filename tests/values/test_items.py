import math
import unittest

from lightkeeper import InvalidArgumentError, InventorySnapshot, Item, ItemSnapshot, MenuSnapshot

AXE = ItemSnapshot(
    0, "minecraft:iron_axe", 2, "Old", ("a", "b"), 5, 250, {"minecraft:mending": 1}, {"a:b": 1, "a:c": "x"}
)


def named(slot, name):
    return ItemSnapshot(slot, "minecraft:stone", display_name=name)


class ItemTest(unittest.TestCase):
    def test_only_the_given_fields_are_compared(self):
        for field, same, different in [
            ("amount", 2, 1),
            ("display_name", "§cOld", "Ol"),
            ("lore", ["§7a", "b"], ["b", "a"]),
            ("damage", 5, 0),
            ("enchantments", {"MENDING": 1}, {"mending": 2}),
            ("enchantments", None, {}),
            ("data", {"a:b": 1}, {"a:b": "1"}),
        ]:
            with self.subTest(field):
                self.assertTrue(AXE.matches(Item("iron_axe", **{field: same})))
                self.assertFalse(AXE.matches(Item("iron_axe", **{field: different})))
        self.assertFalse(AXE.matches("mod:iron_axe"))
        self.assertTrue(named(0, "").matches(Item("stone", display_name="", lore=[], enchantments={}, data={})))

    def test_bad_fields_are_refused(self):
        for field, value in [
            ("amount", 0),
            ("display_name", 1),
            ("lore", [None]),
            ("damage", -1),
            ("enchantments", ["mending"]),
            ("enchantments", {"mending": 0}),
            ("data", {"": 1}),
            ("data", {"a:b": True}),
            ("data", {"a:b": math.nan}),
            ("data", {"a:b": 2**63}),
        ]:
            with self.subTest(field, value=value), self.assertRaises(InvalidArgumentError):
                Item("stone", **{field: value})

    def test_snapshots_keep_their_own_copy(self):
        data, items = {"a:b": 1}, []
        items.append(ItemSnapshot(0, "minecraft:stone", data=data))
        inventory = InventorySnapshot(items)
        data.clear()
        items.clear()
        self.assertEqual(inventory.items[0].data, {"a:b": 1})
        with self.assertRaises(TypeError):
            inventory.items[0].data["a:b"] = 2


class ContainerTest(unittest.TestCase):
    def test_inventory_lookups(self):
        inventory = InventorySnapshot((AXE, named(3, "A"), named(40, "B")))
        self.assertEqual([inventory.find_item("stone").slot, inventory.find_item("dirt")], [3, None])
        self.assertEqual([inventory.count("iron_axe"), inventory.count("stone"), inventory.free_slots], [2, 2, 34])
        self.assertEqual([inventory.equipped("main_hand"), inventory.equipped("off_hand").slot], [AXE, 40])

    def test_a_name_is_looked_for_in_the_menu_first_and_whole_first(self):
        names = {0: "Page 10", 1: "Page 1", 2: "Buy Sword", 9: "Sword", 10: "Mine"}
        menu = MenuSnapshot(True, "Shop", 9, [named(slot, name) for slot, name in names.items()])
        found = [menu.find_named(name).slot for name in ("Page", " §aPage 1 ", "Sword", "Mine")]
        self.assertEqual(found, [0, 1, 2, 10])
        self.assertIsNone(menu.find_named("sword"))

    def test_a_menu_lists_the_players_slots_and_the_pointer_apart(self):
        menu = MenuSnapshot(True, "Shop", 9, (named(9, ""),), named(-1, "A"))
        expected = """menu "Shop" (9 slots): empty; the player's slots: 9 stone; on the pointer: stone "A\""""
        self.assertEqual(str(menu), expected)
