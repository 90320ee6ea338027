package scheddtop.diagnosis.rule;

import java.util.List;
import scheddtop.diagnosis.context.Rule;

/** The built-in rules. */
public final class Rules {
    /** Of two equally severe findings, that of the earlier rule is shown first. */
    public static final List<Rule> ALL = List.of(
            new Crashed(),
            new Unresponsive(),
            new Draining(),
            new Refusing(),
            new Saturated(),
            new Stall(),
            NegotiatorDown.DOWN,
            new Curbed(),
            new AtLimit(),
            new LowDisk(),
            new FailingJobs(),
            new StartThrottled(),
            new HelperLoad(),
            new WorkersTaken(),
            new CpuStarved(),
            new SlowDisk(),
            new SlowDns(),
            new TransferBacklog(),
            new HeldSurge(),
            new NegotiationTimeout(),
            NegotiatorDown.SLOW,
            new JobsStarved(),
            new Restarted(),
            new StaleAd(),
            new ClaimedIdle(),
            new CountMismatch(),
            new NotStarting(),
            new JobsCannotRun(),
            new SiteVerdict(),
            new FinishedJobs(),
            new RemovedJobs(),
            new FactoryPaused(),
            new HeldJobs(),
            new RestartingJobs(),
            new LargeQueue());

    private Rules() {}
}
