"""Jars with the shape of each server's, and none of its code."""

import json

from tests.provision.project import zipped

PAPER_API = "io/papermc/paper/paper-api/1/paper-api-1.jar"


def paperclip(version="1.21.11", *, api=PAPER_API, java=None, download=""):
    files = {
        "META-INF/download-context": download,
        "META-INF/versions.list": f"0\t{version}\t{version}/paper-{version}.jar\n",
        "META-INF/libraries.list": f"0\tio.papermc.paper:api:1\t{api}\n0\tgson:gson:2\tgson/gson-2.jar\n",
    }
    return zipped(files | ({"version.json": json.dumps({"java_version": java})} if java else {}))


def bundler(version="1.21.11", *, api="spigot-api.jar"):
    return zipped(
        {
            "META-INF/versions.list": f"0 *spigot-{version}-R0.2-SNAPSHOT.jar\r\n",
            "META-INF/libraries.list": f"0 *{api}\r\n",
        }
    )


def plain(main_class, version, *, more="", files=None):
    manifest = f"Manifest-Version: 1.0\r\nMain-Class: {main_class}\r\nSpecification-Version: {version}\r\n{more}"
    return zipped({"META-INF/MANIFEST.MF": manifest} | (files or {}))


def glowstone(version="1.12.2-R6.0-SNAPSHOT", **options):
    return plain("net.glowstone.GlowServer", version, **options)
