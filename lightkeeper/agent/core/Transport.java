package lightkeeper.agent.core;

import com.google.gson.JsonObject;
import java.util.function.Consumer;

/** Carries messages between the agent and the test process. */
interface Transport {
    /** Queues a message, from any thread. */
    void send(JsonObject message);

    /** Starts passing each incoming message to {@code receiver}. */
    void listen(Consumer<JsonObject> receiver);
}
