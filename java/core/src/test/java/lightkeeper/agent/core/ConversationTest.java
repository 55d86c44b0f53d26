package lightkeeper.agent.core;

import static lightkeeper.agent.core.FakeServer.json;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class ConversationTest {
    private final FakeServer server = new FakeServer();
    private final List<Long> returned = new ArrayList<>();
    private final List<Long> wakes = new ArrayList<>();
    private Conversation conversation;

    /** Starts a conversation in which {@code python} gets the number of each call. */
    private void start(long timeoutMillis, Consumer<Long> python) {
        conversation = new Conversation(
                server.agent,
                TimeUnit.MILLISECONDS.toNanos(timeoutMillis),
                message -> returned.add(message.getLong("call")),
                wakes::add);
        server.agent.pluginMessages = conversation::receive;
        server.onSend = message -> {
            if (message.has("call")) python.accept(message.get("call").getAsLong());
        };
    }

    private void returnFrom(long call, String result) {
        server.deliver("{id: 0, op: 'platform.return', plugin: true, call: " + call + ", result: '" + result + "'}");
    }

    private Args call() {
        return conversation.call(new JsonObject());
    }

    @Test
    void aCallCarriesItsNumberAndTickAndGivesTheReturn() {
        start(10_000, call -> returnFrom(call, "done"));
        server.agent.clock.advance();
        assertEquals("done", call().getString("result"));
        assertEquals(List.of(json("{event: 'call', call: 1, tick: 1}")), server.sent);
        assertEquals(List.of(1L), returned);
    }

    @Test
    void theCallerServesThePluginsRequestsAndNotTheTests() {
        server.agent.handle("thread", args -> Thread.currentThread().getName());
        start(10_000, call -> {
            server.deliver("{id: 1, op: 'thread'}");
            server.deliver("{id: 2, op: 'thread', plugin: true}");
            returnFrom(call, "done");
        });
        call();
        assertEquals(2, server.sent.size());
        assertEquals(Json.object("id", 2, "result", Thread.currentThread().getName()), server.lastSent());
    }

    @Test
    void aCallWithinACallGetsItsOwnReturnWhateverTheOrder() {
        server.agent.handle("fire", args -> call().getString("result"));
        start(10_000, call -> {
            if (call == 1) {
                server.deliver("{id: 5, op: 'fire', plugin: true}");
            } else {
                returnFrom(1, "outer");
                returnFrom(2, "inner");
            }
        });
        assertEquals("outer", call().getString("result"));
        assertEquals(json("{id: 5, result: 'inner'}"), server.lastSent());
    }

    @Test
    void betweenCallsTheMainThreadServesAWorkersMessages() {
        start(10_000, call -> {});
        server.deliver("{id: 1, op: 'platform.wake', plugin: true, tick: 40}");
        assertEquals(List.of(), wakes);
        server.agent.serve(0);
        assertEquals(List.of(40L), wakes);
    }

    @Test
    void aMessageThatFollowsTheReturnIsNotLost() {
        start(10_000, call -> {
            returnFrom(call, "done");
            server.deliver("{id: 1, op: 'platform.wake', plugin: true, tick: 40}");
        });
        call();
        server.agent.serve(0);
        assertEquals(List.of(40L), wakes);
    }

    @Test
    void aHangPausesCallsUntilResumedAndItsLateReturnIsIgnored() {
        start(1, call -> {});
        assertFalse(call().has("result"));
        assertEquals(json("{event: 'hung'}"), server.lastSent());
        assertFalse(call().has("result"));
        assertEquals(2, server.sent.size(), "a paused call is not sent");

        returnFrom(1, "late");
        server.request("{id: 0, op: 'platform.resume', plugin: true}");
        assertFalse(conversation.isPaused());
        assertEquals(List.of(), returned);
    }
}
