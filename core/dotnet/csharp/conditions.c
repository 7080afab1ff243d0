/* Which conditions hold. */
#include "core/dotnet/csharp/conditions.h"

#include "core/dotnet/csharp/arguments.h"
#include "core/lens/facts.h"

#define SUCCESS "IsSuccess IsSuccessful Success Succeeded IsOk"
#define FAILURE "IsFailure IsFailed Failure Failed IsError HasError HasErrors"
#define LIBRARY_ENUMS "HttpStatusCode ErrorType ResultStatus Error Result"

static Certainty certainly(bool holds)
{
    return holds ? ALWAYS : NEVER;
}

static Certainty negated(Certainty certainty)
{
    return (Certainty)(ALWAYS - certainty);
}

Certainty certainty_joined(CsOp op, Certainty a, Certainty b)
{
    return (op == CS_OP_AND) == (a < b) ? a : b;
}

/* What holds for all of several values; `first` starts with one. */
static Certainty agreed(bool first, Certainty so_far, Certainty next)
{
    return first || so_far == next ? next : PERHAPS;
}

Supposition supposition_now(const Reader *reader)
{
    return reader->supposition ? *reader->supposition : (Supposition){0};
}

Way way_since(Way way, const Reader *reader, const Supposition *before)
{
    const Supposition now = supposition_now(reader);
    way.decided |= now.uses > before->uses;
    way.undecided |= now.misses > before->misses;
    return way;
}

/* Variables change in ways that are not followed, so only what rests on an outcome is taken as certain. */
static Certainty trusted(Certainty certainty, const Reader *reader, const Supposition *before)
{
    const Supposition now = supposition_now(reader);
    return now.uses > before->uses || now.finds > before->finds ? certainty : PERHAPS;
}

const Typed *type_of_value(Expression value)
{
    const Supposition *supposition = value.frame->reader->supposition;
    if (supposition && supposition->made.node == value.node)
        return supposition->type;
    if (value.node->kind == CS_MEMBER && typed_is_kind(typed_of(value), CS_ENUM))
        return typed_named_by((Expression){value.node->target, value.frame});
    return value.node->kind == CS_NEW ? typed_of(value) : outcome_from_library(value);
}

/* The name of the enum's member that it is; or NULL. */
static const char *member_named(Expression value)
{
    if (value.node->kind != CS_MEMBER && value.node->kind != CS_NAME)
        return NULL;
    const Datum datum = datum_of(value);
    return (datum.frame ? typed_is_kind(datum.frame->owner, CS_ENUM)
                        : text_among(name_of(value.node->target), LIBRARY_ENUMS))
               ? value.node->text
               : NULL;
}

/* The type that `typeof(T)` or `x.GetType()` gives; or NULL. */
static const Typed *type_given(Expression value)
{
    if (value.node->kind == CS_TYPEOF)
        return typed_bind(value.frame, value.node->type);
    const bool asks = value.node->kind == CS_CALL && text_is(name_of(value.node), "GetType");
    const Expressions objects =
        expression_values((Expression){asks ? value.node->callee->target : NULL, value.frame});
    return objects.count == 1 ? type_of_value(objects.items[0]) : NULL;
}

static Certainty same_value(Expression a, Expression b)
{
    if (a.node->kind == CS_NULL || b.node->kind == CS_NULL) {
        const Expression other = a.node->kind == CS_NULL ? b : a;
        return other.node->kind == CS_NULL              ? ALWAYS
               : type_of_value(other) || text_of(other) ? NEVER
                                                        : PERHAPS;
    }
    if (member_named(a) && member_named(b))
        return certainly(text_is(a.node->text, b.node->text));
    /* A kind of error that has a number of its own, as `Error.Custom(422, …)` gives, is none of the
     * library's. */
    if (member_named(b) && text_is(name_of(b.node->target), "ErrorType") && number_of(a) >= 100)
        return NEVER;
    if (type_of_value(a) && type_of_value(b))
        return certainly(a.node == b.node && a.frame->arguments == b.frame->arguments);
    const Typed *left = type_given(a), *right = type_given(b);
    if (left && right)
        return certainly(typed_agree(left, right));
    const char *first = text_of(a), *second = first ? text_of(b) : NULL;
    return !second || strchr(first, *HOLE) || strchr(second, *HOLE) ? PERHAPS
                                                                    : certainly(text_is(first, second));
}

