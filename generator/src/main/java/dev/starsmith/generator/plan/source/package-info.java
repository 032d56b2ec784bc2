/** How a source tells what changed, and how its rows reach the warehouse. */
@NullMarked
package dev.starsmith.generator.plan.source;

import org.jspecify.annotations.NullMarked;
