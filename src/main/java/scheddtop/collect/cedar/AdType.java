package scheddtop.collect.cedar;

/** The kinds of ad that can be asked for, each with its query command. */
public enum AdType {
    SCHEDD(6, "Scheduler"),
    /** A schedd's own ad and its submitters', which it builds for every query anyway. Only a schedd is asked this. */
    SCHEDD_AND_SUBMITTERS(6, "Any"),
    STARTD(5, "Machine"),
    SUBMITTER(12, "Submitter"),
    MASTER(7, "DaemonMaster"),
    COLLECTOR(20, "Collector"),
    NEGOTIATOR(50, "Negotiator"),
    ACCOUNTING(78, "Accounting");

    private final int command;
    private final String targetType;

    AdType(int command, String targetType) {
        this.command = command;
        this.targetType = targetType;
    }

    int command() {
        return command;
    }

    String targetType() {
        return targetType;
    }
}
