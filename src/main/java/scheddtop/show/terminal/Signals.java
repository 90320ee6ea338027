package scheddtop.show.terminal;

import java.lang.reflect.Proxy;

/** Signal handlers. The JDK offers them only through an unsupported class, which is therefore reached by reflection. */
final class Signals {
    private Signals() {}

    static void on(String name, Runnable action) {
        handle(
                name,
                type -> Proxy.newProxyInstance(
                        Signals.class.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                            action.run();
                            return null;
                        }));
    }

    static void ignore(String name) {
        handle(name, type -> type.getField("SIG_IGN").get(null));
    }

    private interface HandlerFactory {
        Object create(Class<?> type) throws ReflectiveOperationException;
    }

    private static void handle(String name, HandlerFactory handler) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> type = Class.forName("sun.misc.SignalHandler");
            signal.getMethod("handle", signal, type)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler.create(type));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Java lacks the module jdk.unsupported", e);
        }
    }
}
