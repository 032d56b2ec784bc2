package dev.starsmith.generator.render;

import freemarker.template.ObjectWrapper;
import freemarker.template.SimpleNumber;
import freemarker.template.SimpleScalar;
import freemarker.template.TemplateBooleanModel;
import freemarker.template.TemplateHashModel;
import freemarker.template.TemplateMethodModelEx;
import freemarker.template.TemplateModel;
import freemarker.template.TemplateModelException;
import freemarker.template.TemplateNumberModel;
import freemarker.template.TemplateScalarModel;
import freemarker.template.TemplateSequenceModel;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Shows a context to templates: a public method without parameters is a property, any other is
 * called, and the object prints as its {@code toString}. A name that the context lacks is an error
 * even under {@code ??}. Each property is computed once for each place that the object is read
 * from.
 */
final class ContextWrapper implements ObjectWrapper {
  private static final ClassValue<Map<String, Method>> METHODS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          Map<String, Method> methods = new HashMap<>();
          for (Method method : type.getMethods()) {
            method.trySetAccessible();
            methods.put(method.getName(), method);
          }
          return methods;
        }
      };

  @Override
  public @Nullable TemplateModel wrap(@Nullable Object value) {
    if (value == null || value instanceof TemplateModel) {
      return (TemplateModel) value;
    } else if (value instanceof String text) {
      return new SimpleScalar(text);
    } else if (value instanceof Boolean flag) {
      return flag ? TemplateBooleanModel.TRUE : TemplateBooleanModel.FALSE;
    } else if (value instanceof Number number) {
      return new SimpleNumber(number);
    }
    return value instanceof List<?> list ? new Items(list) : new Members(value);
  }

  static Object unwrap(Object model, Class<?> wanted) throws TemplateModelException {
    if (model instanceof Items items) {
      return items.list;
    }
    if (wanted == int.class && model instanceof TemplateNumberModel number) {
      return number.getAsNumber().intValue();
    }
    if (model instanceof TemplateBooleanModel flag) {
      return flag.getAsBoolean();
    }
    return model instanceof Members members && wanted != String.class
        ? members.value
        : ((TemplateScalarModel) model).getAsString();
  }

  private final class Items implements TemplateSequenceModel {
    private final List<?> list;

    Items(List<?> list) {
      this.list = list;
    }

    @Override
    public @Nullable TemplateModel get(int index) {
      return index < list.size() ? wrap(list.get(index)) : null;
    }

    @Override
    public int size() {
      return list.size();
    }
  }

  private final class Members implements TemplateHashModel, TemplateScalarModel {
    private final Object value;
    private final Map<String, TemplateModel> known = new ConcurrentHashMap<>();

    Members(Object value) {
      this.value = value;
    }

    @Override
    public @Nullable TemplateModel get(String name) throws TemplateModelException {
      TemplateModel member = known.get(name);
      if (member == null) {
        Method method = METHODS.get(value.getClass()).get(name);
        if (method == null) {
          throw new TemplateModelException(value.getClass().getSimpleName() + " has no " + name);
        }
        member =
            method.getParameterCount() == 0
                ? call(method, List.of())
                : (TemplateMethodModelEx) arguments -> call(method, arguments);
        if (member != null) {
          known.put(name, member);
        }
      }
      return member;
    }

    private @Nullable TemplateModel call(Method method, List<?> arguments)
        throws TemplateModelException {
      Class<?>[] types = method.getParameterTypes();
      if (types.length != arguments.size()) {
        throw new TemplateModelException(
            method.getName() + " takes " + types.length + " argument(s)");
      }
      Object[] values = new Object[types.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = unwrap(arguments.get(i), types[i]);
      }
      try {
        return wrap(method.invoke(value, values));
      } catch (IllegalAccessException | InvocationTargetException e) {
        throw new TemplateModelException("cannot call " + method.getName(), e);
      }
    }

    @Override
    public boolean isEmpty() {
      return false;
    }

    @Override
    public String getAsString() {
      return value.toString();
    }
  }
}
