package scheddtop.classad.expr;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.classad.Ad;

/** An attribute as an expression names it. */
public record Name(Side side, String attribute) {
    public enum Side {
        MY,
        TARGET,
        /** A bare name is the ad's own if it has one, and otherwise the target's. */
        EITHER
    }

    /** The name that an expression is, if it is nothing else. */
    public static Optional<Name> of(Expression expression) {
        if (expression instanceof Expression.Reference bare) {
            return Optional.of(new Name(Side.EITHER, bare.name()));
        }
        if (expression instanceof Expression.Select select && select.owner() instanceof Expression.Reference ad) {
            return Stream.of(Side.MY, Side.TARGET)
                    .filter(side -> side.name().equalsIgnoreCase(ad.name()))
                    .findAny()
                    .map(side -> new Name(side, select.name()));
        }
        return Optional.empty();
    }

    /** Every name that is written in an expression. */
    public static Stream<Name> in(Expression expression) {
        return of(expression)
                .map(Stream::of)
                .orElseGet(() -> parts(expression).stream().flatMap(Name::in));
    }

    /** The attribute in the lower case by which names are compared. */
    public String key() {
        return attribute.toLowerCase(Locale.ROOT);
    }

    /** Whether, written in an ad, it means an attribute of that ad. */
    public boolean isOwnIn(Ad ad) {
        return side == Side.MY || (side == Side.EITHER && ad.has(attribute));
    }

    Expression definition(Ad ad, Ad target) {
        return Expression.of(isOwnIn(ad) ? ad : target, attribute);
    }

    private static List<Expression> parts(Expression expression) {
        if (expression instanceof Expression.Binary binary) {
            return List.of(binary.left(), binary.right());
        } else if (expression instanceof Expression.Parenthesized group) {
            return List.of(group.inner());
        } else if (expression instanceof Expression.Unary unary) {
            return List.of(unary.operand());
        } else if (expression instanceof Expression.Call call) {
            return call.arguments();
        } else if (expression instanceof Expression.Conditional choice) {
            return List.of(choice.condition(), choice.then(), choice.otherwise());
        } else if (expression instanceof Expression.ListOf list) {
            return list.items();
        } else if (expression instanceof Expression.Select select) {
            return List.of(select.owner());
        } else if (expression instanceof Expression.Subscript subscript) {
            return List.of(subscript.owner(), subscript.index());
        }
        return List.of();
    }
}
