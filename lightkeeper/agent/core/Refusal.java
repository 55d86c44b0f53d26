package lightkeeper.agent.core;

/** A request that was understood and turned down. The test process raises the matching error. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final String code;

    private Refusal(String code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    /** An argument that this server cannot use. The message gives the value and what was expected. */
    public static Refusal invalid(String message) {
        return new Refusal("invalid", message);
    }

    /** A key that is not in a registry. {@code what} is like "a potion", and {@code example} is one of its keys. */
    public static Refusal unknown(String key, String what, String example) {
        return invalid("'" + key + "' is not " + what + ". Expected a key such as minecraft:" + example + ".");
    }

    /** Something that this server lacks, worded to follow "does not support". */
    public static Refusal unsupported(String what) {
        return new Refusal("unsupported", what);
    }

    /** The bot of this name is not on the server. */
    public static Refusal offline(String bot) {
        return new Refusal("offline", bot);
    }

    /** A sound request that the server or a plugin did not let through. */
    public static Refusal failed(String message) {
        return new Refusal("failed", message);
    }
}
