"""Holds the agent's sources and the manual to the declarations in lightkeeper/live/protocol."""

import inspect
import re
import unittest
from collections import Counter
from typing import get_type_hints

from lightkeeper.live.protocol import Event, Operation, ticks
from tests import agent_sources
from tools import protocol_page

TOPICS = protocol_page.topics()
OPERATIONS = [operation for topic in TOPICS for operation in protocol_page.declared(topic, Operation)]
EVENTS = [event for topic in TOPICS for event in protocol_page.declared(topic, Event)]
SHAPES = [shape for topic in TOPICS for shape in protocol_page.shapes(topic)]
COMMON_FIELDS = {"id", "op", "barrier", "settle", "plugin", "answering"}

HANDLER = re.compile(r'(?:\bhandle(?:Void|Probe|Signal)?\(\s*|\bcase (?="platform\.))"([\w.]+)"')
PUSH = re.compile(r'(?:\bpush\(|"event",)\s*"(\w+)"')
OPTIONAL_ARGUMENT = re.compile(r'\.has\("(\w+)"\)')


def without_comments(java):
    return re.sub(r'("(?:\\.|[^"\\\n])*"|\'\\?.\')|//[^\n]*|/\*.*?\*/', lambda match: match[1] or "", java, flags=re.S)


def code_of(folders):
    files = (
        file for folder in (*agent_sources.SHARED, *folders) for file in (agent_sources.ROOT / folder).rglob("*.java")
    )
    return "\n".join(without_comments(file.read_text(encoding="utf-8")) for file in files)


CODE = {server: code_of(folders) for server, folders in (agent_sources.MINESTOM | agent_sources.BUKKIT).items()}


class DeclarationsTest(unittest.TestCase):
    def test_no_name_is_declared_twice(self):
        for declarations in OPERATIONS, EVENTS:
            counts = Counter(declaration.name for declaration in declarations)
            self.assertEqual([name for name, count in counts.items() if count > 1], [])

    def test_an_operation_is_described_and_its_arguments_are_typed_keywords(self):
        for operation in OPERATIONS:
            with self.subTest(operation.name):
                self.assertTrue(operation.declaration.__doc__, "it has no docstring")
                parameters = inspect.signature(operation.declaration).parameters
                self.assertEqual(set(get_type_hints(operation.declaration)), {*parameters, "return"})
                self.assertEqual(COMMON_FIELDS & set(parameters), set(), "every request may have this field")
                for parameter in parameters.values():
                    self.assertEqual(parameter.kind, parameter.KEYWORD_ONLY)
                    self.assertIn(parameter.default, (parameter.empty, None), "a default is never sent")

    def test_calling_an_operation_builds_its_request(self):
        request = ticks.wait(count=3, sprint=True)
        extended = request.with_fields(barrier="7")
        self.assertEqual((request.op, request.arguments), ("tick.wait", {"count": 3, "sprint": True}))
        self.assertEqual((extended.op, extended.arguments), ("tick.wait", {"count": 3, "sprint": True, "barrier": "7"}))
        with self.assertRaisesRegex(TypeError, "tick.wait must be given by keyword"):
            ticks.wait(3, sprint=True)

    def test_the_manual_has_every_operation_and_event(self):
        page = protocol_page.PAGE.read_text(encoding="utf-8")
        advice = "run `python -m tools.protocol_page`"
        self.assertEqual([each.name for each in OPERATIONS + EVENTS if f"`{each.name}` |" not in page], [], advice)
        self.assertEqual(page, protocol_page.page(), advice)


class BindingsTest(unittest.TestCase):
    def test_each_binding_handles_exactly_the_declared_operations(self):
        for server, code in CODE.items():
            with self.subTest(server):
                self.assertEqual({operation.name for operation in OPERATIONS}, set(HANDLER.findall(code)))

    def test_each_binding_sends_exactly_the_declared_events(self):
        for server, code in CODE.items():
            with self.subTest(server):
                self.assertEqual({event.name for event in EVENTS}, set(PUSH.findall(code)))

    def test_each_binding_names_every_required_field(self):
        fields = [(shape.__name__, field) for shape in SHAPES for field in shape.__required_keys__]
        for server in CODE.keys() - {"glowstone"}:  # Its version lacks whole objects, such as displays.
            code = CODE[server]
            with self.subTest(server):
                self.assertEqual([(shape, field) for shape, field in fields if f'"{field}"' not in code], [])

    def test_no_binding_asks_for_an_undeclared_optional_argument(self):
        # A misspelt required argument is refused at run time. A misspelt optional one would only seem absent.
        typed = [*SHAPES, *(operation.declaration for operation in OPERATIONS)]
        known = COMMON_FIELDS.union(*map(get_type_hints, typed))
        for server, code in CODE.items():
            with self.subTest(server):
                self.assertEqual(set(OPTIONAL_ARGUMENT.findall(code)) - known, set())

    def test_a_handler_in_a_comment_does_not_count(self):
        java = '// handle("a", f);\n/* handle("b", f); */ c = \'"\'; s = "//"; agent.handleVoid(\n "c.d", f);'
        self.assertEqual(HANDLER.findall(without_comments(java)), ["c.d"])
