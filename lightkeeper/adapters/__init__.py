"""Running Python plugins on a host of your own. docs/adapters.md is the guide."""

from lightkeeper.plugin.adapter import Adapter
from lightkeeper.plugin.host import Profile
from lightkeeper.plugin.text import Message, component_of, plain_text
from lightkeeper.values.players import offline_uuid

__all__ = ["Adapter", "Message", "Profile", "component_of", "offline_uuid", "plain_text"]
