package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Location;
import org.bukkit.entity.Player;
import org.bukkit.potion.PotionEffect;
import org.bukkit.potion.PotionEffectType;

/** A bot's food, experience, effects, flight and velocity. */
final class PlayerState {
    private PlayerState() {}

    static void serve(Agent agent) {
        agent.handleVoid("bot.set_state", args -> set(Players.get(args), args));
        agent.handleVoid("bot.set_effect", args -> setEffect(Players.get(args), args));
        agent.handle("bot.ground", args -> ground(Players.get(args).getLocation()));
    }

    static JsonObject describe(Player player) {
        JsonObject effects = new JsonObject();
        for (PotionEffect effect : player.getActivePotionEffects()) {
            Integer ticks = Effects.isEndless(effect) ? null : effect.getDuration();
            effects.add(Effects.key(effect.getType()), Json.object("amplifier", effect.getAmplifier(), "ticks", ticks));
        }
        return Json.object(
                "food_level", player.getFoodLevel(),
                "saturation", player.getSaturation(),
                "level", player.getLevel(),
                "level_progress", player.getExp(),
                "effects", effects,
                "can_fly", player.getAllowFlight(),
                "is_flying", player.isFlying(),
                "velocity", Worlds.json(player.getVelocity()));
    }

    private static void set(Player player, Args args) {
        if (args.has("food_level")) player.setFoodLevel(args.getInt("food_level"));
        if (args.has("saturation")) player.setSaturation((float) args.getDouble("saturation"));
        if (args.has("level")) player.setLevel(args.getInt("level"));
        if (args.has("level_progress")) player.setExp((float) args.getDouble("level_progress"));
        if (args.has("can_fly")) player.setAllowFlight(args.getBoolean("can_fly"));
        if (args.has("is_flying")) player.setFlying(args.getBoolean("is_flying"));
        if (args.has("velocity"))
            player.setVelocity(
                    Worlds.location(player.getWorld(), args, "velocity").toVector());
    }

    private static void setEffect(Player player, Args args) {
        String key = args.getString("effect");
        PotionEffectType type = Effects.find(key);
        if (type == null) throw Refusal.unknown(key, "an effect", "speed");
        player.removePotionEffect(type);
        if (!args.has("amplifier")) return;
        int ticks = args.has("ticks") ? args.getInt("ticks") : Effects.ENDLESS;
        player.addPotionEffect(new PotionEffect(type, ticks, args.getInt("amplifier")));
        if (!type.isInstant() && !player.hasPotionEffect(type))
            throw Refusal.failed("a plugin refused to give " + key + " to " + player.getName());
    }

    private static JsonObject ground(Location feet) {
        int minY = ApiVersion.minHeight(feet.getWorld());
        for (int y = Math.min(feet.getBlockY(), feet.getWorld().getMaxHeight() - 1); y >= minY; y--) {
            double height = BlockParts.height(feet.getWorld().getBlockAt(feet.getBlockX(), y, feet.getBlockZ()));
            if (height > 0) return Json.object("y", y + height, "is_void", false);
        }
        return Json.object("y", minY, "is_void", true);
    }
}
