package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import java.util.Locale;
import java.util.Map;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import net.kyori.adventure.permission.PermissionChecker;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;

/** Reads and sets a bot's state. */
final class Players {
    static final int OP_LEVEL = 4;

    private Players() {}

    static void serve(Agent agent, Logins logins, Worlds worlds) {
        agent.handle("bot.read", args -> read(logins.player(args), worlds));
        agent.handleVoid("bot.teleport", args -> teleport(logins.player(args), args, worlds));
        agent.handle("bot.has_permission", args -> checker(logins.player(args)).test(args.getString("node")));
        agent.handleVoid("bot.set_permission", args -> {
            Player player = logins.player(args);
            if (!(checker(player) instanceof BotPlayer.Permissions)) {
                throw Refusal.unsupported("setting the permissions of "
                        + player.getClass().getName() + ", which has its own PermissionChecker");
            }
            Map<String, Boolean> permissions = agent.roster.get(args.getString("name")).permissions;
            if (args.has("value")) permissions.put(args.getString("node"), args.getBoolean("value"));
            else permissions.remove(args.getString("node"));
            player.refreshCommands();
        });
        agent.handleVoid("bot.set_op", args -> {
            Player player = logins.player(args);
            player.setPermissionLevel(args.getBoolean("value") ? OP_LEVEL : 0);
            player.refreshCommands();
        });
        agent.handleVoid("bot.set_game_mode", args -> {
            Player player = logins.player(args);
            if (!player.setGameMode(args.getEnum("mode", GameMode.class))) {
                throw Refusal.failed(
                        "a plugin refused to put " + player.getUsername() + " in " + args.getString("mode") + " mode");
            }
            logins.applyInvulnerability(player);
        });
        agent.handleVoid("bot.set_health", args -> Logins.setHealth(logins.player(args), args.getDouble("health")));
    }

    private static PermissionChecker checker(Player player) {
        return player.get(PermissionChecker.POINTER)
                .orElseThrow(() -> Refusal.unsupported(
                        "permissions on " + player.getClass().getName() + ", which has no PermissionChecker"));
    }

    private static JsonObject read(Player player, Worlds worlds) {
        Pos position = player.getPosition();
        return Json.object(
                "name",
                player.getUsername(),
                "world",
                worlds.of(player.getInstance()).name(),
                "position",
                World.json(position),
                "yaw",
                position.yaw(),
                "pitch",
                position.pitch(),
                "health",
                player.getHealth(),
                "game_mode",
                player.getGameMode(),
                "locale",
                player.getLocale().toString().toLowerCase(Locale.ROOT),
                "is_op",
                player.getPermissionLevel() == OP_LEVEL,
                "is_sneaking",
                player.isSneaking(),
                "is_invulnerable",
                player.isInvulnerable(),
                "is_dead",
                player.isDead(),
                "state",
                PlayerState.describe(player));
    }

    private static void teleport(Player player, Args args, Worlds worlds) {
        World world = args.has("world") ? worlds.get(args) : worlds.of(player.getInstance());
        Pos now = player.getPosition();
        Pos target = World.point(args, "to")
                .withView(
                        args.has("yaw") ? (float) args.getDouble("yaw") : now.yaw(),
                        args.has("pitch") ? (float) args.getDouble("pitch") : now.pitch());
        world.loadAround(target);
        (world.instance() == player.getInstance()
                        ? player.teleport(target)
                        : player.setInstance(world.instance(), target))
                .join();
    }
}
