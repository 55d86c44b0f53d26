package lightkeeper.agent.instrument;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

/**
 * The random numbers of the user's classes.
 *
 * <p>Each place in the code that makes an unseeded generator, or draws from a shared one, has a sequence of its own,
 * which {@link #set} starts again. So a draw depends neither on earlier tests nor on what other code draws meanwhile.
 */
public final class Seeds {
    private record Sequences(long seed, Map<String, Random> bySite) {}

    private static volatile Sequences current;

    static {
        // After a restart, the test's seed holds while the plugins enable.
        String seed = System.getenv("LIGHTKEEPER_AGENT_SEED");
        if (seed != null && !seed.isEmpty()) set(Long.parseLong(seed));
    }

    private Seeds() {}

    /** Starts every sequence from this seed. Until the first call, the numbers are the JDK's own. */
    public static void set(long seed) {
        current = new Sequences(seed, new ConcurrentHashMap<>());
    }

    public static double random(String site) {
        return sequence(site, ThreadLocalRandom.current()).nextDouble();
    }

    public static void shuffle(List<?> list, String site) {
        Collections.shuffle(list, sequence(site, ThreadLocalRandom.current()));
    }

    public static void shuffle(List<?> list, Random random, String site) {
        Collections.shuffle(list, source(random, site));
    }

    /** The overload of Java 21, in the terms of Java 17. */
    public static void shuffle(List<?> list, RandomGenerator random, String site) {
        RandomGenerator source = source(random, site);
        for (int size = list.size(); size > 1; size--) Collections.swap(list, size - 1, source.nextInt(size));
    }

    public static RandomGenerator getDefault(String site) {
        return new UnseededRandom(site);
    }

    /** Takes the place of a {@code new Random()}. */
    public static Random unseeded(Random made, String site) {
        return new UnseededRandom(site);
    }

    /** That class is final, so only one that is made after {@link #set} follows the seed. */
    public static SplittableRandom unseeded(SplittableRandom made, String site) {
        Random sequence = sequence(site, null);
        return sequence == null ? made : new SplittableRandom(sequence.nextLong());
    }

    /** What to draw from in place of {@code random}. ThreadLocalRandom is final and refuses a seed. */
    public static Random source(Random random, String site) {
        return random instanceof ThreadLocalRandom ? sequence(site, random) : random;
    }

    public static RandomGenerator source(RandomGenerator random, String site) {
        return random instanceof Random legacy ? source(legacy, site) : random;
    }

    private static Random sequence(String site, Random unseeded) {
        Sequences sequences = current;
        if (sequences == null) return unseeded;
        Random known = sequences.bySite.get(site);
        if (known != null) return known;
        // Random's first numbers are alike for seeds that are close, and SplittableRandom's are not.
        long seed = new SplittableRandom(new SplittableRandom(sequences.seed).nextLong() + site.hashCode()).nextLong();
        sequences.bySite.putIfAbsent(site, new Random(seed));
        return sequences.bySite.get(site);
    }

    private static final class UnseededRandom extends Random {
        private static final long serialVersionUID = 1L;

        /** Null once the plugin has set a seed of its own. */
        private volatile String site;

        UnseededRandom(String site) {
            this.site = site;
        }

        @Override
        public synchronized void setSeed(long seed) {
            site = null;
            super.setSeed(seed);
        }

        @Override
        protected int next(int bits) {
            Random sequence = followed();
            return sequence == null ? super.next(bits) : sequence.nextInt() >>> (Integer.SIZE - bits);
        }

        /** Random keeps every second result for the next call, which would carry over from another seed. */
        @Override
        public synchronized double nextGaussian() {
            Random sequence = followed();
            return sequence == null ? super.nextGaussian() : sequence.nextGaussian();
        }

        private Random followed() {
            String own = site;
            return own == null ? null : sequence(own, null);
        }
    }
}
