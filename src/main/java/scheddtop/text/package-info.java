/** Keeps text from ads and users as text on its way to a terminal or a file. */
@NullMarked
package scheddtop.text;

import org.jspecify.annotations.NullMarked;
