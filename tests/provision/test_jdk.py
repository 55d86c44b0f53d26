import io
import os
import subprocess
import sys
import tarfile
from unittest import mock

from lightkeeper.provision import archives, jdk, tools
from lightkeeper.provision.jdk import JavaRange
from lightkeeper.values.errors import ProvisionError
from tests.provision.project import ProjectTest, sha256, zipped
from tests.provision.services import Reply


def jdk_files(home, version, programs=("java", "javac")):
    files = {f"{home}/bin/{program}{suffix}": "" for program in programs for suffix in ("", ".exe")}
    return files | {f"{home}/release": f'IMPLEMENTOR="x"\nJAVA_VERSION="{version}"\n'}


def tarred(files, links=()):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(text), 0o755
            tar.addfile(member, io.BytesIO(text.encode()))
        for name, target in dict(links).items():
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, target
            tar.addfile(member)
    return buffer.getvalue()


class JdkTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, {"PATH": ""}, clear=True))
        self.enterContext(
            mock.patch.object(jdk, "_USUAL_PLACES", [str(self.root / "jvm"), str(self.root / "opt/openjdk*/libexec")])
        )

    def install(self, *details):
        for name, text in jdk_files(*details).items():
            self.write(name, text)

    def obtain(self, *versions, **table):
        return jdk.obtain(JavaRange(*versions), self.downloads(**table))

    def publish(self, major, name, archive, **package):
        storage = self.service.serve("/storage", archive)
        link = self.service.serve(f"/releases/{name}", Reply(status=302, headers={"Location": storage}))
        package = {"name": name, "link": link, "checksum": sha256(archive)} | package
        self.service.serve(f"/v3/assets/latest/{major}/hotspot", [{"binary": {"package": package}}])

    def test_the_oldest_jdk_that_will_do_is_chosen_whatever_the_default_is(self):
        self.install("jvm/8", "1.8.0_402")
        self.install("default", "17.0.2")
        self.install("jvm/jre", "21.0.1", ["java"])
        self.install("jvm/early", "22-ea")
        self.install("jvm/mac/Contents/Home", "23")
        self.install("runner", "25.0.1")
        os.environ.update(JAVA_HOME=str(self.root / "default"), JAVA_HOME_25_X64=str(self.root / "runner"))
        self.assertEqual([self.obtain(oldest).major for oldest in (8, 21, 25)], [17, 23, 25])
        self.assertEqual(self.service.requests, [])

    def test_homebrew_s_layout_is_found(self):
        self.install("opt/openjdk@21/libexec/openjdk.jdk/Contents/Home", "21.0.4")
        self.assertEqual(self.obtain(21).version, "21.0.4")

    def test_windows_on_arm_falls_back_to_x64(self):
        self.publish(25, "jdk.zip", zipped(jdk_files("jdk-25", "25")))
        self.service.routes["/v3/assets/latest/25/hotspot"].insert(0, Reply(b"[]"))
        with mock.patch.object(jdk, "_adoptium_build", return_value=(25, "windows", "aarch64")):
            self.assertEqual(self.obtain(25).major, 25)
        self.assertEqual([request.query["architecture"] for request in self.service.requests[:2]], ["aarch64", "x64"])

    def test_java_home_is_obeyed_or_refused(self):
        self.install("jvm/21", "21")
        self.install("mine", "25")
        self.assertEqual(self.obtain(21, java_home="mine").home, self.root / "mine")
        with self.assertRaisesRegex(ProvisionError, "is JDK 25, but the server needs JDK 21 to 24"):
            self.obtain(21, 24, java_home="mine")
        with self.assertRaisesRegex(ProvisionError, "not a JDK"):
            self.obtain(21, java_home="jvm")

    def test_a_missing_jdk_is_downloaded_once(self):
        self.publish(21, "jdk.tar.gz", tarred(jdk_files("jdk-21", "21.0.5"), links={"jdk-21/legal/x": "../release"}))
        found = self.obtain(18)
        if sys.platform != "win32":  # A JDK for Windows is a zip, with no links.
            self.assertTrue((found.home / "legal/x").samefile(found.home / "release"))
        self.assertEqual((found.version, os.access(found.java, os.X_OK)), ("21.0.5", True))
        self.assertEqual(self.service.requests[0].query["image_type"], "jdk")
        self.assertEqual(self.obtain(21, offline=True), found)

    def test_a_zip_whose_checksum_is_in_a_file_beside_it(self):
        archive = zipped(jdk_files("jdk-25", "25"))
        self.publish(25, "jdk.zip", archive, checksum=None)
        self.service.serve("/releases/jdk.zip.sha256.txt", f"{sha256(archive)}  jdk.zip\n".encode())
        self.assertEqual(self.obtain(25).major, 25)

    def test_a_bad_download_leaves_nothing_and_offers_another_way(self):
        good = tarred(jdk_files("jdk", "25"))
        for archive, package, message in (
            (good, {"checksum": sha256(b"")}, "wrong checksum"),
            (tarred({"../../escaped": "x"}), {}, "leads out"),
            (tarred({}, links={"jdk/lib": "../.."}), {}, "leads out"),
            (b"not gzip", {}, "not a readable archive"),
            (tarred({"readme": "x"}), {}, "holds no JDK"),
        ):
            self.publish(25, "jdk.tar.gz", archive, **package)
            with self.subTest(message), self.assertRaisesRegex(ProvisionError, f"(?s){message}.*set java_home"):
                self.obtain(25)
        self.publish(25, "jdk.tar.gz", good)
        with mock.patch.object(archives, "MAX_FILES", 2), self.assertRaisesRegex(ProvisionError, "too many entries"):
            self.obtain(25)
        self.assertEqual((self.entries("jdks"), list(self.temporary.rglob("escaped"))), ([], []))

    def test_when_no_jdk_can_be_had(self):
        self.service.serve("/v3/assets/latest/25/hotspot", [])
        with self.assertRaisesRegex(ProvisionError, "Adoptium has none"):
            self.obtain(25)
        with self.assertRaisesRegex(ProvisionError, "JDK 25 or newer, and download_jdk is off"):
            self.obtain(25, download_jdk=False)
        with self.assertRaisesRegex(ProvisionError, "Java 8 or older"):
            self.obtain(7, 8)


