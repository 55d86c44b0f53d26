package bank;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Draws random numbers in every way that it can. */
public final class Dice {
    private static final Random EARLIER = new Random();
    private static final Random STORED_LOCAL = ThreadLocalRandom.current();

    private Dice() {}

    public static Map<String, Object> unseeded() {
        DoubleSupplier math = Math::random;
        LongSupplier bound = ThreadLocalRandom.current()::nextLong;
        Supplier<Random> constructor = Random::new;
        RandomGenerator generator = ThreadLocalRandom.current();
        List<Integer> deck = new ArrayList<>(IntStream.range(0, 52).boxed().toList());
        Collections.shuffle(deck);
        Map<String, Object> all = new TreeMap<>();
        all.put("made earlier", EARLIER.nextLong());
        all.put("Gaussian", EARLIER.nextGaussian());
        all.put("new Random", new Random().nextLong());
        all.put("Random::new", constructor.get().nextLong());
        all.put("Math.random", Math.random());
        all.put("Math::random", math.getAsDouble());
        all.put("ThreadLocalRandom", ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
        all.put("ThreadLocalRandom, stored", STORED_LOCAL.nextDouble());
        all.put("ThreadLocalRandom::nextLong", bound.getAsLong());
        all.put("RandomGenerator", generator.nextLong());
        all.put("SplittableRandom", new SplittableRandom().nextLong());
        all.put("shuffle", deck);
        return all;
    }

    public static List<Object> secure() {
        return List.of(new SecureRandom().nextLong(), UUID.randomUUID());
    }

    public static List<Integer> seededByThePlugin() {
        Random later = new Random();
        later.setSeed(42);
        return List.of(new Random(42).nextInt(), later.nextInt());
    }
}
