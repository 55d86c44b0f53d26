"""Loopback stand-ins for the download services, in the shapes that each documents."""

import hashlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    """With `stop_after`, only that many bytes are sent. The connection then closes, once `hold` (if any) is set."""

    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    stop_after: int | None = None
    hold: threading.Event | None = None


@dataclass
class Request:
    path: str
    query: dict
    headers: dict


class Service(ThreadingHTTPServer):
    """Records each request. A path gives its replies in turn and repeats the last; any other path is a 404."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes = {}
        self.requests = []
        self.stalled = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that hangs up early is what several tests are about."""

    def serve(self, path, *replies):
        self.routes[path] = [_as_reply(reply) for reply in replies]
        return self.url + path

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def paper(self, version, builds, *, java=17):
        """`builds` maps a number to its channel and jar."""
        self.serve("/v3/projects/paper", {"project": {"id": "paper"}, "versions": {"1.21": [version, "1.21.9-rc1"]}})
        about = {"id": version, "support": {"status": "SUPPORTED"}, "java": {"version": {"minimum": java}}}
        self.serve(f"/v3/projects/paper/versions/{version}", {"version": about, "builds": list(builds)})
        listed = []
        for number, (channel, jar) in sorted(builds.items(), reverse=True):
            name, sha256 = f"paper-{version}-{number}.jar", hashlib.sha256(jar).hexdigest()
            url = self.serve(f"/v1/objects/{sha256}/{name}", jar)
            download = {"name": name, "checksums": {"sha256": sha256}, "size": len(jar), "url": url}
            listed.append({"id": number, "channel": channel, "commits": [], "downloads": {"server:default": download}})
        self.serve(f"/v3/projects/paper/versions/{version}/builds", listed)

    def modrinth_file(self, name, content, *, primary=False, file_type=None):
        hashes = {"sha512": hashlib.sha512(content).hexdigest(), "sha1": hashlib.sha1(content).hexdigest()}
        url = self.serve(f"/data/{hashes['sha1']}.jar", content)
        return {"url": url, "filename": name, "primary": primary, "hashes": hashes, "file_type": file_type}

    def artifact(self, coordinates, jar, pom="", *, repository="/maven"):
        """Publish a jar (unless it is None) and its POM, each with a SHA-1 file. `pom` is the POM's other elements."""
        group, name, version = coordinates.split(":")
        identity = f"<groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version>"
        stem = f"{repository}/{group.replace('.', '/')}/{name}/{version}/{name}-{version}"
        for path, content in ((f"{stem}.jar", jar), (f"{stem}.pom", f"<project>{identity}{pom}</project>".encode())):
            if content is not None:
                self.serve(path, content)
                self.serve(f"{path}.sha1", f"{hashlib.sha1(content).hexdigest()}  {name}\n".encode())
        return f"{stem}.jar"


def _as_reply(reply):
    if isinstance(reply, Reply):
        return reply
    return Reply(reply if isinstance(reply, bytes) else json.dumps(reply).encode())


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        self.server.requests.append(Request(address.path, dict(parse_qsl(address.query)), dict(self.headers)))
        replies = self.server.routes.get(address.path, [Reply(b'{"ok": false, "error": "not_found"}', 404)])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        self.send_response(reply.status)
        for name, value in ({"Content-Length": len(reply.body)} | reply.headers).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.body[: reply.stop_after])
        if reply.hold:
            self.server.stalled.set()
            reply.hold.wait(60)

    def log_message(self, *details):
        pass
