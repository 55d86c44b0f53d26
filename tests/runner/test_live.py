"""Whole runs in their own process, on the default server."""

import socket
from importlib.util import find_spec
from xml.etree import ElementTree

from tests.optional import needs
from tests.runner.project import InProject

WORKERS = """
import os, pytest

@pytest.fixture
def session():
    with start() as started:
        yield started

def note(server):
    with open(f"{os.environ['PYTEST_XDIST_WORKER']}.seen", "a") as seen:
        print(server.directory, file=seen)

def test_fixture(session):
    note(session.bots.join("Alex") and session.server)

class Case(LightkeeperTestCase):
    def test_case(self):
        note(self.bots.join("Alex") and self.server)

    def test_pytest_skip(self):
        self.bots.join()
        pytest.skip("not a failure")
"""

PLUGIN = """
package visits;

import java.io.File;

public final class Visits implements Runnable {
    @Override
    public void run() {
        if (new File("visited").mkdir()) {
            first();
        } else {
            again();
        }
    }

    void first() { System.out.println("first visit"); }

    void again() { System.out.println("another visit"); }

    void never() { System.out.println("never"); }
}
"""

RESTARTS = """
import socket

class Case(LightkeeperTestCase):
    def test_restart(self):
        self.server.crash()
        self.server.start()
        self.assertIn("another visit", "".join(self.server.output()))
        with socket.create_connection(("127.0.0.1", PORT)) as debugger:
            debugger.sendall(b"JDWP-Handshake")
            self.assertEqual(b"JDWP-Handshake", debugger.recv(14, socket.MSG_WAITALL))
"""

HALTS = """
package visits;

import net.minestom.server.MinecraftServer;
import net.minestom.server.event.player.PlayerDisconnectEvent;

public final class Visits implements Runnable {
    @Override
    public void run() {
        MinecraftServer.getGlobalEventHandler().addListener(PlayerDisconnectEvent.class, event -> {
            System.out.println("last words");
            Runtime.getRuntime().halt(3);
        });
    }
}
"""

DIES = """
class Case(LightkeeperTestCase):
    def test_a_notices_nothing(self):
        self.bots.join()

    def test_b_gets_a_new_server(self):
        self.server.wait_ticks(1)
"""


class LiveTest(InProject):
    def install(self, source, settings=""):
        self.configure(f"plugins = [{{ source = 'visits' }}]\n{settings}")
        self.write("visits/visits/Visits.java", source, header="")
        self.write("visits/META-INF/services/java.lang.Runnable", "visits.Visits", header="")

    def test_a_server_that_dies_fails_its_test_and_no_other(self):
        self.install(HALTS)
        self.write("test_dies.py", DIES)
        outcome = self.python("-m", "lightkeeper", "test", "--keep-going")
        self.assertEqual(1, outcome.status)
        self.assertRegex(outcome.out, r"(?s)FAILED  \] \S+test_a.*ServerUnavailableError.*last words.*OK \] \S+test_b")

    @needs(find_spec("xdist"), "pytest-xdist")
    def test_each_xdist_worker_has_one_server_of_its_own(self):
        self.write("test_workers.py", WORKERS)
        outcome = self.python("-m", "pytest", "-q", "-n", "2", "--dist", "each")
        self.assertIn("4 passed, 2 skipped", outcome.out)
        first, second = ((self.folder / f"{worker}.seen").read_text().splitlines() for worker in ("gw0", "gw1"))
        self.assertEqual([first[0]] * 2, first)
        self.assertEqual([second[0]] * 2, second)
        self.assertNotEqual(first[0], second[0])
        self.assertEqual([], list(self.folder.glob(".lightkeeper/servers/*/")))

    def test_coverage_outlives_a_crash_and_the_debug_port_answers(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.install(PLUGIN, f"debug_port = {port}")
        self.write("test_restart.py", RESTARTS.replace("PORT", str(port)))

        outcome = self.python("-m", "lightkeeper", "test", "--coverage", "--debug")

        self.assertEqual(0, outcome.status, outcome)
        self.assertIn(f"127.0.0.1:{port}", outcome.err)
        self.assertIn("2 of 2 branches", outcome.out)
        report = self.folder / ".lightkeeper/coverage"
        methods = ElementTree.parse(report / "jacoco.xml").iter("method")
        missed = [each.get("name") for each in methods if each.find("counter[@type='METHOD']").get("covered") == "0"]
        self.assertEqual(["never"], missed)
        self.assertTrue((report / "html/visits/Visits.java.html").is_file())
