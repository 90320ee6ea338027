package scheddtop.period;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import scheddtop.diagnosis.Criteria;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.stats.RunEnds;
import scheddtop.period.DaemonSummary.Duty;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.text.Build;

/**
 * What a recorder's own monitor concluded of one daemon's last minutes, so that a report need not judge them again.
 * Only a reader with the same {@link #keyOf key} would conclude the same, so the stored form is private to one build.
 *
 * @param troubledSince when the earliest of its troubles began, which may be long before; {@link #QUIET} if it had none
 */
public record Digest(Period period, long troubledSince, DaemonSummary sums) {
    public static final long QUIET = Long.MAX_VALUE;

    public DaemonId daemon() {
        return sums.id();
    }

    /** Stands for all that a conclusion depends on besides the samples. An alert is a record of its settings. */
    public static long keyOf(Criteria criteria) {
        String rules = criteria.rules().stream()
                .map(rule -> rule instanceof Record ? rule.toString() : rule.id())
                .collect(joining(" "));
        String all = Build.name() + rules + new TreeMap<>(criteria.thresholds());
        return UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).getLeastSignificantBits();
    }

    byte[] toBytes(long key) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            for (long number : new long[] {key, period.from(), period.to(), troubledSince}) {
                out.writeLong(number);
            }
            for (String text : List.of(
                    daemon().type().name(), daemon().name(), daemon().qualifier(), String.join("", sums.versions()))) {
                write(out, text);
            }
            out.writeDouble(sums.workload().seconds());
            write(out, sums.workload().byCause(), Activity::name);
            write(out, sums.workload().byUser(), user -> user);
            RunEnds runs = sums.runs();
            for (double number : new double[] {
                runs.seconds(),
                runs.ended(),
                runs.completed(),
                runs.requeued(),
                runs.held(),
                runs.exceptions(),
                runs.notStarted(),
                runs.firstStarts(),
                runs.runSeconds(),
                runs.wastedSeconds()
            }) {
                out.writeDouble(number);
            }
            write(out, sums.work().total());
            out.writeInt(sums.work().byUser().size());
            for (Map.Entry<String, Work> user : sums.work().byUser().entrySet()) {
                write(out, user.getKey());
                write(out, user.getValue());
            }
            for (Duty sample : sums.samples()) {
                out.writeInt((int) (sample.from() - period.from()));
                out.writeInt((int) (sample.to() - period.from()));
                out.writeFloat(sample.duty());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Nothing if it was made under another key, or makes no sense. */
    public static Optional<Digest> from(ByteBuffer in, long key) {
        try {
            return in.getLong() == key ? Optional.of(read(in)) : Optional.empty();
        } catch (BufferUnderflowException | IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    private static Digest read(ByteBuffer in) {
        Period period = new Period(in.getLong(), in.getLong());
        long troubledSince = in.getLong();
        DaemonId daemon = new DaemonId(DaemonType.valueOf(text(in)), text(in), text(in));
        String version = text(in);
        Workload workload = new Workload(in.getDouble(), sums(in, Activity::valueOf), sums(in, user -> user));
        RunEnds runs = new RunEnds(
                in.getDouble(),
                in.getDouble(),
                in.getDouble(),
                in.getDouble(),
                in.getDouble(),
                in.getDouble(),
                in.getDouble(),
                in.getDouble(),
                in.getDouble(),
                in.getDouble());
        Work total = work(in);
        Map<String, Work> byUser = new HashMap<>();
        for (int left = in.getInt(); left > 0; left--) {
            byUser.put(text(in), work(in));
        }
        List<Duty> samples = new ArrayList<>();
        while (in.hasRemaining()) {
            samples.add(new Duty(period.from() + in.getInt(), period.from() + in.getInt(), in.getFloat()));
        }
        return new Digest(
                period,
                troubledSince,
                new DaemonSummary(
                        daemon,
                        workload,
                        runs,
                        samples,
                        List.of(version),
                        List.of(),
                        List.of(),
                        List.of(),
                        new WorkDone(total, byUser, Double.NaN, Double.NaN),
                        DaemonSummary.Configuration.UNKNOWN));
    }

    private static void write(DataOutputStream out, Work work) throws IOException {
        for (double number : new double[] {
            work.started(),
            work.completed(),
            work.wastedSeconds(),
            work.peakRunning(),
            work.peakIdle(),
            work.leastHeadroom()
        }) {
            out.writeDouble(number);
        }
        out.writeBoolean(work.atLeast());
    }

    private static Work work(ByteBuffer in) {
        return new Work(
                in.getDouble(),
                in.getDouble(),
                in.getDouble(),
                in.getDouble(),
                in.getDouble(),
                in.getDouble(),
                in.get() != 0);
    }

    private static <K> void write(DataOutputStream out, Map<K, Double> sums, Function<K, String> name)
            throws IOException {
        out.writeInt(sums.size());
        for (Map.Entry<K, Double> sum : sums.entrySet()) {
            write(out, name.apply(sum.getKey()));
            out.writeDouble(sum.getValue());
        }
    }

    private static <K> Map<K, Double> sums(ByteBuffer in, Function<String, K> named) {
        Map<K, Double> sums = new LinkedHashMap<>();
        for (int left = in.getInt(); left > 0; left--) {
            sums.put(named.apply(text(in)), in.getDouble());
        }
        return sums;
    }

    private static void write(DataOutputStream out, String text) throws IOException {
        byte[] encoded = text.getBytes(UTF_8);
        out.writeInt(encoded.length);
        out.write(encoded);
    }

    private static String text(ByteBuffer in) {
        int length = in.getInt();
        ByteBuffer encoded = in.duplicate().limit(in.position() + length);
        in.position(encoded.limit());
        return UTF_8.decode(encoded).toString();
    }
}
