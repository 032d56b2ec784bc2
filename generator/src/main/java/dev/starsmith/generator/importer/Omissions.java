package dev.starsmith.generator.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What scripts define and a draft leaves out. Like things share one note, which names the first
 * few.
 */
final class Omissions {
  private static final int NAMED = 5;

  enum Cause {
    QUERY("Left out, because a query or the server gives the columns; import with --url"),
    VIEW("Left out, as views and synonyms are; a model may name them as sources"),
    DYNAMIC("Not followed, because dynamic SQL creates or alters the table"),
    RENAME("Not followed, so the draft has the old names and schemas"),
    INCLUDE("Not followed; name the included files too"),
    DROPPED("Left out, because the script drops the table again"),
    NO_TABLE("Not applied, because the scripts create no table of that name and schema");

    private final String words;

    Cause(String words) {
      this.words = words;
    }
  }

  private final Map<Cause, List<String>> found = new TreeMap<>();

  void add(Cause cause, String what, String place) {
    found.computeIfAbsent(cause, unused -> new ArrayList<>()).add(what + " (" + place + ")");
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    found.forEach(
        (cause, all) -> {
          String more = all.size() > NAMED ? ", and " + (all.size() - NAMED) + " more" : "";
          notes.add(
              cause.words
                  + ": "
                  + String.join(", ", all.subList(0, Math.min(NAMED, all.size())))
                  + more
                  + ".");
        });
    return notes;
  }
}
