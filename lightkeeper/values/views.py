"""What one player's client knows, as opposed to what the server holds. All text is plain, without formatting."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from uuid import UUID

from .arguments import short
from .entities import EntitySnapshot
from .partial import PartlyKnown
from .players import GameMode


@dataclass(frozen=True, eq=False, repr=False)
class VisibleEntity(PartlyKnown, EntitySnapshot):
    """An entity as one player's client has it. It need not exist on the server.

    `data` is empty, because a client is never sent it. Bots do not decode items, so `equipment` and `item` raise.
    """

    entity_id: int = 0
    """The number by which packets refer to it."""
    player_name: str | None = None
    name_tag: str | None = None
    """The text drawn above it, with its team's prefix and suffix. None if this player is shown none."""
    is_invisible: bool = False
    """Whether its body is not drawn, as with a potion or a hologram's armour stand."""
    is_glowing: bool = False

    def __post_init__(self) -> None:
        pass

    def __str__(self) -> str:
        known = vars(self)
        label = known["player_name"] or known["display_text"] or known["custom_name"]
        return short(self.type_key) + (f' "{label}"' if label else "") + f" at {self.position}"

    @property
    def hologram_text(self) -> str | None:
        """The text of a text display, or the name tag of anything but a player. None if it shows no text."""
        if self.type_key == "minecraft:text_display":
            return self.display_text or None
        return self.name_tag if self.player_name is None else None


@dataclass(frozen=True)
class TabEntry:
    """A row of the tab list. `display_name` is its text: one that was set, or the name as its team decorates it."""

    name: str
    display_name: str
    uuid: UUID
    game_mode: GameMode = GameMode.SURVIVAL
    latency: int = 0
    """In milliseconds."""


@dataclass(frozen=True)
class TabList:
    """The list of players behind the Tab key, with its entries in the order in which a client draws them."""

    header: str = ""
    footer: str = ""
    entries: tuple[TabEntry, ...] = ()

    def __str__(self) -> str:
        rows = (e.name if e.display_name == e.name else f'{e.name} as "{e.display_name}"' for e in self.entries)
        return f"tab list: {', '.join(rows) or 'empty'}"

    @property
    def names(self) -> list[str]:
        """The player name of each entry."""
        return [entry.name for entry in self.entries]

    def entry(self, name: str) -> TabEntry | None:
        """The entry of the player called `name`, or None if that player is not listed."""
        return next((entry for entry in self.entries if entry.name == name), None)


@dataclass(frozen=True)
class Team:
    """A scoreboard team as one player was sent it. Its members are player names, or the UUIDs of other entities."""

    name: str
    display_name: str = ""
    prefix: str = ""
    suffix: str = ""
    color: str | None = None
    name_tag_visibility: str = "always"
    """always, never, hide_for_other_teams or hide_for_own_team."""
    sees_invisible_members: bool = False
    members: tuple[str, ...] = ()


@dataclass(eq=False)
class CommandNode:
    """A word or an argument in the tree of commands that a player was offered. The root has no name.

    An alias has no children of its own: it continues at its `redirect`, which may lead back to the root.
    """

    name: str
    argument_type: str | None = None
    """None for a fixed word. Otherwise word, string, greedy_string, or the game's own name, such as integer or vec3."""
    properties: Mapping[str, str | float | bool] = field(default_factory=dict)
    """What the argument's type takes, where it was sent: min, max, registry, single and players_only."""
    executable: bool = False
    """Whether a command may end here."""
    asks_server: bool = False
    """Whether a client asks the server for this argument's suggestions."""
    children: tuple["CommandNode", ...] = field(default=(), repr=False)
    redirect: "CommandNode | None" = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"<{self.name}>" if self.argument_type else self.name

    def __iter__(self) -> Iterator["CommandNode"]:
        """The nodes that may follow this one."""
        return iter((self.redirect or self).children)

    @property
    def words(self) -> list[str]:
        """The fixed words that may follow, sorted. Those of the root are the commands' names."""
        return sorted(node.name for node in self if node.argument_type is None)

    def find(self, path: str) -> "CommandNode | None":
        """The node at a path of names, such as `"warp set"` or `"pay <player>"`, or None if it was not offered."""
        node: CommandNode | None = self
        for name in path.removeprefix("/").split():
            node = next((child for child in node or () if str(child) == name), None)
        return node


@dataclass(frozen=True)
class ServerStatus:
    """What the server list shows. A number that the server hides is None."""

    motd: str
    online_players: int | None = None
    max_players: int | None = None
    sample: tuple[str, ...] = ()
    """The names in the tooltip of the player count."""
    version_name: str = ""
    protocol: int | None = None
    icon: bytes | None = field(default=None, repr=False)
    """A PNG image."""


@dataclass(frozen=True)
class DialogInput:
    """A field of a dialog. `type` is text, boolean, number_range or single_option."""

    key: str
    type: str
    label: str
    initial: str | float | bool
    options: tuple[str, ...] = ()
    """The ids among which a single_option chooses."""


@dataclass(frozen=True)
class Dialog:
    """A dialog on a player's screen: its title, each paragraph of its body, its fields and its buttons' labels."""

    title: str
    body: tuple[str, ...] = ()
    inputs: tuple[DialogInput, ...] = ()
    buttons: tuple[str, ...] = ()
