import json
import unittest

from lightkeeper.values.chat import ChatComponentSnapshot, ClickAction, Hover, plain_text
from lightkeeper.values.components import MAX_DEPTH, MAX_LENGTH
from lightkeeper.values.errors import MalformedDataError

RUN = {"click_event": {"action": "run_command", "command": "/yes"}}
SUGGEST = {"clickEvent": {"action": "suggest_command", "value": "/msg Sam "}}


def chat(tree):
    return ChatComponentSnapshot(json.dumps(tree))


def runs(tree):
    return [(run.text, run.value) for run in chat(tree).click_actions()]


def nested(depth):
    return ChatComponentSnapshot('{"extra":[' * (depth - 1) + '"deep"' + "]}" * (depth - 1))


class TextTest(unittest.TestCase):
    def test_what_a_reader_sees(self):
        for tree, text in [
            ('say "hi"\n', 'say "hi"\n'),
            (["a", {"text": "b", "extra": ["c", ["d"]]}, {"color": "red"}], "abcd"),
            ({"text": "§aGreen §lbold"}, "Green bold"),
            ({"translate": "gui.done"}, "gui.done"),
            ({"translate": "gave", "with": [3, {"text": "Sam"}, True], "extra": ["!"]}, "gave[3, Sam, true]!"),
            ({"translate": "%2$s, %s: 5%% %s %s", "with": ["a", "b"]}, "b, a: 5% b %s"),
            ([{"keybind": "key.jump"}, {"selector": "@p"}, {"score": {"value": "5"}}, {"nbt": "x"}], "key.jump@p5"),
            ("\ud83d", "\ufffd"),
            ({"translate": "shop.price", "fallback": "Costs %s", "with": [5]}, "Costs 5"),
            ({"translate": "shop.hidden", "fallback": ""}, ""),
            ({"type": "translatable", "translate": "shown", "text": "not shown"}, "shown"),
            ({"text": 5, "extra": [6, True]}, "56true"),
            ([{"sprite": "minecraft:item/apple"}, {"player": {"name": "Sam"}}], "[item/apple][Sam head]"),
        ]:
            with self.subTest(text):
                self.assertEqual((chat(tree).text, str(chat(tree))), (text, text))

    def test_legacy_codes(self):
        self.assertEqual(plain_text("§x§f§f§0§0§0§0Red §Lhot§r & cold§"), "Red hot & cold")

    def test_tooltips_are_apart_from_the_text(self):
        message = chat(
            [
                {"text": "a", "hover_event": {"action": "show_text", "value": ["§aone", "!"]}},
                "b",
                {"text": "c", "hover_event": {"action": "show_item", "id": "stone"}},
                {"translate": "d", "hoverEvent": {"action": "show_text", "contents": {"text": "two"}}},
            ]
        )
        self.assertEqual((message.text, message.hover_texts()), ("abcd", ("one!", "two")))

    def test_a_tooltip_on_an_argument_is_found(self):
        argument = {"text": "Sam", "hover_event": {"action": "show_text", "value": "Online"}}
        for key in ("chat.type.text", "<%s>"):
            self.assertEqual(chat({"translate": key, "with": [argument]}).hover_texts(), ("Online",))

    def test_item_and_entity_tooltips_in_each_format(self):
        sword = {"id": "minecraft:iron_sword", "components": {"minecraft:custom_name": {"text": "Sting"}}}
        for event, hover in [
            ({"action": "show_item", **sword}, Hover("show_item", "Sting", "minecraft:iron_sword")),
            ({"action": "show_item", "contents": "stone"}, Hover("show_item", "", "minecraft:stone")),
            ({"action": "show_item", "value": "{id:stone}"}, Hover("show_item", "{id:stone}")),
            ({"action": "show_entity", "id": "pig", "name": "Babe"}, Hover("show_entity", "Babe", "minecraft:pig")),
            ({"action": "show_entity", "contents": {"type": "a:b", "id": [1]}}, Hover("show_entity", "", "a:b")),
        ]:
            self.assertEqual(chat({"text": "x", "hover_event": event}).hovers(), (hover,))

    def test_colours_are_inherited_and_a_code_holds_to_the_end_of_its_text(self):
        tree = {"translate": "a§cb§lc§rd%s", "color": "#FF8000", "with": ["e"], "extra": ["§af", "g"]}
        colours = [(span.text, span.color) for span in chat(tree)._spans if span.text]
        orange = "#ff8000"
        self.assertEqual(
            colours, list(zip("abcdefg", [orange, "red", "red", orange, orange, "green", orange], strict=True))
        )

    def test_snapshots_are_values(self):
        read = chat("a")
        self.assertEqual((read.text, {read}), ("a", {chat("a")}))


