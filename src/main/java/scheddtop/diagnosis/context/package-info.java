/** What a rule is, what it may look at, and how it asks for more. */
@NullMarked
package scheddtop.diagnosis.context;

import org.jspecify.annotations.NullMarked;
