/** SQL expressions, conversions, and the templates' contexts. */
@NullMarked
package dev.starsmith.generator.emit;

import org.jspecify.annotations.NullMarked;
