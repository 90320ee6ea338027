/** Fetches what says why jobs wait: a queue's idle jobs and DAGs, and a pool's slots, priorities and limits. */
@NullMarked
package scheddtop.collect.waiting;

import org.jspecify.annotations.NullMarked;
