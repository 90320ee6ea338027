package scheddtop.diagnosis.finding;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.measure.accounting.Identity;

/** What to do about a cause, a finding or a note, and who or what is behind it. */
public record Remedy(String text, List<Culprit> culprits, List<Fact> facts, List<Command> commands) {
    public static final Remedy NONE = of("");

    /** Something that bears on the trouble and accuses nobody. */
    public record Fact(String label, String text, Origin origin) {}

    /** A line for a shell, which we print and never run. */
    public record Command(String line, String effect, Role role) {}

    /** In the order in which commands are listed. */
    public enum Role {
        /** It ends the trouble, and touches nobody else. It is given only with proof. */
        FIX,
        INSPECT,
        /** It changes something, when a person has decided to. */
        CHANGE
    }

    public static Remedy of(String text) {
        return new Remedy(text, List.of(), List.of(), List.of());
    }

    public Remedy blaming(Culprit.Kind kind, String name, String evidence, Origin origin) {
        return plus(new Remedy("", List.of(new Culprit(kind, name, evidence, origin)), List.of(), List.of()));
    }

    public Remedy noting(String label, String fact, Origin origin) {
        return plus(new Remedy("", List.of(), List.of(new Fact(label, fact, origin)), List.of()));
    }

    public Remedy curedBy(String line, String effect) {
        return plus(new Command(line, effect, Role.FIX));
    }

    public Remedy inspecting(String line, String effect) {
        return plus(new Command(line, effect, Role.INSPECT));
    }

    public Remedy changing(String line, String effect) {
        return plus(new Command(line, effect, Role.CHANGE));
    }

    private Remedy plus(Command command) {
        return plus(new Remedy("", List.of(), List.of(), List.of(command)));
    }

    public Optional<Command> fix() {
        return commands.stream().filter(command -> command.role() == Role.FIX).findFirst();
    }

    /** The same with only the commands that look. */
    public Remedy withoutActions() {
        return new Remedy(
                text,
                culprits,
                facts,
                commands.stream()
                        .filter(command -> command.role() == Role.INSPECT)
                        .toList());
    }

    /** Both together. A culprit that both name keeps the first one's evidence. */
    public Remedy plus(Remedy more) {
        Stream<Culprit> others = more.culprits.stream()
                .filter(other -> culprits.stream()
                        .noneMatch(
                                own -> own.kind() == other.kind() && own.name().equals(other.name())));
        return new Remedy(
                (text + " " + more.text).strip(),
                Stream.concat(culprits.stream(), others).toList(),
                Stream.concat(facts.stream(), more.facts.stream()).distinct().toList(),
                Stream.concat(commands.stream(), more.commands.stream())
                        .distinct()
                        .sorted(Comparator.comparing(Command::role))
                        .toList());
    }

    /** What this adds to one that has been told already. Advice is left out with the culprits that it is about. */
    public Remedy beyond(Remedy told) {
        List<Culprit> others =
                told.plus(this).culprits.stream().skip(told.culprits.size()).toList();
        return new Remedy(
                told.equals(NONE) || !others.isEmpty() ? text : "",
                others,
                facts.stream().filter(fact -> !told.facts.contains(fact)).toList(),
                commands.stream()
                        .filter(command -> !told.commands.contains(command))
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
    public Remedy culpritsOnly() {
        return new Remedy("", culprits, List.of(), List.of());
    }

    /** Whether this blames all that another does, and more. */
    boolean extendsBlameOf(Remedy other) {
        Set<String> blamed = culprits.stream().map(Culprit::name).collect(Collectors.toSet());
        return culprits.size() > other.culprits.size()
                && other.culprits.stream().map(Culprit::name).allMatch(blamed::contains);
    }
}
