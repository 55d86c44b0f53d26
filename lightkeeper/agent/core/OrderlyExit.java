package lightkeeper.agent.core;

import com.google.gson.JsonObject;
import lightkeeper.agent.instrument.LastHook;

/** Ends the JVM of a server that has stopped. */
public final class OrderlyExit {
    private OrderlyExit() {}

    /** HotSpot ends by waiting 300 ms for threads that read a socket, so the test process hears when that begins. */
    public static void run(Agent agent) {
        Thread exiting = Thread.currentThread();
        LastHook.set(() -> {
            if (Thread.currentThread() != exiting) return; // A plugin has exited first, with a code of its own.
            agent.push("exiting", new JsonObject());
            agent.flush();
        });
        System.exit(0);
    }
}
