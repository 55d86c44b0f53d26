"""What a test sets on a player, and reads from one."""

from lightkeeper import (
    Capability,
    InvalidArgumentError,
    Item,
    PlayerUnavailableError,
    Unavailable,
    assert_that,
    requires,
)

from .scenario import FixtureScenario, Scenario


class StateTest(Scenario):
    def test_what_is_set_is_read_back(self):
        player = self.bots.join().set_op().set_game_mode("adventure").set_health(4.5).sneak()

        assert_that(player).is_op().has_game_mode("adventure").has_health(4.5).is_sneaking().is_invulnerable()
        assert_that(player.set_op(False).sneak(False)).no.is_op().no.is_sneaking()

    def test_a_teleport_returns_once_the_bot_has_arrived(self):
        player = self.enter_arena()
        far = (384.5, self.spot.y, 384.5)

        player.teleport(far, yaw=90, pitch=-30)

        assert_that(player).is_at(far).is_in_world(self.arena)
        self.assertEqual((player.snapshot().yaw, player.snapshot().pitch), (90, -30))
        assert_that(player.wait_ticks(5)).is_at(far)

    def test_a_teleport_between_worlds(self):
        player = self.bots.join()
        nether = self.worlds.create(environment="nether")

        player.teleport(nether.snapshot().spawn, world=nether).sneak()

        assert_that(player).is_in_world(nether).is_at(nether.snapshot().spawn).is_sneaking()

    @requires(Capability.JAVA_PLUGINS)
    def test_a_dead_bot_cannot_act_until_it_respawns(self):
        player = self.bots.join().set_health(0)

        with self.assertRaises(PlayerUnavailableError) as caught:
            player.teleport((0, 70, 0))

        self.assertIs(caught.exception.reason, Unavailable.DEAD)
        assert_that(player).is_dead()
        assert_that(player.respawn()).is_alive().has_health(20)

    def test_a_permission_is_granted_revoked_and_unset(self):
        permissions = self.bots.join(permissions="fixture.menu").permissions
        seen = [permissions.has("fixture.menu")]

        for change in (permissions.revoke, permissions.unset, permissions.grant, permissions.unset):
            change("fixture.menu")
            seen.append(permissions.has("fixture.menu"))

        self.assertEqual(seen, [True, False, False, True, False])


@requires(Capability.INVENTORIES)
class InventoryTest(Scenario):
    def test_stacks_fill_up_and_are_counted(self):
        player = self.bots.join().give("diamond", 60).give("diamond", 10)

        self.assertEqual([(item.slot, item.amount) for item in player.inventory().items], [(0, 64), (1, 6)])
        assert_that(player).inventory().has_item("diamond", 70).has_free_slots(34)

    def test_an_item_keeps_its_details(self):
        sword = Item("iron_sword", display_name="Oath", lore=["Old", "Sharp"], damage=50, enchantments={"sharpness": 2})

        player = self.bots.join().give(sword, slot=4).select_hotbar_slot(4)

        assert_that(player).has_equipped("main_hand", sword)
        assert_that(player).inventory().item_at(4).has_durability(200).has_enchantment("sharpness", 2)

    def test_armour_and_the_off_hand(self):
        player = self.bots.join().give("iron_boots", slot=36).give("iron_helmet", slot=39).give("shield", slot=40)

        assert_that(player).has_equipped("feet", "iron_boots").has_equipped("head", "iron_helmet")
        assert_that(player).has_equipped("off_hand", "shield")

    def test_an_unknown_material_is_refused(self):
        player = self.bots.join()

        self.assertRaisesRegex(InvalidArgumentError, "diamnod", player.give, "diamnod")
        self.assertRaisesRegex(InvalidArgumentError, "diamnod", assert_that(player).no.has_item_in_inventory, "diamnod")

    @requires(Capability.CUSTOM_DATA)
    def test_data_keys_keep_their_values(self):
        data = {"kit:owner": "Alex", "kit:level": 3, "kit:weight": 1.5}

        player = self.bots.join().give("stick", data=data)

        self.assertEqual(player.inventory().item_at(0).data, data)


class PluginsAndPlayersTest(FixtureScenario):
    def test_only_a_vulnerable_bot_takes_damage(self):
        safe, exposed = self.bots.join(), self.bots.join(vulnerable=True)

        for player in (safe, exposed):
            player.execute_command("fixture hurt 1000")

        assert_that(safe).has_health(20)
        assert_that(exposed).is_dead()
        self.assertRaisesRegex(PlayerUnavailableError, f"{exposed.name} is dead", exposed.chat, "Ouch")

    def test_a_bot_follows_a_plugins_teleport(self):
        player = self.enter_arena().execute_command("fixture push")

        assert_that(player).is_at((0.5, self.spot.y, 5.5))
        assert_that(player.walk_to((1.5, self.spot.y, 5.5))).is_at((1.5, self.spot.y, 5.5))

    def test_a_guarded_command_runs_only_after_a_grant(self):
        player = self.bots.join()
        self.assertNotIn("Past the guard", self.replies(player, "guarded"))

        player.permissions.grant("fixture.guarded")

        self.assertEqual(self.replies(player, "guarded"), ["Past the guard"])

    @requires(Capability.BUKKIT)
    def test_a_permission_counts_from_any_source(self):
        player = self.bots.join()
        assert_that(player).has_permission("fixture.everyone").does_not_have_permission("fixture.operators")

        player.set_op().execute_command("fixture promote fixture.menu").permissions.revoke("fixture.everyone")

        assert_that(player).has_permission("fixture.operators").has_permission("fixture.menu")
        assert_that(player).does_not_have_permission("fixture.everyone")
