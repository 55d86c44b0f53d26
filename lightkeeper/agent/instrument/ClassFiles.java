package lightkeeper.agent.instrument;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/**
 * Lists a class's members from its class file. Reflection lists none of them if one names a class that is missing, as
 * is usual in a plugin with an optional dependency.
 */
public final class ClassFiles {
    /** A method or constructor if {@code descriptor} starts with a parenthesis, and otherwise a field. */
    public record Declaration(String name, String descriptor, int access) {}

    private ClassFiles() {}

    public static List<Declaration> declarations(Class<?> type) {
        ClassNode node = new ClassNode();
        try (InputStream file = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
            new ClassReader(file).accept(node, ClassReader.SKIP_CODE);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the class file of " + type.getName(), e);
        }
        List<Declaration> found = new ArrayList<>();
        node.methods.forEach(method -> found.add(new Declaration(method.name, method.desc, method.access)));
        node.fields.forEach(field -> found.add(new Declaration(field.name, field.desc, field.access)));
        return found;
    }
}
