package lightkeeper.agent.core;

import static lightkeeper.agent.core.FakeServer.json;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class AgentTest {
    private final FakeServer server = new FakeServer();
    private final Agent agent = server.agent;

    @Test
    void aRequestWaitsForTheMainThreadButAProbeDoesNot() {
        server.deliver("{id: 1, op: 'tick.now'}");
        server.deliver("{id: 2, op: 'probe.tick'}");
        assertEquals(List.of(json("{id: 2, result: 0}")), server.sent);
        assertTrue(agent.serve(0));
        assertEquals(json("{id: 1, result: 0}"), server.lastSent());
        assertFalse(agent.serve(0));
    }

    @Test
    void aFutureIsAnsweredWhenItEnds() {
        CompletableFuture<String> later = new CompletableFuture<>();
        agent.handle("later", args -> later);
        assertNull(server.request("{id: 1, op: 'later'}"));
        later.completeExceptionally(Refusal.offline("Alex"));
        assertEquals(json("{id: 1, error: 'offline', message: 'Alex'}"), server.lastSent());
    }

    @Test
    void anExceptionComesBackWithItsStackTrace() {
        agent.handle("broken", args -> {
            throw new IllegalStateException("no luck");
        });
        Args reply = new Args(server.request("{id: 1, op: 'broken'}"));
        assertEquals("failed", reply.getString("error"));
        assertTrue(reply.getString("message").startsWith("java.lang.IllegalStateException: no luck\n\tat "));
    }

    @Test
    void aMissingHandlerIsAFailureAndNotAMissingFeature() {
        Args reply = new Args(server.request("{id: 1, op: 'bot.fly'}"));
        assertEquals("failed", reply.getString("error"));
        assertTrue(reply.getString("message").contains("no handler for bot.fly"));
    }

    @Test
    void aMissingArgumentIsRefusedByName() {
        Args reply = new Args(server.request("{id: 1, op: 'tick.wait', sprint: false}"));
        assertEquals(
                "tick.wait lacks the argument 'count', which must be a 32-bit integer", reply.getString("message"));
    }

    @Test
    void afterAHoldOneServeLastsUntilTheRelease() {
        server.deliver("{id: 1, op: 'hold'}");
        server.deliver("{id: 2, op: 'tick.now'}");
        server.deliver("{id: 3, op: 'release'}");
        server.deliver("{id: 4, op: 'tick.now'}");
        agent.serve(0);
        assertEquals(
                List.of(1, 2, 3),
                server.sent.stream().map(reply -> reply.get("id").getAsInt()).toList());
    }
}
