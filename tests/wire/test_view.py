"""A view stays right, and small, however much a bot is sent. Past a bound it raises."""

import json
import struct
import unittest
from unittest.mock import patch

from lightkeeper.values.entities import EntityFilter
from lightkeeper.values.errors import InvalidArgumentError, LightkeeperError, MalformedDataError
from lightkeeper.values.geometry import Vec3
from lightkeeper.values.views import ServerStatus
from lightkeeper.wire import view
from lightkeeper.wire.codec import Reader, block, string, varint
from lightkeeper.wire.dialogs import OpenDialog, Press
from lightkeeper.wire.nbt import Byte, Float, read_nbt, write_nbt
from lightkeeper.wire.registries import Registries
from lightkeeper.wire.status import StatusRequest
from lightkeeper.wire.versions import protocol_for
from tests.wire.peers import Peer, frame, nbt_text

ALL = EntityFilter("")
ONE_SECTION_OF_STONE = b"\0\x08" + bytes(4) + b"\0\1\0\0" + b"\0"


def spawn(peer, id):
    return peer.frame("spawn_entity", varint(id), id.to_bytes(16), b"\0", bytes(24))


def positions(peer):
    return [entity.position for entity in peer.client.entities(ALL)]


class BacklogTest(unittest.TestCase):
    def test_no_move_is_lost_however_many_there_are(self):
        for threshold in (-1, 0):
            peer = Peer(threshold=threshold)
            peer.client.receive(spawn(peer, 300) + spawn(peer, 301))
            step = peer.frame("rel_entity_move", varint(300), struct.pack(">hhh?", 4096, 0, 0, True))
            places = (peer.frame("sync_entity_position", varint(301), struct.pack(">ddd", x, 0, 0)) for x in (1, 2, 1))
            tick = step + b"".join(places)
            for _ in range(30):
                peer.client.receive(tick * 100)
                self.assertLessEqual(len(peer.client.view._backlog), view.MAX_BACKLOG_PACKETS)
            self.assertEqual(positions(peer), [Vec3(3000, 0, 0), Vec3(1, 0, 0)])

    def test_a_crowd_stays_undecoded_and_keeps_each_players_last_latency(self):
        peer, players = Peer(), range(1, 1001)
        for number in players:
            listed = peer.frame("player_info", b"\x09\1", number.to_bytes(16), string(f"P{number}"), b"\0\1")
            peer.client.receive(listed + spawn(peer, number))
        for round in range(12):
            updates = (peer.frame("player_info", b"\x10\1", n.to_bytes(16), varint(n + round)) for n in players)
            peer.client.receive(b"".join(updates))

        self.assertEqual(peer.client.view._tab_list._players, {})
        latencies = {entry.name: entry.latency for entry in peer.client.tab_list().entries}
        self.assertEqual(latencies, {f"P{number}": number + 11 for number in players})
        self.assertEqual(len(positions(peer)), 1000)

    def test_the_last_change_of_a_block_holds(self):
        peer = Peer()
        peer.send("map_chunk", bytes(8), ONE_SECTION_OF_STONE)
        place = block((1, -64, 1), legacy=False)
        peer.client.receive(b"".join(peer.frame("block_change", place, varint(state)) for state in range(2000)))
        self.assertEqual([peer.client.block_state((x, -64, 1)) for x in (1, 2)], [1999, 1])

    def test_a_broken_packet_fails_only_the_questions_that_need_it(self):
        peer = Peer()
        peer.send("spawn_entity", b"\1")
        self.assertEqual(peer.client.tab_list().entries, ())
        for _ in range(2):
            self.assertRaisesRegex(MalformedDataError, "spawn_entity packet of protocol 775", positions, peer)
        peer.send("respawn", b"\0", string("minecraft:arena"))
        self.assertEqual(positions(peer), [])

    def test_past_a_bound_it_raises_and_names_the_bound(self):
        def chunk(peer, x):
            return peer.frame("map_chunk", struct.pack(">ii", x, 0), ONE_SECTION_OF_STONE)

        def player(peer, number):
            return peer.frame("player_info", b"\1\1", number.to_bytes(16), string("Sam"), b"\0")

        for bound, packet, ask, noun in [
            ("entities.MAX_ENTITIES", spawn, positions, "entities"),
            ("blocks.MAX_CHUNKS", chunk, lambda peer: peer.client.view.blocks.has_chunk(0, 0), "chunks"),
            ("tab_list.MAX_PLAYERS", player, lambda peer: peer.client.tab_list().entries is not None, "players"),
        ]:
            with self.subTest(noun), patch(f"lightkeeper.wire.view.{bound}", 3):
                peer = Peer()
                peer.client.receive(b"".join(packet(peer, number) for number in range(3)))
                self.assertTrue(ask(peer))
                peer.client.receive(packet(peer, 3))
                self.assertRaisesRegex(LightkeeperError, f"at most 3 {noun}", ask, peer)

    def test_plugin_messages_have_a_bound_until_they_are_cleared(self):
        peer = Peer()
        for _ in range(16):
            peer.send("custom_payload", string("a:b"), bytes(2**20))
        self.assertRaisesRegex(LightkeeperError, "16 MiB", peer.client.view.plugin_messages, "c:d")
        peer.client.view.clear_history()
        peer.send("custom_payload", string("a:b"), b"x")
        self.assertEqual(peer.client.view.plugin_messages("a:b"), [b"x"])


