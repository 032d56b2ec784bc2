package dev.starsmith.generator.migration;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column or a reference, as one model has it. */
sealed interface Member {

  /** What the Lineage table calls its sort. */
  String kind();

  String name();

  @Nullable String renamedFrom();

  /** The name of its column in the table. */
  SqlName stored();

  List<UserSql> reads();

  Scd scd();

  /** What tells it from the table's other members. */
  default String id() {
    return id(kind(), name());
  }

  default @Nullable String renamedId() {
    String renamed = renamedFrom();
    return renamed == null ? null : id(kind(), renamed);
  }

  static String id(String kind, String name) {
    return kind + " " + SqlName.fold(name);
  }

  static List<Member> of(Table table, Model model) {
    List<Member> members = new ArrayList<>();
    table.columns().forEach(column -> members.add(new OfColumn(column)));
    table.references().forEach(reference -> members.add(of(reference, model)));
    return members;
  }

  static OfReference of(Reference reference, Model model) {
    Table dimension =
        model.tables().stream()
            .filter(table -> table.name().equalsIgnoreCase(reference.dimension().text()))
            .findFirst()
            .orElseThrow();
    List<UserSql> reads = new ArrayList<>(reference.reads(dimension));
    reference.by().forEach(name -> reads.add(UserSql.column(SqlName.fold(name.text()))));
    Stream.ofNullable(reference.asOfValue()).forEach(reads::add);
    return new OfReference(reference, dimension.object(), reads);
  }

  record OfColumn(Column column) implements Member {
    @Override
    public String kind() {
      return "column";
    }

    @Override
    public String name() {
      return column.name();
    }

    @Override
    public Scd scd() {
      return column.scd();
    }

    @Override
    public @Nullable String renamedFrom() {
      return column.renamedFrom();
    }

    @Override
    public SqlName stored() {
      return new SqlName(column.name());
    }

    @Override
    public List<UserSql> reads() {
      return List.of(column.source());
    }
  }

  record OfReference(Reference reference, ObjectName dimension, List<UserSql> reads)
      implements Member {
    @Override
    public String kind() {
      return "reference";
    }

    @Override
    public String name() {
      return reference.name();
    }

    @Override
    public Scd scd() {
      return reference.scd();
    }

    @Override
    public @Nullable String renamedFrom() {
      return reference.renamedFrom();
    }

    @Override
    public SqlName stored() {
      return new SqlName(reference.column());
    }
  }
}
