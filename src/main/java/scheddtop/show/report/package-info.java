/** A status as text, JSON, CSV or Prometheus metrics. */
@NullMarked
package scheddtop.show.report;

import org.jspecify.annotations.NullMarked;
