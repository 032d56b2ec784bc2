/** Asks the sources what a model reads, and holds a model to the answer. */
@NullMarked
package dev.starsmith.generator.lock;

import org.jspecify.annotations.NullMarked;
