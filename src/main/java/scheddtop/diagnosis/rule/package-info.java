/** One small class for each finding. */
@NullMarked
package scheddtop.diagnosis.rule;

import org.jspecify.annotations.NullMarked;
