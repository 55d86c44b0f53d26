from lightkeeper.plugin import PlayerQuit


def faulty(platform):
    """`/divide N` raises from 10 on, and the quit of a player named Grumpy raises."""
    platform.register_command("divide", lambda sender, words: sender.send_message(str(1 // (int(words[0]) < 10))))
    platform.on(PlayerQuit, lambda event: 1 // (event.player.name != "Grumpy"))
