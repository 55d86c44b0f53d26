package lightkeeper.agent.bukkit;

import java.util.stream.Stream;
import org.bukkit.NamespacedKey;
import org.bukkit.Registry;
import org.bukkit.potion.PotionEffect;
import org.bukkit.potion.PotionEffectType;

/** Potion effects by key. */
@SuppressWarnings("deprecation") // Paper and Spigot each have a successor that the other lacks.
final class Effects {
    static final int ENDLESS = PotionEffect.INFINITE_DURATION;

    private Effects() {}

    static String key(PotionEffectType type) {
        return type.getKey().toString();
    }

    static Stream<String> keys() {
        return Registry.EFFECT.stream().map(Effects::key);
    }

    /** Null if there is none of that key. */
    static PotionEffectType find(String key) {
        NamespacedKey parsed = NamespacedKey.fromString(key);
        return parsed == null ? null : Registry.EFFECT.get(parsed);
    }

    static boolean isEndless(PotionEffect effect) {
        return effect.isInfinite();
    }
}
