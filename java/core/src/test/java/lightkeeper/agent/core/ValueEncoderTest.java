package lightkeeper.agent.core;

import static lightkeeper.agent.core.FakeServer.json;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.google.gson.JsonElement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ValueEncoderTest {
    public record Box(Object value) {}

    public static final class BeanEvent {
        private final String message = "hi";
        private boolean changed;

        public boolean isCancelled() {
            return true;
        }

        public String message() {
            return message;
        }

        public String getBroken() {
            throw new IllegalStateException();
        }

        public boolean remove() {
            return changed = true;
        }
    }

    private final ValueEncoder encoder =
            new ValueEncoder(value -> value instanceof Thread thread ? ValueEncoder.reference(thread, "main") : null);

    private JsonElement encode(Object value) {
        return json(encoder.fields(new Box(value)).toString()).get("value");
    }

    private void assertEncodes(String expected, Object value) {
        assertEquals(json("{value: " + expected + "}").get("value"), encode(value));
    }

    @Test
    void plainValuesKeepTheirTypes() {
        assertEncodes("null", Optional.empty());
        assertEncodes("'x'", Optional.of('x'));
        assertEncodes("[1, 2]", new int[] {1, 2});
        assertEncodes("{fields: {a: [true]}}", Map.of("a", List.of(true)));
        assertEncodes("{enum: 'java.util.concurrent.TimeUnit', name: 'DAYS'}", TimeUnit.DAYS);
        assertEncodes("{uuid: '00000000-0000-0001-0000-000000000002'}", new UUID(1, 2));
        assertEquals("9223372036854775807", encode(Long.MAX_VALUE).toString());
        assertEquals("2.0", encode(2f).toString());
    }

    @Test
    void aTypeOfTheServerIsNotWalked() {
        assertEncodes("{ref: 'java.lang.Thread', id: 'main'}", new Thread());
    }

    @Test
    void onlyGettersAreCalledAndOneThatThrowsLeavesAMarker() {
        BeanEvent event = new BeanEvent();
        assertEquals(
                json(
                        "{isCancelled: true, message: 'hi', getBroken: {dropped: 'capture-failed: IllegalStateException', accessor: 'getBroken'}}"),
                encoder.fields(event));
        assertFalse(event.changed);
    }

    @Test
    void aCycleEndsInAMarker() {
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);
        assertEncodes("[[[{dropped: 'java.util.ArrayList', accessor: 'value'}]]]", cycle);
    }

    @Test
    void aLongListSaysHowMuchIsMissing() {
        assertEquals(128, encode(Collections.nCopies(128, 0)).getAsJsonArray().size());
        assertEquals(
                json("{dropped: 'truncated: 2', accessor: '<truncated>'}"),
                encode(Collections.nCopies(130, 0)).getAsJsonArray().get(128));
    }

    @Test
    void keysWithTheSameTextAreMarked() {
        assertEncodes(
                "{fields: {'1': {dropped: 'key-collision: 1', accessor: '1'}}}", Map.of(1, "number", "1", "text"));
    }
}
