"""A set-up file for `explore`, with a Python plugin whose bugs are on while their names are in `BUGS`."""

from lightkeeper import Item
from lightkeeper.plugin import ClickType, Menu, MenuClicked, Text

BUGS = set()
SENT = []

HALL = Menu("Hall", {0: Item("book", 1, "Armoury"), 4: Item("bread")})
ARMOURY = Menu("Armoury", {2: Item("diamond_sword", 1, 'The "Blade"')})
LOCKER = Menu("Locker", {8: Item("barrier", 1, "Locked")})
LOOT = Menu("Loot", {0: Item("gold_ingot", 1, "Prize")})


def guild(platform):
    duels = {}

    def command(name, **options):
        def register(run):
            def record(sender, words):
                SENT.append((name, *words))
                run(sender, words)

            platform.register_command(name, record, **options)

        return register

    @command("dues")
    def dues(sender, words):
        if len(words) != 2 or words[0] != "split":
            sender.send_message("Usage: /dues split <amount>")
        elif words[1].isascii() and words[1].isdigit() and (int(words[1]) or "zero" in BUGS):
            sender.send_message(f"Each pays {60 // int(words[1])}")

    @command("duel", complete=lambda sender, words: [player.name for player in platform.online_players()])
    def duel(sender, words):
        if len(words) == 1 and (rival := platform.player(words[0])) and rival.name != sender.name:
            duels[rival.name] = sender.name
            rival.send_message(Text("[Fight]", click="/fight"))

    @command("fight")
    def fight(sender, words):
        if sender.name in duels:
            rival = platform.player(duels.pop(sender.name))
            if rival or "gone" in BUGS:
                rival.send_message("En garde")

    @command("wage")
    def wage(sender, words):
        if "wage" in BUGS:
            platform.give(sender, "emerald")

    command("purge", permission="guild.admin")(lambda sender, words: None)
    for menu in HALL, LOCKER, LOOT:
        command(menu.title.lower())(lambda sender, words, menu=menu: platform.open_menu(sender, menu))

    def click(event):
        is_free = event.menu == LOOT or (event.menu == LOCKER and event.slot != 8)
        if not is_free and not (event.menu == ARMOURY and event.click is ClickType.NUMBER_KEY and "key" in BUGS):
            event.cancel()
        if event.menu == HALL and event.slot == 0:
            platform.open_menu(event.player, ARMOURY)
        elif event.menu == HALL and event.slot == 4:
            platform.give(event.player, "bread")

    platform.on(MenuClicked, click)


plugins = [guild]


def set_up(session, player):
    player.give("emerald", 2)


def invariant_nobody_gets_rich(session, players):
    assert sum(player.inventory().count("emerald") for player in players) <= 2 * 3
