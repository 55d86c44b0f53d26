package daily;

/** Tells the outside world of a reward. */
public interface Announcer {
    void announce(String name, int coins);
}
