/** One class for each screen, and the panes that screens share. */
@NullMarked
package scheddtop.show.ui.view;

import org.jspecify.annotations.NullMarked;
