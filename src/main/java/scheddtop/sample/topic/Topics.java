package scheddtop.sample.topic;

import java.util.List;
import java.util.Optional;

/** Every topic that a recording may hold. */
public final class Topics {
    public static final List<Topic<?, ?>> ALL = List.of(
            ConfigValue.TOPIC,
            UserRecord.TOPIC,
            CollectorInUse.TOPIC,
            SourceFault.TOPIC,
            WhyRound.TOPIC,
            HostUsage.TOPIC,
            ScheddWait.TOPIC,
            ClientKind.TOPIC,
            AuditedUser.TOPIC,
            ResourceUser.CPU,
            ResourceUser.DISK,
            BusyShadows.TOPIC,
            ScheddExit.TOPIC,
            Refusals.TOPIC,
            SpoolUse.TOPIC,
            KeptJobs.TOPIC,
            Cluster.TOPIC,
            HeldGroup.TOPIC,
            RestartedJobs.TOPIC,
            RejectedJob.TOPIC,
            ActiveTransfers.TOPIC,
            Policy.TOPIC,
            Runs.LEFT_THE_QUEUE,
            Runs.STILL_QUEUED,
            Runs.GOING_WELL,
            MachineUse.TOPIC,
            MachineLoad.TOPIC,
            Negotiation.TOPIC,
            Share.TOPIC,
            WaitingJobs.TOPIC,
            Dag.TOPIC,
            AskedJobs.TOPIC);

    private Topics() {}

    public static Optional<Topic<?, ?>> named(String id) {
        for (Topic<?, ?> topic : ALL) {
            if (topic.id().equals(id)) {
                return Optional.of(topic);
            }
        }
        return Optional.empty();
    }
}
