package lightkeeper.agent.core;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What the core needs from a server. */
public interface Binding {
    /** Runs the next {@code ticks} ticks back to back. A server that cannot goes on at its usual rate. */
    void sprint(int ticks);

    /** The markers of this barrier are on their way in. Only a server that cannot see them arrive needs telling. */
    default void hurry(String nonce) {}

    /**
     * Completes on the main thread, once the server has sent all that was caused by the actions before these markers,
     * their next-tick tasks included. The list is empty when the agent itself made the change.
     */
    CompletableFuture<?> settle(List<Barrier.Marker> markers);

    /** Sends a payload on {@link Barrier#CHANNEL} to every player, behind all that was sent before. */
    void echo(byte[] payload);
}
