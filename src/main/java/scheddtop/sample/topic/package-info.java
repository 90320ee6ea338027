/** The kinds of evidence. Each is a record that declares its stored form, its lifetime and what is private in it. */
@NullMarked
package scheddtop.sample.topic;

import org.jspecify.annotations.NullMarked;
