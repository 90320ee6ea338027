package scheddtop.diagnosis.rule;

import java.util.List;
import scheddtop.diagnosis.Rule;

/** The built-in rules. */
public final class Rules {
    /** In order of precedence: of two equally severe findings, the earlier is shown first. */
    public static final List<Rule> ALL = List.of(
            new Unresponsive(),
            new Stall(),
            new Saturated(),
            new Curbed(),
            new AtLimit(),
            new SlowDisk(),
            new SlowDns(),
            new TransferBacklog(),
            new HeldSurge(),
            new NegotiationTimeout(),
            new Restarted(),
            new StaleAd(),
            new ClaimedIdle(),
            new CountMismatch());

    private Rules() {}
}
