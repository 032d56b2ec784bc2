package dev.starsmith.generator.plan.source;

import dev.starsmith.generator.model.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The changes that Change Data Capture took from the log. */
public record Cdc(Source source, boolean appliesInOrder, boolean keepsDeleted) implements Feed {
  @Override
  public Source.Changes kind() {
    return Source.Changes.CDC;
  }

  @Override
  public List<Variable> variables() {
    List<Variable> variables = new ArrayList<>();
    variables.add(Variable.stored("MarkLsn", "binary(10)"));
    variables.add(Variable.MARK_TIME);
    variables.add(Variable.stored("CopiedUntil", "datetime2"));
    Stream.of("FromLsn", "ToLsn", "MinLsn")
        .forEach(name -> variables.add(Variable.local(name, "binary(10)")));
    if (watchesOffset()) {
      variables.add(Variable.FEED_STATE);
    }
    if (watchesTurn()) {
      variables.add(Variable.local("TurnLsn", "binary(10)"));
    }
    if (checksDeletes()) {
      variables.add(Variable.local("KeyMayRepeat", "bit"));
    }
    if (source.table() != null) {
      variables.add(Variable.local("Instance", "nvarchar(128)"));
    } else {
      for (int track = 1; track <= source.tracks().size(); track++) {
        variables.add(Variable.local("Instance" + track, "nvarchar(128)"));
      }
    }
    return variables;
  }

  @Override
  public boolean isDynamic(Transport transport) {
    return !isWrapped(transport);
  }

  @Override
  public boolean isWrapped(Transport transport) {
    return source.table() != null && transport == Transport.DIRECT;
  }

  @Override
  public boolean isCaptured() {
    return source.isOrdered();
  }

  @Override
  public boolean drains() {
    return source.isOrdered();
  }

  @Override
  public boolean watchesOffset() {
    return drains() && appliesInOrder && source.serverTimeZone() == null;
  }

  @Override
  public boolean watchesTurn() {
    return drains() && appliesInOrder && source.serverTimeZone() != null;
  }

  @Override
  public boolean checksDeletes() {
    return source.isOrdered() && !keepsDeleted;
  }
}
