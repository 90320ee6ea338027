package scheddtop.measure.stats;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.sample.Sample;
import scheddtop.sample.SlotCensus;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.EvidenceSet;
import scheddtop.sample.topic.Negotiation;
import scheddtop.sample.topic.Share;

/**
 * What one pool's collector has said.
 *
 * @param lost why the collector is not answering; empty while it is
 * @param idleClaims the latest census, which always covers the claimed slots that are not busy
 * @param allSlots the latest census of all slots
 */
public record Pool(
        String name,
        String lost,
        List<Ad> negotiators,
        Sample.@Nullable Slots idleClaims,
        Sample.@Nullable Slots allSlots,
        EvidenceSet evidence,
        Shares shares) {
    /** After this long without a new one, a census no longer describes the pool. */
    private static final long CENSUS_LIFE_MILLIS = 10 * 60_000;

    static Pool named(String name) {
        return new Pool(name, "", List.of(), null, null, EvidenceSet.NONE, Shares.NONE);
    }

    Pool listed(List<Ad> current) {
        return new Pool(name, "", current, idleClaims, allSlots, evidence, shares);
    }

    Pool lostBecause(String reason) {
        return new Pool(name, reason, List.of(), idleClaims, allSlots, evidence, shares);
    }

    Pool counted(Sample.Slots slots) {
        return new Pool(
                name, lost, negotiators, slots, slots.census().capacity() == null ? allSlots : slots, evidence, shares);
    }

    Pool knowing(Sample.PoolEvidence latest) {
        EvidenceSet known = evidence.plus(latest.topic(), latest.time(), latest.ads());
        return new Pool(
                name,
                lost,
                negotiators,
                idleClaims,
                allSlots,
                known,
                latest.topic().equals(Share.TOPIC.id())
                        ? new Shares(known.last(Share.TOPIC).orElseThrow().items())
                        : shares);
    }

    public Optional<Evidence<Negotiation, Negotiation.Cycle>> negotiation(long now) {
        return evidence.current(Negotiation.TOPIC, now).filter(any -> lost.isEmpty());
    }

    /** The priorities and quotas, unless they are too old to go by. */
    public Shares sharesAt(long now) {
        return evidence.current(Share.TOPIC, now).isPresent() ? shares : Shares.NONE;
    }

    /** By the latest survey of the negotiators or, as in an older recording, by the collector's listing. */
    public List<OutOfTime> outOfTime(long now) {
        List<Ad> own = negotiation(now).stream()
                .flatMap(seen -> seen.items().stream())
                .map(Negotiation.Cycle::ad)
                .toList();
        return (own.isEmpty() ? negotiators : own).stream().map(OutOfTime::in).toList();
    }

    /** At least so many cores were unclaimed at the latest census; 0 if there is no current one. */
    public long freeCores(long now) {
        return idleClaims == null || now - idleClaims.time() > CENSUS_LIFE_MILLIS
                ? 0
                : idleClaims.census().freeCores();
    }

    /** One schedd's claims in all pools together; nothing unless each pool has a current census of that kind. */
    public static Optional<SlotCensus.Claims> claimsOf(
            String schedd, Collection<Pool> pools, boolean includingBusy, long now) {
        SlotCensus.Claims total = null;
        for (Pool pool : pools) {
            Sample.Slots slots = includingBusy ? pool.allSlots : pool.idleClaims;
            if (slots == null || now - slots.time() > CENSUS_LIFE_MILLIS) {
                return Optional.empty();
            }
            SlotCensus.Claims here = slots.census().claims().getOrDefault(schedd, SlotCensus.Claims.NONE);
            total = total == null ? here : total.plus(here);
        }
        return Optional.ofNullable(total);
    }
}
