package scheddtop.measure.history;

/** A figure that history can keep. Equal objects stand for the same figure. */
public interface Charted {
    String id();
}
