"""Chat, titles, boss bars, the sidebar and sounds. Every case starts with a spawned bot."""

import json
from unittest.mock import ANY

from lightkeeper.values.screen import BossBar, Sidebar, SidebarLine, Sound, Title
from lightkeeper.wire.events import ActionBar, Completions, Message, SoundPlayed, TitleShown
from tests.wire.cases_joining import ALEX, PACK
from tests.wire.peers import buffer, tag

BUY = {"text": "Buy", "bold": True, "click_event": {"action": "run_command", "command": "/buy"}}


def texts(events):
    return [(type(event), event.component.text) for event in events]


def case_chat_and_commands(server):
    server.client.chat("héllo 🙂")
    server.client.command("shop buy")
    server.client.chat("/spawn")
    if server.legacy:
        for message in ("héllo 🙂", "/shop buy", "/spawn"):
            server.expect("chat", message=message)
        return
    unsigned = {"timestamp": ANY, "salt": [0, 0], "offset": 0, "acknowledged": buffer(bytes(3))}
    server.expect("chat_message", message="héllo 🙂", **unsigned, **({"checksum": 1} if server.number >= 770 else {}))
    server.expect("chat_command", command="shop buy")
    server.expect("chat_command", command="spawn")


def case_system_messages(server):
    sent = {"text": "é ", "extra": [BUY]}
    packet, text = "chat" if server.legacy else "system_chat", server.text(sent)
    (event,) = server.send(packet, message=text, position=1, content=text, isActionBar=False)
    server.equal((type(event), json.dumps(json.loads(event.component.json))), (Message, json.dumps(sent)))
    events = server.send(packet, message=text, position=2, content=text, isActionBar=True)
    events += server.send("title" if server.legacy else "action_bar", action=2, text=text)
    server.equal(texts(events), [(ActionBar, "é Buy")] * 2)


def player_chat(server, chat_type, **more):
    fields = {
        "globalIndex": 300, "senderUuid": ALEX, "index": 200, "plainMessage": "hi", "timestamp": [0, 1],
        "salt": [0, 2], "previousMessages": [], "filterType": 0, "type": chat_type, "networkName": tag("Sam"),
    }  # fmt: skip
    return server.send("player_chat", **fields | more)


def modern_player_chat(server):
    server.equal(texts(player_chat(server, {"chatType": 0})), [(Message, "<Sam> hi")])
    server.equal(texts(player_chat(server, {"chatType": 2})), [(Message, "hi! (Sam)")])
    signature = buffer(bytes(range(256)))
    seen = [{"id": 0, "signature": signature}, {"id": 4}]
    signed = {"signature": signature, "previousMessages": seen, "filterType": 2, "filterTypeMask": [[0, 1], [0, 2]]}
    (event,) = player_chat(server, {"chatType": 1}, unsignedChatContent=tag(BUY), **signed)
    server.equal((event.component.text, event.component.click_run_command()), ("Buy", "/buy"))


def modern_disguised_chat(server):
    # Sources disagree on which parameter each number stands for, so this uses all three and accepts any order.
    decoration = {"translationKey": "shop.say", "parameters": ["content", "sender", "target"], "style": tag({})}
    inline = {"data": {"chat": decoration, "narration": decoration}}
    (event,) = server.send("profileless_chat", message=tag("M"), type=inline, name=tag("N"), target=tag("T"))
    server.equal(sorted(event.component.text.removeprefix("shop.say[")[:-1].split(", ")), ["M", "N", "T"])
    events = server.send("profileless_chat", message=tag("hi"), type={"chatType": 0}, name=tag("Server"))
    server.equal(texts(events), [(Message, "<Server> hi")])


def case_completion(server):
    server.equal([server.client.tab_complete("/shop "), server.client.tab_complete("/shop b")], [1, 2])
    for id, text in [(1, "/shop "), (2, "/shop b")]:
        server.expect("tab_complete", text=text, **{"assumeCommand": False} if server.legacy else {"transactionId": id})
    matches = ["buy", "bid"] if server.legacy else [{"match": "buy", "tooltip": tag(BUY)}, {"match": "bid"}]
    events = server.send("tab_complete", transactionId=2, start=6, length=1, matches=matches)
    server.equal(events, [Completions(2, ("buy", "bid"))])


def case_titles(server):
    def send(packet, action, text=""):
        fields = {"action": action, "text": server.text(text), "fadeIn": 1, "stay": 2, "fadeOut": 3, "reset": False}
        return server.send("title" if server.legacy else packet, **fields)

    def wait(seconds):
        for _ in range(seconds):
            ages.append(20 * len(ages))
            server.send("update_time", age=[0, ages[-1]], time=[0, 0], tickDayTime=False, clockUpdates=[])

    ages = []
    server.equal(send("set_title_text", 0, "§aWin"), [TitleShown(Title("Win"))])
    server.equal(send("set_title_subtitle", 1, "after"), [TitleShown(Title("Win", "after"), amends=True)])
    wait(2)
    server.equal(send("set_title_subtitle", 1, "later"), [TitleShown(Title("Win", "later"))])
    wait(1)
    server.equal(send("set_title_text", 0, "Over"), [TitleShown(Title("Over", "later"))])
    send("set_title_time", 3)
    server.equal(send("set_title_subtitle", 1, "before"), [TitleShown(Title("Over", "before"))])
    server.equal(send("set_title_text", 0, "Go"), [TitleShown(Title("Go", "before"), amends=True)])
    wait(2)
    server.equal(send("set_title_subtitle", 1, "too late"), [])
    send("clear_titles", 4)
    server.equal(send("set_title_text", 0, "End"), [TitleShown(Title("End"))])


