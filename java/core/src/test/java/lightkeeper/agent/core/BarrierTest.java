package lightkeeper.agent.core;

import static lightkeeper.agent.core.FakeServer.json;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BarrierTest {
    private final FakeServer server = new FakeServer();

    private void marker(String bot, String payload) {
        server.agent.barrier.receive(bot, payload.getBytes(StandardCharsets.US_ASCII));
    }

    @Test
    void theEchoWaitsForEveryMarkerAndThenForTheServer() {
        marker("Alex", "7 2 action");
        assertEquals(List.of(), server.settling);
        marker("Sam", "7 2 chat");
        assertEquals(
                List.of(List.of(new Barrier.Marker("Alex", "action"), new Barrier.Marker("Sam", "chat"))),
                server.settling);
        assertEquals(List.of(), server.echoes);
        server.settled.complete(null);
        assertEquals(List.of("7 0"), server.echoes);
    }

    @Test
    void aMarkerOfAnAbandonedBarrierDoesNotCountForTheNext() {
        server.settled.complete(null);
        marker("Alex", "7 2 action");
        marker("Alex", "8 2 action");
        assertEquals(List.of(), server.echoes);
        marker("Sam", "8 2 action");
        assertEquals(List.of("8 0"), server.echoes);
    }

    @Test
    void aRequestWithABarrierIsAnsweredAfterTheEcho() {
        List<String> echoedBeforeReply = new ArrayList<>();
        server.onSend = reply -> echoedBeforeReply.addAll(server.echoes);
        assertNull(server.request("{id: 1, op: 'tick.now', barrier: '9', settle: true}"));
        server.settled.complete(null);
        assertEquals(json("{id: 1, result: 0}"), server.lastSent());
        assertEquals(List.of("9 0"), echoedBeforeReply);
    }

    @Test
    void theEchoAndTheReplyGiveTheTickInWhichTheyWereSent() {
        server.request("{id: 1, op: 'settle', barrier: '9', settle: true}");
        server.agent.clock.advance();
        server.settled.complete(null);
        assertEquals(List.of("9 1"), server.echoes);
        assertEquals(List.of(1L), server.replyTicks);
    }

    @Test
    void withoutSettlingTheEchoIsSentAtOnce() {
        assertEquals(
                json("{id: 1, result: null}"), server.request("{id: 1, op: 'settle', barrier: '9', settle: false}"));
        assertEquals(List.of("9 0"), server.echoes);
        assertEquals(List.of(), server.settling);
    }
}
