package town;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import net.minestom.server.entity.Player;

/** /daily rolls a prize once a day, /boost lasts an hour, and /voucher is redeemed in a slow database. */
final class Rewards {
    /** The town's website. */
    interface Website {
        void announce(String winner);
    }

    private static final String[] PRIZES = {"bread", "iron", "diamond"};
    private static Website website = winner -> {};

    private final Map<UUID, Instant> nextClaims = new ConcurrentHashMap<>();
    private final Map<UUID, Future<?>> boosts = new ConcurrentHashMap<>();
    private final Map<UUID, Boolean> redeemed = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());

    Rewards() {
        Commands.add("daily", (player, context) -> claim(player));
        Commands.add("boost", (player, context) -> boost(player));
        Commands.add("voucher", (player, context) -> CompletableFuture.runAsync(() -> redeem(player)));
    }

    /** From 1 to the number of prizes. */
    private static int roll() {
        return 1 + ThreadLocalRandom.current().nextInt(PRIZES.length);
    }

    private void claim(Player player) {
        if (Instant.now().isBefore(nextClaims.getOrDefault(player.getUuid(), Instant.MIN))) {
            player.sendMessage("Come back tomorrow.");
            return;
        }
        Duration day = Bugs.on("daily-cooldown-in-millis") ? Duration.ofMillis(86_400) : Duration.ofSeconds(86_400);
        nextClaims.put(player.getUuid(), Instant.now().plus(day));
        String prize = PRIZES[roll() - (Bugs.on("daily-best-roll-out-of-range") ? 0 : 1)];
        player.sendMessage("You won " + prize + ".");
        try {
            if (prize.equals("diamond") || Bugs.on("daily-announces-every-prize"))
                website.announce(player.getUsername());
        } catch (RuntimeException unreachable) {
            // The prize counts whether or not the website is up.
        }
    }

    private void boost(Player player) {
        Future<?> earlier = boosts.put(
                player.getUuid(), timer.schedule(() -> player.sendMessage("Your boost has ended."), 1, TimeUnit.HOURS));
        if (earlier != null && !Bugs.on("boost-ended-by-earlier-timer")) earlier.cancel(false);
    }

    private void redeem(Player player) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
        boolean isNew = redeemed.put(player.getUuid(), true) == null;
        if (isNew || Bugs.on("voucher-redeemed-twice")) player.sendMessage("Voucher redeemed.");
    }
}
