"""The console's commands. On Bukkit the server itself answers, so there they are not ours to hold."""

import re

from lightkeeper import Capability, assert_that

from .case import McdrCase


class CommandsTest(McdrCase):
    def setUp(self):
        if Capability.BUKKIT in self.server.capabilities:
            self.skipTest("the server has a console of its own")
        self.alex = self.bots.join("Alex", at=(10.5, -60, -20.25))

    def test_replies(self):
        self.bots.join("Steve")
        self.alex.give("diamond", 3)
        data = "Alex has the following entity data: "
        for command, *reply in [
            ("list", "There are 2 of a max of 20 players online: Alex, Steve"),
            ("data get entity alex Pos", data + "[10.5d, -60.0d, -20.25d]"),
            ("data get entity @a[name=Alex,limit=1] Dimension", data + '"minecraft:overworld"'),
            ("data get entity Alex Inventory", data + '[{Slot: 0b, id: "minecraft:diamond", count: 3}]'),
            ("data get entity Alex Inventory[1].id", "Found no elements matching Inventory[1].id"),
            ("data get entity Alex foodLevel", data + "20"),
            ("data get entity Nobody", "No entity was found"),
            ("save-off", "Automatic saving is now disabled"),
            ("save-off", "Saving is already turned off"),
            ("/save-all", "Saving the game (this may take a moment!)", "Saved the game"),
            ("save-on", "Automatic saving is now enabled"),
            ('tellraw Nobody "Hi"', "No player was found"),
            ('execute at Nobody run tellraw @a "Hi"',),
            ("execute in nowhere run list", "Unknown dimension 'minecraft:nowhere'"),
            ("effect give @a minecraft:glowing 15 0 true", "Applied effect Glowing to 2 targets"),
        ]:
            with self.subTest(command):
                self.assertEqual(self.send(command), reply)
        assert_that(self.alex).no.received_message("Hi")
        if self.server.kind != "fake":
            self.assertIn("minecraft:glowing", self.alex.snapshot().effects)

    def test_rcon_answers_the_caller_alone(self):
        self.probe.lines.clear()
        reply = self.do(lambda server: server.rcon_query("data get entity Alex Health"))
        self.assertEqual((reply, self.probe.lines), ("Alex has the following entity data: 20.0f", []))
        self.assertEqual(self.mcdr.commands(), ["data get entity Alex Health"])

    def test_text_reaches_its_targets_only(self):
        steve = self.bots.join("Steve")
        self.send('tellraw Alex ["", {"text": "Red", "color": "red"}, " plain"]')
        self.send('title Alex actionbar {"text": "Above"}')
        self.send("tell Steve Psst")
        self.assertEqual(self.send("say All"), ["[Not Secure] [Server] All"])
        assert_that(self.alex).received_message("Red", color="red").received_action_bar("Above")
        assert_that(self.alex).received_message("All").no.received_message("Psst")
        assert_that(steve).received_message("All").received_message("Psst").no.received_message("Red")

    def test_commands_change_the_player(self):
        self.assertEqual(self.send("tp Alex 4 -60 4.0 90 0"), ["Teleported Alex to 4.500000, -60.000000, 4.000000"])
        for command in (
            "execute as Alex at @s run tp @s ~1 ~ ~",
            "gamemode creative Alex",
            "op Alex",
            "give Alex dirt 2",
        ):
            self.send(command)
        now = self.alex.snapshot()
        self.assertEqual((*now.position, now.yaw, now.game_mode, now.is_op), (5.5, -60, 4, 90, "creative", True))
        assert_that(self.alex).has_item_in_inventory("dirt", 2)

    def test_a_kick_is_a_quit(self):
        self.assertEqual(self.send("kick Alex Bye")[0], "Kicked Alex: Bye")
        self.assertEqual((self.alex.is_online(), self.probe.events[-1]), (False, "quit Alex"))

    def test_a_command_of_vanillas_is_told_from_a_typing_error(self):
        self.send("save-of")
        self.assertIn("Did you mean 'save-off'?", self.take_failure().message)
        sound = "execute at Alex run playsound minecraft:ui.button.click player Alex"
        self.send(sound)
        (pattern,) = re.findall(r'(?s)Vanilla has `playsound`.*re.compile\(r"(.*)"', self.take_failure().message)
        self.mcdr.reply_to(re.compile(pattern))
        self.assertEqual(self.send(sound), [])

    def test_an_unknown_command_fails_the_test_unless_it_is_scripted(self):
        for command in (
            "scoreboard players list",
            "data get entity Alex Brain",
            "tellraw Alex {",
            "execute as No run x",
        ):
            with self.subTest(command):
                self.assertRegex(self.send(command)[0], "Unknown or incomplete command")
                self.assertIn(repr(command), self.take_failure().message)
        self.mcdr.reply_to(re.compile("^scoreboard "), "There are no tracked entities")
        self.assertEqual(self.send("scoreboard players list"), ["There are no tracked entities"])
