"""Worlds as servers keep them: a nether or an end in a folder of its own, and several worlds in one backup."""

from lightkeeper.provision import dimensions, worlds
from lightkeeper.provision.bukkit import layout
from lightkeeper.provision.bukkit.world_layout import place_world
from lightkeeper.values.errors import ProvisionError
from tests.provision.bukkit import jars
from tests.provision.project import ProjectTest, contents, zipped

CHUNKS = "region/r.0.0.mca"
SERVER = {
    "backup/server.properties": "",
    **{f"backup/{world}/level.dat": "" for world in ("survival", "survival_nether", "survival_the_end")},
    f"backup/survival/{CHUNKS}": "grass",
    f"backup/survival_nether/DIM-1/{CHUNKS}": "netherrack",
    f"backup/survival_the_end/DIM1/{CHUNKS}": "end stone",
}
TWO = {f"maps/{name}/{CHUNKS}": name for name in ("lobby", "the arena")}


class BackupTest(ProjectTest):
    def entry(self, files, **entry):
        self.write("backup.zip", zipped(files))
        return self.settings(worlds=[{"name": "copy", "path": "backup.zip"} | entry]).worlds[0]

    def loaded(self, files, **entry):
        """The environment, and the chunks that are at the top once the world has been placed for Minestom."""
        world = worlds.with_environment(self.entry(files, **entry))
        target = self.root / f"copy-{len(list(self.root.iterdir()))}"
        worlds.copy(world, target)
        dimensions.move_old_chunks(target, world.environment, to_top=True)
        return world.environment, (target / CHUNKS).read_text()

    def test_a_server_backup_gives_the_world_of_the_entrys_environment_name_or_folder(self):
        self.assertEqual(self.loaded(SERVER), ("normal", "grass"))
        self.assertEqual(self.loaded(SERVER, environment="the_end"), ("the_end", "end stone"))
        self.assertEqual(self.loaded(SERVER, name="survival_nether"), ("nether", "netherrack"))
        self.assertEqual(self.loaded(SERVER, folder=".\\backup\\survival_the_end\\"), ("the_end", "end stone"))
        self.assertEqual(self.loaded(TWO, name="lobby"), ("normal", "lobby"))

    def test_the_nether_of_a_single_player_save_is_not_its_overworld(self):
        save = {"level.dat": "", CHUNKS: "grass", f"DIM-1/{CHUNKS}": "netherrack"}
        self.assertEqual(self.loaded(save), ("normal", "grass"))
        self.assertEqual(self.loaded(save, environment="nether"), ("nether", "netherrack"))

    def test_the_error_says_what_to_write(self):
        for entry, problem in (({}, "holds several worlds"), ({"folder": "arena"}, "has no folder 'arena'")):
            with self.assertRaises(ProvisionError) as raised:
                worlds.check(self.entry(TWO, **entry))
            self.assertIn(
                f"{problem}. In the entry of the world 'copy', write one of:\n"
                '  folder = "maps/lobby"\n  folder = "maps/the arena"',
                str(raised.exception),
            )
        self.assertEqual(self.loaded(TWO, folder="maps/the arena"), ("normal", "the arena"))

    def test_a_world_without_chunks_of_its_environment_warns(self):
        entry = self.entry({f"DIM1/{CHUNKS}": ""}, environment="nether")
        self.assertIn('Write environment = "the_end"', worlds.check(entry))

    def test_paper_gets_a_nethers_chunks_in_its_dim_folder(self):
        paper = layout.inspect(self.write("server.jar", jars.paperclip("1.21.11")))
        for name, files in {
            "top": [CHUNKS],
            "bukkit": [f"DIM-1/{CHUNKS}"],
            "save": [CHUNKS, f"DIM-1/{CHUNKS}"],
        }.items():
            for file in files:
                self.write(f"{name}/{file}", file)
            placed = place_world(paper, self.root, name, "nether")
            self.assertEqual(contents(placed)[f"DIM-1/{CHUNKS}"].decode(), files[-1])
