package lightkeeper.agent.instrument;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** One call instruction, and the edits that a {@link CallRule} makes around it. */
final class CallSite {
    final MethodInsnNode call;
    /** Whether the call is a constructor's that leaves its object on the stack, unlike {@code super()}. */
    final boolean leavesNewObject;

    private final MethodNode method;
    private final String id;
    private AbstractInsnNode last;

    CallSite(MethodNode method, MethodInsnNode call, String id, boolean leavesNewObject) {
        this.method = method;
        this.call = call;
        this.id = id;
        this.leavesNewObject = leavesNewObject;
        last = call;
    }

    boolean isStatic() {
        return call.getOpcode() == Opcodes.INVOKESTATIC;
    }

    /** Whether it calls an object's method in the ordinary way, and not through {@code super}. */
    boolean isVirtual() {
        return call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
    }

    /** Pushes a name for this place in the code, which is the same in every run. */
    AbstractInsnNode pushId() {
        return new LdcInsnNode(id);
    }

    void before(AbstractInsnNode... instructions) {
        for (AbstractInsnNode instruction : instructions) method.instructions.insertBefore(call, instruction);
    }

    void after(AbstractInsnNode... instructions) {
        for (AbstractInsnNode instruction : instructions) {
            method.instructions.insert(last, instruction);
            last = instruction;
        }
    }

    /** Calls the static method of {@code hooks} with the same name. It takes the receiver, if any, first. */
    void redirectTo(Class<?> hooks) {
        if (!isStatic()) call.desc = String.join("", "(L", call.owner, ";", call.desc.substring(1));
        call.setOpcode(Opcodes.INVOKESTATIC);
        call.owner = Type.getInternalName(hooks);
        call.itf = false;
    }

    /** Calls the overload with one more parameter, whose value the code before the call must push. */
    void addParameter(String descriptor) {
        call.desc = call.desc.replace(")", descriptor.concat(")"));
    }

    /** Moves the arguments from the stack into spare local variables, which leaves the receiver on top. */
    void storeArguments() {
        Type[] parameters = Type.getArgumentTypes(call.desc);
        for (int index = parameters.length - 1; index >= 0; index--) before(argument(index, Opcodes.ISTORE));
    }

    /** Keeps a copy of the receiver for {@link #loadReceiver}. It goes between storing and loading the arguments. */
    void storeReceiver() {
        before(new InsnNode(Opcodes.DUP), new VarInsnNode(Opcodes.ASTORE, method.maxLocals));
    }

    void loadArguments() {
        int count = Type.getArgumentTypes(call.desc).length;
        for (int index = 0; index < count; index++) before(argument(index, Opcodes.ILOAD));
    }

    AbstractInsnNode loadReceiver() {
        return new VarInsnNode(Opcodes.ALOAD, method.maxLocals);
    }

    /** Loads or stores the spare variable of an argument. {@code opcode} is ILOAD or ISTORE, whatever its type. */
    AbstractInsnNode argument(int index, int opcode) {
        Type parameter = Type.getArgumentTypes(call.desc)[index];
        return new VarInsnNode(parameter.getOpcode(opcode), method.maxLocals + 1 + 2 * index);
    }
}
