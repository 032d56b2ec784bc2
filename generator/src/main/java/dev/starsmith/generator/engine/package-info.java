/** Runs a compiled model on a server or in the sandbox. */
@NullMarked
package dev.starsmith.generator.engine;

import org.jspecify.annotations.NullMarked;
