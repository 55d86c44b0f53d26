package town;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.PlayerDisconnectEvent;

/** /balance, /pay and /top. An account is read when it is first needed, and saved when its player leaves. */
final class Bank {
    private static final Path FOLDER = Path.of("plugins", "Town", "accounts");
    private static final int STARTING_COINS = 100;
    private static final int PAGE_SIZE = 5;

    private final Map<String, Integer> accounts = new ConcurrentHashMap<>();
    private volatile boolean closed;

    Bank() {
        Commands.add("balance", (player, context) -> showBalance(player));
        Commands.add(
                "pay",
                (player, context) -> pay(player, context.get("player"), context.get("amount")),
                Commands.playerName(),
                ArgumentType.Word("amount"));
        Commands.add("top", (player, context) -> showTop(player, context.get("page")), ArgumentType.Integer("page"));
        MinecraftServer.getGlobalEventHandler().addListener(PlayerDisconnectEvent.class, event -> {
            if (!closed && !Bugs.on("coins-not-saved-on-quit")) save(event.getPlayer());
            accounts.remove(event.getPlayer().getUsername());
        });
        MinecraftServer.getSchedulerManager().buildShutdownTask(this::close);
    }

    int coins(Player player) {
        return accounts.computeIfAbsent(player.getUsername(), Bank::load);
    }

    void add(Player player, int amount) {
        accounts.put(player.getUsername(), coins(player) + amount);
    }

    private void showBalance(Player player) {
        player.sendMessage("Balance: $" + coins(player) + (Bugs.on("balance-shown-tenfold") ? "0" : ""));
    }

    private void pay(Player payer, String name, String typed) {
        Player payee = Commands.online(name);
        if (payee == null && !Bugs.on("pay-offline-player")) {
            payer.sendMessage(name + " is not online.");
            return;
        }
        if (!typed.matches("-?\\d{1,9}") && !Bugs.on("pay-amount-not-a-number")) {
            payer.sendMessage(typed + " is not a number.");
            return;
        }
        int amount = Integer.parseInt(typed);
        if (amount <= 0 && !Bugs.on("pay-negative-amount")) {
            payer.sendMessage("Pay at least $1.");
        } else if (amount > coins(payer)) {
            NamedTextColor color = Bugs.on("refusal-in-green") ? NamedTextColor.GREEN : NamedTextColor.RED;
            payer.sendMessage(Component.text("You cannot afford that.", color));
        } else {
            add(payee, amount);
            add(payer, -amount);
            payee.sendMessage(payer.getUsername() + " paid you $" + amount + ".");
            payer.sendMessage("You paid $" + amount + ".");
        }
    }

    private void showTop(Player player, int page) {
        List<Player> richest = MinecraftServer.getConnectionManager().getOnlinePlayers().stream()
                .sorted(Comparator.comparing(this::coins).reversed())
                .toList();
        int pages = Math.ceilDiv(richest.size(), PAGE_SIZE);
        if ((page < 1 || page > pages) && !Bugs.on("top-page-out-of-range")) {
            player.sendMessage("There is no page " + page + ".");
            return;
        }
        for (Player rich : richest.subList((page - 1) * PAGE_SIZE, Math.min(page * PAGE_SIZE, richest.size()))) {
            player.sendMessage(rich.getUsername() + ": $" + coins(rich));
        }
    }

    private void close() {
        closed = true;
        if (Bugs.on("coins-not-saved-at-shutdown")) return;
        MinecraftServer.getConnectionManager().getOnlinePlayers().forEach(this::save);
    }

    private static int load(String name) {
        Path file = FOLDER.resolve(name);
        try {
            return Files.exists(file) ? Integer.parseInt(Files.readString(file)) : STARTING_COINS;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void save(Player player) {
        try {
            String coins = Integer.toString(coins(player));
            Files.writeString(Files.createDirectories(FOLDER).resolve(player.getUsername()), coins);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
