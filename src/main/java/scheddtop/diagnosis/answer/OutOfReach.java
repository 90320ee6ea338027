package scheddtop.diagnosis.answer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Host;
import scheddtop.sample.State;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.Topic;
import scheddtop.sample.topic.Topics;
import scheddtop.sample.topic.WhyRound;

/** What an answer could not look at, and what would bring it in reach. */
final class OutOfReach {
    private OutOfReach() {}

    static List<String> of(Daemon daemon, PoolStatus status) {
        List<String> all = new ArrayList<>();
        ofHost(daemon, status.time()).ifPresent(all::add);
        Evidence<WhyRound, WhyRound.Skipped> round =
                daemon.evidence().current(WhyRound.TOPIC, status.time()).orElse(null);
        if (round == null) {
            all.add("Nobody asked its queue at this time.");
        } else if (!round.summary().isOver()) {
            all.add("Its queue has not answered yet.");
        } else if (!round.summary().heldBack().isEmpty()) {
            all.add(round.summary().heldBack());
        } else {
            round.items().stream()
                    .collect(Collectors.groupingBy(WhyRound.Skipped::reason, TreeMap::new, Collectors.toList()))
                    .forEach((reason, skipped) -> all.add(sentence(reason, skipped)));
        }
        if (status.recorded()) {
            all.add("This is a recording, so it gives no command that acts.");
        }
        return List.copyOf(all);
    }

    private static Optional<String> ofHost(Daemon daemon, long now) {
        Host host = Host.of(daemon, now).orElse(null);
        String machine = daemon.ad().string("Machine");
        if (host == null) {
            return Optional.of("Run this on " + (machine.isEmpty() ? "its machine" : machine)
                    + " to see its process and its clients.");
        }
        if (!host.isVisible()) {
            return daemon.state().answers() || daemon.state() == State.UNRESPONSIVE
                    ? Optional.of(
                            "Its process is hidden here, as by hidepid or a container; root on its machine would see it.")
                    : Optional.empty();
        }
        return host.usage().root()
                ? Optional.empty()
                : Optional.of(
                        "As root this would also tell which client or file it waits for, and whose connections are its own.");
    }

    private static String sentence(WhyRound.Reason reason, List<WhyRound.Skipped> skipped) {
        String what = skipped.stream()
                .flatMap(one -> Topics.named(one.topic()).stream())
                .map(Topic::subject)
                .distinct()
                .collect(Collectors.joining(", "));
        return switch (reason) {
            case SILENT -> "Its queue cannot be asked until it answers.";
            case NOT_NATIVE -> "Its queue can be asked only natively, not through condor_status.";
            case NO_WORKERS -> "Its queue was not asked: with SCHEDD_QUERY_WORKERS = 0 that would hold it up.";
            case WORKERS_TAKEN ->
                "Its queue was not asked: it has no query worker free. Ask again when the queries have ended.";
            case DECLINED -> "Not looked at, as the query was declined: " + what + ".";
            case TOO_COSTLY -> "Not looked at, as more queries would cost this schedd too much: " + what + ".";
            case OUR_FAULT -> "Not looked at, through a bug in scheddtop: " + what + ".";
        };
    }
}
