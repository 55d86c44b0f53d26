"""All that LightKeeper asks of jgo: Maven Central's address, and transitive dependencies.

Importing this is slow, so only a download or a missing pin does.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from jgo.constants import MAVEN_CENTRAL_URL
from jgo.maven import Artifact, Dependency, MavenContext, ProfileConstraints, PythonResolver

from lightkeeper.provision.coordinates import Coordinates
from lightkeeper.provision.http_errors import NotFoundError
from lightkeeper.values.errors import ProvisionError

CENTRAL_URL: str = MAVEN_CENTRAL_URL

# The dependency types that Maven puts on a class path, each with the classifier that it implies.
_JAR_TYPES = {"jar": "", "bundle": "", "ejb": "", "maven-plugin": "", "test-jar": "tests", "ejb-client": "client"}


class _Resolver(PythonResolver):
    """Gets each POM from `read_pom`, and adds what jgo lacks: relocations, exact ranges and absent POMs."""

    def __init__(self, read_pom: Callable[[Coordinates], bytes], java: int) -> None:
        super().__init__(profile_constraints=ProfileConstraints(jdk=str(java)))
        self._read_pom = read_pom
        self._relocated: dict[Coordinates, Coordinates] = {}
        self.absent: dict[Coordinates, NotFoundError] = {}

    def download(self, artifact: Artifact) -> Path:
        file = artifact.context.repo_cache / artifact.component.path_prefix / artifact.cached_filename
        content = self._follow_relocations(_pom_of(artifact))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        return file

    def final_pom(self, artifact: Artifact) -> Coordinates:
        """The POM of an artifact that has been resolved, after its relocations."""
        pom = _pom_of(artifact)
        while pom in self._relocated:
            pom = self._relocated[pom]
        return pom

    def _follow_relocations(self, pom: Coordinates, seen: tuple[Coordinates, ...] = ()) -> bytes:
        if pom in seen:
            raise ProvisionError(f"the relocations of {pom} lead back to it. List the plugin without `transitive`.")
        try:
            content = self._read_pom(pom)
        except NotFoundError as error:
            self.absent[pom] = error
            identity = f"<groupId>{pom.group}</groupId><artifactId>{pom.artifact}</artifactId>"
            return f"<project>{identity}<version>{pom.version}</version></project>".encode()
        moved = ElementTree.fromstring(content).find("{*}distributionManagement/{*}relocation")
        if moved is None:
            return content
        names = {"group": "groupId", "artifact": "artifactId", "version": "version"}
        texts = {field: moved.findtext(f"{{*}}{tag}", "").strip() for field, tag in names.items()}
        # A relocation that uses a property repeats one of the project's own, such as ${project.version}.
        target = replace(pom, **{field: text for field, text in texts.items() if text and "${" not in text})
        if target == pom:
            return content
        self._relocated[pom] = target
        return self._follow_relocations(target, (*seen, pom))


def runtime_jars(
    root: Coordinates, read_pom: Callable[[Coordinates], bytes], scratch: Path, java: int
) -> list[Coordinates]:
    """`root`, then the jars that it needs at run time on that version of Java, by Maven's rules."""
    resolver = _Resolver(read_pom, java)
    # With no repository of its own jgo cannot list versions, so a range, which floats, does not resolve.
    context = MavenContext(resolver, repo_cache=scratch, local_repos=[], remote_repos={})
    artifact = context.project(root.group, root.artifact).at_version(root.version).artifact(root.classifier)
    try:
        _, found = resolver.resolve([Dependency(artifact)])
        needed = [each.artifact for each in found if each.scope in (None, "compile", "runtime")]
        poms = [(each, resolver.final_pom(each)) for each in (artifact, *needed)]
    except (RuntimeError, ValueError, SyntaxError, AssertionError) as error:
        raise ProvisionError(
            f"the dependencies of {root} could not be resolved: {error}. "
            "Remove `transitive`, and list each plugin that it needs with an exact version."
        ) from error
    # A dependency may lack a POM. Without the root's, a parent or a BOM, the answer would be incomplete.
    for pom, absence in resolver.absent.items():
        if all(pom != other for _, other in poms[1:]):
            raise absence
    nearest: dict[tuple[str, str, str], Coordinates] = {}
    for each, pom in poms:
        if each.packaging in _JAR_TYPES:
            jar = replace(pom, classifier=each.classifier or _JAR_TYPES[each.packaging], extension="jar")
            nearest.setdefault((jar.group, jar.artifact, jar.classifier), jar)
    return list(nearest.values())


def _pom_of(artifact: Artifact) -> Coordinates:
    version = re.sub(r"^\[([^,]+)\]$", r"\1", artifact.version)
    return Coordinates(artifact.groupId, artifact.artifactId, version, extension="pom")