static Certainty equals_any(Expression value, Expression other)
{
    const Expressions others = expression_values(other);
    Certainty certainty = PERHAPS;
    VEC_EACH (each, others)
        certainty = agreed(each == others.items, certainty, same_value(value, *each));
    return certainty;
}

Certainty expressions_equal(Expression a, Expression b)
{
    const Expressions values = expression_values(a);
    Certainty certainty = PERHAPS;
    VEC_EACH (value, values)
        certainty = agreed(value == values.items, certainty, equals_any(*value, b));
    return certainty;
}

static Certainty compared(int left, CsOp op, int right)
{
    if (op == CS_OP_EQUAL || op == CS_OP_NOT_EQUAL)
        return certainly((left == right) == (op == CS_OP_EQUAL));
    if (op == CS_OP_LESS || op == CS_OP_GREATER_EQUAL)
        return certainly((left < right) == (op == CS_OP_LESS));
    return certainly((left > right) == (op == CS_OP_GREATER));
}

Certainty value_has_type(Expression value, const Typed *base)
{
    const Typed *type = type_of_value(value);
    return type && base ? certainly(typed_derives(value.frame->reader, type, base)) : PERHAPS;
}

static Certainty any_matches(const Expressions *values, Expression pattern);

static Certainty matches_shape(Expression value, Expression pattern)
{
    const CsNode *node = pattern.node;
    if (node->conditional || value.node->kind == CS_NULL)
        return certainly(node->conditional);
    Certainty certainty = node->type ? value_has_type(value, typed_bind(pattern.frame, node->type))
                          : type_of_value(value) || text_of(value) ? ALWAYS
                                                                   : PERHAPS;
    VEC_EACH (part, node->list) {
        const Expressions members =
            certainty != NEVER && (*part)->text ? member_values(value, (*part)->text) : (Expressions){0};
        certainty = certainty_joined(CS_OP_AND, certainty,
                                     any_matches(&members, (Expression){(*part)->value, pattern.frame}));
    }
    return certainty;
}

static Certainty matches(Expression value, Expression pattern)
{
    const CsNode *node = pattern.node;
    if (node->kind == CS_UNARY && node->op == CS_OP_NOT)
        return negated(matches(value, (Expression){node->operand, pattern.frame}));
    if (node->kind == CS_BINARY && (node->op == CS_OP_AND || node->op == CS_OP_OR))
        return certainty_joined(node->op, matches(value, (Expression){node->left, pattern.frame}),
                                matches(value, (Expression){node->right, pattern.frame}));
    if (node->kind == CS_PATTERN_TYPE)
        return matches_shape(value, pattern);
    if (node->kind == CS_PATTERN_COMPARE)
        return number_of(value) ? compared(number_of(value), node->op,
                                           number_of((Expression){node->operand, pattern.frame}))
                                : PERHAPS;
    if (node->kind == CS_TRUE || node->kind == CS_FALSE)
        return value.node->kind == CS_TRUE || value.node->kind == CS_FALSE
                   ? certainly(value.node->kind == node->kind)
                   : PERHAPS;
    /* An object is no constant, so a bare name is a type's. */
    const Typed *exact = type_of_value(value);
    if (exact && name_of(node) && !typed_is_kind(exact, CS_ENUM)) {
        const Typed *type = typed_named_by(pattern);
        return value_has_type(value,
                              type ? type : typed_named(value.frame->reader->pool, name_of(node), NULL));
    }
    return equals_any(value, pattern);
}

static Certainty any_matches(const Expressions *values, Expression pattern)
{
    Certainty certainty =
        pattern.node->kind == CS_PATTERN_TYPE && pattern.node->conditional ? ALWAYS : PERHAPS;
    VEC_EACH (value, *values)
        certainty = agreed(value == values->items, certainty, matches(*value, pattern));
    return certainty;
}

