/** The ClassAd expression language: parsing and evaluation. */
@NullMarked
package scheddtop.classad.expr;

import org.jspecify.annotations.NullMarked;
