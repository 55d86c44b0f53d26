package lightkeeper.agent.instrument;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.WeakHashMap;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Puts a plugin's Guava caches on its clock. On Bukkit, Guava belongs to the server, so it is not rewritten. */
public final class GuavaTicker {
    private static final Map<Class<?>, Object> TICKERS = new WeakHashMap<>();

    private GuavaTicker() {}

    /** Gives a CacheBuilder that is about to build a ticker, unless the plugin chose one. */
    public static synchronized void install(Object builder) {
        try {
            Field field = builder.getClass().getDeclaredField("ticker");
            field.setAccessible(true);
            if (field.get(builder) != null) return;
            Class<?> base = field.getType();
            if (!TICKERS.containsKey(base)) {
                Class<?> subclass = MethodHandles.privateLookupIn(base, MethodHandles.lookup())
                        .defineClass(subclassOf(Type.getInternalName(base)));
                TICKERS.put(base, subclass.getConstructor().newInstance());
            }
            field.set(builder, TICKERS.get(base));
        } catch (ReflectiveOperationException e) {
            JavaAgent.noteFailure("a Guava cache could not be given the clock: " + e);
        }
    }

    /** A Ticker whose read() is {@link PluginClock#nanoTime}. */
    private static byte[] subclassOf(String base) {
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, base + "$LightKeeper", null, base, null);
        MethodVisitor constructor = type.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, base, "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
        MethodVisitor read = type.visitMethod(Opcodes.ACC_PUBLIC, "read", "()J", null, null);
        Bytecode.callStatic(PluginClock.class, "nanoTime", "()J").accept(read);
        read.visitInsn(Opcodes.LRETURN);
        read.visitMaxs(0, 0);
        return type.toByteArray();
    }
}
