"""The fake server sends no packets, so its bots have no view."""

from ..fake_host import refusing


class FakeView:
    """See `ViewPort`."""

    entities = can_see = block = sign = tab_list = teams = refusing("what one player sees")
    commands = refusing("the command tree")
    dialog = refusing("dialogs")
    received_velocity = refusing("velocity")
    plugin_messages = refusing("plugin messages")
