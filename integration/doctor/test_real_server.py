"""`lightkeeper doctor --live` on the default server."""

import os

from tests.runner import test_doctor_live

TROUBLE = """
import net.minestom.server.MinecraftServer;
import net.minestom.server.event.player.PlayerChatEvent;
import net.minestom.server.event.player.PlayerBlockBreakEvent;

public class Trouble implements Runnable {
    public void run() {
        var log = org.slf4j.LoggerFactory.getLogger("trouble");
        log.error("no database for " + System.getProperty("shop.db") + " in " + System.getProperty("user.dir"));
        var events = MinecraftServer.getGlobalEventHandler();
        events.addListener(PlayerChatEvent.class, event -> Runtime.getRuntime().halt(3));
        events.addListener(PlayerBlockBreakEvent.class, event -> event.setCancelled(true));
    }
}
"""


class OnMinestomTest(test_doctor_live.DoctorCase):
    def test_everything_works(self):
        self.assertEqual((set(self.statuses("strict = true").values()), self.status), ({"works"}, 0), self.report)
        self.assertRegex(self.report, r"(?s)boot +[\d.]+ s for minestom.*action +[\d.]+ ms")

    def test_a_plugin_that_logs_an_error_at_boot_and_kills_the_server_fails_only_those_rows(self):
        (self.root / "trouble/META-INF/services").mkdir(parents=True)
        (self.root / "trouble/META-INF/services/java.lang.Runnable").write_text("Trouble")
        (self.root / "trouble/Trouble.java").write_text(TROUBLE)

        found = self.statuses('strict = true\nplugins = [{ source = "trouble" }]\njvm_args = ["-Dshop.db=hunter2-x"]')

        failed = {name: status for name, status in found.items() if status != "works"}
        self.assertEqual((failed, self.status), ({"boot": "failed", "chat": "failed"}, 1), self.report)
        self.assertIn(f"no database for <hidden> in <project>{os.sep}", self.report)
        self.assertIn("a plugin kept a bot from breaking it", self.report)
        self.assertNotIn("hunter2", self.report)
