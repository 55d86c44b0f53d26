package lightkeeper.agent.core.reflect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import lightkeeper.agent.core.Refusal;
import org.junit.jupiter.api.Test;

/** Where Java could make the call, the expected overload is the one that javac chooses for it. */
class OverloadsTest {
    /** Each method says which overload it is. */
    static final class Subject {
        static String widen(long value) {
            return "long";
        }

        static String widen(double value) {
            return "double";
        }

        static String widen(Integer value) {
            return "Integer";
        }

        static String box(Object value) {
            return "Object";
        }

        static String box(Number value) {
            return "Number";
        }

        static String box(short value) {
            return "short";
        }

        static String box(int... values) {
            return "int...";
        }

        static String text(CharSequence value) {
            return "CharSequence";
        }

        static String text(String value) {
            return "String";
        }

        static String text(char value) {
            return "char";
        }

        static String many(String first, Object... rest) {
            return first + Arrays.toString(rest);
        }

        static String many(String first, String... rest) {
            return first + " strings " + rest.length;
        }

        static String list(Collection<?> values) {
            return "Collection";
        }

        static String list(List<?> values) {
            return "List";
        }

        static String list(int[] values) {
            return "int[]";
        }

        static String small(byte value, TimeUnit unit) {
            return value + " " + unit;
        }

        static String money(BigDecimal value) {
            return "BigDecimal " + value;
        }

        static String money(float value) {
            return "float";
        }

        static String either(String value) {
            return "String";
        }

        static String either(Integer value) {
            return "Integer";
        }
    }

    private static Object call(String name, String arguments) throws Throwable {
        List<JsonElement> values = new ArrayList<>();
        new Gson().fromJson("[" + arguments + "]", JsonArray.class).forEach(values::add);
        List<Member> members = Members.named(Subject.class, Member.Kind.METHOD, name);
        Overloads.Match match = Overloads.choose(name, members, values, new ToJava(new References(), null, null));
        return match.member().invoker().invoke(null, match.arguments());
    }

    @Test
    void wideningComesBeforeBoxing() throws Throwable {
        assertEquals(Subject.widen(1), call("widen", "1"));
        assertEquals(Subject.widen(1.0), call("widen", "{float: '1.0'}"));
        assertEquals(Subject.widen(null), call("widen", "null"));
    }

    @Test
    void boxingComesBeforeVariableArityAndNarrowing() throws Throwable {
        assertEquals(Subject.box(1), call("box", "1"));
        assertEquals(Subject.box(true), call("box", "true"));
        assertEquals(Subject.box(1, 2), call("box", "1, 2"));
        assertEquals(Subject.box(), call("box", ""));
    }

    @Test
    void theMostSpecificWins() throws Throwable {
        assertEquals(Subject.text("a"), call("text", "'a'"));
        assertEquals(Subject.text(null), call("text", "null"));
        assertEquals(Subject.list(List.of(1)), call("list", "[1]"));
        assertEquals("Collection", call("list", "{set: [1]}"));
        assertEquals(Subject.many("a"), call("many", "'a'"));
        assertEquals(Subject.many("a", "b", "c"), call("many", "'a', 'b', 'c'"));
        assertEquals(Subject.many("a", "b", 1), call("many", "'a', 'b', 1"));
    }

    @Test
    void aValueIsConvertedOnlyIfNothingIsLost() throws Throwable {
        assertEquals("127 DAYS", call("small", "127, 'DAYS'"));
        assertThrows(Refusal.class, () -> call("small", "128, 'DAYS'"));
        assertThrows(Refusal.class, () -> call("small", "{float: '1.0'}, 'DAYS'"));
        assertThrows(Refusal.class, () -> call("small", "1, 'days'"));
        assertEquals("BigDecimal 0.10", call("money", "{decimal: '0.10'}"));
        assertEquals("BigDecimal 1.0E+300", call("money", "{float: '1e300'}"));
    }

    @Test
    void whatJavaFindsAmbiguousIsRefused() {
        String message =
                assertThrows(Refusal.class, () -> call("either", "null")).getMessage();
        assertTrue(message.endsWith("\n  either(Integer)\n  either(String)"), message);
    }
}
