/** One query to one daemon in HTCondor's own protocol: addresses, framing and security. */
@NullMarked
package scheddtop.cedar;

import org.jspecify.annotations.NullMarked;
