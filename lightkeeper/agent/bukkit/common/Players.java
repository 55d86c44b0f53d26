package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import java.util.Locale;
import java.util.Map;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Bukkit;
import org.bukkit.GameMode;
import org.bukkit.Location;
import org.bukkit.entity.Player;

/** Reads and sets a bot's state. */
final class Players {
    private Players() {}

    static void serve(Agent agent, Logins logins) {
        agent.handle("bot.read", args -> read(get(args)));
        agent.handleVoid("bot.teleport", args -> teleport(get(args), args));
        agent.handle("bot.has_permission", args -> get(args).hasPermission(args.getString("node")));
        agent.handleVoid("bot.set_permission", args -> {
            Player player = get(args);
            Map<String, Boolean> permissions = agent.roster.get(args.getString("name")).permissions;
            if (args.has("value")) permissions.put(args.getString("node"), args.getBoolean("value"));
            else permissions.remove(args.getString("node"));
            logins.applyPermissions(player, agent.roster.get(args.getString("name")));
            ApiVersion.refreshCommands(player);
        });
        agent.handleVoid("bot.set_op", args -> {
            get(args).setOp(args.getBoolean("value"));
            ApiVersion.refreshCommands(get(args));
        });
        agent.handleVoid("bot.set_game_mode", args -> {
            Player player = get(args);
            GameMode mode = args.getEnum("mode", GameMode.class);
            player.setGameMode(mode);
            if (player.getGameMode() != mode) {
                throw Refusal.failed(
                        "a plugin refused to put " + player.getName() + " in " + args.getString("mode") + " mode");
            }
        });
        agent.handleVoid("bot.set_health", args -> setHealth(get(args), args.getDouble("health")));
    }

    /** The player whose login is that of a bot's name, or null. Bukkit's own look-up ignores letter case. */
    static Player find(String bot) {
        String login = Logins.login(bot);
        Player likely = Bukkit.getPlayerExact(login);
        if (likely != null && likely.getName().equals(login)) return likely;
        return Bukkit.getOnlinePlayers().stream()
                .filter(player -> player.getName().equals(login))
                .findFirst()
                .orElse(null);
    }

    /** The bot that a request names. */
    static Player get(Args args) {
        Player player = find(args.getString("name"));
        if (player == null) throw Refusal.offline(args.getString("name"));
        return player;
    }

    @SuppressWarnings("deprecation") // The attribute behind it has another name on 1.12.2.
    static void setHealth(Player player, double health) {
        player.setHealth(Math.min(health, player.getMaxHealth()));
    }

    @SuppressWarnings("deprecation") // Only Paper has locale().
    private static JsonObject read(Player player) {
        Location place = player.getLocation();
        return Json.object(
                "name",
                player.getName(),
                "world",
                player.getWorld().getName(),
                "position",
                Worlds.json(place.toVector()),
                "yaw",
                place.getYaw(),
                "pitch",
                place.getPitch(),
                "health",
                player.getHealth(),
                "game_mode",
                player.getGameMode(),
                "locale",
                player.getLocale().toLowerCase(Locale.ROOT),
                "is_op",
                player.isOp(),
                "is_sneaking",
                player.isSneaking(),
                "is_invulnerable",
                player.isInvulnerable(),
                "is_dead",
                player.isDead(),
                "state",
                PlayerState.describe(player));
    }

    private static void teleport(Player player, Args args) {
        Location target = Worlds.location(args.has("world") ? Worlds.get(args) : player.getWorld(), args, "to");
        target.setYaw(
                args.has("yaw")
                        ? (float) args.getDouble("yaw")
                        : player.getLocation().getYaw());
        target.setPitch(
                args.has("pitch")
                        ? (float) args.getDouble("pitch")
                        : player.getLocation().getPitch());
        if (!player.teleport(target))
            throw Refusal.failed("the server or a plugin refused to teleport " + player.getName());
    }
}
