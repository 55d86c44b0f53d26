package lightkeeper.agent.core;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Tells every bot when the effects of an action have all been sent. */
public final class Barrier {
    public static final String CHANNEL = "lightkeeper:barrier";

    /** What a bot sent after its action. {@code kind} is "action", "chat", "tab", "join" or "step". */
    public record Marker(String bot, String kind) {}

    private final Binding binding;
    private final Clock clock;
    private final Map<String, List<Marker>> incomplete = new HashMap<>();
    private String lastComplete;
    /** Runs on the main thread, once the server has settled. */
    Runnable beforeEcho = () -> {};

    Barrier(Binding binding, Clock clock) {
        this.binding = binding;
        this.clock = clock;
    }

    /** The binding passes on each payload of {@link #CHANNEL}, in order with that bot's other packets. */
    public synchronized void receive(String bot, byte[] payload) {
        String[] parts = new String(payload, StandardCharsets.US_ASCII).split(" ");
        String nonce = parts[0];
        List<Marker> markers = incomplete.computeIfAbsent(nonce, unused -> new ArrayList<>());
        markers.add(new Marker(bot, parts[2]));
        if (markers.size() != Integer.parseInt(parts[1])) return;
        lastComplete = nonce;
        echoAfter(binding.settle(incomplete.remove(nonce)), nonce);
    }

    /** Whether this is the latest barrier whose markers have all arrived. */
    synchronized boolean hasMarkers(String nonce) {
        return nonce.equals(lastComplete);
    }

    /** The barrier of a request. */
    CompletableFuture<Void> pass(String nonce, boolean settle) {
        return echoAfter(settle ? binding.settle(List.of()) : CompletableFuture.completedFuture(null), nonce);
    }

    private CompletableFuture<Void> echoAfter(CompletableFuture<?> settled, String nonce) {
        return settled.thenRun(beforeEcho)
                .thenRun(() -> binding.echo((nonce + " " + clock.now()).getBytes(StandardCharsets.US_ASCII)));
    }
}
