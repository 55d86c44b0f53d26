"""What a player does, as packets. Each action checks its arguments first, and queues nothing if one is wrong."""

import math
import struct
import time
from collections.abc import Sequence
from enum import StrEnum

from lightkeeper.values.arguments import choice, finite, text, whole
from lightkeeper.values.errors import InvalidArgumentError, UnsupportedError
from lightkeeper.values.geometry import Face, Position, block_pos, place
from lightkeeper.values.hands import Hand
from lightkeeper.values.items import OUTSIDE
from lightkeeper.values.menu_types import OWN_SCREEN
from lightkeeper.values.typed import ANVIL_LIMIT, CHAT_LIMIT, COMMAND_NAME_LIMIT, SIGN_LIMIT, SIGN_LINES, typed
from lightkeeper.wire import limits
from lightkeeper.wire.codec import block, string, varint
from lightkeeper.wire.frames import MAX_FRAME
from lightkeeper.wire.session import Session, Window
from lightkeeper.wire.text import EMPTY
from lightkeeper.wire.versions import V1_21_5, V1_21_6, V26_1, V26_3

_DROP_STACK, _DROP_ONE, _RELEASE, _SWAP_HANDS = 3, 4, 5, 6
_PICK_UP, _QUICK_MOVE, _SWAP, _CLONE, _THROW, _DRAG, _COLLECT = range(7)
_INTERACT, _ATTACK, _INTERACT_AT = b"\0", b"\1", b"\2"
_MAIN_HAND = b"\0"
_SHIFT_KEY = 0x20
_NO_LEGACY_ITEM = b"\xff\xff"
_OWN_SCREEN_SIZE, _OWN_SLOTS, _MOST_SLOTS = 9, 46, 90


class _Stage(StrEnum):
    START = "start"
    CANCEL = "cancel"
    FINISH = "finish"


class _Button(StrEnum):
    LEFT = "left"
    RIGHT = "right"


def _number_of(options: type[StrEnum], name: str, what: str) -> int:
    """The protocol's number for `name`, which is its place among the `options`."""
    return list(options).index(choice(options, name, what))


def require_completable(line: str) -> None:
    typed(line, "a line to complete", CHAT_LIMIT)
    typed(line.partition(" ")[0], "the name of a command to complete", COMMAND_NAME_LIMIT)


def _hand(hand: str) -> bytes:
    return varint(_number_of(Hand, hand, "a hand"))


