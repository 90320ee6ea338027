package scheddtop.measure.stats;

import java.util.List;

/** Everything known at one moment, with the daemons in order of name. */
public record Snapshot(long time, List<Daemon> daemons, List<Pool> pools) {}
