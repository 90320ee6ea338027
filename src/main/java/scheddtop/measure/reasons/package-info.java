/** Splits a schedd's waiting jobs by reason, so that the parts add up. */
@NullMarked
package scheddtop.measure.reasons;

import org.jspecify.annotations.NullMarked;
