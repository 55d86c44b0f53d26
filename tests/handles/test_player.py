import json
import math
from contextlib import nullcontext
from unittest import mock

from lightkeeper import (
    BlockPos,
    EntitySnapshot,
    Face,
    GameMode,
    InvalidArgumentError,
    InventorySnapshot,
    Item,
    ItemSnapshot,
    LightkeeperError,
    Packet,
    Player,
    Vec3,
)
from lightkeeper.values.players import BotSpec, HotbarSource

from .recording import ALEX, RecordingCase, chat


def link(text, action, command):
    return json.dumps({"text": text, "click_event": {"action": action, "command": command}})


class JoinTest(RecordingCase):
    def test_options_reach_the_gateway_in_one_form(self):
        self.bots.join(
            " Sam ", world=self.world, at=(1, 2, 3), permissions="a.b", health=4, vulnerable=True, locale="de_DE"
        )
        self.assert_calls(("bots.join", [BotSpec("Sam", "world", Vec3(1, 2, 3), ("a.b",), 4, True, "de_de")], None))

    def test_many_join_in_one_call(self):
        bots = self.bots.join_many(3, permissions=(node for node in ["a", "b"]), timeout=2)
        self.assert_calls(("bots.join", [BotSpec(bot.name, permissions=("a", "b")) for bot in bots], 2))
        self.assertEqual(len({bot.unique_id for bot in bots}), 3)

    def test_debugging_drops_the_timeout(self):
        self.tested.debugging = True
        self.bots.join("Sam", timeout=2)
        self.assert_calls(("bots.join", [BotSpec("Sam")], None))

    def test_only_the_outermost_together_reaches_the_gateway_and_it_refuses_what_needs_an_answer(self):
        self.answers["bots.together"] = nullcontext()
        with self.bots.together(), self.bots.together():
            self.assert_calls(("bots.together",))
            self.assert_refused(
                [
                    (lambda: self.alex.tab_complete("/a"), "tab_complete()"),
                    (lambda: self.alex.walk_to((1, 2, 3)), "walk_to()"),
                ]
            )
        self.alex.walk_to((1, 2, 3))

    def test_a_block_is_placed_from_a_slot_that_has_it_or_else_an_empty_one(self):
        self.answers["actions.place_block"] = None
        for held, items, slot, is_empty in (
            (2, {2: "stone", 0: "stone"}, 2, False),
            (2, {5: "stone"}, 5, False),
            (2, {20: "stone"}, 2, True),
            (0, {0: "dirt"}, 1, True),
        ):
            stacks = tuple(ItemSnapshot(number, f"minecraft:{name}") for number, name in items.items())
            self.answers["bots.inventory"] = InventorySnapshot(stacks, held)
            self.alex.place_block("stone", (1, 2, 3))
            self.assertEqual(self.taken()[-1][2], HotbarSource("minecraft:stone", slot, is_empty, slot == held))

    def test_rejoining_keeps_permissions_and_lets_the_server_choose_the_place(self):
        sam = self.bots.join("Sam", at=(1, 2, 3), permissions=["a", "b", "c"], health=1, locale="de_de")
        sam.permissions.unset("a").revoke("b").grant("d")
        self.assertEqual([call[2:] for call in self.taken()[1:]], [("a", None), ("b", False), ("d", True)])
        self.answers["bots.is_online"] = True
        sam.rejoin()
        self.assert_calls(
            ("bots.remove", "Sam"),
            ("bots.join", [BotSpec("Sam", permissions=("c", "d"), locale="de_de")], None),
            ("bots.set_permission", "Sam", "b", False),
        )

    def test_an_offline_bot_rejoins_where_it_is_told(self):
        self.answers["bots.is_online"] = False
        self.alex.rejoin(world="arena", at=(1, 2, 3), timeout=3)
        self.assert_calls(("bots.join", [BotSpec("Alex", "arena", Vec3(1, 2, 3))], 3))

    def test_bad_input(self):
        join = self.bots.join
        self.assert_refused(
            [
                (lambda: join("x" * 17), "1 to 16"),
                (lambda: join("Zoë"), "'Zoë'"),
                (lambda: join(""), "not blank"),
                (lambda: join(health=0), "more than 0"),
                (lambda: join(vulnerable="no"), "True or False"),
                (lambda: join(locale="x" * 17), "'de_de'"),
                (lambda: join(permissions={"a": False}), "must be a list"),
                (lambda: join(permissions=None), "not None"),
                (lambda: join(permissions="a, b"), "one node"),
                (lambda: join(at=(0, math.inf, 0)), "not inf"),
                (lambda: join(timeout=-1), "not -1"),
                (lambda: self.bots.join_many(0), "not 0"),
            ]
        )


