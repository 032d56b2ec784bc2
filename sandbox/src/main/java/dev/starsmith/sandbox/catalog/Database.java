package dev.starsmith.sandbox.catalog;

import static java.util.Objects.requireNonNull;

import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.Collation;
import dev.starsmith.sandbox.types.SqlType;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One database: its objects, its settings and the state of its change feeds. */
public final class Database {
  public final int id;
  public final String name;
  public final Map<String, Principal> schemas = new ConcurrentHashMap<>();
  public final Map<String, Principal> principals = new ConcurrentHashMap<>();
  public final Map<Integer, Entity> objects = new ConcurrentHashMap<>();
  public final Map<String, Integer> names = new ConcurrentHashMap<>();
  public final Map<String, Capture> captures = new ConcurrentHashMap<>();
  public final Map<String, Policy> policies = new ConcurrentHashMap<>();
  public final Map<Integer, Integer> schemaOwners = new ConcurrentHashMap<>();
  public final Map<Integer, ChangeJournal> changeJournals = new ConcurrentHashMap<>();
  public final Map<Property, String> properties = new ConcurrentHashMap<>();
  public final Map<String, Space> spaces = new ConcurrentHashMap<>();

  /** The type that each partition function divides by. */
  public final Map<String, SqlType> partitionFunctions = new ConcurrentHashMap<>();

  /** Options by the names of ALTER DATABASE SET, and CDC. */
  public final Map<String, String> options = new ConcurrentHashMap<>();

  /** Committed transactions that the capture job has not read, oldest first. */
  public final Deque<Commit> uncaptured = new ConcurrentLinkedDeque<>();

  /** For each session with an open transaction, the lowest rowversion that it may have used. */
  public final Map<Integer, Long> activeRowVersions = new ConcurrentHashMap<>();

  public final AtomicLong lastLsn = new AtomicLong(0x2A_0000_0100L);
  public volatile long capturedLsn;
  public volatile boolean isSecondary;
  public volatile Collation collation;
  public volatile String fork = newFork();

  public final LocalDateTime created = LocalDateTime.now(ZoneOffset.UTC).withNano(0);

  /** A schema, a role or a user. */
  public record Principal(int id, String name) {}

  /** The key of an extended property, as in sys.extended_properties. */
  public record Property(int classId, int major, int minor, String name) {}

  public record Commit(long transaction, long lsn, LocalDateTime begun, LocalDateTime ended) {}

  Database(int id, String name, Collation collation) {
    this.id = id;
    this.name = name;
    this.collation = collation;
    for (String schema : List.of("dbo", "guest", "INFORMATION_SCHEMA", "sys")) {
      schemas.put(Name.key(schema), new Principal(schemas.size() + 1, schema));
    }
    spaces.put(Name.key(Space.PRIMARY.name()), Space.PRIMARY);
    principals.put("public", new Principal(0, "public"));
    principals.put("dbo", new Principal(1, "dbo"));
    principals.put("db_owner", new Principal(16384, "db_owner"));
  }

  public static String newFork() {
    return UUID.randomUUID().toString().toUpperCase(Locale.ROOT);
  }

  /** The PostgreSQL schema that holds its tables. */
  public String storage() {
    return "d" + id;
  }

  public String rowVersions() {
    return storage() + ".rowversions";
  }

  /** The table that gives each tracked transaction its Change Tracking version. */
  public String commits() {
    return storage() + ".commits";
  }

  public boolean isOn(String option) {
    return "ON".equals(options.get(option));
  }

  public Space defaultFilegroup() {
    return spaces.getOrDefault(
        Name.key(options.getOrDefault("DEFAULT_FILEGROUP", "")), Space.PRIMARY);
  }

  public int compatibilityLevel() {
    return Integer.parseInt(options.getOrDefault("COMPATIBILITY_LEVEL", "130"));
  }

  /** The server passes for SQL Server 2016, unless the database has a level that 2016 lacks. */
  public int serverVersion() {
    return Math.max(13, compatibilityLevel() / 10);
  }

  public long nextLsn() {
    return lastLsn.addAndGet(8);
  }

  private static String key(String schema, String object) {
    return Name.key(schema.isEmpty() ? "dbo" : schema) + '\n' + Name.key(object);
  }

  public @Nullable Entity find(String schema, String object) {
    Integer found = names.get(key(schema, object));
    return found == null ? null : objects.get(found);
  }

  public Table table(int objectId) {
    return (Table) requireNonNull(objects.get(objectId));
  }

  public List<Table> tables() {
    return all(Table.class);
  }

  public <T extends Entity> List<T> all(Class<T> type) {
    return objects.values().stream()
        .filter(type::isInstance)
        .map(type::cast)
        .sorted(Comparator.comparingInt(Entity::id))
        .toList();
  }

  public int schemaId(String schema) {
    return requireNonNull(schemas.get(Name.key(schema))).id();
  }

  public List<Capture> capturesOf(Table table) {
    return captures.values().stream().filter(capture -> capture.source() == table.id()).toList();
  }

  /** The foreign keys that point at a table. */
  public List<Constraint> referencesTo(Table table) {
    return table.isPrivate()
        ? List.of()
        : tables().stream()
            .flatMap(other -> other.constraints.stream())
            .filter(rule -> rule.target() == table.id())
            .toList();
  }

  /** Adds an object, or replaces the one that has its id. */
  public void put(Journal journal, Entity entity) {
    Entity holder = find(entity.schema(), entity.name());
    if (holder != null && holder.id() != entity.id()) {
      throw SqlError.of(
          2714, "There is already an object named '%s' in the database.", entity.name());
    }
    Entity old = objects.get(entity.id());
    journal.set(objects, entity.id(), entity);
    if (holder == null) {
      if (old != null) {
        journal.set(names, key(old.schema(), old.name()), null);
      }
      journal.set(names, key(entity.schema(), entity.name()), entity.id());
    }
  }

  public void remove(Journal journal, int objectId) {
    Entity old = objects.get(objectId);
    if (old == null) {
      return;
    }
    journal.set(names, key(old.schema(), old.name()), null);
    journal.set(objects, objectId, null);
    for (Property property : properties.keySet()) {
      if (property.major() == objectId) {
        journal.set(properties, property, null);
      }
    }
  }
}
