/** How landed rows change a table. */
@NullMarked
package dev.starsmith.generator.plan.apply;

import org.jspecify.annotations.NullMarked;