class ToolsTest(ProjectTest):
    def run_python(self, code, timeout=120):
        return tools.run([sys.executable, "-c", code], what="the tool", cwd=self.root, timeout=timeout)

    def test_a_failure_shows_the_end_of_the_output(self):
        with self.assertRaises(ProvisionError) as caught:
            self.run_python("print(*range(200), sep='\\n'); raise SystemExit(3)")
        first, *lines = str(caught.exception).splitlines()
        self.assertIn("the tool failed with exit status 3", first)
        self.assertEqual(lines, [str(number) for number in range(120, 200)])

    def test_a_missing_program_is_named(self):
        with self.assertRaisesRegex(ProvisionError, r"(?s)status 127.*\[(Errno|WinError) 2\]"):
            tools.run([self.root / "absent"], what="the tool", cwd=self.root, timeout=120)

    def test_a_deadline_ends_the_tool(self):
        with self.assertRaisesRegex(ProvisionError, "did not finish in 0.2 s"):
            self.run_python("import time; time.sleep(600)", timeout=0.2)

    def test_the_tool_and_its_children_end_when_their_starter_lets_go(self):
        sleeper = "import time; print('asleep', flush=True); time.sleep(60); print('survived')"
        parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {sleeper!r}])"
        with tools.start([sys.executable, "-c", parent], cwd=self.root, output=subprocess.PIPE) as supervisor:
            self.assertEqual(supervisor.stdout.readline().strip(), b"asleep")
            supervisor.stdin.close()
            # The pipe ends only when the last process that inherited it has gone.
            self.assertEqual(supervisor.stdout.read(), b"")
