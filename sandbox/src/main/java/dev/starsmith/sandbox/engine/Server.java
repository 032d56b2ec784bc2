package dev.starsmith.sandbox.engine;

import dev.starsmith.sandbox.StatementHook;
import dev.starsmith.sandbox.bind.Context;
import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.storage.Cluster;
import dev.starsmith.sandbox.types.Collation;
import dev.starsmith.sandbox.types.Moments;
import dev.starsmith.sandbox.types.SqlType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The state that the sessions of one logical server share. */
public final class Server {
  public final Catalog catalog = new Catalog();
  public final Cluster cluster;
  public final AppLocks locks = new AppLocks();

  /** Held while a transaction takes its place in the order of the change feeds. */
  public final Object commitOrder = new Object();

  public volatile @Nullable StatementHook hook;

  final Set<Session> sessions = ConcurrentHashMap.newKeySet();
  final AtomicInteger sessionIds = new AtomicInteger(50);

  /** A catalog version, and the ids of the temporary tables that a caller had. */
  record Compiled(long version, List<Integer> temporaries) {}

  /** For each procedure, what it last compiled against. */
  final Map<Integer, Compiled> compiled = new ConcurrentHashMap<>();

  final Statistics statistics = new Statistics();

  private final Set<String> schemas = ConcurrentHashMap.newKeySet();
  private Duration shift = Duration.ZERO;
  private boolean frozen;
  private Instant last = Instant.EPOCH;

  public Server(Cluster cluster) {
    this.cluster = cluster;
    Database master = Catalog.newDatabase("master", Collation.DEFAULT);
    catalog.databases.put("master", master);
    cluster.execute(createStorage(master) + ";" + createStorage(catalog.tempdb));
  }

  /** The SQL that makes room for a database, which the server drops when it closes. */
  public String createStorage(Database database) {
    return createSchema(database.storage())
        + "; CREATE SEQUENCE "
        + database.rowVersions()
        + "; SELECT setval('"
        + database.rowVersions()
        + "', 2000)";
  }

  public String createSchema(String name) {
    schemas.add(name);
    return "CREATE SCHEMA " + name;
  }

  public synchronized Instant now() {
    Instant real = Instant.now().truncatedTo(ChronoUnit.MICROS);
    if (!frozen) {
      last = real.isAfter(last) ? real : last.plusNanos(1000);
    }
    return last.plus(shift).truncatedTo(ChronoUnit.MICROS);
  }

  /** A moment as CDC records it: a server-local datetime. */
  public static LocalDateTime local(Instant time) {
    return Moments.round(LocalDateTime.ofInstant(time, Context.LOCAL_ZONE), SqlType.DATETIME);
  }

  public synchronized void shiftClock(Duration by) {
    shift = shift.plus(by);
  }

  public synchronized void freezeClock(boolean stop) {
    now();
    frozen = stop;
  }

  public void endSessions() {
    sessions.forEach(Session::close);
  }

  public void dropStorage() {
    cluster.execute("DROP SCHEMA IF EXISTS " + String.join(", ", schemas) + " CASCADE");
  }
}
