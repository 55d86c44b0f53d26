"""Tasks, workers and the clock."""

import threading

from lightkeeper import Capability, assert_that, eventually, requires

from .case import PluginCase


class TimeTest(PluginCase):
    def test_a_task_waits_for_its_delay(self):
        def later(platform, sender, words):
            platform.schedule(lambda: sender.send_message("Ding"), delay=int(words[0]))

        self.command("later", later)
        player = self.bots.join().execute_command("later 2")
        assert_that(player).no.received_message("Ding")
        self.server.skip_time(2)
        assert_that(player).received_message("Ding")

    @requires(Capability.SPRINT)
    def test_an_hour_passes_with_each_repeat_on_its_tick(self):
        times = []

        def plugin(platform):
            start = platform.now()
            platform.schedule(lambda: times.append(round(platform.now() - start, 2)), delay=900, every=900)

        self.load(plugin)
        self.server.skip_time(3600)
        self.assertEqual(times, [900, 1800, 2700, 3600])

    def test_a_worker_asks_questions_and_its_result_comes_back(self):
        def count(platform, sender, words):
            platform.run_async(platform.online_players, lambda players: sender.send_message(f"{len(players)} online"))

        self.command("count", count)
        player = self.bots.join().execute_command("count")
        eventually(lambda: assert_that(player).received_message("1 online"))

    def test_waiting_for_ticks_does_not_outrun_a_worker(self):
        def slow(platform, sender, words):
            platform.run_async(lambda: threading.Event().wait(0.3), lambda result: sender.send_message("Fetched"))

        self.command("slow", slow)
        assert_that(self.bots.join().execute_command("slow").wait_ticks(1)).received_message("Fetched")

    def test_a_handler_may_wait_for_a_thread_that_asks_the_server(self):
        def ask(platform, sender, words):
            answers = []
            thread = threading.Thread(target=lambda: answers.append(sender.has_permission("some.node")))
            thread.start()
            thread.join()
            sender.send_message(f"Answers: {answers}")

        self.command("ask", ask)
        player = self.bots.join(permissions=["some.node"]).execute_command("ask")
        assert_that(player).received_message("Answers: [True]")
