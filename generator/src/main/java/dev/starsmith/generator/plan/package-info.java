/** What each table reads and stores, and when it loads: decisions, with no SQL text. */
@NullMarked
package dev.starsmith.generator.plan;

import org.jspecify.annotations.NullMarked;
