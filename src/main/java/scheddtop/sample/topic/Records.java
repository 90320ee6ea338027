package scheddtop.sample.topic;

import java.lang.reflect.RecordComponent;

/** Reads records by the names of their components. */
public final class Records {
    private Records() {}

    public static Object valueOf(RecordComponent component, Record record) {
        try {
            var accessor = component.getAccessor();
            accessor.setAccessible(true);
            return accessor.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot read " + component, e);
        }
    }
}