class ClickRunTest(unittest.TestCase):
    def test_children_inherit_and_override(self):
        tree = {"text": "a", **RUN, "extra": ["b", {"text": "c", **SUGGEST}, "d"]}
        self.assertEqual(runs(tree), [("ab", "/yes"), ("c", "/msg Sam "), ("d", "/yes")])

    def test_an_arrays_first_element_is_the_parent_of_the_rest(self):
        self.assertEqual(runs([{"text": "a", **RUN}, "b"]), [("ab", "/yes")])
        self.assertEqual(runs(["", {"text": "a", **RUN}, "b"]), [("a", "/yes")])

    def test_neighbours_join_across_key_styles_and_empty_text(self):
        legacy = {"text": "§ccept", "clickEvent": {"action": "run_command", "value": "/yes"}}
        self.assertEqual(runs(["", {"text": "Ac", **RUN}, "", legacy]), [("Accept", "/yes")])

    def test_plain_or_looked_up_content_separates_runs(self):
        for between in (" ", {"translate": "x"}, {"keybind": "x", **RUN}, {"score": {}, **RUN}):
            tree = ["", {"text": "a", **RUN}, between, {"text": "b", **RUN}]
            self.assertEqual(runs(tree), [("a", "/yes"), ("b", "/yes")])

    def test_a_click_with_no_literal_text_is_an_empty_run(self):
        self.assertEqual(runs(RUN), [("", "/yes")])
        self.assertEqual(runs({"translate": "gui.yes", "with": ["a"], **RUN}), [("", "/yes")])

    def test_a_click_inside_a_translation_is_found(self):
        button = {"text": "[Yes]", **RUN}
        for tree in (
            {"translate": "Join? %s", "with": [button]},
            {"translate": "invite", "fallback": "Join? %s", "with": [button]},
            {"translate": "invite", "with": ["Sam", {"translate": "inner", "with": [button]}]},
        ):
            self.assertEqual(runs(tree), [("[Yes]", "/yes")])
        self.assertEqual(runs({"translate": "k", "fallback": "Pay %s", "with": [5], **RUN}), [("Pay 5", "/yes")])

    def test_only_text_payloads_have_a_value(self):
        events = [{"action": "open_url", "url": "u"}, *({"action": "change_page", "page": page} for page in (1, 2))]
        self.assertEqual(
            chat([{"text": "x", "click_event": event} for event in events]).click_actions(),
            (ClickAction("x", "open_url", "u"), *[ClickAction("x", "change_page", None)] * 2),
        )

    def test_fragment_and_command_must_share_a_run(self):
        message = chat(["Go? ", {"text": "[Yes]", **RUN}, {"text": "[Reply]", **SUGGEST}])
        self.assertEqual((message.click_run_command(), message.click_suggested_command()), ("/yes", "/msg Sam "))
        self.assertTrue(message.has_clickable_text("Yes"))
        self.assertTrue(message.has_run_command("Yes", "/yes"))
        self.assertTrue(message.has_suggested_command("Reply", "/msg Sam "))
        self.assertFalse(message.has_clickable_text("Go"))
        self.assertFalse(message.has_clickable_text("]["))
        self.assertFalse(message.has_run_command("Reply", "/yes"))
        self.assertFalse(message.has_run_command("Reply", "/msg Sam "))
        self.assertFalse(message.has_suggested_command("Reply", "/msg Sam"))

    def test_a_click_in_a_tooltip_or_quoted_in_text_is_no_click(self):
        message = chat({"text": json.dumps(RUN), "hover_event": {"action": "show_text", "value": {"text": "a", **RUN}}})
        self.assertEqual((message.click_actions(), message.click_run_command()), ((), None))


class MalformedTest(unittest.TestCase):
    def test_it_is_an_error_and_never_an_absence(self):
        trees = [None, 5, [], {"text": {}}, {"extra": "a"}, {"extra": [None]}, {"click_event": "x"}]
        trees += [{"click_event": {}}, {"click_event": {"action": "run_command"}}]
        for message in [*map(chat, trees), *map(ChatComponentSnapshot, ["", "{", "[" * 100_000, "9" * 5000])]:
            with self.subTest(message.json[:50]):
                self.assertRaises(MalformedDataError, getattr, message, "text")
                self.assertRaises(MalformedDataError, message.click_actions)
                self.assertRaises(MalformedDataError, message.has_clickable_text, "")
                self.assertRaises(MalformedDataError, message.hover_texts)
                self.assertEqual((message.click_run_command(), str(message)), (None, message.json))

    def test_limits(self):
        self.assertEqual(nested(MAX_DEPTH).text, "deep")
        growing = "x"
        for _ in range(20):
            growing = {"translate": "%1$s" * 10, "with": [growing]}
        for message, problem in [
            (nested(MAX_DEPTH + 1), "more than 128 deep"),
            (chat("x" * MAX_LENGTH), "the limit is 2097152"),
            (chat(growing), "templates expand"),
        ]:
            self.assertRaisesRegex(MalformedDataError, problem, message.click_actions)
