package lightkeeper.agent.minestom;

/** The log entry for an exception that reached Minestom's exception manager. */
record UnhandledException(String message, Throwable thrown) {
    /** The scheduler's wrapper is taken off, so that a test can name the exception that a task threw. */
    static UnhandledException of(Throwable failure) {
        boolean wrapped = "Exception in scheduled task".equals(failure.getMessage()) && failure.getCause() != null;
        return wrapped
                ? new UnhandledException(failure.getMessage(), failure.getCause())
                : new UnhandledException("Unhandled exception", failure);
    }
}
