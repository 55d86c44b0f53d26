"""Holds the Maven project to what provisioning compiles on a user's machine."""

import unittest
from pathlib import Path
from xml.etree import ElementTree

from lightkeeper.provision import maven
from tests import agent_sources

POMS = {pom.parent.name: ElementTree.parse(pom) for pom in Path(__file__).parents[2].glob("java/*/pom.xml")}


def folders(element):
    found = [*element.iterfind(".//{*}sourceDirectory"), *element.iterfind(".//{*}source")]
    return [each.text.removeprefix("${agent.sources}/") for each in found]


class JavaProjectTest(unittest.TestCase):
    def test_the_profiles_are_the_valid_combinations_of_source_sets(self):
        for module, expected in ("bukkit", agent_sources.BUKKIT), ("minestom", agent_sources.MINESTOM):
            with self.subTest(module):
                always = [name for build in POMS[module].iterfind("{*}build") for name in folders(build)]
                profiles = {
                    profile.findtext("{*}id"): [name for name in always + folders(profile) if "application" not in name]
                    for profile in POMS[module].iterfind(".//{*}profile")
                }
                self.assertEqual(profiles, expected)

    def test_every_source_of_the_agent_is_in_a_module(self):
        built = [agent_sources.ROOT / name for pom in POMS.values() for name in folders(pom)]
        sources = agent_sources.ROOT.rglob("*.java")
        self.assertEqual([file for file in sources if not any(map(file.is_relative_to, built))], [])

    def test_libraries_have_the_versions_that_users_get(self):
        groups = {"asm", *(release.artifacts for release in agent_sources.RELEASES)}
        shipped = {str(coordinates) for group in groups for coordinates in maven.shipped(group)}
        used = {
            ":".join(dependency.findtext(f"{{*}}{part}") for part in ("groupId", "artifactId", "version"))
            for module in ("instrument", "minestom")
            for dependency in POMS[module].iterfind(".//{*}dependency")
        }
        self.assertEqual(used - shipped, {"lightkeeper:core:${project.version}"})
