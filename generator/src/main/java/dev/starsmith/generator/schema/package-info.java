/** The definition of each stored table, and the manifest. */
@NullMarked
package dev.starsmith.generator.schema;

import org.jspecify.annotations.NullMarked;
