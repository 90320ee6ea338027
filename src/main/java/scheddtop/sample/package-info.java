/** What one poll gave, and when. Live and saved data are the same stream of these. */
@NullMarked
package scheddtop.sample;

import org.jspecify.annotations.NullMarked;
