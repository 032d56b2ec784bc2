/** Draws models and what happens to them, and checks the warehouse after each load. */
@NullMarked
package dev.starsmith.generator.life;

import org.jspecify.annotations.NullMarked;
