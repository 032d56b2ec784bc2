/** Maven goals, each of which runs one command. */
@NullMarked
package dev.starsmith.maven;

import org.jspecify.annotations.NullMarked;
