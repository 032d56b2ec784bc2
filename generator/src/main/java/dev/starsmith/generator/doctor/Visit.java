package dev.starsmith.generator.doctor;

import dev.starsmith.runner.jdbc.Batch;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.ServerErrors;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** One open database, and what is found there. */
final class Visit {
  @FunctionalInterface
  interface Check {
    void run() throws SQLException;
  }

  private final String place;
  private final Session session;
  private final Questions questions;
  private final List<Finding> findings;

  Visit(String place, Session session, Questions questions, List<Finding> findings) {
    this.place = place;
    this.session = session;
    this.questions = questions;
    this.findings = findings;
  }

  boolean isBabelfish() {
    return session.isBabelfish();
  }

  List<Row> ask(String question, Object context) throws SQLException {
    return ask(questions.about(question, context));
  }

  List<Row> ask(String script) throws SQLException {
    List<Row> rows = new ArrayList<>();
    try {
      for (Batch batch : Batch.split(script)) {
        session.tables(batch.text()).forEach(table -> rows.addAll(table.rows()));
      }
    } catch (SQLException e) {
      session.recover();
      throw e;
    }
    return rows;
  }

  /** Runs a check. One that the server refuses is reported, and the others still run. */
  void attempt(String what, Check check) {
    try {
      check.run();
    } catch (SQLException e) {
      warn(
          "Not checked: " + what + ". " + ServerErrors.message(e),
          "Ask a DBA to check it, or to run the doctor.");
    }
  }

  /** Says that all is well, unless the checks report anything. */
  void unlessReported(String text, Runnable checks) {
    int before = findings.size();
    checks.run();
    if (findings.size() == before) {
      ok(text);
    }
  }

  void ok(String text) {
    findings.add(new Finding(Finding.Level.OK, place, text, ""));
  }

  void warn(String text, String cure) {
    findings.add(new Finding(Finding.Level.WARN, place, text, cure));
  }

  void fail(String text, String cure) {
    findings.add(new Finding(Finding.Level.FAIL, place, text, cure));
  }
}
