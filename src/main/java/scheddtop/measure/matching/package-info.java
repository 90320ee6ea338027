/** Matches jobs and slots both ways, and says what stands between them. */
@NullMarked
package scheddtop.measure.matching;

import org.jspecify.annotations.NullMarked;
