"""The table in docs/capabilities.md, against what the backend of this run declares."""

import re
from pathlib import Path

from lightkeeper import Capability, LightkeeperTestCase

PAGE = Path(__file__).parent.parent / "docs" / "capabilities.md"
COLUMNS = {"minestom": 1, "glowstone": 2, "fake": 3}


class CapabilitiesTest(LightkeeperTestCase):
    def test_the_manual_has_this_backends_capabilities(self):
        rows = re.findall(r"^\| `([A-Z_]+)` \|[^|]*\|(.*)\|$", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
        column = COLUMNS.get(self.server.kind, 0)

        listed = {Capability[name]: cells.split("|")[column].strip() == "yes" for name, cells in rows}
        if self.server.version in ("1.21.4", "1.21.5"):
            listed[Capability.DIALOGS] = False

        self.assertEqual(listed, {each: each in self.server._gateway.capabilities for each in Capability})
