/** The ends of a local schedd's log and of its master's, as typed events. */
@NullMarked
package scheddtop.collect.logs;

import org.jspecify.annotations.NullMarked;
