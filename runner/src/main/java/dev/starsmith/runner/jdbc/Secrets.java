package dev.starsmith.runner.jdbc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes a URL and a login out of a message that the driver wrote. Every value in the URL counts as
 * secret, because a wrong separator makes a password part of the value before it.
 */
final class Secrets {

  static final String HIDDEN = "***";

  private static final Pattern PROPERTY =
      Pattern.compile(";([^;=]*)=\\s*(?:\\{((?:[^}]|\\}\\})*+)\\}|([^;]*))");
  private static final Pattern SWITCH =
      Pattern.compile("(?i);\\s*(encrypt|trustServerCertificate)\\s*=\\s*(true|false)\\s*");
  private static final Pattern SERVER = Pattern.compile("//([^;]*)");

  private final List<String> values = new ArrayList<>();

  Secrets(String url, @Nullable String user, @Nullable String password) {
    add(url);
    add(user);
    add(password);
    for (Matcher found = PROPERTY.matcher(url); found.find(); ) {
      if (!SWITCH.matcher(found.group()).matches()) {
        add(found.group(2) == null ? found.group(3) : found.group(2).replace("}}", "}"));
      }
    }
    Matcher server = SERVER.matcher(url);
    if (server.find()) {
      Pattern.compile("[:\\\\]").splitAsStream(server.group(1)).forEach(this::add);
    }
    values.sort(Comparator.comparingInt(String::length).reversed());
  }

  String hide(String message) {
    String hidden = message;
    for (String value : values) {
      hidden = hidden.replaceAll("(?iu)(?<!\\w)" + Pattern.quote(value) + "(?!\\w)", HIDDEN);
    }
    return hidden;
  }

  private void add(@Nullable String value) {
    if (value != null && !value.isBlank()) {
      values.add(value.strip());
    }
  }
}
