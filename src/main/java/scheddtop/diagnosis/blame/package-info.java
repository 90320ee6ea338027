/** Who or what the evidence proves to be behind a trouble, and the command that ends it. */
@NullMarked
package scheddtop.diagnosis.blame;

import org.jspecify.annotations.NullMarked;
