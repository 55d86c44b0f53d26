"""What one connection knows, and its queue of outgoing packets. Handlers and actions both work on it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.errors import LightkeeperError
from lightkeeper.wire.codec import Block, Reader, string, varint
from lightkeeper.wire.events import Event
from lightkeeper.wire.frames import Frames
from lightkeeper.wire.registries import Registries
from lightkeeper.wire.screen import Screen
from lightkeeper.wire.text import ChatType, read_text
from lightkeeper.wire.versions import Protocol, State
from lightkeeper.wire.view import View

BARRIER_CHANNEL = "lightkeeper:barrier"
ECHO = re.compile(rb"(\d{1,20}) (\d{1,20})")
"""What the agent sends on that channel: a barrier's number, and the tick. The number is 0 just before a title."""


@dataclass(frozen=True)
class Window:
    """A menu as the bot was told to open it."""

    type: str
    title: ChatComponentSnapshot
    size: int
    """How many slots it has above the player's own."""


class Session:
    def __init__(self, protocol: Protocol, name: str, *, locale: str, hold_known_packs: bool) -> None:
        self.protocol = protocol
        self.name = name
        self.locale = locale
        self.hold_known_packs = hold_known_packs
        self.frames = Frames()
        self.outgoing = bytearray()
        self.events: list[Event] = []

        self.state = State.LOGIN
        self.held_known_packs: bytes | None = None
        self.chat_types: tuple[ChatType, ...] = ()
        self.registries = Registries()
        self.profile = b""
        """The body of the login's success."""
        self.channels: list[str] = []
        """The plugin channels that the bot has registered, or will when it joins."""
        self.cookies: dict[str, bytes] = {}

        self.spawned = False
        """In play, with the first position confirmed. False again during a respawn or a reconfiguration."""
        self.entity_id = -1
        self.position = (0.0, 0.0, 0.0)
        self.yaw = self.pitch = 0.0
        self.on_ground = True
        self.sneaking = False
        self.dead = False
        self.screen = Screen(name)
        self.view = View(protocol)
        self.window_id = 0
        """0 while only the bot's own inventory is open."""
        self.window: Window | None = None
        self.dialog: object = None
        """The body of a show_dialog packet, or a dialog as a button names it."""
        self.legacy_slots: dict[int, dict[int, bytes]] = {}
        """Each window's items as they came, because a click on 1.12.2 must repeat the item that it hits."""
        self.sign_editor: Block | None = None
        self.sign_front = True
        self.last_completion = 0

    def send(self, packet: str, *fields: bytes) -> None:
        id = self.protocol.serverbound[self.state].get(packet)
        if id is None:
            raise LightkeeperError(f"{self.name} cannot send {packet} while its connection is in {self.state.name}")
        self.outgoing += self.frames.frame(varint(id) + b"".join(fields))

    def send_payload(self, channel: str, data: bytes) -> None:
        self.send("custom_payload", string(channel), data)

    def read_text(self, reader: Reader) -> ChatComponentSnapshot:
        return read_text(self.protocol, reader)

    def register_channels(self, *channels: str) -> None:
        self.send_payload("REGISTER" if self.protocol.legacy else "minecraft:register", "\0".join(channels).encode())

    @property
    def uuid(self) -> UUID:
        """The UUID that the server gave the bot at login."""
        reader = Reader(self.profile)
        return UUID(reader.string()) if self.protocol.legacy else UUID(bytes=reader.take(16))

    def forget_window(self) -> None:
        if self.window_id:
            self.legacy_slots.pop(self.window_id, None)
        self.window_id, self.window, self.dialog = 0, None, None


Handler = Callable[[Session, Reader], Event | None]
"""Reads one packet's body, updates the session, queues any answer, and returns the event to report, if any."""
