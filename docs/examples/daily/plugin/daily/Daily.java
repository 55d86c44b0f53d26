package daily;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.entity.Player;

/** /daily pays a random reward once a day, and /top looks up the best balance on another thread. */
public final class Daily implements Runnable {
    private final Map<UUID, Integer> balances = new ConcurrentHashMap<>();
    private final Map<UUID, Instant> nextClaims = new ConcurrentHashMap<>();
    private Announcer announcer = (name, coins) -> System.out.println(name + " got " + coins);

    @Override
    public void run() {
        Command daily = new Command("daily");
        daily.setDefaultExecutor((sender, context) -> claim((Player) sender));
        Command top = new Command("top");
        top.setDefaultExecutor((sender, context) ->
                CompletableFuture.supplyAsync(this::best).thenAccept(coins -> sender.sendMessage("Best: " + coins)));
        MinecraftServer.getCommandManager().register(daily, top);
    }

    public int balance(Player player) {
        return balances.getOrDefault(player.getUuid(), 0);
    }

    private int best() {
        return balances.values().stream().max(Integer::compare).orElse(0);
    }

    private void claim(Player player) {
        if (Instant.now().isBefore(nextClaims.getOrDefault(player.getUuid(), Instant.MIN))) {
            player.sendMessage("Come back tomorrow");
            return;
        }
        try {
            int coins = Loot.roll(6) * 100;
            balances.merge(player.getUuid(), coins, Integer::sum);
            nextClaims.put(player.getUuid(), Instant.now().plus(Duration.ofDays(1)));
            announcer.announce(player.getUsername(), coins);
        } catch (IllegalStateException e) {
            player.sendMessage("No reward: " + e.getMessage());
        }
    }
}
