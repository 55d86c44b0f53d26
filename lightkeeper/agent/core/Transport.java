package lightkeeper.agent.core;

import com.google.gson.JsonObject;
import java.util.function.Consumer;

/** Carries messages between the agent and the test process. */
interface Transport {
    /** Queues a message, from any thread. */
    void send(JsonObject message);

    /** Waits a moment for all that is queued to be written, so that it outlives the JVM. */
    default void flush() {}

    /** Starts passing each incoming message to {@code receiver}. */
    void listen(Consumer<JsonObject> receiver);
}