class Actions(Session):
    """A face is down, up, north, south, west or east. Slots are numbered as in the open window, its own first."""

    _sequence = 0
    _uses = 0

    def chat(self, message: str) -> None:
        """Say `message`. As in the game, one that starts with a slash is a command."""
        typed(text(message, "a chat message"), "a chat message", CHAT_LIMIT)
        if message.startswith("/"):
            self.command(message[1:])
        elif self.protocol.legacy:
            self.send("chat", string(message))
        else:
            # No salt, no signature and nothing to acknowledge. 1 is the checksum of an empty history.
            checksum = b"\1" if self.protocol.number >= V1_21_5 else b""
            self.send("chat_message", string(message), struct.pack(">q13x", int(time.time() * 1000)), checksum)

    def command(self, command: str) -> None:
        """Run `command`, which has no leading slash."""
        text(command, "a command")
        if self.protocol.legacy:
            self.send("chat", string("/" + typed(command, "a command", CHAT_LIMIT - 1)))
        else:
            self.send("chat_command", string(typed(command, "a command", CHAT_LIMIT)))

    def tab_complete(self, line: str) -> int:
        """Ask what could follow `line`, which has its slash. Returns the id that the Completions will carry."""
        require_completable(line)
        if self.protocol.legacy:
            self.send("tab_complete", string(line), b"\0\0")
        else:
            self.send("tab_complete", varint(self.last_completion + 1), string(line))
        self.last_completion += 1
        return self.last_completion

    def payload(self, channel: str, data: bytes) -> None:
        """Send a plugin message."""
        self.send_payload(self.checked_channel(channel), limits.binary("a plugin message", data, 32767))

    def listen_on(self, channel: str) -> None:
        """Register a plugin channel, as a mod or a proxy does."""
        self.register_channels(self.checked_channel(channel))
        self.channels.append(self.checked_channel(channel))

    def checked_channel(self, channel: str) -> str:
        """The name of a plugin channel on the wire. Bukkit plugins know BungeeCord's by its old name."""
        if self.protocol.legacy:
            return typed("BungeeCord" if channel == "bungeecord:main" else text(channel, "a channel"), "a channel", 20)
        channel = "bungeecord:main" if channel == "BungeeCord" else channel
        return limits.matching("a channel", channel, r"(?=.{,256}$)[a-z0-9_.-]+:[a-z0-9_./-]+", "like my_plugin:name")

    def ping_request(self, id: int) -> None:
        """Ask for a Pong, where `protocol.has_ping_request`. The reply may overtake other packets."""
        if not self.protocol.has_ping_request:
            raise UnsupportedError("1.12.2", "ping requests")
        self.send("ping_request", struct.pack(">q", whole(id, "a ping's id", least=-(2**63), most=2**63 - 1)))

    def move(self, x: float, y: float, z: float, on_ground: bool = True) -> None:
        x, y, z = place((x, y, z))
        self.send("position", struct.pack(">ddd?", x, y, z, on_ground))
        self.end_tick()  # From 26.3, the server kicks a client that moves twice in one of its own ticks.
        self.position, self.on_ground = (x, y, z), bool(on_ground)

    def end_tick(self) -> None:
        """End the client's tick. One in which it did not move tells the server that it stands still."""
        if not self.protocol.legacy:
            self.send("tick_end")

    def look(self, yaw: float, pitch: float) -> None:
        yaw, pitch = math.fmod(finite(yaw, "the yaw"), 360), finite(pitch, "the pitch", least=-90, most=90)
        self.send("look", struct.pack(">ff?", yaw, pitch, self.on_ground))
        self.yaw, self.pitch = yaw, pitch

    def swing(self) -> None:
        """Swing the main hand. No other action does so by itself."""
        if self.protocol.number >= V26_3:
            self.send("punch")
        else:
            self.send("arm_animation", _MAIN_HAND)

    def select_hotbar_slot(self, slot: int) -> None:
        self.send("held_item_slot", struct.pack(">h", whole(slot, "a hotbar slot", least=0, most=8)))

    def sneak(self, sneaking: bool) -> None:
        if self.protocol.number < V1_21_6:
            self.send("entity_action", varint(self.entity_id), bytes([not sneaking, 0]))
        if not self.protocol.legacy:
            self.send("player_input", bytes([_SHIFT_KEY if sneaking else 0]))
        self.sneaking = bool(sneaking)

    def dig(self, stage: str, position: Position, face: str = "up") -> None:
        """`stage` is start, finish or cancel."""
        status = _number_of(_Stage, stage, "a stage of digging")
        self._block_action(status, position, _number_of(Face, face, "a face"))

    def drop(self, whole_stack: bool = False) -> None:
        """Drop from the main hand."""
        self._block_action(_DROP_STACK if whole_stack else _DROP_ONE, (0, 0, 0), 0)

    def release_item(self) -> None:
        """Let go of the use key, which shoots a drawn bow or lowers a shield."""
        self._block_action(_RELEASE, (0, 0, 0), 0)

    def swap_hands(self) -> None:
        self._block_action(_SWAP_HANDS, (0, 0, 0), 0)

    def use_item_on(self, position: Position, face: str = "up", hand: str = "main_hand") -> None:
        """Right-click the centre of a block's face."""
        side, used = _number_of(Face, face, "a face"), _hand(hand)
        target = self._block(position) + varint(side)
        self._uses += 1
        cursor = struct.pack(">fff", *((1 + step) / 2 for step in list(Face)[side].normal))
        if self.protocol.legacy:
            self.send("block_place", target, used, cursor)
        else:
            self.send("block_place", used, target, cursor, b"\0\0", self._next_sequence())

    def use_item(self, hand: str = "main_hand") -> None:
        """Right-click the air."""
        used = _hand(hand)
        aim = b"" if self.protocol.legacy else self._next_sequence() + struct.pack(">ff", self.yaw, self.pitch)
        self.send("use_item", used, aim)
        self._uses += 1

    def take_use_count(self) -> int:
        """How many packets `use_item` and `use_item_on` have made since the last call."""
        count, self._uses = self._uses, 0
        return count

    def interact(self, entity_id: int, hand: str = "main_hand") -> None:
        """Right-click an entity, at its feet."""
        target, used = self._other_entity(entity_id), _hand(hand)
        if self.protocol.number >= V26_1:
            self.send("use_entity", target, used, b"\0", self._sneak_flag())
        else:
            self.send("use_entity", target, _INTERACT_AT, struct.pack(">fff", 0, 0, 0), used, self._sneak_flag())
            self.send("use_entity", target, _INTERACT, used, self._sneak_flag())

    def attack(self, entity_id: int) -> None:
        """Hit an entity. Servers kick for hitting an item or an orb, which only the caller can know."""
        if self.protocol.number >= V26_1:
            self.send("attack", self._other_entity(entity_id))
        else:
            self.send("use_entity", self._other_entity(entity_id), _ATTACK, self._sneak_flag())

    def click(self, slot: int, button: int, mode: int) -> None:
        """Click in the open window, or in the bot's own inventory, with the protocol's own button and mode numbers."""
        if slot != OUTSIDE:
            self._slot(slot)
        whole(button, "a click's button", least=0, most=40)
        whole(mode, "a click's mode", least=_PICK_UP, most=_COLLECT)
        if self.protocol.legacy:
            self._sequence += 1
            item = self.legacy_slots.get(self.window_id, {}).get(slot) if mode == _PICK_UP else None
            fields = struct.pack(">BhbHb", self.window_id, slot, button, self._sequence % 2**15, mode)
            self.send("window_click", fields, item or _NO_LEGACY_ITEM)
        else:
            # A stale state id and no predicted changes: the server carries the click out, and resends the window.
            self.send("window_click", varint(self.window_id), varint(-1), struct.pack(">hbb2x", slot, button, mode))

    def click_slot(self, slot: int, *, button: str = "left", shift: bool = False) -> None:
        self.click(slot, _number_of(_Button, button, "a button"), _QUICK_MOVE if shift else _PICK_UP)

    def click_number_key(self, slot: int, hotbar_slot: int) -> None:
        """Swap `slot` with a hotbar slot, counted from 0."""
        self.click(self._slot(slot), whole(hotbar_slot, "a hotbar slot", least=0, most=8), _SWAP)

    def click_drop(self, slot: int, *, whole_stack: bool = False) -> None:
        self.click(self._slot(slot), 1 if whole_stack else 0, _THROW)

    def drag(self, slots: Sequence[int], *, button: str = "left") -> None:
        """Spread what is on the cursor over `slots`."""
        start = 4 * _number_of(_Button, button, "a button")
        if not [self._slot(slot) for slot in slots]:
            raise limits.refusal("the slots of a drag", "at least one", slots)
        self.click(OUTSIDE, start, _DRAG)
        for slot in slots:
            self.click(slot, start + 1, _DRAG)
        self.click(OUTSIDE, start + 2, _DRAG)

    def open_inventory(self) -> None:
        """Open the bot's own inventory screen. A client does not tell the server of that."""
        self.window = Window(OWN_SCREEN, EMPTY, _OWN_SCREEN_SIZE)

    def close_window(self) -> None:
        self.send("close_window", bytes([self.window_id]) if self.protocol.legacy else varint(self.window_id))
        self.forget_window()

    def rename_item(self, wanted: str) -> None:
        """Type a name into the open anvil."""
        name = string(typed(wanted, "an anvil's text", 35 if self.protocol.legacy else ANVIL_LIMIT))
        if self.protocol.legacy:
            self.send_payload("MC|ItemName", name)
        else:
            self.send("name_item", name)

    def update_sign(self, lines: Sequence[str]) -> None:
        """Fill in and close the open sign editor. Lines that are not given are empty."""
        if isinstance(lines, str) or len(lines) > SIGN_LINES:
            raise limits.refusal("a sign's text", f"a list of at most {SIGN_LINES} lines", lines)
        padded = [*lines, *[""] * (SIGN_LINES - len(lines))]
        written = [string(typed(line, "a sign's line", SIGN_LIMIT)) for line in padded]
        if self.sign_editor is None:
            raise InvalidArgumentError(f"{self.name} has no sign editor open. Place a sign or right-click one first.")
        side = b"" if self.protocol.legacy else bytes([self.sign_front])
        fields = [*written, side] if self.protocol.number >= V26_3 else [side, *written]
        self.send("update_sign", block(self.sign_editor, legacy=self.protocol.legacy), *fields)
        self.sign_editor = None

    def select_trade(self, index: int) -> None:
        whole(index, "a trade's index", least=0)
        if self.protocol.legacy:
            self.send_payload("MC|TrSel", struct.pack(">i", index))
        else:
            self.send("select_trade", varint(index))

    def respawn(self) -> None:
        self.send("client_command", b"\0")

    def send_raw(self, name_or_id: str | int, data: bytes = b"") -> None:
        """Send a packet by its minecraft-data name or its id. Only its size is checked, so the server may kick."""
        data = limits.binary("a packet", data, MAX_FRAME - 1024)
        if isinstance(name_or_id, str):
            ids = self.protocol.serverbound[self.state]
            if name_or_id not in ids:
                raise limits.refusal("a packet's name", f"one of {', '.join(sorted(ids))}", name_or_id)
            id = ids[name_or_id]
        else:
            id = whole(name_or_id, "a packet's id", least=0)
        self.outgoing += self.frames.frame(varint(id) + data)

    def _slot(self, slot: int) -> int:
        return whole(slot, "a slot", least=0, most=(_MOST_SLOTS if self.window_id else _OWN_SLOTS) - 1)

    def _block(self, position: Position) -> bytes:
        x, y, z = block_pos(position)
        whole(y, "a block's y", least=-2048, most=2047)
        return block((x, y, z), legacy=self.protocol.legacy)

    def _block_action(self, status: int, position: Position, side: int) -> None:
        if status and self.protocol.number >= V26_3:
            status += 1  # 1 became a change of direction while digging.
        sequence = b"" if self.protocol.legacy else self._next_sequence()
        self.send("block_dig", varint(status), self._block(position), bytes([side]), sequence)

    def _next_sequence(self) -> bytes:
        self._sequence += 1
        return varint(self._sequence)

    def _other_entity(self, entity_id: int) -> bytes:
        if entity_id == self.entity_id:
            raise InvalidArgumentError(f"{self.name} cannot click or attack itself. Choose another entity.")
        return varint(whole(entity_id, "an entity's id"))

    def _sneak_flag(self) -> bytes:
        return b"" if self.protocol.legacy else bytes([self.sneaking])
