/** What each engine can do, and how it spells what differs. */
@NullMarked
package dev.starsmith.generator.dialect;

import org.jspecify.annotations.NullMarked;
