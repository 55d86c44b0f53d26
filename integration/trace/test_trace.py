"""`trace.html` of real failures, opened in Chromium."""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from lightkeeper import LightkeeperTestCase, assert_that

HOSTILE = "</script><img src=x onerror=document.title='hacked'><!--"

# Presses each key, and notes what the page then shows.
DRIVER = """<script>
const look = () => ({
  step: document.querySelector("[aria-selected=true]").textContent,
  text: document.getElementById("detail").textContent,
  slots: [...document.querySelectorAll(".slot.full")].map((slot) => slot.title),
  colours: [...document.querySelectorAll(".chat span")].map((span) => [span.textContent, span.style.color]),
  cut: document.getElementById("cut").hidden ? "" : document.getElementById("cut").textContent,
  images: document.images.length,
  overflows: document.documentElement.scrollWidth > innerWidth,
});
const views = [look()];
for (const key of KEYS) {
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key }));
  views.push(look());
}
document.documentElement.textContent = "VIEWS" + JSON.stringify(views) + "VIEWS";
</script>"""


def trace_of(body, plugins=()):
    case = type("Failing", (LightkeeperTestCase,), {"runTest": body, "plugins": plugins, "__module__": __name__})
    result = case().run()
    ((_, failure),) = result.failures + result.errors
    return Path(re.search(r"^trace: (.+trace\.html)$", failure, re.MULTILINE)[1])


def views(trace, *keys):
    """What a narrow window shows when it opens, and after each key."""
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        page.write_text(trace.read_text("utf-8") + DRIVER.replace("KEYS", json.dumps(keys)), "utf-8")
        options = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        options += " --disable-component-update --disable-sync --window-size=500,800 --dump-dom"
        root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        command = [shutil.which("chromium") or "chromium", *options.split(), *root, f"--user-data-dir={folder}/profile"]
        done = subprocess.run([*command, page.as_uri()], capture_output=True, encoding="utf-8", timeout=300)
    return json.loads(html.unescape(done.stdout.split("VIEWS")[1]))


def talker(platform):
    def say(sender, words):
        platform.logger.info("said %s", words[0])
        sender.send_message(f"§c{words[0]}", HOSTILE)

    platform.register_command("talk", say)
    platform.register_command("break", lambda sender, words: 1 / 0)


class TraceTest(unittest.TestCase):
    def test_it_opens_at_the_failed_step_and_shows_each_step_as_it_was(self):
        def body(case):
            alex = case.bots.join("Alex", permissions=["fixture.menu"])
            alex.give("diamond", 3, name=HOSTILE, lore=["Rare"])
            alex.execute_command("talk first")
            alex.execute_command("fixture title Round 1")
            alex.execute_command("fixture bar Dragon")
            alex.execute_command("fixture sidebar Stats")
            alex.execute_command("menu")
            assert_that(alex).received_message("Never")

        failed, first, given, talked, again = views(trace_of(body, [talker]), "Home", "ArrowDown", "ArrowDown", "f")

        self.assertEqual(failed, again)
        self.assertIn("received_message('Never')", failed["step"])
        for text in ("expected Alex", 'received_message("Never")', "Round 1", "Dragon", "Kills", "Main Menu", HOSTILE):
            self.assertIn(text, failed["text"])
        self.assertGreater(len(failed["slots"]), 1)
        self.assertEqual((0, False), (failed["images"], failed["overflows"]))
        self.assertEqual([], first["slots"])
        self.assertEqual([f"0: 3 diamond\n{HOSTILE}\nRare"], given["slots"])
        self.assertEqual([False, True, False], ["said first" in view["text"] for view in (given, talked, failed)])
        self.assertIn(["first", "rgb(255, 85, 85)"], talked["colours"])
        self.assertNotIn("Dragon", talked["text"])

    def test_a_logged_error_is_at_its_step_and_a_crash_loses_nothing(self):
        def body(case):
            alex = case.bots.join("Alex").give("stone")
            alex.execute_command("break")
            case.server.wait_ticks(2)
            case.server.crash()

        (view,) = views(trace_of(body, [talker]))

        self.assertIn("execute_command('break')", view["step"])
        self.assertRegex(view["text"], r"(?s)Errors since the step before.*ZeroDivisionError")
        self.assertEqual(["0: 1 stone\n"], view["slots"])

    def test_a_long_one_keeps_the_last_steps_and_says_so(self):
        def body(case):
            alex = case.bots.join()
            for _ in range(10_050):
                alex.received_messages()
            case.fail()

        trace = trace_of(body)

        self.assertIn("last 10000 steps are kept. 51 earlier", views(trace)[0]["cut"])
        self.assertLess(trace.stat().st_size, 10**7)
