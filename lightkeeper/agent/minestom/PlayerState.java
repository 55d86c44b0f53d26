package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import net.minestom.server.ServerFlag;
import net.minestom.server.collision.Shape;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Player;
import net.minestom.server.potion.Potion;
import net.minestom.server.potion.PotionEffect;
import net.minestom.server.potion.TimedPotion;

/** A bot's food, experience, effects, flight and velocity. Minestom counts velocity by the second, and we by the tick. */
final class PlayerState {
    private PlayerState() {}

    static void serve(Agent agent, Logins logins) {
        agent.handleVoid("bot.set_state", args -> set(logins.player(args), args));
        agent.handleVoid("bot.set_effect", args -> setEffect(logins.player(args), args));
        agent.handle("bot.ground", args -> ground(logins.player(args)));
    }

    static JsonObject describe(Player player) {
        JsonObject effects = new JsonObject();
        for (TimedPotion timed : player.getActiveEffects()) {
            Potion potion = timed.potion();
            long left = potion.duration() - (player.getAliveTicks() - timed.startingTicks());
            effects.add(
                    potion.effect().name(),
                    Json.object("amplifier", potion.amplifier(), "ticks", potion.duration() < 0 ? null : left));
        }
        return Json.object(
                "food_level", player.getFood(),
                "saturation", player.getFoodSaturation(),
                "level", player.getLevel(),
                "level_progress", player.getExp(),
                "effects", effects,
                "can_fly", player.isAllowFlying(),
                "is_flying", player.isFlying(),
                "velocity", World.json(player.getVelocity().div(ServerFlag.SERVER_TICKS_PER_SECOND)));
    }

    private static void set(Player player, Args args) {
        if (args.has("food_level")) player.setFood(args.getInt("food_level"));
        if (args.has("saturation")) player.setFoodSaturation((float) args.getDouble("saturation"));
        if (args.has("level")) player.setLevel(args.getInt("level"));
        if (args.has("level_progress")) player.setExp((float) args.getDouble("level_progress"));
        if (args.has("can_fly")) player.setAllowFlying(args.getBoolean("can_fly"));
        if (args.has("is_flying")) player.setFlying(args.getBoolean("is_flying"));
        if (args.has("velocity"))
            player.setVelocity(World.point(args, "velocity").asVec().mul(ServerFlag.SERVER_TICKS_PER_SECOND));
    }

    private static void setEffect(Player player, Args args) {
        PotionEffect effect = PotionEffect.fromKey(args.getString("effect"));
        if (effect == null) throw Refusal.unknown(args.getString("effect"), "an effect", "speed");
        player.removeEffect(effect);
        if (!args.has("amplifier")) return;
        int ticks = args.has("ticks") ? args.getInt("ticks") : Potion.INFINITE_DURATION;
        player.addEffect(new Potion(effect, args.getInt("amplifier"), ticks));
        if (!player.hasEffect(effect))
            throw Refusal.failed("a plugin refused to give " + effect.name() + " to " + player.getUsername());
    }

    @SuppressWarnings({"deprecation", "removal"}) // Block.collisionShape() is new in 26.2.
    private static JsonObject ground(Player player) {
        Pos feet = player.getPosition();
        int minY = player.getInstance().getCachedDimensionType().minY();
        int maxY = player.getInstance().getCachedDimensionType().maxY();
        for (int y = Math.min(feet.blockY(), maxY - 1); y >= minY; y--) {
            Shape shape = player.getInstance()
                    .getBlock(feet.blockX(), y, feet.blockZ())
                    .registry()
                    .collisionShape();
            double height = shape.relativeEnd().y();
            if (height > 0) return Json.object("y", y + height, "is_void", false);
        }
        return Json.object("y", minY, "is_void", true);
    }
}
