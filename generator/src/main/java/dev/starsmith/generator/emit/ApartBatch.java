package dev.starsmith.generator.emit;

import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlText;
import java.util.ArrayList;
import java.util.List;

/** A batch of its own in which a source is read, where the dialect needs one. */
final class ApartBatch {
  private ApartBatch() {}

  /**
   * The start of the batch, as an expression: it enters the database and copies the feed's
   * variables. They cannot be parameters, because Babelfish undoes a USE after EXEC (), even on an
   * error, but not after sp_executesql.
   */
  static String start(Extract extract) {
    List<String> lines = new ArrayList<>();
    SqlName database = extract.database();
    String use = SqlText.literal(database == null ? "" : "USE " + database + ";");
    lines.add("CAST(" + use + " AS nvarchar(max))");
    extract.shared().forEach(variable -> lines.add(copy(variable.name(), variable.type())));
    return String.join("\n+ ", lines);
  }

  private static String copy(String variable, String type) {
    String text = "REPLACE(CAST(@" + variable + " AS nvarchar(max)), N'''', N'''''')";
    return "N' DECLARE @%s %s = '\n+ COALESCE(N'N''' + %s + N''';', N'NULL;')"
        .formatted(variable, type, text);
  }
}
