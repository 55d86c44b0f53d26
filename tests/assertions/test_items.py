from dataclasses import replace

from lightkeeper import InvalidArgumentError, InventorySnapshot, Item, ItemSnapshot, assert_that
from tests.handles.recording import CLOSED, SHOP, SWORD, RecordingCase, in_turn

LISTING = 'menu "Shop" (9 slots): 0 stone "Back", 4 iron_sword "Sword"'
AXE = ItemSnapshot(3, "minecraft:iron_axe", 1, "Old", ("Rusty",), 50, 250, {"minecraft:mending": 1}, {"a:b": 0})
AXE_TEXT = """iron_axe "Old" lore=['Rusty'] damage=50 enchantments={'minecraft:mending': 1} data={'a:b': 0}"""


class MenuTest(RecordingCase):
    def setUp(self):
        super().setUp()
        self.answers["menus.snapshot"] = SHOP
        self.subject = assert_that(self.alex.menu())
        self.taken()

    def test_slots(self):
        for check, passing, failing, claim, actual in [
            ("has_item_at", [4, "iron_sword"], [2, "diamond_sword"], "diamond_sword in slot 2", "slot 2 is empty"),
            (
                "has_item_at",
                [0, Item("stone", 1)],
                [0, Item("stone", 2)],
                "stone x2 in slot 0",
                'slot 0 has stone "Back"',
            ),
            ("has_empty_slot", [44], [0], "slot 0 empty", 'slot 0 has stone "Back"'),
            ("has_item", ["dirt", 0], ["dirt"], "dirt", "it has none"),
            ("has_occupied_slot_count", [2], [1], "1 occupied slot", "2"),
        ]:
            with self.subTest(check):
                lines = f"expected menu of Alex to have {claim}", f"actual: {actual}", LISTING
                self.assert_decides(self.subject, check, passing, failing, *lines)

    def test_title(self):
        lines = 'expected menu of Alex to have the title "Sho"', 'actual: "Shop"'
        self.assert_decides(self.subject, "has_title", ["§6Shop"], ["Sho"], *lines)

    def test_open_and_closed(self):
        shop, closed = assert_that(SHOP), assert_that(CLOSED)
        self.assert_tells_apart("is_open", shop, closed, "expected the menu to be open", "actual: no menu is open")
        self.assert_tells_apart("is_closed", closed, shop, "expected the menu to be closed", f"actual: {LISTING}")

    def test_a_closed_menu_fails_every_other_check_even_when_negated(self):
        self.answers["menus.snapshot"] = CLOSED
        no = self.subject.no
        for check in (
            lambda: no.has_title("A"),
            lambda: no.has_item_at(0, "dirt"),
            lambda: self.subject.has_empty_slot(0),
        ):
            self.assert_fails(check, "expected menu of Alex to be open", "actual: no menu is open")

    def test_counts_leave_out_the_players_slots(self):
        carrying = assert_that(replace(SHOP, items=(replace(SWORD, slot=9),))).has_item_at(9, "iron_sword")
        self.assertEqual(carrying.no.has_item("iron_sword").items(), [])
        self.assert_tells_apart(
            "is_empty", carrying, self.subject, "expected menu of Alex to be empty", f"actual: {LISTING}"
        )

    def test_a_snapshot_stays_frozen(self):
        self.answers["menus.snapshot"] = in_turn(SHOP, CLOSED)
        self.subject.snapshot().has_title("Shop").has_item_at(0, "stone").item_at(4).has_display_name("Sword")
        self.assert_calls(("menus.snapshot", "Alex"))
        self.subject.is_closed()

    def test_navigating_to_an_empty_slot_fails(self):
        lines = "expected menu of Alex to have an item in slot 1", "actual: slot 1 is empty", LISTING
        self.assert_fails(lambda: self.subject.item_at(1), *lines)

    def test_a_slot_outside_the_window_is_never_empty(self):
        self.assert_refused([(lambda: self.subject.has_empty_slot(-1), "not -1")])
        self.assertRaisesRegex(InvalidArgumentError, "0 to 44, not 45", self.subject.has_empty_slot, 45)
        self.assertRaisesRegex(InvalidArgumentError, "0 to 40, not 41", assert_that(InventorySnapshot()).item_at, 41)


class InventoryTest(RecordingCase):
    def test_equipment_and_room(self):
        subject = assert_that(InventorySnapshot((SWORD, ItemSnapshot(39, "minecraft:iron_helmet")), held_slot=4))
        lines = "expected the inventory to have stone equipped in feet", "actual: nothing"
        self.assert_decides(subject, "has_equipped", ["head", "iron_helmet"], ["feet", "stone"], *lines)
        subject.has_equipped("main_hand", "iron_sword").no.has_equipped("head", "stone").has_free_slots(35)
        full = assert_that(InventorySnapshot([replace(SWORD, slot=slot) for slot in range(36)]))
        self.assert_tells_apart(
            "is_full", full, subject, "expected the inventory to have 0 free slots", "actual: 35 of 36"
        )
        full.has_item("iron_sword", 36)


class ItemTest(RecordingCase):
    def test_fields(self):
        for check, passing, failing, claim, actual in [
            ("is_material", ["IRON_AXE"], ["stone"], "be stone", AXE_TEXT),
            ("matches", [Item("iron_axe", lore="Rusty")], [Item("iron_axe", lore=[])], "be iron_axe lore=[]", AXE_TEXT),
            ("has_display_name", ["§7Old"], [""], 'be named ""', AXE_TEXT),
            ("has_amount", [1], [2], "have the amount 2", "1"),
            ("has_durability", [200], [250], "have the durability 250", "200"),
            ("has_enchantment", ["mending"], ["mending", 2], "have the enchantment mending 2", AXE_TEXT),
            ("has_enchantment", ["mending", 1], ["thorns"], "have the enchantment thorns", AXE_TEXT),
            ("has_data", ["a:b", 0], ["a:b", "0"], "have the data a:b = '0'", "{'a:b': 0}"),
            ("has_data", ["a:b"], ["a:c"], "have the data a:c", "{'a:b': 0}"),
        ]:
            with self.subTest(check):
                lines = f"expected item in slot 3 to {claim}", f"actual: {actual}"
                self.assert_decides(assert_that(AXE), check, passing, failing, *lines)

    def test_plain_values(self):
        blank = assert_that(replace(AXE, display_name=" "))
        self.assertEqual(
            [assert_that(AXE).display_name(), blank.display_name(), blank.lore()], ["Old", None, ["Rusty"]]
        )

    def test_durability_needs_an_item_that_wears_out(self):
        self.assertRaisesRegex(AssertionError, "does not wear out", assert_that(SWORD).no.has_durability, 1)
