package lightkeeper.agent.core;

import static lightkeeper.agent.core.FakeServer.json;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ArgsTest {
    private final Args args =
            new Args(json("{op: 'bot.give', name: 'Alex', slot: 3, half: 1.5, big: 5000000000, on: true,"
                    + " none: null, mode: 'waits', at: [1, 2.5, -3], lore: ['a', 'b'], item: {amount: 2}, items: [{slot: 1}],"
                    + " data: {text: '7', small: 7, large: 5000000000, real: 7.0}}"));

    private static void assertRefused(String message, Executable read) {
        assertEquals(message, assertThrows(Refusal.class, read).getMessage());
    }

    @Test
    void readsEachType() {
        assertEquals("Alex", args.getString("name"));
        assertEquals(3, args.getInt("slot"));
        assertEquals(5_000_000_000L, args.getLong("big"));
        assertEquals(1.5, args.getDouble("half"));
        assertTrue(args.getBoolean("on"));
        assertEquals(Clock.Sprint.WAITS, args.getEnum("mode", Clock.Sprint.class));
        assertArrayEquals(new double[] {1, 2.5, -3}, args.getDoubles("at"));
        assertEquals(List.of("a", "b"), args.getStrings("lore"));
        assertEquals(2, args.getObject("item").getInt("amount"));
        assertEquals(1, args.getObjects("items").get(0).getInt("slot"));
    }

    @Test
    void aMapKeepsTheTypeOfEachValue() {
        assertEquals(Map.of("text", "7", "small", 7, "large", 5_000_000_000L, "real", 7.0), args.getMap("data"));
    }

    @Test
    void nullCountsAsAbsent() {
        assertTrue(args.has("name"));
        assertFalse(args.has("none"));
        assertFalse(args.has("other"));
    }

    @Test
    void aMissingArgumentIsNamedWithItsOperation() {
        assertRefused("bot.give lacks the argument 'nmae', which must be a string", () -> args.getString("nmae"));
        assertRefused("bot.give lacks the argument 'none', which must be a boolean", () -> args.getBoolean("none"));
        assertRefused(
                "bot.give.item lacks the argument 'lore', which must be a list of strings",
                () -> args.getObject("item").getStrings("lore"));
    }

    @Test
    void aValueIsNeverConvertedOrCut() {
        assertRefused("the argument 'half' of bot.give must be a 32-bit integer, not 1.5", () -> args.getInt("half"));
        assertRefused(
                "the argument 'mode' of bot.give must be a boolean, not \"waits\"", () -> args.getBoolean("mode"));
        assertRefused(
                "the argument 'name' of bot.give must be one of [off, waits, all], not \"Alex\"",
                () -> args.getEnum("name", Clock.Sprint.class));
        for (Executable read : List.<Executable>of(
                () -> args.getInt("big"),
                () -> args.getString("slot"),
                () -> args.getString("lore"),
                () -> args.getDouble("name"),
                () -> args.getDoubles("lore"),
                () -> args.getStrings("name"),
                () -> args.getObject("items"),
                () -> args.getObjects("at"),
                () -> args.getMap("at"))) {
            assertTrue(assertThrows(Refusal.class, read).getMessage().contains(" of bot.give must be "));
        }
    }
}
