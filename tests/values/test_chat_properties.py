import json
import unittest

from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.errors import MalformedDataError
from tests.optional import seeded

QUICK = seeded(300)

from hypothesis import given  # noqa: E402
from hypothesis import strategies as st  # noqa: E402

KEYS = ["text", "extra", "translate", "with", "score", "click_event", "hoverEvent", "action", "value", "contents"]
WORDS = st.sampled_from(["run_command", "show_text", "%s", "%2$s%%", "§", "\ud83d", ""])
TREES = st.recursive(
    WORDS | st.none() | st.floats() | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=10,
)


class ComponentPropertyTest(unittest.TestCase):
    @QUICK
    @given(TREES.map(json.dumps) | st.text())
    def test_any_json_gives_printable_text_or_our_error(self, source):
        message = ChatComponentSnapshot(source)
        try:
            text = message.text
        except MalformedDataError:
            return
        self.assertNotIn("§".encode(), "".join([text, *message.hover_texts()]).encode())
        for run in message.click_actions():
            self.assertIn(run.text, text)

    @QUICK
    @given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="§")), min_size=1, max_size=4))
    def test_text_is_one_run_however_it_is_split(self, pieces):
        tree = {"click_event": {"action": "run_command", "command": "/a"}, "extra": pieces}
        self.assertEqual(
            [run.text for run in ChatComponentSnapshot(json.dumps(tree)).click_actions()], ["".join(pieces)]
        )
