package dev.starsmith.generator.life;

/** A broken rule, with the text of a scenario that fails for it. */
record Finding(String rule, String detail, String scenario) {}
