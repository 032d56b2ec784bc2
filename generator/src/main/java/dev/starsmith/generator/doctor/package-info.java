/** Asks servers whether a model can be deployed and loaded there, and changes nothing. */
@NullMarked
package dev.starsmith.generator.doctor;

import org.jspecify.annotations.NullMarked;
