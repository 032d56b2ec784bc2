package dev.starsmith.sandbox.syntax;

import java.util.ArrayList;
import java.util.List;

/** Parses what follows CREATE SECURITY POLICY or ALTER SECURITY POLICY. */
final class PolicyParser {
  private final Tokens in;
  private final ExpressionParser expressions;

  PolicyParser(Tokens in, ExpressionParser expressions) {
    this.in = in;
    this.expressions = expressions;
  }

  Ddl policy(boolean create) {
    Name name = in.name();
    List<Ddl.Filter> filters = new ArrayList<>();
    if (!create) {
      in.refuse("ADD", "ALTER", "DROP");
    } else if (in.at("ADD")) {
      filters.addAll(in.list(this::filter));
    }
    boolean on = true;
    if (in.accept("WITH", "(")) {
      do {
        boolean isState = in.expectAny("STATE", "SCHEMABINDING").equals("STATE");
        in.expect("=");
        boolean value = in.expectAny("ON", "OFF").equals("ON");
        on = isState ? value : on;
      } while (in.accept(","));
      in.expect(")");
    }
    return new Ddl.SecurityPolicy(name, create, filters, on);
  }

  private Ddl.Filter filter() {
    in.expect("ADD");
    in.refuse("BLOCK");
    in.expect("FILTER", "PREDICATE");
    Name function = in.name();
    in.expect("(");
    List<Expr> arguments = in.at(")") ? List.of() : in.list(expressions::scalar);
    in.expect(")", "ON");
    return new Ddl.Filter(new Source.Invocation(function, arguments, List.of(), ""), in.name());
  }
}