class TitleTest(unittest.TestCase):
    def test_the_agents_ticks_tell_when_a_title_has_faded(self):
        def send(tick, half, text):
            peer.send("custom_payload", string("lightkeeper:barrier"), b"0 %d" % tick)
            return [(event.title.subtitle, event.amends) for event in peer.send(f"set_title_{half}", nbt_text(text))]

        peer = Peer()
        self.assertEqual(send(5, "text", "Go"), [("", False)])
        self.assertEqual(send(5, "subtitle", "same tick"), [("same tick", True)])
        self.assertEqual(send(103, "subtitle", "fading"), [("fading", False)])
        self.assertEqual(send(104, "text", "Again"), [("fading", False)])
        self.assertEqual(send(204, "subtitle", "too late"), [])


class NewestVersionsTest(unittest.TestCase):
    def test_moves_have_steps_from_26_3(self):
        peer = Peer("26.3")
        peer.client.receive(spawn(peer, 9))
        peer.send("rel_entity_move", b"\x09\1", struct.pack(">hhh", 4096, 0, 0))
        peer.send("entity_move_look", b"\x09\4", struct.pack(">bhhh", 1, 0, 4096, 0) * 2, bytes(2))
        self.assertEqual(positions(peer), [Vec3(1, 2, 0)])
        peer.send(
            "sync_entity_position", b"\x09\1\2", struct.pack(">dddb", 1, 1, 1, 1), struct.pack(">dddb", 4, 5, 6, 2)
        )
        self.assertEqual(positions(peer), [Vec3(4, 5, 6)])

    def test_registries_end_where_the_published_ones_do(self):
        for version, last_state, entities in [("26.2", 32365, 158), ("26.3", 35722, 161)]:
            protocol = protocol_for(version)
            self.assertEqual(protocol.block_state(last_state), "minecraft:firefly_bush")
            self.assertRaises(MalformedDataError, protocol.block_state, last_state + 1)
            self.assertEqual(len(protocol.registry("entities")), entities)


class StatusTest(unittest.TestCase):
    def status(self, reply):
        request, data = StatusRequest(protocol_for("26.1"), host="a", port=1), frame(b"\0" + string(reply))
        self.assertIsNone(request.receive(data[:3]))
        return request.receive(data[3:])

    def test_it_reads_what_the_server_list_shows(self):
        players = {"online": 1, "max": 9, "sample": [{"name": "§aSam", "id": ""}]}
        reply = {"description": {"text": "Hi"}, "players": players, "favicon": "data:image/png;base64,UE5H"}
        self.assertEqual(self.status(json.dumps(reply)), ServerStatus("Hi", 1, 9, ("Sam",), icon=b"PNG"))
        self.assertEqual(self.status('{"description": "§cOld"}'), ServerStatus("Old"))

    def test_a_malformed_status_is_an_error(self):
        for reply in ("nonsense", "[]", '{"players": {"sample": [{}]}}'):
            self.assertRaisesRegex(MalformedDataError, "status is malformed", self.status, reply)


class DialogTest(unittest.TestCase):
    INPUTS = (
        {"type": "number_range", "key": "n", "label": "", "start": 0.0, "end": 10.0, "step": 1.0},
        {"type": "single_option", "key": "kit", "label": "", "options": ["axe", {"id": "bow", "initial": 1}]},
        {"type": "text", "key": "note", "label": "", "max_length": 4},
        {"type": "boolean", "key": "ok", "label": "", "on_false": "no"},
    )

    def dialog(self, **more):
        action = {"type": "dynamic/run_command", "template": "buy $(n) $(kit) '$(note)' $(ok)"}
        buttons = {"yes": {"label": "Buy it", "action": action}, "no": {"label": "Buy nothing"}}
        return OpenDialog(
            {"type": "confirmation", "title": "Shop", "inputs": list(self.INPUTS), **buttons, **more}, Registries()
        )

    def test_a_command_takes_each_answer_or_initial_value(self):
        self.assertEqual(self.dialog().press("it", {}), Press(command="buy 5 bow '' no"))
        answers = {"n": 2, "kit": "axe", "note": "it's", "ok": True}
        self.assertEqual(self.dialog().press("Buy it", answers).command, r"buy 2 axe 'it\'s' true")
        self.assertIsNotNone(self.dialog(after_action="none").press("nothing", {}).dialog)

    def test_what_no_player_could_enter_is_refused(self):
        for button, answers, problem in [
            ("Buy", {}, "has 2 buttons"),
            ("Sell", {}, "has no buttons"),
            ("it", {"kits": "axe"}, "Did you mean 'kit'"),
            ("it", {"n": 11}, "from 0 to 10"),
            ("it", {"n": 2.5}, "steps of 1"),
            ("it", {"kit": "sword"}, "one of"),
            ("it", {"note": "longer"}, "at most 4"),
            ("it", {"ok": "yes"}, "True or False"),
        ]:
            self.assertRaisesRegex(InvalidArgumentError, problem, self.dialog().press, button, answers)

    def test_a_payload_goes_back_with_its_tag_types(self):
        data = bytes.fromhex(
            "0a 02 0001 61 fffe  04 0001 62 0000000100000000  07 0001 63 00000001 ff  06 0001 64 3ff8000000000000"
            "09 0001 65 0a 00000002 08 0000 0001 61 00 01 0000 05 00  08 0001 66 0008 c080 eda0bd edb982 00"
        )
        self.assertEqual(write_nbt(read_nbt(Reader(data), typed=True)), data)
        self.assertEqual([write_nbt(each).hex() for each in (Byte(1), Float(1.5), None)], ["0101", "053fc00000", "00"])
