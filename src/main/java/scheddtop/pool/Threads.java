package scheddtop.pool;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads that never keep the program alive. */
public final class Threads {
    private Threads() {}

    public static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    /** As many threads as there are tasks, so that one that hangs holds up no other. */
    static ExecutorService unbounded(String name) {
        return new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                20,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                work -> daemon(name, work),
                new ThreadPoolExecutor.DiscardPolicy());
    }
}
