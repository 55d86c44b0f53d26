"""Each check of a view or of a player's state passes, fails with its evidence, and is swapped by `.no`."""

from dataclasses import replace
from uuid import UUID

from lightkeeper import (
    BlockStateSnapshot,
    CommandNode,
    Dialog,
    Effect,
    Item,
    ItemSnapshot,
    ServerStatus,
    SignText,
    TabEntry,
    TabList,
    Team,
    Vec3,
    VisibleEntity,
    assert_that,
)
from tests.handles.recording import ALEX, SHOP, RecordingCase

SAM = VisibleEntity(UUID(int=1), "minecraft:player", Vec3(0, 0, 0), 5, player_name="Sam", name_tag="[Red] Sam")
NINJA = VisibleEntity(UUID(int=2), "minecraft:player", Vec3(1, 0, 0), 5, player_name="Ninja")
LABEL = VisibleEntity(UUID(int=3), "minecraft:text_display", Vec3(0, 2, 0), 5, display_text="Top")


class ViewTest(RecordingCase):
    def test_entities(self):
        self.answers.update({"view.entities": [SAM, NINJA, LABEL], "view.can_see": lambda _, uuid: uuid == SAM.uuid})
        alex, stranger = assert_that(self.alex), UUID(int=9)
        seen = ['player "Sam" at (0, 0, 0)', 'player "Ninja" at (1, 0, 0)', 'text_display "Top" at (0, 2, 0)']

        self.assert_decides(
            alex, "can_see", [SAM], [stranger], f"expected Alex to see {stranger}", "actual: 3 in view", *seen
        )
        self.assert_decides(
            alex,
            "sees_hologram",
            ["Top"],
            ["Sam"],
            'expected Alex to see a hologram with "Sam"',
            "actual: 1 hologram",
            '"Top"',
        )
        self.assert_decides(
            alex,
            "sees_name_tag",
            ["Sam"],
            ["Ninja"],
            "expected Alex to see a name tag above Ninja",
            "actual: no name tag",
        )
        self.assert_decides(
            alex,
            "sees_name_tag",
            ["Sam", "[Red] Sam"],
            ["Sam", "Sam"],
            'expected Alex to see the name tag "Sam" above Sam',
            'actual: "[Red] Sam"',
        )
        self.assertRaisesRegex(AssertionError, "to see Robin", alex.no.sees_name_tag, "Robin")

    def test_teams_and_blocks(self):
        self.answers.update(
            {"view.teams": [Team("red", members=("Sam",))], "view.block": BlockStateSnapshot("minecraft:stone")}
        )
        alex, pos = assert_that(self.alex), (1, 2, 3)

        self.assert_decides(
            alex,
            "sees_in_team",
            ["Sam", "red"],
            ["Robin", "red"],
            'expected Alex to see Robin in the team "red"',
            "actual: no team",
        )
        self.assert_decides(
            alex, "sees_block", [pos, "stone"], [pos, "dirt"], "expected Alex to see dirt at (1, 2, 3)", "actual: stone"
        )

    def test_commands_and_plugin_messages(self):
        warp = CommandNode("warp", children=(CommandNode("set"), CommandNode("name", "word")))
        self.answers.update({"view.commands": CommandNode("", children=(warp,)), "view.plugin_messages": [b"a"]})
        alex = assert_that(self.alex)

        self.assert_decides(
            alex,
            "is_offered_command",
            ["/warp set"],
            ["warp remove"],
            "expected Alex to be offered /warp remove",
            "actual: warp set, warp <name>",
        )
        self.assert_decides(
            alex,
            "received_plugin_message",
            ["a:b", b"a"],
            ["a:b", b"b"],
            "expected Alex to have received a plugin message on a:b with b'b'",
            "actual: 1 message",
            "b'a'",
        )

    def test_the_tab_list(self):
        tab, listed = (
            assert_that(TabList("Hi", "Bye", (TabEntry("Sam", "[VIP] Sam", SAM.uuid),))),
            'actual: tab list: Sam as "[VIP] Sam"',
        )

        self.assert_decides(tab, "has_entry", ["Sam"], ["Robin"], "expected the tab list to list Robin", listed)
        self.assert_decides(
            tab, "has_entry", ["Sam", "[VIP] Sam"], ["Sam", "Sam"], 'expected the tab list to list Sam as "Sam"', listed
        )
        self.assert_decides(tab, "has_entry_count", [1], [2], "expected the tab list to list 2 players", listed)
        self.assert_decides(
            tab, "has_header", ["Hi"], ["Bye"], 'expected the tab list to have a header with "Bye"', 'actual: "Hi"'
        )
        self.assert_decides(
            tab, "has_footer", ["Bye"], ["Hi"], 'expected the tab list to have a footer with "Hi"', 'actual: "Bye"'
        )

    def test_signs_dialogs_and_the_status(self):
        sign, status = assert_that(SignText(("Buy",), ("Sell",))), assert_that(ServerStatus("Town", 1))
        dialog = assert_that(Dialog("Order", ("How many?",), buttons=("Buy",)))

        self.assert_decides(
            sign,
            "has_line",
            ["Buy"],
            ["Sell"],
            'expected the sign to have a line with "Sell"',
            "actual: 1 line",
            '"Buy"',
        )
        self.assert_decides(
            status,
            "has_motd",
            ["Town"],
            ["City"],
            'expected the status to have a message of the day with "City"',
            'actual: "Town"',
        )
        self.assert_decides(
            status, "has_online_players", [1], [0], "expected the status to count 0 players online", "actual: 1"
        )
        self.assert_decides(
            dialog, "has_title", ["Order"], ["Or"], 'expected the dialog to have the title "Or"', 'actual: "Order"'
        )
        self.assert_decides(
            dialog,
            "has_text",
            ["many"],
            ["few"],
            'expected the dialog to have a paragraph with "few"',
            "actual: 1 paragraph",
            '"How many?"',
        )
        self.assert_decides(
            dialog,
            "has_button",
            ["Buy"],
            ["Sell"],
            'expected the dialog to have a button reading exactly "Sell"',
            "actual: 1 button",
            '"Buy"',
        )


