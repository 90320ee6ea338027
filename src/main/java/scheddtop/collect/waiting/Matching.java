package scheddtop.collect.waiting;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import scheddtop.classad.Ad;
import scheddtop.measure.matching.Fit;
import scheddtop.measure.matching.Matchmaker;
import scheddtop.measure.matching.Slots;
import scheddtop.measure.reasons.Shape;

/** Fetches the slots that some idle jobs may run on, with just the attributes that they ask about. */
record Matching(Optional<Slots> slots, Set<String> fetched) {
    private static final int MOST_ATTRIBUTES = 300;

    static Matching of(List<Ad> jobs, Optional<SlotCache> cache) throws InterruptedException {
        Set<String> wanted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        wanted.addAll(Slots.ATTRIBUTES);
        List<Ad> negotiated = jobs.stream().filter(Shape::isNegotiated).toList();
        for (Ad job : negotiated) {
            for (String name : Matchmaker.slotAttributesOf(job).toList()) {
                if (JobGroups.isPlainName(name) && wanted.size() < MOST_ATTRIBUTES) {
                    wanted.add(name);
                    if (job.has("Request" + name)) {
                        wanted.add(Slots.totalOf(name));
                    }
                }
            }
        }
        return new Matching(
                negotiated.isEmpty() || cache.isEmpty()
                        ? Optional.empty()
                        : cache.get().with(wanted),
                wanted);
    }

    /** What the slots ask about a job. */
    Set<String> jobAttributes() {
        return slots.map(Slots::jobAttributes).orElse(Set.of());
    }

    /** A job that asks about something that was not fetched is not judged, since it would seem to match nothing. */
    Function<Ad, Fit> at(long epochSeconds) {
        if (slots.isEmpty()) {
            return job -> Fit.of(Fit.Outcome.NOT_MATCHED);
        }
        Matchmaker matchmaker = new Matchmaker(slots.get(), epochSeconds);
        return job -> Matchmaker.slotAttributesOf(job).allMatch(fetched::contains)
                ? matchmaker.fit(job)
                : Fit.of(Fit.Outcome.CANNOT_TELL);
    }
}
