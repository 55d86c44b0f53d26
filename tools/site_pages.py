"""MkDocs hooks that make a site of pages whose links are written for the repository.

The README becomes the first page, and its section "Manual" the navigation. A file or folder that a page links to, and
that is not a page itself, becomes a page that shows its text.
"""

import os
import re
import subprocess
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel

ROOT = Path(__file__).resolve().parent.parent
DOCS, README = ROOT / "docs", ROOT / "README.md"
# A code block is matched first, so that nothing in it is changed.
MARKUP = re.compile(
    r"^```.*?^```$|(?P<indent>^ {3})|\]\((?!https:)(?P<path>[^)#]+)(?P<anchor>[^)]*)\)", re.MULTILINE | re.DOTALL
)


def on_config(config: MkDocsConfig) -> None:
    config.nav = [{"Overview": "index.md"}]
    for table in re.findall(r"(?:^\|.*\n)+", _read(README).partition("\n## Manual\n")[2], re.MULTILINE):
        pages = [{title: path} for title, path in re.findall(r"\[([^]]+)\]\(docs/([^)]+)\)", table)]
        config.nav.append({table.split("|")[1].strip(): pages})


def on_files(files: Files, config: MkDocsConfig) -> None:
    waiting, done = [README, *(DOCS / page.src_uri for page in files.documentation_pages())], set()
    while waiting:
        source = waiting.pop()
        if source in done:
            continue
        done.add(source)
        uri = _uri(source)
        text, targets = _converted(source) if source.suffix == ".md" else (_listing(source), [])
        waiting += [target for target in targets if _uri(target).endswith(".md")]
        if uri.startswith("source/"):
            text = f"---\nsearch: {{exclude: true}}\n---\n{text}"
            files.append(File.generated(config, uri, content=text, inclusion=InclusionLevel.NOT_IN_NAV))
        elif page := files.get_file_from_path(uri):
            page.content_string = text
        else:
            files.append(File.generated(config, uri, content=text))


def _uri(path: Path) -> str:
    """Where a file or folder of the repository stands in the site."""
    if path == README:
        return "index.md"
    if path.is_relative_to(DOCS) and not path.is_relative_to(DOCS / "examples"):
        return path.relative_to(DOCS).as_posix()
    return f"source/{path.relative_to(ROOT).as_posix().replace('.', '-')}.md"


def _converted(page: Path) -> tuple[str, list[Path]]:
    """A page's text as the site needs it, and what its links lead to."""
    targets = []

    def convert(match: re.Match[str]) -> str:
        if match["indent"]:
            return "    "  # MkDocs needs four spaces to keep a block inside a numbered item.
        if not match["path"]:
            return match[0]
        target = (page.parent / match["path"]).resolve()
        if not target.exists():
            raise PluginError(f"{page.relative_to(ROOT)} links to {match['path']}, which does not exist")
        targets.append(target)
        return f"]({Path(os.path.relpath(_uri(target), Path(_uri(page)).parent)).as_posix()}{match['anchor']})"

    return MARKUP.sub(convert, _read(page)), targets


def _listing(path: Path) -> str:
    """A page with the text of a file, or of each file that git keeps in a folder."""
    kept = subprocess.check_output(["git", "ls-files", "-z", "--", path], cwd=ROOT, encoding="utf-8")
    page = f"# `{path.relative_to(ROOT).as_posix()}`\n"
    for file in (ROOT / name for name in kept.split("\0") if name):
        if file != path:
            page += f"\n## `{file.relative_to(path).as_posix()}`\n"
        page += f"\n````{file.suffix.removeprefix('.')}\n{_read(file)}\n````\n"
    return page


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")
