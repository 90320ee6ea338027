/** ClassAds: their values, their file syntaxes and their expressions. */
@NullMarked
package scheddtop.classad;

import org.jspecify.annotations.NullMarked;
