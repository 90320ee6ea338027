/** What a view is, what it may read, and what it may ask for. */
@NullMarked
package scheddtop.show.ui.model;

import org.jspecify.annotations.NullMarked;
