/** A plugin that the settings do not list. */
public final class Audit implements Runnable {
    @Override
    public void run() {}
}
