package scheddtop.collect.evidence;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.pool.DaemonAccess;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Poll;
import scheddtop.sample.Source;

/** Sends one-off requests to daemons, and hands their answers to the monitor's thread. */
public record Requests(DaemonAccess pool, Executor monitorThread) {
    /** Whether a daemon is a schedd that is answering us natively. The fallback tool does not say who we are. */
    static boolean canAsk(Daemon daemon) {
        return daemon.state().isSteady() && isNative(daemon);
    }

    /** Settings can be had through a tool too. */
    static boolean canAskSettings(Daemon daemon) {
        return daemon.state().isSteady() && isDirect(daemon);
    }

    static boolean isNative(Daemon daemon) {
        return isDirect(daemon) && !daemon.poll().identity().isEmpty();
    }

    private static boolean isDirect(Daemon daemon) {
        return daemon.isSchedd()
                && daemon.source().orElse(null) == Source.DIRECT
                && daemon.ad().has("CondorVersion");
    }

    /** Whether the answer to a request would come about as soon as it is asked for. */
    static boolean isQuick(Daemon daemon) {
        return daemon.poll().replySeconds() < Poll.LATE_SECONDS;
    }

    CompletableFuture<List<Ad>> send(DaemonId daemon, Command command) {
        return pool.ask(daemon, command).whenCompleteAsync((ads, failure) -> {}, monitorThread);
    }
}
