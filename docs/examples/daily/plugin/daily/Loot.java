package daily;

import java.util.Random;

/** A die. */
public final class Loot {
    private static final Random RANDOM = new Random();

    private Loot() {}

    public static int roll(int sides) {
        return 1 + RANDOM.nextInt(sides);
    }
}
