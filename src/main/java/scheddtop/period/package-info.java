/** What happened in a stretch of time, and how two stretches differ. */
@NullMarked
package scheddtop.period;

import org.jspecify.annotations.NullMarked;
