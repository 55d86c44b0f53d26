package bank;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A plugin that uses nothing of the server, for the tests of calls, spies and doubles. */
public final class Bank implements Runnable {
    public static final int LIMIT = 1000;
    public static String motto = "thrift";
    public static long enabledAt;
    public static int feeWhileEnabling;

    private final Map<String, Integer> balances = new HashMap<>();
    private int opened;

    /** A nested class. */
    public record Receipt(String holder, int amount) {}

    /** What the bank tells of each deposit. */
    public interface Auditor {
        boolean approves(String holder, int amount);

        void note(Receipt receipt);
    }

    /** Has a method that {@link Vip} inherits. */
    public static class Customer {
        public String greet() {
            return "hello";
        }
    }

    /** Adds nothing. */
    public static final class Vip extends Customer {}

    @Override
    public void run() {
        enabledAt = System.currentTimeMillis();
        feeWhileEnabling = fee(100);
    }

    public static int fee(int amount) {
        return amount / 10;
    }

    public static long fee(long amount, boolean waived) {
        return waived ? 0 : amount / 10;
    }

    public static int factorial(int n) {
        return n <= 1 ? 1 : n * factorial(n - 1);
    }

    public Receipt deposit(String holder, int amount) {
        if (amount < 0) throw new IllegalArgumentException("negative", new IOException("the root"));
        balances.merge(holder, amount - fee(amount), Integer::sum);
        return new Receipt(holder, amount);
    }

    public String tryDeposit(String holder, int amount) {
        try {
            return deposit(holder, amount).toString();
        } catch (RuntimeException e) {
            return "caught " + e;
        }
    }

    public String audited(Auditor auditor, String holder, int amount) {
        try {
            if (!auditor.approves(holder, amount)) return "refused";
            auditor.note(deposit(holder, amount));
            return "done";
        } catch (RuntimeException e) {
            return "caught";
        }
    }

    public int feeOnAnotherThread(int amount) {
        return CompletableFuture.supplyAsync(() -> fee(amount)).join();
    }

    public Map<String, Integer> balances() {
        return balances;
    }

    public String thread() {
        return Thread.currentThread().getName();
    }

    private int open() {
        return ++opened;
    }
}