def case_boss_bars(server):
    def send(id, action, title="", **fields):
        server.send("boss_bar", entityUUID=id, action=action, title=server.text(title), dividers=1, flags=1, **fields)
        return server.client.screen.boss_bars()

    send(ALEX, 0, "Wave 1", health=1, color=2)
    server.equal(
        send(PACK, 0, "Time", health=0.5, color=6), (BossBar("Wave 1", 1, "red"), BossBar("Time", 0.5, "white"))
    )
    send(PACK, 1)
    send(PACK, 3, "Gone")
    send(ALEX, 2, health=0.3)
    send(ALEX, 3, "Wave 2")
    send(ALEX, 4, color=1)
    server.equal(send(ALEX, 5), (BossBar("Wave 2", 0.3, "blue"),))


def objective(server, name, action, title=""):
    text, kind = (title, "integer") if server.legacy else (tag(title), 0)
    server.send("scoreboard_objective", name=name, action=action, displayText=text, type=kind)


def show(server, name, title, slot=1):
    objective(server, name, 0, title)
    server.send("scoreboard_display_objective", position=slot, name=name)


def score(server, entry, value, **more):
    server.send("scoreboard_score", itemName=entry, action=0, scoreName="side", value=value, **more)


def team(server, mode, players=(), prefix="", suffix="", color=12):
    text = str if server.legacy else tag
    rule = 1 if server.number == 770 else "never"
    server.send(
        "teams", team="t", mode=["add", "remove", "change", "join", "leave"][mode] if server.number >= 771 else mode,
        name=text("Team"), friendlyFire=1, flags={"friendly_fire": True}, nameTagVisibility=rule, collisionRule=rule,
        formatting=color, color=color, prefix=text(prefix), suffix=text(suffix), players=list(players),
    )  # fmt: skip


def lines(server):
    return [line.text for line in server.client.screen.sidebar().lines]


def case_sidebar(server):
    score(server, "too early", 1)
    server.equal(server.client.screen.sidebar(), None)
    show(server, "side", "§6Game")
    for entry, value in [("b", 1), ("C", 1), ("§aa", -2), ("top", 300), ("#hidden", 9)]:
        score(server, entry, value)
    expected = (SidebarLine("top", 300), SidebarLine("b", 1), SidebarLine("C", 1), SidebarLine("a", -2))
    server.equal(server.client.screen.sidebar(), Sidebar("Game", expected))
    for entry, source in [("b", "side"), ("C", None), ("top", "other")]:
        if server.legacy:
            server.send("scoreboard_score", itemName=entry, action=1, scoreName=source or "")
        else:
            server.send("reset_score", entity_name=entry, objective_name=source)
    server.equal(lines(server), ["top", "a"])
    for number in range(20):
        score(server, str(number), number)
    server.equal(lines(server), ["top", *map(str, range(19, 5, -1))])
    objective(server, "side", 2, "Over")
    server.equal(server.client.screen.sidebar().title, "Over")
    objective(server, "side", 1)
    objective(server, "side", 0, "Not displayed")
    server.equal(server.client.screen.sidebar(), None)


def case_sidebar_lines_made_of_teams(server):
    show(server, "side", "Game")
    score(server, "§1", 2)
    score(server, "x", 1)
    team(server, 0, ["§1"], "§7Coins: ", "5")
    server.equal(lines(server), ["Coins: 5", "x"])
    team(server, 2, prefix="[", suffix="]")
    team(server, 3, ["x"])
    team(server, 4, ["§1", "stranger"])
    server.equal(lines(server), ["", "[x]"])
    team(server, 1)
    team(server, 3, ["x"])
    server.equal(lines(server), ["", "x"])


def case_sidebar_of_a_team_colour(server):
    show(server, "side", "Everyone")
    show(server, "reds", "Reds", slot=3 + 12)
    team(server, 0, ["Alex"], color=12)
    server.equal(server.client.screen.sidebar().title, "Reds")
    team(server, 2, color=9)
    server.equal(server.client.screen.sidebar().title, "Everyone")


def modern_sidebar_display_names(server):
    show(server, "side", "Game")
    score(server, "line1", 1, display_name=tag(BUY), number_format=0)
    server.equal(lines(server), ["Buy"])


def modern_text_in_place_of_a_score(server):
    def right_side():
        return [line.score_text for line in server.client.screen.sidebar().lines]

    show(server, "side", "Game")
    score(server, "plain", 4)
    score(server, "blank", 3, number_format=0)
    score(server, "styled", 2, number_format=1, styling=tag({"color": "red"}))
    score(server, "fixed", 1, number_format=2, styling=tag("250 gold"))
    server.equal(right_side(), ["4", "", "2", "250 gold"])
    server.send("scoreboard_objective", name="side", action=2, displayText=tag(""), type=0, number_format=0)
    server.equal(right_side(), ["", "", "2", "250 gold"])


def case_sounds(server):
    fields = {"x": 1, "y": 2, "z": 3, "entityId": 300, "volume": 0.7, "pitch": 1.2, "seed": [0, 1]}
    if server.legacy:
        events = server.send("sound_effect", soundId=0, soundCategory=1, **fields)
        events += server.send("named_sound_effect", soundName="shop:till", soundCategory=1, **fields)
        events += server.send("named_sound_effect", soundName="ui.button.click", soundCategory=1, **fields)
    else:
        fields["soundCategory"] = "music"
        events = server.send("sound_effect", sound={"soundId": 7}, **fields)
        events += server.send("sound_effect", sound={"data": {"soundName": "shop:till", "fixedRange": 9}}, **fields)
        events += server.send("entity_sound_effect", sound={"data": {"soundName": "ui.button.click"}}, **fields)
    keys = ["minecraft:ambient.cave", "shop:till", "minecraft:ui.button.click"]
    server.equal(events, [SoundPlayed(Sound(key, 0.7, 1.2)) for key in keys])
