from lightkeeper.provision.bukkit import layout
from lightkeeper.provision.bukkit.world_layout import place_world
from lightkeeper.values.errors import InvalidArgumentError
from tests.provision.bukkit import jars
from tests.provision.project import ProjectTest, contents

PAPER, SPIGOT = jars.paperclip("26.1.2"), jars.bundler("26.1.2")
CHUNKS = "region/r.0.0.mca"
DIMENSIONS = "dimensions/minecraft"


class PlaceWorldTest(ProjectTest):
    def place(self, server, name, files, environment="normal"):
        """Returns the world's folder, and the name that each file had by the path that it has now."""
        found = layout.inspect(self.write("server.jar", server))
        for file in files:
            self.write(f"server/{name}/{file}", file)
        folder = self.root / "server"
        placed = place_world(found, folder, name, environment).relative_to(folder).as_posix()
        return placed, {path: data.decode() for path, data in contents(folder).items()}

    def test_paper_gets_a_dimensions_folder_whole_but_for_its_uuid(self):
        kept = [CHUNKS, "data/paper/level_overrides.dat", "arena.yml"]

        folder, files = self.place(PAPER, "Arena", [*kept, "data/paper/metadata.dat"])

        self.assertEqual(folder, f"world/{DIMENSIONS}/arena")
        self.assertEqual(files, {f"{folder}/{name}": name for name in kept})
        self.assertFalse((self.root / "server/Arena").exists())

    def test_of_a_whole_save_only_the_environments_chunks_are_used(self):
        for name, nether in (("old", f"DIM-1/{CHUNKS}"), ("new", f"{DIMENSIONS}/the_nether/{CHUNKS}")):
            with self.subTest(name):
                folder, files = self.place(PAPER, name, [CHUNKS, "region/r.1.1.mca", nether], "nether")

                chunks = {path: old for path, old in files.items() if path.startswith(f"{folder}/region/")}
                self.assertEqual(chunks, {f"{folder}/{CHUNKS}": nether})

    def test_the_main_world_keeps_its_other_files_at_the_top(self):
        folder, files = self.place(PAPER, "world", [CHUNKS, "datapacks/mine.zip"])

        self.assertEqual(folder, "world")
        self.assertEqual(set(files), {f"world/{DIMENSIONS}/overworld/{CHUNKS}", "world/datapacks/mine.zip"})

    def test_the_main_worlds_nether_has_the_games_key(self):
        self.assertEqual(self.place(PAPER, "world_nether", [CHUNKS], "nether")[0], f"world/{DIMENSIONS}/the_nether")

    def test_spigot_keeps_each_world_in_its_own_folder(self):
        self.assertEqual(
            self.place(SPIGOT, "arena", [CHUNKS]), ("arena", {f"arena/{DIMENSIONS}/overworld/{CHUNKS}": CHUNKS})
        )

    def test_what_the_server_reads_by_itself_stays(self):
        cases = {
            "converted": (PAPER, [CHUNKS, "level.dat"]),
            "older": (jars.paperclip("1.21.11"), [CHUNKS]),
            "in-place": (SPIGOT, [f"{DIMENSIONS}/overworld/{CHUNKS}"]),
        }
        for name, (server, given) in cases.items():
            with self.subTest(name):
                folder, files = self.place(server, name, given)

                self.assertEqual([files.get(f"{name}/{file}") for file in given], given)
                self.assertEqual(folder, name)

    def test_another_worlds_chunks_are_never_replaced(self):
        theirs = self.write(f"server/world/{DIMENSIONS}/arena/{CHUNKS}", "theirs")

        with self.assertRaisesRegex(InvalidArgumentError, "minecraft:arena already"):
            self.place(PAPER, "ARENA", [CHUNKS])

        self.assertEqual(theirs.read_text(), "theirs")
