package scheddtop.collect.evidence;

import java.util.List;
import java.util.function.Function;
import scheddtop.sample.topic.ActiveTransfers;
import scheddtop.sample.topic.Cluster;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.HeldGroup;
import scheddtop.sample.topic.KeptJobs;
import scheddtop.sample.topic.MachineUse;
import scheddtop.sample.topic.Policy;
import scheddtop.sample.topic.RestartedJobs;
import scheddtop.sample.topic.Runs;
import scheddtop.sample.topic.Topic;

/** How the evidence on one topic is got when someone asks why. It runs on a thread of its own, and may wait. */
public record Fetcher(Topic<?, ?> topic, Work work) {
    /** Every topic that is fetched only in a round. */
    public static final List<Fetcher> ALL = List.of(
            ofItems(Cluster.TOPIC, Clusters::fetch),
            ofItems(HeldGroup.TOPIC, HeldGroups::fetch),
            ofItems(Policy.TOPIC, Policies::fetch),
            ofItems(Runs.LEFT_THE_QUEUE, RunQueries::leftTheQueue),
            ofItems(Runs.STILL_QUEUED, RunQueries::stillQueued),
            ofItems(Runs.GOING_WELL, RunQueries::goingWell),
            ofItems(MachineUse.TOPIC, Machines::fetch),
            ofItems(RestartedJobs.TOPIC, SmallQueries::restarts),
            ofItems(KeptJobs.TOPIC, SmallQueries::kept),
            ofItems(ActiveTransfers.TOPIC, SmallQueries::transfers));

    /** It throws {@link NotFetched} if a request cannot be made. */
    public interface Work {
        Evidence<?, ?> fetch(Round round);
    }

    public static <I extends Record> Fetcher ofItems(Topic<?, I> topic, Function<Round, List<I>> items) {
        return new Fetcher(topic, round -> {
            List<I> found = items.apply(round);
            return topic.withItems(round.now(), found);
        });
    }
}
