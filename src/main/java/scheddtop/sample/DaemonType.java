package scheddtop.sample;

import java.util.Arrays;
import java.util.Optional;
import scheddtop.classad.Ad;

/** The daemons that publish runtime statistics. */
public enum DaemonType {
    SCHEDD("schedd", "Scheduler", "access point"),
    COLLECTOR("collector", "Collector", "collector"),
    NEGOTIATOR("negotiator", "Negotiator", "negotiator"),
    STARTD("startd", "Machine", "startd"),
    MASTER("master", "DaemonMaster", "master");

    /** The name in the JSON and in recordings. */
    private final String id;

    private final String myType;
    private final String noun;

    DaemonType(String id, String myType, String noun) {
        this.id = id;
        this.myType = myType;
        this.noun = noun;
    }

    public static Optional<DaemonType> of(Ad ad) {
        String type = ad.string("MyType");
        if (type.equalsIgnoreCase("Slot")) {
            return Optional.of(STARTD);
        }
        return Arrays.stream(values())
                .filter(candidate -> candidate.myType.equalsIgnoreCase(type))
                .findAny();
    }

    /** What people call one, in the singular. */
    public String noun() {
        return noun;
    }

    /** The name of the daemon that sent an ad. A startd sends one ad per slot, all of which stand for it. */
    public String nameIn(Ad ad) {
        return this == STARTD ? ad.string("Name").replaceFirst("^slot[\\d_]*@", "") : ad.string("Name");
    }

    @Override
    public String toString() {
        return id;
    }
}
