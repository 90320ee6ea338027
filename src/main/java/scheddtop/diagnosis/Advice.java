package scheddtop.diagnosis;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.measure.accounting.Identity;

/** What to do about a cause, a finding or a note, and who or what is behind it. */
public record Advice(String text, List<Culprit> culprits, List<Fact> facts, List<Command> commands) {
    public static final Advice NONE = of("");

    /** Something that bears on the trouble and accuses nobody. */
    public record Fact(String label, String text, Origin origin) {}

    /** A line for a shell, which we print and never run. */
    public record Command(String line, String effect) {}

    public static Advice of(String text) {
        return new Advice(text, List.of(), List.of(), List.of());
    }

    public Advice blaming(Culprit.Kind kind, String name, String evidence, Origin origin) {
        return plus(new Advice("", List.of(new Culprit(kind, name, evidence, origin)), List.of(), List.of()));
    }

    public Advice noting(String label, String fact, Origin origin) {
        return plus(new Advice("", List.of(), List.of(new Fact(label, fact, origin)), List.of()));
    }

    public Advice running(String line, String effect) {
        return plus(new Advice("", List.of(), List.of(), List.of(new Command(line, effect))));
    }

    /** Both together. A culprit that both name keeps the first one's evidence. */
    public Advice plus(Advice more) {
        Stream<Culprit> others = more.culprits.stream()
                .filter(other -> culprits.stream()
                        .noneMatch(
                                own -> own.kind() == other.kind() && own.name().equals(other.name())));
        return new Advice(
                (text + " " + more.text).strip(),
                Stream.concat(culprits.stream(), others).toList(),
                Stream.concat(facts.stream(), more.facts.stream()).distinct().toList(),
                Stream.concat(commands.stream(), more.commands.stream())
                        .distinct()
                        .toList());
    }

    public boolean blamesAnyone() {
        return !culprits.isEmpty();
    }

    /** Whether it blames a user, named with or without a domain. */
    public boolean blames(String user) {
        return culprits.stream()
                .anyMatch(culprit -> culprit.kind() == Culprit.Kind.USER && Identity.isNamed(culprit.name(), user));
    }

    /** The user that it blames, if it blames just one. */
    public Optional<String> user() {
        List<String> users = culprits.stream()
                .filter(culprit -> culprit.kind() == Culprit.Kind.USER)
                .map(Culprit::name)
                .toList();
        return users.size() == 1 ? Optional.of(users.get(0)) : Optional.empty();
    }

    /** Such as "poll.sh of user2"; empty if nobody is blamed. */
    public String brief() {
        return Stream.concat(
                        culprits.stream()
                                .filter(culprit -> culprit.kind() != Culprit.Kind.USER)
                                .limit(1)
                                .map(Culprit::brief),
                        user().map(Identity::account).stream())
                .collect(joining(" of "));
    }

    /** A label followed by who is blamed, if anyone is. */
    public String after(String label) {
        return brief().isEmpty() ? label : label + ": " + brief();
    }

    /** Only the culprits, for a trouble that is over: the process ids in its commands may have been used again. */
    public Advice inHindsight() {
        return new Advice("", culprits, List.of(), List.of());
    }

    /** Whether this blames all that other advice does, and more. */
    boolean extendsBlameOf(Advice other) {
        Set<String> blamed = culprits.stream().map(Culprit::name).collect(Collectors.toSet());
        return culprits.size() > other.culprits.size()
                && other.culprits.stream().map(Culprit::name).allMatch(blamed::contains);
    }
}
