"""Transitive dependencies, from jgo. Importing this is slow, so only a missing pin does."""

from dataclasses import replace
from pathlib import Path

from jgo.maven import Artifact, Dependency, MavenContext, PythonResolver

from lightkeeper.provision.maven import Coordinates, save_checked
from lightkeeper.provision.remote import Downloads
from lightkeeper.values.errors import ProvisionError


class _CheckedResolver(PythonResolver):
    """Fetches each POM as we fetch everything: retried, verified, and from the configured repositories."""

    def __init__(self, downloads: Downloads) -> None:
        super().__init__()
        self._downloads = downloads

    def download(self, artifact: Artifact) -> Path:
        coordinates = replace(_coordinates(artifact), extension=artifact.packaging)
        folder = artifact.context.repo_cache / artifact.component.path_prefix
        folder.mkdir(parents=True, exist_ok=True)
        return save_checked(coordinates, self._downloads, folder)


def dependencies(root: Coordinates, downloads: Downloads) -> list[Coordinates]:
    """The jars that `root` needs at run time, by Maven's rules."""
    with downloads.cache.scratch() as folder:
        # With no repository of its own jgo cannot list versions, so a range, which floats, does not resolve.
        context = MavenContext(_CheckedResolver(downloads), repo_cache=folder, local_repos=[], remote_repos={})
        artifact = context.project(root.group, root.artifact).at_version(root.version).artifact(root.classifier)
        try:
            _, found = context.resolver.resolve([Dependency(artifact)])
            needed = (each for each in found if each.scope in (None, "compile", "runtime") and each.type != "pom")
            return [_coordinates(each.artifact) for each in needed]
        except (RuntimeError, ValueError, SyntaxError, AssertionError) as error:
            raise ProvisionError(
                f"the dependencies of {root} could not be resolved: {error}. "
                "Remove `transitive`, and list each plugin that it needs with an exact version."
            ) from error


def _coordinates(artifact: Artifact) -> Coordinates:
    return Coordinates(artifact.groupId, artifact.artifactId, artifact.version, artifact.classifier)