class StateTest(RecordingCase):
    def test_a_player(self):
        fed = assert_that(
            replace(ALEX, food_level=7, level=3, effects={"minecraft:speed": Effect(1)}, can_fly=True, is_flying=True)
        )

        self.assert_decides(fed, "has_food_level", [7], [8], "expected Alex to have the food level 8", "actual: 7")
        self.assert_decides(fed, "has_level", [3], [4], "expected Alex to have the experience level 4", "actual: 3")
        self.assert_decides(
            fed,
            "has_effect",
            ["speed", 1],
            ["speed", 0],
            "expected Alex to have the effect speed with amplifier 0",
            "actual: speed with amplifier 1",
        )
        self.assert_tells_apart(
            "can_fly", fed, assert_that(ALEX), "expected Alex to be allowed to fly", "actual: not allowed to fly"
        )
        self.assert_tells_apart("is_flying", fed, assert_that(ALEX), "expected Alex to be flying", "actual: not flying")

    def test_an_item_and_a_menu(self):
        wand = assert_that(ItemSnapshot(0, "minecraft:stick", custom_model_data=7.0, glint=True))
        menu = assert_that(replace(SHOP, type="generic_9x1"))

        self.assert_decides(
            wand,
            "has_custom_model_data",
            [7],
            ["7"],
            "expected item in slot 0 to be stick custom_model_data='7'",
            "actual: stick custom_model_data=7.0 glint=True",
        )
        self.assert_decides(
            menu,
            "has_type",
            ["generic_9x1"],
            ["anvil"],
            'expected the menu to have the type "anvil"',
            'actual: "generic_9x1"',
        )
        self.assert_refused(
            [(lambda: menu.no.has_type("chest"), "generic_9x3"), (lambda: wand.has_potion(None), "None")]
        )


class BadInputTest(RecordingCase):
    def test_it_is_refused_before_the_server_hears_of_it(self):
        alex, block = self.alex, self.world.block_at((0, 0, 0))
        self.assert_refused(
            [
                (lambda: alex.set_food_level(21), "from 0 to 20"),
                (lambda: alex.set_level(1, progress=2), "from 0 to 1"),
                (lambda: alex.set_flight(False, flying=True), "cannot be flying"),
                (lambda: alex.set_velocity((0, 9, 0)), "3.9"),
                (lambda: alex.add_effect("speed", ticks=0), "an effect's ticks"),
                (lambda: alex.use_item("left"), "main_hand, off_hand"),
                (lambda: alex.right_click_block((0, 0, 0), hand="left"), "both"),
                (lambda: alex.send_plugin_message("a:b", "text"), "must be bytes"),
                (lambda: alex.answer_dialog("Buy", ["amount"]), "must be a dict"),
                (lambda: alex.can_see("Sam"), "a player or a UUID"),
                (lambda: block.set_sign(["line"] * 5), "has 4 lines"),
                (lambda: Item("player_head", skull_owner="two words"), "a player's name"),
                (lambda: Item("stick", custom_model_data=2**24 + 1), "custom model data"),
                (lambda: self.bots.join(address="nonsense"), "from 127.0.0.1"),
                (lambda: self.bots.join(address="127.0.0.0"), "from 127.0.0.1"),
                (lambda: self.bots.join(op="yes"), "True or False"),
            ]
        )