class ActionTest(RecordingCase):
    def test_actions_chain(self):
        self.alex.execute_command(" /shop ").chat(" hi ").select_hotbar_slot(8).sneak().walk_to((1, 2, 3)).respawn()
        self.alex.write_sign("one line").set_op().set_game_mode("CREATIVE").set_health(0).wait_ticks(2).clear_messages()
        self.alex.teleport((1, 2, 3)).teleport(BlockPos(1, 2, 3), world=self.world, yaw=90, pitch=-5).remove()
        self.assert_calls(
            ("actions.execute_command", "Alex", "shop"),
            ("actions.chat", "Alex", " hi "),
            ("actions.select_hotbar_slot", "Alex", 8),
            ("actions.sneak", "Alex", True),
            ("actions.walk_to", "Alex", Vec3(1, 2, 3)),
            ("actions.respawn", "Alex"),
            ("actions.write_sign", "Alex", ["one line"]),
            ("bots.set_op", "Alex", True),
            ("bots.set_game_mode", "Alex", GameMode.CREATIVE),
            ("bots.set_health", "Alex", 0),
            ("server.wait_ticks", 2),
            ("screen.clear", "Alex"),
            ("bots.teleport", "Alex", None, Vec3(1, 2, 3), None, None),
            ("bots.teleport", "Alex", "world", Vec3(1, 2, 3), 90, -5),
            ("bots.remove", "Alex"),
        )

    def test_actions_with_a_result_return_it(self):
        sam, pos = self.bots.join("Sam", vulnerable=True), BlockPos(1, 2, 3)
        pig = EntitySnapshot(self.bots.join(vulnerable=True).unique_id, "minecraft:pig", Vec3(0, 0, 0), 0)
        self.taken()
        for action, arguments, sent in [
            ("break_block", (pos,), (pos,)),
            ("left_click_block", (pos,), (pos, Face.UP)),
            ("right_click_block", (pos, "east"), (pos, Face.EAST, ("main_hand",))),
            ("use_item", (), ("main_hand",)),
            ("click_entity", (pig,), (pig.uuid, ("main_hand",))),
            ("attack", (sam,), (sam.unique_id,)),
            ("attack", (pig.uuid,), (pig.uuid,)),
            ("drop_main_hand_item", (), (False,)),
            ("tab_complete", ("shop ",), ("/shop ",)),
            ("tab_complete", ("/",), ("/",)),
        ]:
            with self.subTest(action):
                result = self.answers[f"actions.{action}"] = object()
                self.assertIs(getattr(self.alex, action)(*arguments), result)
                self.assert_calls((f"actions.{action}", "Alex", *sent))

    def test_giving(self):
        self.alex.give("Diamond", 3, name="Gem", lore="Shiny", data={"a:b": 1}, enchantments={"mending": 1}, slot=40)
        self.alex.give(Item("stone")).give(Item("stone"), 5).give(Item("stone", 7))
        gem = Item("minecraft:diamond", 3, "Gem", ("Shiny",), None, {"minecraft:mending": 1}, {"a:b": 1})
        stones = [("bots.give", "Alex", Item("stone", amount), None) for amount in (1, 5, 7)]
        self.assert_calls(("bots.give", "Alex", gem, 40), *stones)

    def test_clicking_chat_runs_the_newest_command_under_the_text(self):
        old, new = link("[Yes]", "run_command", "/yes 1"), link("[Yes]", "run_command", "yes 2")
        received = self.answers["screen.chat_components"] = chat(old, new, link("[Yes]", "suggest_command", "/no"))
        self.alex.click_chat_component(received[0]).click_chat_component("Yes")
        self.assertEqual([call[2] for call in self.taken() if len(call) == 3], ["yes 1", "yes 2"])
        with self.assertRaises(InvalidArgumentError) as caught:
            self.alex.click_chat_component(received[2])
        self.assertEqual(
            str(caught.exception), "no click on '[Yes]' runs a command. Clickable: '[Yes]' (suggest_command)"
        )

    def test_the_longest_chat_is_sent(self):
        self.alex.chat("😀" * 128).execute_command("/" + "x" * 256)
        self.assertEqual(len(self.taken()), 2)

    def test_what_would_get_a_bot_kicked_is_refused(self):
        alex = self.alex
        self.assert_refused(
            [
                (lambda: alex.chat("x" * 257), "at most 256 characters"),
                (lambda: alex.chat("😀" * 129), "has 258"),
                (lambda: alex.chat("§ahi"), "has '§'"),
                (lambda: alex.chat("a\nb"), r"has '\n'"),
                (lambda: alex.chat("\ud800"), r"has '\ud800'"),
                (lambda: alex.execute_command("x" * 257), "has 257"),
                (lambda: alex.tab_complete("x" * 64), "at most 63"),
                (lambda: alex.write_sign(["x" * 81]), "at most 80"),
                (lambda: alex.select_hotbar_slot(9), "not 9"),
                (lambda: alex.walk_to((math.nan, 0, 0)), "not nan"),
                (lambda: alex.attack(alex), "not Alex itself"),
            ]
        )

    def test_other_bad_input(self):
        alex = self.alex
        self.assert_refused(
            [
                (lambda: alex.chat(" "), "not blank"),
                (lambda: alex.chat("/shop"), "execute_command"),
                (lambda: alex.write_sign([""] * 5), "not 5"),
                (lambda: alex.write_sign([1]), "must be text"),
                (lambda: alex.attack("Sam"), "not 'Sam'"),
                (lambda: alex.place_block("oak planks", (0, 0, 0)), "'oak planks'"),
                (lambda: alex.left_click_block((0, 0, 0), "top"), "not 'top'"),
                (lambda: alex.give("stone", 0), "not 0"),
                (lambda: alex.give("stone", slot=-1), "not -1"),
                (lambda: alex.give(Item("stone"), name="A"), "not in both"),
                (lambda: alex.give(Item("stone", 2), 3), "not in both"),
                (lambda: alex.teleport((0, 0, 0), pitch=91), "from -90 to 90"),
                (lambda: alex.set_health(-1), "not -1"),
                (lambda: alex.packets.send("chat", "text"), "must be bytes"),
                (lambda: alex.packets.send(-1), "not -1"),
            ]
        )


