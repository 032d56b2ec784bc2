package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.SqlText;
import java.util.Optional;

/** What {@code etl.CheckShape} expects of one column of a table that exists. */
record Expectation(Install install, ColumnDef column) {

  /**
   * Name, type, may be absent, how it is numbered, and the cure if it is missing or of another
   * type.
   */
  String row() {
    boolean isTypeFree =
        install.target().isExternal() && owner().column(column.name().text()).isEmpty();
    boolean isKey = role().filter(Role.KEY::equals).isPresent();
    String common =
        "(%s, %s, %s, %s, "
            .formatted(
                column.name().literal(),
                isTypeFree ? "NULL" : "N'" + column.declaredType() + "'",
                install.isAdopted() && install.table().ownColumns().contains(column.name()) ? 1 : 0,
                column.isIdentity() ? 1 : isKey && owner().layout().sequence() != null ? 2 : 0);
    return common
        + (install.isForeign()
            ? SqlText.literal(ifMissing()) + ",\n " + SqlText.literal(ifOtherType())
            : "N'', N''")
        + ")";
  }

  private Table owner() {
    return install.table().owner();
  }

  private Optional<Role> role() {
    return install.table().isAuxiliary()
        ? Optional.empty()
        : owner().roles().stream()
            .filter(role -> owner().nameOf(role).equals(column.name()))
            .findFirst();
  }

  private Optional<Reference> reference() {
    return owner().references().stream()
        .filter(each -> column.name().matches(each.column()))
        .findFirst();
  }

  private String ifMissing() {
    Role role = role().orElse(null);
    if (role != null) {
      String other =
          role == Role.IS_CURRENT
              ? ", or `without: is_current`"
              : role == Role.KEY && install.target().isCalendar()
                  ? ", or `key: date` under `calendar`"
                  : "";
      return "write `names: {" + Keywords.of(role) + ": ...}`" + other;
    }
    if (reference().isPresent()) {
      return "give the reference its `column`";
    }
    if (owner().standardColumns().contains(column.name().text())) {
      return install.target().key().contains(column.name())
          ? "write `date_column`"
          : "write `standard_columns: false`";
    }
    return install.isAdopted() ? "correct its name, or give it `adopted_from`" : "correct its name";
  }

  /** The question mark stands for the type that it has. */
  private String ifOtherType() {
    Role role = role().orElse(null);
    if (role != null) {
      return switch (role) {
        case KEY ->
            install.target().isCalendar()
                ? "for a date, write `key: date` under `calendar`"
                : "write `surrogate: {type: ?}`";
        case IS_CURRENT,
            IS_ACTIVE,
            IS_DELETED,
            IS_INFERRED,
            REVISION,
            CREATED_LOAD_ID,
            UPDATED_LOAD_ID ->
            "for a whole number, write `types: {" + Keywords.of(role) + ": ?}`";
        default -> "no setting changes that, so alter the column";
      };
    }
    if (reference().isPresent()) {
      return "give its dimension `surrogate: {type: ?}`, or its calendar `key: date`";
    }
    return owner().standardColumns().contains(column.name().text())
        ? "write `standard_columns: false`"
        : "write `type: ?`";
  }
}
