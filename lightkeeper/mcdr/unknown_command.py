"""What a test is told of a command that LightKeeper's console does not answer."""

from ..values.spelling import did_you_mean

SCRIPT_IT = "Correct it, or script it with server.mcdr.reply_to(...)."
_VANILLA = """
    advancement attribute ban ban-ip banlist bossbar clear clone damage data datapack debug defaultgamemode deop dialog
    difficulty effect enchant execute experience fill fillbiome forceload function gamemode gamerule give help item jfr
    kick kill list locate loot me msg op pardon pardon-ip particle perf place playsound random recipe reload return ride
    rotate save-all save-off save-on say schedule scoreboard seed setblock setidletimeout setworldspawn spawnpoint
    spectate spreadplayers stop stopsound summon tag team teammsg teleport tell tellraw tick time title tm tp transfer
    trigger w waypoint weather whitelist worldborder xp
""".split()  # noqa: SIM905


def refusal_of(command: str) -> str:
    """Return the end of the sentence "a plugin sent the command ..., which", with what to do about it."""
    name = _name_of(command)
    if name.removeprefix("minecraft:") not in _VANILLA:
        return f"the console does not know.{did_you_mean(name, _VANILLA)}\n  {SCRIPT_IT}"
    return (
        "the console does not know.\n"
        f"  Vanilla has `{name}`, but LightKeeper carries out only some commands, in their usual forms.\n"
        f'  If this one is right, accept it with server.mcdr.reply_to(re.compile(r"(^|run ){name}\\b")).'
    )


def _name_of(command: str) -> str:
    """Return the first word, or for `execute` that of the command which it runs."""
    name = command.partition(" ")[0]
    inner = command.partition(" run ")[2]
    return _name_of(inner) if inner and name.removeprefix("minecraft:") == "execute" else name