class ReadTest(RecordingCase):
    def test_state(self):
        self.answers["bots.snapshot"] = ALEX
        alex = self.alex
        read = [alex.position(), alex.world(), alex.health(), alex.game_mode(), alex.locale(), repr(alex)]
        self.assertEqual(read, [Vec3(1, 64, 2), self.world, 20, GameMode.SURVIVAL, "en_us", "<Player Alex>"])

    def test_messages_are_plain_text(self):
        self.answers["screen.chat_components"] = chat('"§aone"', '{"text":"t","extra":["wo"]}')
        self.assertEqual(self.alex.received_messages_text(), "one\ntwo")

    def test_packets(self):
        ping, pong = self.answers["screen.packets"] = [Packet("ping", 1, b""), Packet("pong", 2, b"")]
        self.assertEqual([self.alex.packets.received(), self.alex.packets.received("pong")], [[ping, pong], [pong]])
        self.taken()
        self.alex.packets.clear().send("pong", bytearray(b"a")).send(3)
        self.assert_calls(
            ("screen.clear_packets", "Alex"),
            ("actions.send_packet", "Alex", "pong", b"a"),
            ("actions.send_packet", "Alex", 3, b""),
        )

    def test_an_overflowed_packet_log_proves_no_absence(self):
        _, ping = self.answers["screen.packets"] = [Packet("<dropped>", -1, b"9"), Packet("ping", 1, b"")]
        self.assertEqual(self.alex.packets.received("ping"), [ping])
        self.assertRaisesRegex(LightkeeperError, "older packets were dropped", self.alex.packets.received, "pong")


class GuardedMethodTest(RecordingCase):
    def test_the_methods_that_guard_their_brackets_can_be_mocked_like_any_other(self):
        player = mock.create_autospec(Player, instance=True)
        player.health.return_value = 7

        self.assertEqual(player.health(), 7)
        self.assertRaises(TypeError, player.is_online, "an argument too many")
