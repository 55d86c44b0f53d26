"""A misspelt name is never just absent."""

from lightkeeper import Capability, InvalidArgumentError, Item, assert_that, requires

from .scenario import FixtureScenario, Scenario


class MisspeltNamesTest(Scenario):
    def assert_suggests(self, meant, *calls):
        for number, call in enumerate(calls):
            with self.subTest(number), self.assertRaisesRegex(InvalidArgumentError, f"Did you mean '{meant}'"):
                call()

    def test_items_and_enchantments(self):
        player = self.bots.join().give("iron_sword", enchantments={"sharpness": 1})
        inventory, sword = player.inventory(), player.inventory().item_at(0)
        self.assert_suggests(
            "iron_sword",
            lambda: inventory.count("iron_swrod"),
            lambda: inventory.find_item("iron_swrod"),
            lambda: sword.matches("iron_swrod"),
            lambda: assert_that(inventory).no.has_item("iron_swrod"),
            lambda: assert_that(player).no.has_equipped("head", "iron_swrod"),
            lambda: player.give("iron_swrod"),
        )
        self.assert_suggests(
            "sharpness",
            lambda: assert_that(sword).no.has_enchantment("sharpnes"),
            lambda: inventory.count(Item("iron_sword", enchantments={"sharpnes": 1})),
            lambda: player.give("iron_sword", enchantments={"sharpnes": 1}),
        )
        self.assert_suggests("carrot", lambda: assert_that(player).does_not_have_item_in_inventory("carrots"))
        assert_that(player).no.has_item_in_inventory("carrot").inventory().item_at(0).no.has_enchantment("smite")

    def test_blocks_and_worlds(self):
        player = self.enter_arena()
        block = self.arena.block_at(self.spot)
        self.assert_suggests("carrots", lambda: assert_that(block).no.of_type("carrot"))
        self.assert_suggests(
            "stone", lambda: block.matches("stoen"), lambda: self.arena.set_block_at(self.spot, "stoen")
        )
        self.assert_suggests(
            "world", lambda: self.worlds.named("wrold"), lambda: assert_that(player).no.is_in_world("wrold")
        )
        with self.expect_warning("no world 'spleef' is loaded"):
            assert_that(player).no.is_in_world("spleef")
        assert_that(player).no.is_in_world("world")

    @requires(Capability.BLOCK_STATES)
    def test_block_properties(self):
        self.enter_arena()
        air, lever = (self.arena.block_at(self.spot.offset(x, 0, 0)) for x in (1, 2))
        self.arena.set_block_at(lever.pos, "lever[face=floor]")
        self.assert_suggests("powered", lambda: assert_that(lever).no.with_state("lever[powerd=true]"))
        self.assertRaisesRegex(InvalidArgumentError, "ture", lever.matches, "lever[powered=ture]")
        self.assertRaisesRegex(InvalidArgumentError, "powerd", air.matches, "lever[powerd=true]")
        with self.expect_warning("Did you mean 'powered'"):
            self.assertIsNone(lever.state().property("powerd"))
        assert_that(lever).no.with_state("lever[powered=true]")

    @requires(Capability.PACKETS, Capability.ENTITIES)
    def test_packets_sounds_and_entity_types(self):
        player = self.enter_arena()
        self.assert_suggests("open_window", lambda: player.packets.received("open_windwo"))
        self.assert_suggests("zombie", lambda: self.arena.entities().of_type("zombei").count())
        with self.expect_warning("Did you mean 'ui.button.click'"):
            assert_that(player).no.heard_sound("ui.buton.click")
        assert_that(player).no.heard_sound("shop:till").no.heard_sound("ui.button.click")
        self.assertEqual(player.packets.received("open_window"), [])

    def test_a_permission(self):
        player = self.bots.join(permissions=["shop.admin"])
        with self.expect_warning("Did you mean 'shop.admin'"):
            assert_that(player).does_not_have_permission("shop.amdin")
        assert_that(player).does_not_have_permission("shop.owner")

    def test_a_console_command(self):
        self.assertFalse(self.server.execute_command("nonsense"))
        with self.assertRaisesRegex(AssertionError, "'nonsense' failed"):
            self.server.execute_command("nonsense", check=True)


class MisspeltPluginNamesTest(FixtureScenario):
    def test_a_bots_command(self):
        player = self.bots.join()
        with self.expect_warning("no command /fixtrue.* Did you mean 'fixture'"):
            player.execute_command("fixtrue kick")
        with self.expect_warning("Did you mean 'fixture'"):
            player.tab_complete("/fixtrue ")
        with self.expect_warning("no command /fixtrue"), self.bots.together():
            player.execute_command("fixtrue kick")
        with self.expect_warning(None):
            player.execute_command("fixtrue kick", allow_unknown=True)
            self.assertEqual(self.replies(player, "shortcut"), ["Taken"])

    def test_the_command_of_a_python_plugin_that_was_unloaded(self):
        player = self.bots.join()
        unload = self.server._gateway.load_plugin(lambda platform: platform.register_command("brief", lambda *_: None))
        with self.expect_warning(None):
            player.execute_command("brief")
        unload()
        with self.expect_warning("no command /brief"):
            player.execute_command("brief")

    def test_a_plugin(self):
        name = next(plugin.name for plugin in self.server.plugins() if "fixture" in plugin.name.lower())
        for look in (
            lambda: assert_that(self.server).plugin(name.swapcase()).is_absent(),
            lambda: self.server.plugin(name.swapcase()),
            lambda: self.server.plugin_data_directory(name.swapcase()),
        ):
            with self.expect_warning(f"Did you mean '{name}'"):
                look()
