"""A Griffe extension that keeps what is not public out of the site's reference."""

from typing import Any

import griffe


class PublicOnly(griffe.Extension):
    def on_class(self, *, cls: griffe.Class, **_: Any) -> None:
        # A test never constructs a handle, and the constructors take private types.
        if cls.path.startswith(("lightkeeper.handles.", "lightkeeper.assertions.")):
            cls.members.pop("__init__", None)

    def on_attribute(self, *, attr: griffe.Attribute, **_: Any) -> None:
        # What a constructor assigns is an expression of its own variables.
        if "instance-attribute" in attr.labels and "class-attribute" not in attr.labels:
            attr.value = None
