"""Worlds from a server's backup. With LIGHTKEEPER_JAR, these run on that Bukkit server."""

import gzip
import os
import struct
import tempfile
import unittest
import zipfile
from pathlib import Path
from unittest import mock

from lightkeeper import Capability, LightkeeperTestCase, assert_that, fresh_server, requires, start
from lightkeeper.lifecycle.run import current_run

HERE = Path(__file__).resolve().parent
DIMENSIONS = {"nether": "DIM-1", "the_end": "DIM1"}
MARKER = (8, 9, 8)
SEED = 2**40 + 7
LEVEL = gzip.compress(b"\n\0\0\n\0\4Data\4\0\nRandomSeed" + struct.pack(">q", SEED) + b"\0\0")
SETTINGS = f"""
strict = true
heap_mb = 256
plugins = [{{ source = '{HERE / "census"}', only_on = "bukkit" }}]
worlds = [
  {{ name = "old_nether", path = "backup.zip" }},
  {{ name = "end", path = "backup.zip", folder = "old_the_end" }},
]
"""


def setUpModule():
    """Have a server save a nether and an end, and zip their chunks as Bukkit keeps them."""
    project = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    with start(fresh=True) as session, zipfile.ZipFile(project / "backup.zip", "w") as backup:
        for environment in DIMENSIONS:
            session.worlds.create(f"old_{environment}", environment=environment).set_block_at(MARKER, "gold_block")
        folder = session.server.stop().directory
        for environment, dimension in DIMENSIONS.items():
            backup.writestr(f"old_{environment}/level.dat", LEVEL)
            for file in folder.glob(f"**/old_{environment}/**/region/*.mca"):
                backup.write(file, f"old_{environment}/{dimension}/region/{file.name}")
    (project / "lightkeeper.toml").write_text(SETTINGS)
    unittest.enterModuleContext(mock.patch.dict(os.environ, LIGHTKEEPER_SETTINGS=str(project / "lightkeeper.toml")))
    current_run().close()
    unittest.addModuleCleanup(current_run().close)


class BackupTest(LightkeeperTestCase):
    def test_its_nether_and_its_end_load_with_their_seed(self):
        for template, environment in (("old_nether", "nether"), ("end", "the_end")):
            world = self.worlds.from_template(template)

            assert_that(world).has_block_at(MARKER).of_type("gold_block")
            self.assertEqual((world.snapshot().environment, world.snapshot().seed), (environment, SEED))

    @requires(Capability.BUKKIT)
    @fresh_server
    def test_configured_and_created_worlds_are_there_when_a_plugin_enables(self):
        assert_that(self.server).has_output("enabled with the world old_nether", since=0)
        created = self.worlds.create()

        self.server.restart()

        assert_that(self.server).has_output(f"enabled with the world {created.name}")
