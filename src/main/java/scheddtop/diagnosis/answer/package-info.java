/** The answer to "why", in the order in which it is read. */
@NullMarked
package scheddtop.diagnosis.answer;

import org.jspecify.annotations.NullMarked;
