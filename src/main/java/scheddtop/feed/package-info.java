/** Joins a source of samples to the monitor: for the screen, live or in replay, and for reports. */
@NullMarked
package scheddtop.feed;

import org.jspecify.annotations.NullMarked;
