package scheddtop.diagnosis;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.diagnosis.finding.CausalChain;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.diagnosis.load.BusySpell;
import scheddtop.diagnosis.load.BusyWindow;
import scheddtop.diagnosis.load.Cause;
import scheddtop.diagnosis.waiting.Waiting;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Pool;
import scheddtop.measure.stats.User;
import scheddtop.measure.stats.Users;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.sample.Source;
import scheddtop.text.Unit;

/**
 * A snapshot with its diagnosis: what every screen and report shows.
 *
 * @param recorded whether the samples are old, so that no command acts on what they name
 * @param daemons in order of name
 * @param ruledOut the daemons that the user's constraint hides
 * @param users those with jobs, as the rules listed them; with thousands that is too slow to do again on the screen
 * @param ended findings that are over, oldest first
 * @param spells the stretches in which a daemon was busy, past and present
 */
public record PoolStatus(
        long time,
        boolean recorded,
        List<Daemon> daemons,
        List<Daemon> ruledOut,
        List<Pool> pools,
        Map<DaemonId, BusyWindow> busyWindows,
        Map<DaemonId, List<User>> users,
        Map<DaemonId, Waiting> waiting,
        Map<DaemonId, List<Finding>> findings,
        Map<DaemonId, List<Finding>> notes,
        List<Finding> ended,
        List<BusySpell> spells) {
    /** The daemons that are shown, and those that are ruled out. */
    public Stream<Daemon> all() {
        return Stream.concat(daemons.stream(), ruledOut.stream());
    }

    /** A daemon's current findings, worst first. */
    public List<Finding> findingsOf(Daemon daemon) {
        return findings.getOrDefault(daemon.id(), List.of());
    }

    /** What is worth knowing about a daemon, and deserves no alarm. */
    public List<Finding> notesOf(Daemon daemon) {
        return notes.getOrDefault(daemon.id(), List.of());
    }

    /** Whether a daemon has a finding that is not easing, or does not answer. */
    public boolean isInTrouble(Daemon daemon) {
        return trouble(daemon) > 1;
    }

    public Optional<BusyWindow> busyWindowOf(Daemon daemon) {
        return Optional.ofNullable(busyWindows.get(daemon.id()));
    }

    /** Why its jobs wait, if someone has lately asked. */
    public Optional<Waiting> waitingAt(Daemon daemon) {
        return Optional.ofNullable(waiting.get(daemon.id()));
    }

    /** Those with jobs or ended runs, in no order. */
    public List<User> usersOf(Daemon daemon) {
        return users.getOrDefault(daemon.id(), List.of());
    }

    /** Everyone active at some daemons, with their share of the busy time. The weightiest come first. */
    public List<User> rankUsers(List<Daemon> at) {
        return Users.across(at, this::usersOf, this::sharesOfCulprits);
    }

    /** By user, the share of a daemon's time that is traced to them. It can change between two polls. */
    public Map<String, Double> sharesOfCulprits(Daemon daemon) {
        Map<String, Double> shares = new HashMap<>();
        busyWindowOf(daemon)
                .ifPresent(window -> window.loads()
                        .forEach(load -> load.remedy()
                                .user()
                                .ifPresent(user ->
                                        shares.merge(user, load.cause().share() * window.duty(), Double::sum))));
        return shares;
    }

    /** A few words on a daemon, for a table cell: what is wrong with it, or else why it is busy. */
    public String causeInBrief(Daemon daemon) {
        String figures = daemon.source().orElse(null) == Source.COLLECTOR
                ? "collector's copy"
                : Unit.AGE.format(daemon.ageSeconds(time)) + " old";
        String origin = daemon.source().isEmpty() ? "" : ", " + figures;
        List<CausalChain> chains = CausalChain.of(
                findingsOf(daemon).stream().filter(Finding::isActive).toList());
        Finding worst = chains.isEmpty() ? null : chains.get(0).cause();
        String culprit = worst == null || worst.remedy().brief().isEmpty()
                ? ""
                : ": " + worst.remedy().brief();
        Optional<String> easing = findingsOf(daemon).stream().findFirst().map(finding -> "easing: " + finding.id());
        String load = busyWindowOf(daemon).map(window -> window.main().label()).orElse("");
        return switch (daemon.state()) {
            case OK, BUSY -> {
                if (worst == null) {
                    yield daemon.isPending() ? "connecting" : easing.orElse(load);
                }
                yield worst.has(Effect.SATURATES) && !load.isEmpty()
                        ? load
                        : worst.trouble().brief().orElseGet(() -> worst.remedy().after(worst.id()));
            }
            case RESTARTED, DRAINING -> daemon.state().toString();
            case UNRESPONSIVE ->
                culprit.isEmpty()
                        ? "not answering for " + Unit.AGE.format(daemon.replySeconds(time))
                        : "stuck" + culprit;
            case UNREACHABLE, DENIED, MISSING -> daemon.state() + origin;
        };
    }

    /** The findings that a daemon had at an earlier moment, worst first. */
    public List<Finding> findingsAt(long moment, Daemon daemon) {
        long from = daemon.history().at(moment).map(HistoryBucket::from).orElse(moment - 1);
        return Stream.concat(findingsOf(daemon).stream(), ended.stream())
                .filter(finding -> finding.daemon().equals(daemon.id())
                        && finding.since() <= moment
                        && (finding.lastSeen() > from || finding.isOngoing()))
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
    }

    /** The load that explains an earlier moment. Of those near it, that is the one of the kind that history shows. */
    public Optional<BusySpell> spellAt(long moment, Daemon daemon) {
        return daemon.history()
                .at(moment)
                .flatMap(bucket -> bucket.breakdown()
                        .map(Cause::of)
                        .flatMap(cause -> spells.stream()
                                .filter(load -> load.daemon().equals(daemon.id())
                                        && load.cause().activity() == cause.activity()
                                        && load.overlaps(bucket.from(), bucket.to() + Window.STEADY.millis()))
                                .max(Comparator.comparingDouble(BusySpell::duty))));
    }

    /** What {@link #causeInBrief} said at an earlier moment. */
    public String causeAt(long moment, Daemon daemon) {
        Optional<Cause> cause =
                daemon.history().at(moment).flatMap(HistoryBucket::breakdown).map(Cause::of);
        return CausalChain.of(findingsAt(moment, daemon)).stream()
                .map(CausalChain::cause)
                .filter(finding -> !finding.has(Effect.SATURATES))
                .findFirst()
                .map(finding -> finding.remedy().after(finding.id()))
                .or(() -> spellAt(moment, daemon)
                        .filter(load -> load.remedy().blamesAnyone())
                        .map(load -> load.remedy().after(load.cause().what())))
                .orElse(cause.map(Cause::label).orElse("no sample"));
    }

    /** How many daemons have a finding that is not easing, or do not answer. */
    public long inTrouble() {
        return daemons.stream().filter(this::isInTrouble).count();
    }

    /** All current findings, worst first. A pool's trouble is listed once, though each of its daemons has it. */
    public List<Finding> current() {
        Set<List<Object>> ofPools = new HashSet<>();
        return daemons.stream()
                .flatMap(daemon -> findingsOf(daemon).stream())
                .filter(finding -> !(finding.trouble().scope() instanceof Scope.OfPool pool)
                        || ofPools.add(
                                List.of(pool, finding.id(), finding.trouble().variant())))
                .sorted(Finding.WORST_FIRST)
                .toList();
    }

    /** Current findings, then those that have ended, latest first. */
    public List<Finding> timeline() {
        return Stream.concat(
                        current().stream(),
                        ended.stream()
                                .sorted(Comparator.comparingLong(Finding::since).reversed()))
                .toList();
    }

    /** Such as "4 access points, 2 in trouble". */
    public String summary() {
        return inTrouble() == 0 ? count() : count() + ", " + inTrouble() + " in trouble";
    }

    /** Such as "4 access points". */
    public String count() {
        List<DaemonType> types =
                daemons.stream().map(daemon -> daemon.id().type()).distinct().toList();
        return Unit.count(
                daemons.size(),
                types.size() > 1 ? "daemon" : (types.isEmpty() ? DaemonType.SCHEDD : types.get(0)).noun());
    }

    /** The shortest names that still tell the daemons apart. */
    public Map<DaemonId, String> shortNames() {
        Map<String, Long> uses = daemons.stream()
                .collect(Collectors.groupingBy(daemon -> daemon.id().shortName(), Collectors.counting()));
        return daemons.stream()
                .map(Daemon::id)
                .collect(Collectors.toMap(
                        id -> id, id -> uses.getOrDefault(id.shortName(), 0L) > 1 ? id.toString() : id.shortName()));
    }

    /** Troubled daemons first, the worst of them leading, and then the busiest. Idle ones are all equal. */
    public Comparator<Daemon> byTrouble() {
        return Comparator.<Daemon>comparingInt(this::trouble)
                .thenComparingLong(daemon -> (long) (20 * steadyDuty(daemon)))
                .reversed();
    }

    /** The duty cycle over the last 20 s or so; 0 if there is none. */
    public double steadyDuty(Daemon daemon) {
        BusyWindow why = busyWindows.get(daemon.id());
        return why == null ? 0 : why.duty();
    }

    /** From 0 for none, through an easing finding, a warning and a critical one, to 4 for no answer. */
    public int trouble(Daemon daemon) {
        List<Finding> current = findingsOf(daemon);
        if (!daemon.state().answers()) {
            return 4;
        }
        return current.isEmpty()
                ? 0
                : current.get(0).isActive() ? 1 + current.get(0).severity().ordinal() : 1;
    }
}