/* `errors.Count` or `errors.Length`, compared with a number. A failure is taken to have one error. */
static Certainty count_compared(Expression count, CsOp op, const CsNode *number)
{
    const CsNode *access = count.node->kind == CS_CALL ? count.node->callee : count.node;
    if (number->kind != CS_NUMBER || access->kind != CS_MEMBER || !text_among(access->text, "Count Length"))
        return PERHAPS;
    const Certainty fails = outcome_fails((Expression){access->target, count.frame});
    return fails == PERHAPS ? PERHAPS
                            : compared(fails == ALWAYS, op, number_of((Expression){number, count.frame}));
}

static Certainty is_null(Expression subject, const CsNode *null)
{
    Reader *reader = subject.frame->reader;
    const Typed *type = typed_of(subject);
    if (!typed_is_outcome(reader, type) || supposition_now(reader).thrown)
        return expressions_equal(subject, (Expression){null, subject.frame});
    return typed_is_error(reader, type) ? negated(outcome_fails(subject)) : PERHAPS;
}

Certainty certainty_of_match(Expression subject, const CsNode *pattern)
{
    if (pattern->kind == CS_PATTERN_TYPE && pattern->conditional)
        return ALWAYS;
    if (pattern->kind == CS_UNARY && pattern->op == CS_OP_NOT)
        return negated(certainty_of_match(subject, pattern->operand));
    const Certainty given = pattern->kind == CS_NULL ? argument_is_null(subject) : PERHAPS;
    if (given != PERHAPS)
        return given;
    if (!outcome_has_say(subject))
        return PERHAPS;
    Reader *reader = subject.frame->reader;
    const Supposition before = supposition_now(reader);
    const CsNode *only = pattern->kind == CS_PATTERN_TYPE && !pattern->type && pattern->list.count == 1
                             ? pattern->list.items[0]
                             : NULL;
    Certainty certainty;
    if (pattern->kind == CS_NULL) {
        certainty = is_null(subject, pattern);
    } else if (only && text_among(only->text, SUCCESS " " FAILURE) &&
               (only->value->kind == CS_TRUE || only->value->kind == CS_FALSE)) {
        certainty = outcome_fails(subject);
        certainty = text_among(only->text, FAILURE) == (only->value->kind == CS_TRUE) ? certainty
                                                                                      : negated(certainty);
    } else if (text_among(name_of(subject.node), "Count Length")) {
        certainty = pattern->kind == CS_PATTERN_COMPARE
                        ? count_compared(subject, pattern->op, pattern->operand)
                        : count_compared(subject, CS_OP_EQUAL, pattern);
    } else {
        const Expressions values = expression_values(subject);
        certainty = any_matches(&values, (Expression){pattern, subject.frame});
    }
    return trusted(certainty, reader, &before);
}

static Certainty comparison_holds(Expression comparison)
{
    const CsNode *node = comparison.node;
    const Expression left = {node->left, comparison.frame}, right = {node->right, comparison.frame};
    if (text_among(name_of(node->left), "Count Length"))
        return count_compared(left, node->op, node->right);
    if (node->op != CS_OP_EQUAL && node->op != CS_OP_NOT_EQUAL) {
        const Expressions values = expression_values(left);
        return values.count == 1 && number_of(values.items[0]) && number_of(right)
                   ? compared(number_of(values.items[0]), node->op, number_of(right))
                   : PERHAPS;
    }
    const Certainty equal = node->right->kind == CS_NULL    ? is_null(left, node->right)
                            : node->right->kind == CS_TRUE  ? certainty_of(left)
                            : node->right->kind == CS_FALSE ? negated(certainty_of(left))
                                                            : expressions_equal(left, right);
    return node->op == CS_OP_EQUAL ? equal : negated(equal);
}

static Certainty text_tested(Expression text, const char *test, Expression part)
{
    const Expressions values = expression_values(text);
    const char *whole = values.count == 1 ? text_of(values.items[0]) : NULL;
    const char *sought = whole ? text_of(part) : NULL;
    if (!sought)
        return PERHAPS;
    return certainly(text_is(test, "Contains")   ? text_has_nocase(whole, sought)
                     : text_is(test, "EndsWith") ? text_ends_nocase(whole, sought)
                                                 : text_starts_nocase(whole, sought));
}

