"""The rules of `explore` that need no server."""

import unittest
from pathlib import Path
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from lightkeeper import ServerUnavailableError
from lightkeeper.explore.arguments import Argument, boundary_values, usual_values
from lightkeeper.explore.commands import Commands
from lightkeeper.explore.findings import Finding, Kind, Symptom, logged, went_down
from lightkeeper.explore.setup_file import Setup
from lightkeeper.explore.shrinking import shrink
from lightkeeper.explore.steps import PLACEHOLDER, PLACEHOLDERS, Action, Scenario, Together, typing
from lightkeeper.explore.writing import Writer
from lightkeeper.values.server import ServerErrorSnapshot, Severity
from lightkeeper.values.views import CommandNode


def bukkit(labels, exclude=(), aliases=None, **options):
    rest = CommandNode("args", "greedy_string", executable=True)
    commands = Commands(exclude, **options)
    root = CommandNode("", children=tuple(CommandNode(label, executable=True, children=(rest,)) for label in labels))
    commands.learn_tree(root, labels, aliases or {})
    return commands


class CommandsTest(unittest.TestCase):
    LABELS = ("stop", "minecraft:stop", "reload", "bukkit:reload", "shop:reload", "buy", "b", "shop:buy", "shop:b")

    def test_the_servers_own_are_left_out_and_an_alias_counts_once(self):
        commands = bukkit(self.LABELS, aliases={"b": "buy"})
        self.assertEqual(set(commands.known), {"/shop:reload", "/buy"})
        self.assertEqual([commands.allows(line) for line in ("/stop", "/Minecraft:stop", "/b 1")], [False, False, True])
        self.assertIn("/stop", bukkit(self.LABELS, with_servers_own=True).known)

    def test_the_alias_that_bukkit_ships_with_is_not_a_plugins(self):
        self.assertEqual(
            set(bukkit([*self.LABELS, "icanhasbukkit"], aliases={"b": "buy"}).known), {"/shop:reload", "/buy"}
        )

    def test_excluding_any_name_of_a_command_excludes_all(self):
        for pattern in ("buy", "/B", "bu*", "shop:buy"):
            commands = bukkit(self.LABELS, [pattern], {"b": "buy"})
            self.assertEqual([line for line in ("/buy", "/b 1", "/shop:b") if commands.allows(line)], [], pattern)
            self.assertEqual(set(commands.known), {"/shop:reload"})

    def test_a_usage_gives_each_of_its_readings(self):
        commands = bukkit(["bank"])
        commands.learn_usage("Usage: /bank <add|take> <amount> [note] - moves money. See example.org/bank here")
        forms = commands.known["/bank"].unsent()
        self.assertLessEqual({"/bank add <amount>", "/bank take <amount> <note>"}, set(forms))
        self.assertNotIn("/bank here", forms)

    def test_a_usage_gives_the_choices_of_a_typed_text_argument(self):
        world = CommandNode("world", "string", executable=True)
        commands = Commands(())
        commands.learn_tree(CommandNode("", children=(CommandNode("go", children=(world,)),)), (), {})
        commands.learn_usage("Usage: /go <name>")
        self.assertEqual(commands.known["/go"].unsent(), ["/go", "/go <world>"])
        commands.learn_usage("Usage: /go <lobby|arena>")
        self.assertLessEqual({"/go lobby", "/go arena"}, set(commands.known["/go"].unsent()))

    def test_a_redirect_to_the_root_is_not_followed(self):
        root = CommandNode("")
        root.children = (CommandNode("as", children=(CommandNode("run", redirect=root),)), CommandNode("stop"))
        commands = Commands(["stop"])
        commands.learn_tree(root, (), {})
        self.assertEqual([form for form in commands.known["/as"].unsent() if "stop" in form], [])

    def test_a_range_gives_values_inside_it_at_its_ends_and_beyond(self):
        argument = Argument("n", "integer", 100, 200)
        self.assertEqual(usual_values(argument, ()), ["150"])
        self.assertLessEqual({"99", "100", "200", "201"}, set(boundary_values(argument, "")))
        self.assertLessEqual({"2147483647", "-2147483648"}, set(boundary_values(Argument("n", "integer"), "")))


