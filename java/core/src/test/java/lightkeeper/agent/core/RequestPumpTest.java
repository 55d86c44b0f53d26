package lightkeeper.agent.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RequestPumpTest {
    private final FakeServer server = new FakeServer();
    private final Agent agent = server.agent;
    private boolean inApiCall;
    private final List<Runnable> serverTasks = new ArrayList<>();
    private final RequestPump pump = new RequestPump(agent, serverTasks::add, () -> inApiCall);
    private final List<String> served = new ArrayList<>();

    @BeforeEach
    void firstTick() {
        pump.inTick(pump::serveWaiting);
    }

    private static void onAnotherThread(Runnable task) {
        CompletableFuture.runAsync(task, body -> new Thread(body).start()).join();
    }

    private void request(String name) {
        onAnotherThread(() -> agent.submit(() -> served.add(name)));
    }

    @Test
    void requestsAreServedBetweenTicksByOneTaskOfTheServer() {
        request("first");
        request("second");
        assertEquals(1, serverTasks.size());
        serverTasks.remove(0).run();
        request("third");
        serverTasks.remove(0).run();
        assertEquals(List.of("first", "second", "third"), served);
    }

    @Test
    void whatCountsOrHoldsTicksWaitsForATickAndSoDoesAllBehindIt() {
        for (String fields : List.of(
                "'op': 'settle', 'barrier': '1', 'settle': true",
                "'op': 'tick.wait', 'count': 1, 'sprint': false",
                "'op': 'hold'")) {
            served.clear();
            onAnotherThread(() -> server.deliver("{'id': 1, " + fields + "}"));
            onAnotherThread(() -> server.deliver("{'id': 2, 'op': 'release'}"));
            request("behind");
            serverTasks.remove(0).run();
            assertEquals(List.of(), served, fields);
            pump.inTick(pump::serveWaiting);
            assertEquals(List.of("behind"), served, fields);
        }
    }

    @Test
    void aReadIsAnsweredBetweenTicks() {
        onAnotherThread(() -> server.deliver("{'id': 7, 'op': 'tick.now'}"));
        serverTasks.remove(0).run();
        assertEquals(7, server.lastSent().get("id").getAsInt());
    }

    @Test
    void noRequestIsServedWhileAPluginLoadsAWorld() {
        inApiCall = true;
        request("read");
        serverTasks.remove(0).run();
        assertEquals(List.of(), served);
        pump.inTick(pump::serveWaiting);
        assertEquals(List.of("read"), served);
    }

    @Test
    void whatTheMainThreadSubmitsWaitsForATick() {
        agent.submit(() -> served.add("own"));
        assertEquals(List.of(), serverTasks);
        pump.inTick(pump::serveWaiting);
        assertEquals(List.of("own"), served);
    }

    @Test
    void noRequestIsServedInsideAnother() {
        onAnotherThread(() -> agent.submit(() -> {
            request("inner");
            serverTasks.remove(0).run();
            served.add("outer");
        }));
        serverTasks.remove(0).run();
        assertEquals(List.of("outer", "inner"), served);
    }

    @Test
    void noRequestIsServedOffTheMainThread() {
        request("late");
        onAnotherThread(serverTasks.remove(0));
        assertEquals(List.of(), served);
    }

    @Test
    void anEndlessFloodLetsTheTickGoOn() {
        agent.submit(new Runnable() {
            @Override
            public void run() {
                agent.submit(this);
            }
        });
        pump.inTick(pump::serveWaiting);
        assertTrue(agent.serve(0));
    }
}
