/** The table, the charts and the small pieces of which every view is made. */
@NullMarked
package scheddtop.show.ui.widget;

import org.jspecify.annotations.NullMarked;
