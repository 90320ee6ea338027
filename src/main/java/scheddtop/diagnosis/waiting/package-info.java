/** Puts the reasons for which jobs wait into words, with what can be done about each. */
@NullMarked
package scheddtop.diagnosis.waiting;

import org.jspecify.annotations.NullMarked;
