package lightkeeper.agent.core.reflect;

/** A Python value as a value of one Java type. */
record Conversion(Object value, Fit fit) {
    /** How far the value had to go, from near to far. The first two are the Java language's own conversions. */
    enum Fit {
        SUBTYPE,
        BOXED,
        /** Such as text to an enum, or a float to a BigDecimal. */
        CONVERTED
    }
}
