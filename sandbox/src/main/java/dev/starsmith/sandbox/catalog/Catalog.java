package dev.starsmith.sandbox.catalog;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.Collation;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The databases of one server. */
public final class Catalog {
  /** Shared by all servers, since ids name things in the one PostgreSQL database. */
  private static final AtomicInteger IDS = new AtomicInteger(1000);

  public final Map<String, Database> databases = new ConcurrentHashMap<>();

  /** Changes whenever a definition does. */
  public final AtomicLong version = new AtomicLong();

  public final Database tempdb = newDatabase("tempdb", Collation.TEMPDB);

  /** The option max text repl size, as configured and as in use. */
  public volatile long textLimit = 65_536;

  public volatile long textLimitInUse = textLimit;

  /** An object with the database that holds it. */
  public record Found(Database database, Entity entity) {}

  public static int nextId() {
    return IDS.incrementAndGet();
  }

  public static Database newDatabase(String name, Collation collation) {
    return new Database(nextId(), name, collation);
  }

  public @Nullable Database database(String name) {
    return name.equalsIgnoreCase("tempdb") ? tempdb : databases.get(Name.key(name));
  }

  /** The database that a name points into, if it exists. */
  public @Nullable Database home(Name name, Database current) {
    if (name.parts().size() > 3) {
      throw new Refusal("linked servers, as in " + name);
    }
    return name.database().isEmpty() ? current : database(name.database());
  }

  public @Nullable Found find(Name name, Database current) {
    Database home = home(name, current);
    Entity entity = home == null ? null : home.find(name.schema(), name.last());
    return home == null || entity == null ? null : new Found(home, entity);
  }

  /** Finds an object, following a synonym. */
  public @Nullable Found resolve(Name name, Database current) {
    Found found = find(name, current);
    return found != null && found.entity() instanceof Entity.Synonym synonym
        ? find(synonym.target(), found.database())
        : found;
  }
}