class CausesTest(unittest.TestCase):
    def wrapped(self, value, line):
        trace = (
            "org.bukkit.command.CommandException: Unhandled exception",
            "\tat org.bukkit.command.PluginCommand.execute(PluginCommand.java:47)",
            f'Caused by: java.lang.NumberFormatException: For input string: "{value}"',
            "\tat java.base/java.lang.Integer.parseInt(Integer.java:668)",
            f"\tat Shop.jar//shop.Pay.run(Pay.java:{line})",
        )
        return logged(ServerErrorSnapshot(Severity.ERROR, f"pay {value}", stack_trace=trace), ())

    def test_an_exception_has_the_cause_of_the_plugins_line(self):
        self.assertEqual(self.wrapped("a", 7).summary, "NumberFormatException at Pay.java:7")
        self.assertEqual(self.wrapped("a", 7).cause, self.wrapped("b", 7).cause)
        self.assertNotEqual(self.wrapped("a", 7).cause, self.wrapped("a", 8).cause)

    def test_a_message_without_a_trace_has_the_cause_of_its_shape(self):
        def cause(message, *typed):
            return logged(ServerErrorSnapshot(Severity.ERROR, message), typed).cause

        first = cause("No kit alpha for lk_bot_0123abcd (try 1)", "alpha")
        self.assertEqual(first, cause("No kit % for lk_bot_ffff0000 (try 12)", "%"))
        self.assertNotEqual(first, cause("No warp alpha for lk_bot_0123abcd (try 1)", "alpha"))

    def test_a_hang_is_told_from_a_crash(self):
        hang = "the server did not finish a change within 10 s. Its threads:\n  at shop.Dig.run(Dig.java:9)"
        self.assertEqual(went_down(ServerUnavailableError(hang), "/dig").summary, "stuck at Dig.java:9")
        crash = went_down(ServerUnavailableError("the server exited with code 3 during a change"), "/dig")
        self.assertEqual((crash.kind, crash.summary), (Kind.CRASH, "the server exited with code 3 after /dig"))


def finding(scenario, summary="a bug"):
    return Finding(Symptom(Kind.ERROR, (), summary), scenario, scenario.bots)


class ShrinkingTest(unittest.TestCase):
    def test_only_the_steps_bots_and_words_that_matter_stay(self):
        def replay(scenario):
            lines = [each.arguments[0].split()[0] for each in scenario.actions() if each.bot in scenario.bots]
            return finding(scenario) if "arm" in lines and "fire" in lines[lines.index("arm") :] else None

        noise = [typing(number % 3, f"/noise {number}") for number in range(20)]
        steps = (*noise[:9], Together((typing(2, "/arm a b"), noise[0])), *noise[9:], typing(1, "/fire c"))

        shrunk = shrink(finding(Scenario((0, 1, 2), steps)), replay, lambda: False).scenario

        self.assertEqual(shrunk, Scenario((1,), (typing(1, "/arm"), typing(1, "/fire"))))


class WritingTest(unittest.TestCase):
    @settings(derandomize=True, max_examples=60, deadline=None, database=None)
    @given(
        st.text(st.sampled_from("\"'\\{}\n\r\0 a#é😀\u2028") | st.characters()).map(lambda t: PLACEHOLDER.sub("", t))
    )
    def test_text_from_a_plugin_stays_text(self, text):
        steps = (Action(0, "chat", (text,)), Action(0, "chat", (text + PLACEHOLDERS[0] + text,)))
        source = Writer(Path("test_found.py"), Setup(), None).module([finding(Scenario((0,), steps), text)], {})
        names, case = {}, mock.Mock()
        case.bots.join().name = "Alex"

        exec(source, names)
        names["FoundTest"].test_chat_logs_no_error(case)

        self.assertEqual(case.bots.join().chat.call_args_list, [mock.call(text), mock.call(f"{text}Alex{text}")])
