/** Samples to intervals, breakdowns, history and an immutable snapshot. No clock and no I/O. */
@NullMarked
package scheddtop.measure.stats;

import org.jspecify.annotations.NullMarked;
