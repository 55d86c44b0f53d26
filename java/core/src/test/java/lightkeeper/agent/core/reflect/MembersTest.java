package lightkeeper.agent.core.reflect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Supplier;
import lightkeeper.agent.core.reflect.Member.Kind;
import org.junit.jupiter.api.Test;

class MembersTest {
    /** The class of an optional dependency. */
    public static final class Absent {}

    /** Names it in a field and in a method. */
    public static final class Plugin {
        private Absent hook;
        private int level = 1;

        public Absent hook() {
            return hook;
        }

        public int raise(int... steps) {
            return level += steps.length;
        }
    }

    static class Hidden {
        public String inherited() {
            return "inherited";
        }
    }

    /** Has a bridge for get, one for compareTo, and one that makes inherited() public. */
    public static final class Bridged extends Hidden implements Supplier<String>, Comparable<Bridged> {
        @Override
        public String get() {
            return "got";
        }

        @Override
        public int compareTo(Bridged other) {
            return 0;
        }
    }

    private static final class WithoutAbsent extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals(Absent.class.getName())) throw new ClassNotFoundException(name);
            if (!name.equals(Plugin.class.getName())) return super.loadClass(name, resolve);
            try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    private static Object use(Class<?> type, Kind kind, String name, Object receiver, Object... arguments)
            throws Throwable {
        return Members.named(type, kind, name).get(0).invoker().invoke(receiver, arguments);
    }

    private static List<String> signatures(Class<?> type, String name) {
        return Members.named(type, Kind.METHOD, name).stream()
                .map(member -> member.erasure().returnType().getSimpleName() + " " + member.signature())
                .toList();
    }

    @Test
    void aClassThatNamesAMissingOneKeepsItsOtherMembers() throws Throwable {
        Class<?> type = new WithoutAbsent().loadClass(Plugin.class.getName());
        assertThrows(NoClassDefFoundError.class, type::getDeclaredMethods);

        Object plugin = use(type, Kind.METHOD, Member.CONSTRUCTOR, null);
        use(type, Kind.SET, "level", plugin, 5);
        assertEquals(7, use(type, Kind.METHOD, "raise", plugin, new int[2]));
        assertEquals(7, use(type, Kind.GET, "level", plugin));
        assertEquals(List.of("int raise(int...)"), signatures(type, "raise"));
        assertEquals(List.of(), signatures(type, "hook"));
    }

    @Test
    void aBridgeIsNoOverload() throws Throwable {
        assertEquals(List.of("String get()"), signatures(Bridged.class, "get"));
        assertEquals(List.of("int compareTo(Bridged)"), signatures(Bridged.class, "compareTo"));
        assertEquals("inherited", use(Bridged.class, Kind.METHOD, "inherited", new Bridged()));
    }

    @Test
    void aClosedClassHasTheMethodsOfItsInterfaces() throws Throwable {
        List<Integer> list = List.of(1, 2);
        assertEquals(2, use(list.getClass(), Kind.METHOD, "size", list));
    }
}
