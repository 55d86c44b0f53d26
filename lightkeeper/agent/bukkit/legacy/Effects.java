package lightkeeper.agent.bukkit;

import java.util.List;
import java.util.stream.Stream;
import org.bukkit.potion.PotionEffect;
import org.bukkit.potion.PotionEffectType;

/** Potion effects under today's keys. */
@SuppressWarnings("deprecation") // An effect's number is the only name that the game and Bukkit share.
final class Effects {
    /** No effect of 1.12.2 is endless. This one lasts three years. */
    static final int ENDLESS = Integer.MAX_VALUE;

    /** In the order of their numbers, from 1. */
    private static final List<String> NAMES =
            List.of(("speed slowness haste mining_fatigue strength instant_health instant_damage jump_boost nausea"
                            + " regeneration resistance fire_resistance water_breathing invisibility blindness night_vision"
                            + " hunger weakness poison wither health_boost absorption saturation glowing levitation luck unluck")
                    .split(" "));

    private Effects() {}

    static String key(PotionEffectType type) {
        return type.getId() <= NAMES.size() ? "minecraft:" + NAMES.get(type.getId() - 1) : "bukkit:" + type.getId();
    }

    static Stream<String> keys() {
        return NAMES.stream().map(name -> "minecraft:" + name);
    }

    /** Null if there is none of that key. */
    static PotionEffectType find(String key) {
        return PotionEffectType.getById(NAMES.indexOf(key.replaceFirst("^minecraft:", "")) + 1);
    }

    static boolean isEndless(PotionEffect effect) {
        return effect.getDuration() > ENDLESS / 2;
    }
}