static Certainty values_hold(const Expressions *values, const CsNode *asked)
{
    Certainty certainty = PERHAPS;
    VEC_EACH (value, *values) {
        const CsKind kind = value->node->kind;
        const bool is_test =
            kind == CS_BINARY || kind == CS_UNARY || kind == CS_IS || kind == CS_TRUE || kind == CS_FALSE;
        certainty = agreed(value == values->items, certainty,
                           is_test && value->node != asked ? certainty_of(*value) : PERHAPS);
    }
    return certainty;
}

static Certainty library_test_holds(Expression call, Expression receiver)
{
    Reader *reader = call.frame->reader;
    const char *name = name_of(call.node);
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    Expression entry;
    if (text_among(name, "Any All Exists TrueForAll HasError")) {
        const CsTypeRefs *types = call.node->callee->type_arguments;
        const Certainty fails = outcome_fails(receiver);
        if (fails != ALWAYS)
            return fails == NEVER ? certainly(text_among(name, "All TrueForAll")) : PERHAPS;
        if (types)
            return value_has_type(reader->supposition->made, typed_bind(call.frame, types->items[0]));
        Frame *test = first.node ? frame_of_function(call, call.node->list.items[0]) : NULL;
        return test ? certainty_of((Expression){cs_body(test->member), test}) : first.node ? PERHAPS : ALWAYS;
    }
    if (!first.node)
        return PERHAPS;
    if (text_among(name, "ContainsKey TryGetValue"))
        return table_entry(&entry, receiver, first) ? certainly(entry.node) : PERHAPS;
    if (text_among(name, "Contains EndsWith StartsWith"))
        return text_tested(receiver, name, first);
    return text_is(name, "Equals") ? expressions_equal(receiver, first) : PERHAPS;
}

static Certainty leaf_holds(Expression test)
{
    const CsNode *node = test.node;
    if (node->kind == CS_BINARY)
        return node->op >= CS_OP_EQUAL && node->op <= CS_OP_GREATER_EQUAL ? comparison_holds(test) : PERHAPS;
    if (node->kind == CS_CALL && node->callee->kind == CS_MEMBER && !frame_as_declared(test))
        return library_test_holds(test, (Expression){node->callee->target, test.frame});
    const bool is_flag =
        (node->kind == CS_MEMBER || node->kind == CS_NAME) && text_among(node->text, SUCCESS " " FAILURE);
    const Expression holder =
        node->kind == CS_MEMBER ? (Expression){node->target, test.frame} : frame_object(test.frame);
    if (is_flag && holder.node) {
        const Certainty fails = outcome_fails(holder);
        if (fails != PERHAPS ||
            !typed_derives(test.frame->reader, supposition_now(test.frame->reader).type, typed_of(holder)))
            return text_among(node->text, FAILURE) ? fails : negated(fails);
    }
    const Expressions values = expression_values(test);
    return values_hold(&values, node);
}

Certainty certainty_of(Expression condition)
{
    const CsNode *node = condition.node;
    if (!node || !frame_step(condition.frame))
        return PERHAPS;
    const Expression a = {node->first, condition.frame};
    if (node->kind == CS_TRUE || node->kind == CS_FALSE)
        return certainly(node->kind == CS_TRUE);
    if (node->kind == CS_UNARY && node->op == CS_OP_NOT)
        return negated(certainty_of(a));
    if (node->kind == CS_BINARY && (node->op == CS_OP_AND || node->op == CS_OP_OR)) {
        const Certainty left = certainty_of(a);
        return left == certainly(node->op == CS_OP_OR)
                   ? left
                   : certainty_joined(node->op, left,
                                      certainty_of((Expression){node->right, condition.frame}));
    }
    if (node->kind == CS_IS)
        return certainty_of_match(a, node->pattern);
    Reader *reader = condition.frame->reader;
    const Supposition before = supposition_now(reader);
    if (before.thrown && text_is(name_of(node), "HasStarted"))
        return NEVER;
    const Certainty given = certainty_by_argument(condition);
    if (given != PERHAPS)
        return given;
    if (reader->following > DEEPEST_CALL * 4 || !outcome_has_say(condition))
        return PERHAPS;
    reader->following++;
    const Certainty certainty = leaf_holds(condition);
    reader->following--;
    return trusted(certainty, reader, &before);
}
