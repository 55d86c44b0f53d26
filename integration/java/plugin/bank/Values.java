package bank;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Hands values back, and says what they were in Java. */
public final class Values {
    /** An enum with a method. */
    public enum Tier {
        IRON,
        GOLD;

        public int rank() {
            return ordinal() + 1;
        }
    }

    private Values() {}

    public static Object echo(Object value) {
        return value;
    }

    public static String classOf(Object value) {
        return value.getClass().getSimpleName();
    }

    public static Tier tier(Tier tier) {
        return tier;
    }

    public static float single(float value) {
        return value;
    }

    public static BigDecimal total(List<BigDecimal> amounts) {
        return amounts.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    public static long sum(Map<Tier, Set<Long>> amounts) {
        return amounts.get(Tier.GOLD).stream().mapToLong(Long::longValue).sum();
    }

    public static int[] reversed(int[] pair) {
        return new int[] {pair[1], pair[0]};
    }

    public static List<Object> cycle() {
        List<Object> list = new ArrayList<>();
        list.add(list);
        return list;
    }

    public static Map<Bank.Receipt, String> byReceipt() {
        return Map.of(new Bank.Receipt("Alex", 1), "first");
    }

    public static String pick(int first, long second) {
        return "int, long";
    }

    public static String pick(long first, int second) {
        return "long, int";
    }
}
