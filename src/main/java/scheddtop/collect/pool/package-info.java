/** Finds a pool's daemons and polls them: configuration, schedule and back-off. */
@NullMarked
package scheddtop.collect.pool;

import org.jspecify.annotations.NullMarked;
