package dev.starsmith.generator.check;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Refuses each combination of a source and a table that could not be loaded right. */
final class SourceRules {
  private final Findings findings;
  private final Table table;
  private final Source source;
  private final Span span;

  private SourceRules(Findings findings, Source source) {
    this.findings = findings;
    this.table = findings.table();
    this.source = source;
    this.span = source.span();
  }

  static void check(Findings findings, Source source, Model.Engine engine) {
    if (findings
        .diagnostics()
        .isUnread(source.span(), "system", "query", "changes", "key", "tracks")) {
      return;
    }
    SourceRules rules = new SourceRules(findings, source);
    rules.checkKind();
    rules.checkFeed(engine);
    rules.checkSourceKey();
    rules.checkReplaceBy();
  }

  /** A snapshot adds up only the rows that the source still holds, unless each is remembered. */
  static void checkKeptTotals(Findings findings, Source source) {
    Table table = findings.table();
    findings.conflict(
        table.isAggregated()
            && !source.isIncremental()
            && table.rules().deletes() == LoadRules.Deletes.KEEP
            && source.key().isEmpty()
            && !findings.diagnostics().isUnread(source.span(), "changes", "key"),
        source.span(),
        "under `deletes: keep` an aggregate needs `source.key`, or a purged source row would shrink its total",
        "add `key: [...]` to the source, or write `deletes: remove` if totals should follow the source");
  }

  private void checkKind() {
    findings.conflict(
        table.kind() == Kind.PERIODIC_SNAPSHOT && source.isIncremental(),
        span,
        "a periodic snapshot needs every row in every period, and a change feed brings only the changed ones",
        "write `changes: snapshot`, or `kind: timespan` to keep each state from a feed");
    findings.conflict(
        table.kind().isFact() && source.effective() != null,
        span,
        "`effective` is for dimensions",
        "keep the time as a column, and name it in a reference's `as_of`");
    findings.conflict(
        table.isAdopted() && source.effective() != null,
        span,
        "`effective` rebuilds history from its own log, which would erase the history of an adopted table",
        "adopt it without `effective`, or load the history into a new table");
    findings.conflict(
        table.isAdopted() && table.isAggregated() && source.startAt() != null,
        span,
        "after `start_at`, a group would be added up without its earlier rows",
        "remove `start_at`, so that the first load reads every row");
    findings.conflict(
        table.rules().firstLoadBatch() > 0
            && (table.isEffectiveDated() || table.isAggregated() || table.keepsSourceRows()),
        table.span(),
        "`first_load_batch` cannot go with `effective`, an aggregate or a remembered `source.key`, which must commit with the rows",
        "remove `first_load_batch`");
  }

  private void checkFeed(Model.Engine engine) {
    Source.Changes changes = source.changes();
    boolean isTrackable =
        changes == Source.Changes.CDC || changes == Source.Changes.CHANGE_TRACKING;
    String feed = "`changes: " + Keywords.of(changes) + "`";
    findings.conflict(
        engine == Model.Engine.BABELFISH
            && !source.isRemote()
            && source.isIncremental()
            && (source.showsDeletes() || changes == Source.Changes.ROWVERSION),
        span,
        "Babelfish does not have " + feed,
        "use a watermark or a snapshot, or read a SQL Server as a `remote` system");
    findings.conflict(
        source.query() != null && isTrackable && source.tracks().isEmpty(),
        span,
        feed + " follows tables, and a query does not say which",
        "list them in `tracks`, each with the columns that hold the key");
    findings.conflict(
        source.query() != null && changes == Source.Changes.TEMPORAL,
        span,
        feed + " reads one table's history",
        "write `table`, with `where` and `from` if need be");
    findings.conflict(
        !source.tracks().isEmpty() && !isTrackable,
        span,
        "`tracks` needs `changes: cdc` or `changes: change_tracking`",
        "for a watermark, let the query return the latest stamp of its tables");
    boolean readsByKey = changes == Source.Changes.CHANGE_TRACKING || !source.tracks().isEmpty();
    if (readsByKey && source.key().isEmpty()) {
      for (Column column : table.keyColumns()) {
        findings.conflict(
            column.source().asColumn() == null,
            column.span(),
            "changed rows are read again by their key, and '"
                + column.name()
                + "' is an expression",
            "name the source's primary key in `source.key`");
      }
    }
    int parts = source.key().isEmpty() ? table.key().size() : source.key().size();
    for (Source.Track track : source.tracks()) {
      if (parts > 0
          && track.keys() == null
          && !track.columns().isEmpty()
          && track.columns().size() != parts) {
        findings.error(
            "key-mismatch",
            track.span(),
            "the track %s gives %s column(s), and the key has %s"
                .formatted(track.table().plain(), track.columns().size(), parts),
            "list one for each, in order");
      }
    }
  }

  private void checkSourceKey() {
    findings.conflict(
        table.isAggregated() && source.isIncremental() && source.key().isEmpty(),
        span,
        "an aggregate from an incremental source must know which source row changed",
        "add `key: [...]` to the source (`source.key`), or write `changes: snapshot`");
    if (table.keepsSourceRows()) {
      List<SqlType> types = source.key().stream().map(table::typeOf).toList();
      findings.indexKey(types, 0, source.key().get(0).span(), "`source.key`");
    }
  }

  private void checkReplaceBy() {
    List<Located> parent = table.rules().replaceBy();
    List<SqlType> types = new ArrayList<>();
    for (Located name : parent) {
      Optional<Column> column = findings.column(name, "replace_by");
      column.ifPresent(each -> types.add(each.type()));
      findings.conflict(
          column
              .filter(each -> each.aggregate() != null || each.source().asColumn() == null)
              .isPresent(),
          name.span(),
          "`replace_by` needs a plain source column",
          "compute it in a source `query`");
    }
    if (!parent.isEmpty()) {
      Span at = parent.get(0).span();
      findings.indexKey(types, 0, at, "`replace_by`");
      findings.conflict(
          source.showsDeletes(),
          at,
          "`replace_by` is for watermark, rowversion and sequence sources",
          "remove it: this source shows deletes");
      findings.conflict(
          table.rules().deletes() == LoadRules.Deletes.KEEP,
          at,
          "`replace_by` removes rows, and `deletes: keep` forbids that",
          "remove one of them");
    }
  }
}
