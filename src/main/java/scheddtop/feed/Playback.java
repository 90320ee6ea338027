package scheddtop.feed;

import java.util.List;
import scheddtop.diagnosis.finding.Finding;

/** The controls of a replay. */
public interface Playback {
    long start();

    long end();

    boolean isPlaying();

    void setPlaying(boolean playing);

    /** Pauses, and moves to the next (+1) or previous (-1) round of samples. */
    void step(int direction);

    void jump(long time);

    /** The findings of the whole recording, as far as they are known yet. */
    List<Finding> findings();
}
