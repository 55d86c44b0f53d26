package lightkeeper.agent.core;

import static lightkeeper.agent.core.FakeServer.json;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class CapturesTest implements Captures.Source {
    public record Sale(int price) {}

    private final FakeServer server = new FakeServer();
    private boolean cancellable = true;
    private Predicate<Object> cancel;
    private Consumer<Object> record;

    CapturesTest() {
        new Captures(server.agent, this, new ValueEncoder(value -> null));
        server.request("{id: 0, op: 'capture.open', capture: 1, class_name: 'Sale'}");
    }

    @Override
    public Class<?> find(String className) {
        return Sale.class;
    }

    @Override
    public boolean isCancellable(Class<?> type) {
        return cancellable;
    }

    @Override
    public Runnable listen(Class<?> type, Predicate<Object> cancel, Consumer<Object> record) {
        this.cancel = cancel;
        this.record = record;
        return () -> this.record = null;
    }

    private Args request(String op) {
        return new Args(server.request("{id: 0, op: 'capture." + op + "', capture: 1, count: 2}"));
    }

    @Test
    void anEventIsKeptWithItsTick() {
        server.agent.clock.advance();
        record.accept(new Sale(5));
        Args event = request("read").getObjects("result").get(0);
        assertEquals(1, event.getInt("tick"));
        assertEquals(json("{price: 5}"), event.getObject("values").json());
    }

    @Test
    void exactlyTheRequestedNumberIsCancelled() {
        request("cancel");
        assertEquals("invalid", request("cancel").getString("error"));
        Sale sale = new Sale(5);
        assertEquals(List.of(true, true, false), List.of(cancel.test(sale), cancel.test(sale), cancel.test(sale)));
    }

    @Test
    void anEventThatCannotBeCancelledIsRefused() {
        cancellable = false;
        assertTrue(request("cancel").getString("message").endsWith("Sale cannot be cancelled"));
    }

    @Test
    void aCaptureThatLostEventsRefusesToBeReadUntilCleared() {
        for (int i = 0; i < 10_003; i++) record.accept(new Sale(i));
        assertTrue(request("read").getString("message").contains("and lost 3."));
        request("clear");
        assertEquals(List.of(), request("read").getObjects("result"));
    }

    @Test
    void closingStopsTheListener() {
        request("close");
        assertNull(record);
        assertEquals("invalid", request("read").getString("error"));
    }
}
