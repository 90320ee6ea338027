package scheddtop.diagnosis.context;

import java.util.Locale;

/** The limits beyond which a rule holds. Each can be changed in the settings. */
public enum Threshold {
    SATURATED_WARNING(0.85),
    SATURATED_CRITICAL(0.95),
    STALL_SECONDS(3),
    SLOW_DISK_SHARE(0.2),
    SLOW_DISK_SECONDS(0.02),
    SLOW_DNS_SHARE(0.1),
    AT_LIMIT_SHARE(0.9),
    TRANSFER_WAIT_SECONDS(120),
    HELD_SURGE_JOBS(100),
    HELD_SURGE_SHARE(0.1),
    RESTARTED_SECONDS(300),
    /** Two updates at the stock five minutes, and some slack. */
    STALE_AD_SECONDS(660),
    CLAIMED_IDLE_SECONDS(600),
    CLAIMED_IDLE_SHARE(0.05),
    MISMATCH_SHARE(0.1),
    MISMATCH_SECONDS(660),
    FAILING_RUNS(8),
    FAILING_SHARE(0.5),
    START_WAIT_SECONDS(60),
    NOT_STARTING_SECONDS(900),
    FINISHED_JOBS(10_000),
    CPU_WAIT_SHARE(0.4),
    BUSY_HELPERS(4),
    LOW_DISK_SHARE(0.05),
    /** How long a rule must stay quiet before its finding ends. */
    CLEAR_SECONDS(30);

    private final double standard;

    Threshold(double standard) {
        this.standard = standard;
    }

    public double standard() {
        return standard;
    }

    public boolean isShare() {
        return standard < 1 && !name().endsWith("SECONDS");
    }

    /** The name in the settings file. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
