"""Compile the agent's Bukkit binding, the fixture plugin and the examples against one published API.

An API holds none of Mojang's server, so this needs no EULA. It needs Maven, and the network.

    python -m tools.compile_bukkit paper 1.21.11
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from lightkeeper.provision import jdk, plugins
from lightkeeper.provision.bukkit.layout import Layout
from lightkeeper.provision.bukkit_server import compile_agent
from lightkeeper.provision.cache import Cache
from lightkeeper.provision.remote import Downloads
from lightkeeper.settings import SourcePlugin, parse
from lightkeeper.values.errors import SetupError

ROOT = Path(__file__).parent.parent
_APIS = {
    "paper": ("io.papermc.paper", "https://repo.papermc.io/repository/maven-public/"),
    "spigot": ("org.spigotmc", "https://hub.spigotmc.org/nexus/content/groups/public/"),
}
# A server has Log4j's core, which the agent uses, but its API does not name it.
_POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>lightkeeper</groupId><artifactId>api</artifactId><version>1</version>
  <repositories><repository><id>{server}</id><url>{repository}</url></repository></repositories>
  <dependencies>
    <dependency><groupId>{group}</groupId><artifactId>{server}-api</artifactId><version>{version}</version></dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId><artifactId>log4j-core</artifactId><version>2.24.1</version>
    </dependency>
  </dependencies>
</project>
"""


def download_api(server: str, version: str, repository: str | None, folder: Path) -> tuple[Path, ...]:
    """The API's jar and its libraries."""
    group, published = _APIS[server]
    # From 26.1 on, Paper numbers its builds, as in 26.1.2.build.5-stable. The range admits no later Minecraft.
    numbered = server == "paper" and not version.startswith("1.")
    wanted = f"[{version}.build,{version}.zzz)" if numbered else f"{version}-R0.1-SNAPSHOT"
    pom = _POM.format(server=server, group=group, version=wanted, repository=repository or published)
    (folder / "pom.xml").write_text(pom, encoding="utf-8")
    maven = ["mvn", "--batch-mode", "--quiet", "dependency:build-classpath", "-Dmdep.outputFile=class-path"]
    subprocess.run(maven, cwd=folder, check=True)
    return tuple(map(Path, (folder / "class-path").read_text(encoding="utf-8").split(os.pathsep)))


def compile_all(server: str, version: str, class_path: tuple[Path, ...], folder: Path) -> str:
    """Compile as a user's first run does, and return javac's warnings. An error is a SetupError."""
    settings = parse({"server": server}, ROOT, environment=os.environ)
    downloads = Downloads(settings, Cache(settings))
    java = jdk.JavaRange(21 if version.startswith("1.") else 25)
    layout = Layout(class_path[0], server, version, java.oldest, False, class_path)
    compiler, agent = compile_agent(layout, jdk.obtain(java, downloads), java.release, class_path, downloads)
    warnings = agent.warnings
    for descriptor in sorted((*ROOT.glob("conformance/fixtures/*/plugin.yml"), *ROOT.glob("docs/**/plugin.yml"))):
        sources = plugins.read_sources(SourcePlugin(descriptor.parent), settings)
        warnings += compiler.build(sources, folder / "plugin.jar", what=str(descriptor.parent))
    return warnings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("server", choices=_APIS)
    parser.add_argument("version", help="the version of Minecraft")
    parser.add_argument("--repository", metavar="URL", help="a mirror of the API's Maven repository")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            class_path = download_api(arguments.server, arguments.version, arguments.repository, Path(scratch))
            warnings = compile_all(arguments.server, arguments.version, class_path, Path(scratch))
        except (SetupError, OSError, subprocess.CalledProcessError) as error:
            print(error, file=sys.stderr)
            return 1
    print(f"{warnings}Compiled against {class_path[0].name}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
