"""Runs the cases_*.py modules in every version that minecraft-protocol knows.

A function there is a case if its name starts with `case_`, or with `modern_` or `legacy_` for only those versions.
"""

import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from lightkeeper import wire
from lightkeeper.wire.handlers import handlers_for
from lightkeeper.wire.versions import State, protocol_for
from lightkeeper.wire.view import kept_ids
from tests.wire import cases_acting, cases_joining, cases_seeing, cases_viewing
from tests.wire.peers import TOOLS, Oracle, Translator, needs_node

WIRE = Path(wire.__file__).parent
# These exist in older or newer versions too, where bots have no use for them.
SENT_ONLY_IN = {"entity_action": range(771)}


def packets_read(protocol):
    states = [state for state in State if state is not State.CLOSED]
    read = {state: {*handlers_for(protocol, state), *kept_ids(protocol, state)} for state in states}
    return {(state.value, protocol.clientbound[state][id]) for state in states for id in read[state]}


def packets_written(protocol):
    source = "".join(path.read_text(encoding="utf-8") for path in WIRE.rglob("*.py"))
    named = set(re.findall(r'\.send\(\s*"(\w+)"', source))
    unused = {name for name, numbers in SENT_ONLY_IN.items() if protocol.number not in numbers}
    return {name for ids in protocol.serverbound.values() for name in ids} & named - unused | {"set_protocol"}


@needs_node
class MinecraftProtocolTest(unittest.TestCase):
    def test_every_packet_that_bots_read_or_write(self):
        versions = [version for version in json.loads((TOOLS / "versions.json").read_bytes()) if "data" in version]
        self.assertGreaterEqual(len(versions), 8)
        with Translator() as translator:
            for version in versions:
                protocol, server = protocol_for(version["releases"][0]), Oracle(translator, version)
                self.run_cases(protocol, server)
                with self.subTest("every packet has a case", protocol=protocol.number):
                    self.assertEqual(packets_read(protocol), server.sent)
                    self.assertEqual(packets_written(protocol), server.checked)

    def run_cases(self, protocol, server):
        prefixes = ("case_", "legacy_" if protocol.legacy else "modern_")
        for module in (cases_joining, cases_acting, cases_seeing, cases_viewing):
            for name in [name for name in vars(module) if name.startswith(prefixes)]:
                with self.subTest(name, protocol=protocol.number):
                    if module is not cases_joining:
                        cases_joining.join(server)
                    getattr(module, name)(server)
                    server.expect_silence()

    def test_the_tables_are_what_the_generator_writes(self):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["node", TOOLS / "generate-tables.js", folder], check=True)
            generated, committed = (
                {path.name: json.loads(path.read_bytes()) for path in tables.iterdir()}
                for tables in (Path(folder), WIRE / "tables")
            )
        self.assertTrue(generated == committed, "run `node tools/generate-tables.js`")
