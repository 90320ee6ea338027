package scheddtop.measure.stats;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.history.Aggregate;
import scheddtop.text.Unit;

/** How much more of its present mix of work a schedd can take. Each factor is a multiple of today's load. */
public sealed interface Forecast {
    String sentence();

    /** The multiple at which the first thing may give out; NaN if that is not known. */
    double headroom();

    /** A few words for a table cell. */
    String brief();

    enum CannotTell implements Forecast {
        NOT_MEASURED("it has not been watched for long enough"),
        TOO_LIGHT("its load is too light to scale up"),
        SATURATED("it is saturated now"),
        IN_A_BURST("a burst of work fills its time just now"),
        UNSTEADY("jobs start and end at different rates just now"),
        DISTURBED("a restart, a stall or a mass action has just passed");

        private final String reason;

        CannotTell(String reason) {
            this.reason = reason;
        }

        @Override
        public String sentence() {
            return "Cannot tell how much more it can take: " + reason + ".";
        }

        @Override
        public double headroom() {
            return Double.NaN;
        }

        @Override
        public String brief() {
            return "cannot tell its room";
        }
    }

    /** Something other than time that runs out at a number of jobs. Its name is {@code memory}, or a setting's. */
    record Ceiling(String name, double jobs, String noun, double factor) {}

    /**
     * The multiples between which it saturates.
     *
     * @param low NaN where queries matter and the time of their workers is not known
     * @param hostCpuFirst whether the machine's cores would run out before the schedd's time, if all their work grew
     * @param cap the nearest of the schedd's own limits
     * @param memory how many running jobs the machine's memory has room for
     */
    record Range(
            double low,
            double high,
            Activity mostly,
            boolean hostCpuFirst,
            Optional<Ceiling> cap,
            Optional<Ceiling> memory)
            implements Forecast {
        /** The ceiling that comes before saturation can, if any does. */
        public Optional<Ceiling> first() {
            return Stream.concat(cap.stream(), memory.stream())
                    .filter(ceiling -> ceiling.factor() < (Double.isNaN(low) ? high : (low + high) / 2))
                    .min(Comparator.comparingDouble(Ceiling::factor));
        }

        /** Its name in JSON. */
        public String limitedBy() {
            return first().map(Ceiling::name).orElse(hostCpuFirst ? "host-cpu" : "duty");
        }

        @Override
        public double headroom() {
            return Aggregate.HIGHEST.of(
                            -low, first().map(ceiling -> -ceiling.factor()).orElse(Double.NaN))
                    * -1;
        }

        @Override
        public String sentence() {
            String text = "At this mix it saturates at " + (Double.isNaN(low) ? "no more than " : times(low) + " to ")
                    + times(high) + " times its load, mostly from " + mostly.label() + ".";
            Ceiling first = first().orElse(null);
            if (first == null) {
                return text
                        + (hostCpuFirst ? " The machine's CPUs may give out first." : "")
                        + memory.map(room -> " Memory has room for about " + Unit.COUNT.format(room.jobs()) + " "
                                        + room.noun() + ".")
                                .orElse("");
            }
            if (memory.equals(Optional.of(first))) {
                return text + " Memory gives out first, at about " + Unit.COUNT.format(first.jobs()) + " "
                        + first.noun() + ".";
            }
            return text + " " + first.name()
                    + (first.factor() > 1 ? " stops it first, at " : " is reached already, at ")
                    + Unit.COUNT.format(first.jobs()) + " "
                    + first.noun()
                    + memory.map(room -> "; memory would at about " + Unit.COUNT.format(room.jobs()) + " running")
                            .orElse("")
                    + ".";
        }

        @Override
        public String brief() {
            return first().map(ceiling -> "room for " + times(ceiling.factor()) + "x, by " + ceiling.name())
                    .orElse("room for " + (Double.isNaN(low) ? "up to " : times(low) + "-") + times(high) + "x");
        }

        private static String times(double factor) {
            return Unit.fixed(factor, factor < 3 ? 1 : 0);
        }
    }
}
