package dev.starsmith.generator.life;

import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.read.Diagnostics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** A value for each trait. */
record Design(Map<Trait, String> traits) {

  /** Draws until the compiler accepts the model, so that the rules of models are stated once. */
  static Design draw(Random random) {
    for (int attempt = 0; attempt < 1000; attempt++) {
      Map<Trait, String> traits = new EnumMap<>(Trait.class);
      for (Trait trait : Trait.values()) {
        traits.put(trait, Events.oneOf(random, trait.choices()));
      }
      Design design = new Design(traits);
      if (design.isValid()) {
        return design;
      }
    }
    throw new IllegalStateException("The compiler accepts none of the models that were drawn.");
  }

  boolean isValid() {
    try {
      Compiler.check(Stage.input(ModelText.of(this)), new Diagnostics());
    } catch (ModelException refused) {
      return false;
    }
    boolean fitsTracking = !is(Trait.FEED, "change_tracking") || !is(Trait.IDENTITY, "unnamed");
    return fitsTracking && !(isAggregate() && is(Trait.IDENTITY, "key"));
  }

  String get(Trait trait) {
    return Objects.requireNonNull(traits.get(trait));
  }

  boolean is(Trait trait, String... values) {
    return List.of(values).contains(get(trait));
  }

  boolean has(Trait trait) {
    return !is(trait, "no");
  }

  Design with(Trait trait, String value) {
    Map<Trait, String> changed = new EnumMap<>(traits);
    changed.put(trait, value);
    return new Design(changed);
  }

  boolean isDimension() {
    return is(Trait.KIND, "dimension");
  }

  boolean isDated() {
    return isDimension() && has(Trait.EFFECTIVE);
  }

  boolean isAggregate() {
    return !isDimension() && has(Trait.AGGREGATE);
  }

  boolean hasReference() {
    return has(Trait.REFERENCE) && !isAggregate();
  }

  boolean replacesByParent() {
    return has(Trait.REPLACE_BY) && !isDimension() && !seesDeletes();
  }

  boolean seesDeletes() {
    return !is(Trait.FEED, "watermark", "rowversion", "sequence");
  }

  /** Whether the feed keeps the states between two loads. Its times are those of the real clock. */
  boolean seesEveryState() {
    return is(Trait.FEED, "cdc", "temporal");
  }

  boolean keeps() {
    return isDated() || (is(Trait.DELETES, "keep") && !is(Trait.KIND, "periodic_snapshot"));
  }

  /** Whether a full read takes away what it does not hold. */
  boolean removes() {
    return !keeps() && (isDimension() || seesDeletes() || is(Trait.DELETES, "remove"));
  }

  boolean versionsName() {
    return isDated()
        || (isDimension() && is(Trait.NAME_SCD, "2", "6"))
        || is(Trait.KIND, "revisioned", "timespan");
  }

  boolean tracksExtra() {
    return is(Trait.EXTRA_COLUMN, "tracked") && isDimension() && hasVersions();
  }

  boolean hasVersions() {
    return versionsName() || (isDimension() && is(Trait.AMOUNT_SCD, "2"));
  }

  @Override
  public String toString() {
    return traits.entrySet().stream()
        .filter(entry -> !entry.getValue().equals(entry.getKey().choices().get(0)))
        .toList()
        .toString();
  }
}
