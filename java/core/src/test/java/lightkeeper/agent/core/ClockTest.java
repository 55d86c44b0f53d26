package lightkeeper.agent.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ClockTest {
    private final FakeServer server = new FakeServer();
    private final Clock clock = server.agent.clock;

    @Test
    void aWaitEndsAfterExactlyItsTicks() {
        clock.advance();
        CompletableFuture<Void> wait = clock.after(2, false);
        clock.advance();
        assertFalse(wait.isDone());
        clock.advance();
        assertTrue(wait.isDone());
        assertEquals(3, clock.now());
    }

    @Test
    void aConditionIsCheckedOnlyInATick() {
        AtomicBoolean met = new AtomicBoolean();
        CompletableFuture<Void> wait = clock.until(met::get);
        clock.advance();
        met.set(true);
        assertFalse(wait.isDone());
        clock.advance();
        assertTrue(wait.isDone());
    }

    @Test
    void aWaitThatBeginsAsAnotherEndsTakesATickOfItsOwn() {
        CompletableFuture<Void> second = clock.after(1, false).thenCompose(ended -> clock.after(0, false));
        clock.advance();
        assertFalse(second.isDone());
        clock.advance();
        assertTrue(second.isDone());
    }

    @Test
    void pluginTasksRunBeforeTheWaitsOfTheirTickEnd() {
        List<String> order = new ArrayList<>();
        clock.after(1, false).thenRun(() -> order.add("wait"));
        clock.eachTick = () -> order.add("task");
        clock.advance();
        assertEquals(List.of("task", "wait"), order);
    }

    @Test
    void aWaitSprintsOnlyIfItAsksAndTheSettingAllows() {
        server.request("{id: 1, op: 'tick.wait', count: 5, sprint: true}");
        server.request("{id: 2, op: 'configure', sprint: 'waits'}");
        server.request("{id: 3, op: 'tick.wait', count: 6, sprint: false}");
        server.request("{id: 4, op: 'tick.wait', count: 7, sprint: true}");
        assertEquals(List.of(7), server.sprints);
        assertFalse(clock.sprintsBarriers());
        server.request("{id: 5, op: 'configure', sprint: 'all'}");
        assertTrue(clock.sprintsBarriers());
    }
}
