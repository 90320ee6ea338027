package scheddtop.sample.topic;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;

/**
 * Turns one kind of record into an ad and back. A component is a double, a long, a boolean, an enum, a text, a list of
 * longs, a record whose components stand beside the others, or the whole ad as a daemon gave it.
 */
final class Form<T extends Record> {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    private static final ClassValue<Form<?>> KNOWN = new ClassValue<>() {
        @Override
        protected Form<?> computeValue(Class<?> type) {
            return new Form<>(type.asSubclass(Record.class));
        }
    };

    private record Field(RecordComponent component, String attribute, Holds.@Nullable Text holds) {
        static Field of(RecordComponent component) {
            StoredAs stored = component.getAnnotation(StoredAs.class);
            Holds holds = component.getAnnotation(Holds.class);
            if (component.getType() == String.class && holds == null) {
                throw new IllegalArgumentException(component + " does not say what it holds");
            }
            String name = component.getName();
            return new Field(
                    component,
                    stored != null ? stored.value() : Character.toUpperCase(name.charAt(0)) + name.substring(1),
                    holds == null ? null : holds.value());
        }

        boolean isItemName() {
            return attribute.equals(StoredAs.ITEM_NAME);
        }

        Object in(Record record) {
            return Records.valueOf(component, record);
        }
    }

    private final List<Field> fields;
    private final Constructor<T> constructor;

    private Form(Class<T> type) {
        RecordComponent[] components = type.getRecordComponents();
        this.fields = Arrays.stream(components).map(Field::of).toList();
        try {
            this.constructor = type.getConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(type + " is not public", e);
        }
    }

    @SuppressWarnings("unchecked") // Each form is filed under its own class.
    static <T extends Record> Form<T> of(Class<T> type) {
        return (Form<T>) KNOWN.get(type);
    }

    Optional<String> nameOf(T record) {
        return fields.stream().filter(Field::isItemName).findAny().map(field -> (String) field.in(record));
    }

    Ad write(T record) {
        for (Field field : fields) {
            if (field.in(record) instanceof Ad whole) {
                return whole;
            }
        }
        AdBuilder ad = new AdBuilder();
        write(record, ad);
        return ad.build();
    }

    private void write(Record record, AdBuilder ad) {
        for (Field field : fields) {
            Object value = field.in(record);
            if (value instanceof Record part) {
                of(part.getClass()).write(part, ad);
            } else if (value instanceof Double number) {
                ad.real(field.attribute(), number);
            } else if (value instanceof Long number) {
                ad.integer(field.attribute(), number);
            } else if (value instanceof Boolean truth) {
                ad.integer(field.attribute(), truth ? 1 : 0);
            } else if (value instanceof Enum<?> constant) {
                ad.string(field.attribute(), constant.name().toLowerCase(Locale.ROOT));
            } else if (value instanceof List<?> numbers) {
                ad.string(
                        field.attribute(), numbers.stream().map(String::valueOf).collect(joining(" ")));
            } else if (!field.isItemName()) {
                ad.string(field.attribute(), (String) value);
            }
        }
    }

    T read(String name, Ad ad) {
        return create(
                field -> field.isItemName() ? name : read(field.component().getType(), field.attribute(), ad));
    }

    private static Object read(Class<?> type, String attribute, Ad ad) {
        if (type == double.class) {
            return ad.number(attribute);
        } else if (type == long.class) {
            return (long) ad.numberOr(attribute, 0);
        } else if (type == boolean.class) {
            return ad.number(attribute) == 1;
        } else if (type == Ad.class) {
            return ad;
        } else if (type.isRecord()) {
            return of(type.asSubclass(Record.class)).read("", ad);
        } else if (type == List.class) {
            return NUMBER.matcher(ad.string(attribute))
                    .results()
                    .map(MatchResult::group)
                    .map(Long::valueOf)
                    .toList();
        } else if (type.isEnum()) {
            Object[] constants = type.getEnumConstants();
            for (Object constant : constants) {
                if (((Enum<?>) constant).name().equalsIgnoreCase(ad.string(attribute))) {
                    return constant;
                }
            }
            return constants[0];
        }
        return ad.string(attribute);
    }

    T rewrite(Record record, BiFunction<Holds.Text, String, String> texts, UnaryOperator<Ad> ads) {
        return create(field -> {
            Object value = field.in(record);
            if (value instanceof String text) {
                return texts.apply(requireNonNull(field.holds()), text);
            }
            if (value instanceof Record part) {
                return of(part.getClass()).rewrite(part, texts, ads);
            }
            return value instanceof Ad whole ? ads.apply(whole) : value;
        });
    }

    private T create(Function<Field, Object> value) {
        try {
            return constructor.newInstance(fields.stream().map(value).toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make a " + constructor.getName(), e);
        }
    }
}
