#include "core/dotnet/routes/access/conditions.h"

static Check read_check(Expression condition, int depth);

static Check negated_if(bool negate, Check check)
{
    check.negated ^= negate;
    return check;
}

static Check about(CheckKind kind, Credential credential, Expression other)
{
    return (Check){credential.reads ? kind : CHECK_UNKNOWN, .right = other, .credential = credential};
}

/* `list.Any(item => …)`: the item stands for the list, or for the claim that the call picks. */
static Check read_predicate(Expression call)
{
    const Expression items = credential_at(call).reads ? call : receiver_of(call);
    Frame *function = frame_inside(call.frame, argument_of(call, 0).node->function);
    return (Check){CHECK_RESULT, .function = frame_given(function, 0, items),
                   .for_every = text_is(name_of(call.node), "All")};
}

/* What `list.FirstOrDefault(item => …)` finds is there if the predicate holds. */
static Check presence_of(Expression value)
{
    const Credential credential = credential_behind(value);
    Expression search = credential.reads ? (Expression){0} : value;
    for (int step = 0; search.node && step < FURTHEST_ORIGIN; step++) {
        const Origins origins = origins_of(search);
        if (origins.count != 1)
            break;
        search = origins.items[0];
    }
    const bool searches =
        search.node && search.node->kind == CS_CALL &&
        text_among(name_of(search.node),
                   "FirstOrDefault SingleOrDefault Find FirstOrDefaultAsync SingleOrDefaultAsync");
    const CsNode *predicate = searches ? argument_of(search, 0).node : NULL;
    return predicate && predicate->kind == CS_LAMBDA ? read_predicate(search)
                                                     : about(CHECK_PRESENT, credential, (Expression){0});
}

/* Either side may be the credential. */
static Check comparison(CheckKind kind, Expression left, Expression right)
{
    const Credential credential = credential_behind(left);
    const Check check =
        credential.reads ? about(kind, credential, right) : about(kind, credential_behind(right), left);
    const bool picks_claim =
        check.credential.reads == READS_CLAIM && text_is(check.credential.member, "Type");
    return picks_claim ? about(CHECK_PRESENT, check.credential, (Expression){0}) : check;
}

static Check equality(Expression left, Expression right, int depth)
{
    const CsNode *other = right.node;
    if (other->kind == CS_TRUE || other->kind == CS_FALSE)
        return negated_if(other->kind == CS_FALSE, read_check(left, depth));
    const bool with_nothing = other->kind == CS_NULL || text_is(name_of(other), "Empty") ||
                              (other->kind == CS_NUMBER && text_among(name_of(left.node), "Count Length"));
    return with_nothing ? negated_if(true, presence_of(left)) : comparison(CHECK_MATCHES, left, right);
}

static Check match(Expression subject, const CsNode *pattern, int depth)
{
    if (pattern->kind == CS_UNARY && pattern->op == CS_OP_NOT)
        return negated_if(true, match(subject, pattern->operand, depth));
    if (pattern->kind == CS_PATTERN_COMPARE)
        return presence_of(subject);
    if (pattern->kind != CS_PATTERN_TYPE)
        return equality(subject, (Expression){pattern, subject.frame}, depth);
    VEC_EACH (part, pattern->list) {
        if (text_is((*part)->text, "Value"))
            return match(subject, (*part)->value, depth);
        if (text_among((*part)->text,
                       "IsAuthenticated Identity.IsAuthenticated User.Identity.IsAuthenticated"))
            return (Check){CHECK_SIGNED_IN, .negated = (*part)->value->kind == CS_FALSE};
    }
    return presence_of(subject);
}

static Check order(Expression condition)
{
    const CsNode *node = condition.node;
    const Expression left = {node->left, condition.frame}, right = {node->right, condition.frame};
    if (text_among(name_of(node->left), "Count Length"))
        return negated_if(node->op == CS_OP_LESS || node->op == CS_OP_LESS_EQUAL, presence_of(left));
    Check check = comparison(CHECK_ABOVE, left, right);
    const bool swapped = check.right.node == node->left;
    const bool or_equal = node->op == CS_OP_LESS_EQUAL || node->op == CS_OP_GREATER_EQUAL;
    check.negated = (node->op == CS_OP_LESS || node->op == CS_OP_LESS_EQUAL) != swapped;
    check.inclusive = or_equal != check.negated;
    return check;
}

static Check read_binary(Expression condition, int depth)
{
    const CsNode *node = condition.node;
    const Expression left = {node->left, condition.frame}, right = {node->right, condition.frame};
    switch (node->op) {
    case CS_OP_AND:
    case CS_OP_OR:
        return (Check){node->op == CS_OP_AND ? CHECK_BOTH : CHECK_EITHER, .left = left, .right = right};
    case CS_OP_EQUAL:
    case CS_OP_NOT_EQUAL:
        return negated_if(node->op == CS_OP_NOT_EQUAL, equality(left, right, depth));
    case CS_OP_LESS:
    case CS_OP_LESS_EQUAL:
    case CS_OP_GREATER:
    case CS_OP_GREATER_EQUAL:
        return order(condition);
    default:
        return node->op == CS_OP_COALESCE ? read_check(left, depth) : (Check){0};
    }
}

static Check read_library_call(Expression call, int depth)
{
    const char *name = name_of(call.node);
    const Expression receiver = receiver_of(call), first = argument_of(call, 0),
                     second = argument_of(call, 1);
    if (!receiver.node)
        return (Check){0};
    if (text_among(name, "FromResult ConfigureAwait GetValueOrDefault"))
        return read_check(text_is(name, "FromResult") ? first : receiver, depth);
    if (first.node && first.node->kind == CS_LAMBDA && text_among(name, "Any AnyAsync All Exists HasClaim"))
        return read_predicate(call);
    if (text_is(name, "Any") && text_is(name_of(first.node), "IsInRole"))
        return about(CHECK_MATCHES, (Credential){READS_CLAIM, .name = CLAIM_ROLE}, receiver);
    if (text_among(name, "IsInRole IsInRoleAsync"))
        return about(CHECK_MATCHES, (Credential){READS_CLAIM, .name = CLAIM_ROLE},
                     second.node ? second : first);
    if (text_is(name, "HasScope")) /* OpenIddict's */
        return about(CHECK_MATCHES, (Credential){READS_CLAIM, .name = "oi_scp"}, first);
    if (text_is(name, "HasClaim"))
        return about(second.node ? CHECK_MATCHES : CHECK_PRESENT, credential_at(call), second);
    if (text_among(name, "IsNullOrEmpty IsNullOrWhiteSpace"))
        return negated_if(true, presence_of(first));
    if (text_among(name, "TryGetValue ContainsKey TryParse TryParseExact Any"))
        return presence_of(call);
    if (text_is(name_of(receiver.node), "HttpMethods") && text_after(name, "Is"))
        return comparison(CHECK_MATCHES, first, expression_of_text(call.frame, text_after(name, "Is")));
    if (text_among(name, "StartsWith StartsWithSegments"))
        return comparison(CHECK_STARTS, receiver, first);
    if (!text_among(name, "Equals Contains SequenceEqual FixedTimeEquals"))
        return (Check){0};
    const bool is_static = text_among(name_of(receiver.node), "string String CryptographicOperations");
    return comparison(CHECK_MATCHES, is_static ? first : receiver, is_static ? second : first);
}

static Check read_call(Expression call, int depth)
{
    Frame *function = frame_of_call(call);
    if (function && cs_has_body(function->member) && function->depth <= DEEPEST_CALL)
        return (Check){CHECK_RESULT, .function = function};
    return read_library_call(call, depth);
}

/* `bool.Parse(x)`, or what `bool.TryParse(x, out var flag)` gives. */
static bool is_parsed_flag(Expression value)
{
    const Local *local = value.node->kind == CS_NAME ? frame_variable(value.frame, value.node).local : NULL;
    return local ? local->origin && text_is(name_of(local->origin), "TryParse")
                 : value.node->kind == CS_CALL && text_among(name_of(value.node), "Parse ToBoolean");
}

static Check read_test(Expression condition, int depth)
{
    const CsNode *pattern = condition.node->pattern;
    const char *type =
        pattern->kind == CS_PATTERN_TYPE && pattern->type ? pattern->type->name : name_of(pattern);
    if (text_among(type,
                   "IAllowAnonymous IAllowAnonymousFilter AllowAnonymousAttribute AllowAnonymousFilter"))
        return about(CHECK_PRESENT, (Credential){READS_METADATA, .name = "AllowAnonymous"}, (Expression){0});
    return match((Expression){condition.node->subject, condition.frame}, pattern, depth);
}

static Check read_check(Expression condition, int depth)
{
    const CsNode *node = condition.node;
    if (!node || ++depth > FURTHEST_ORIGIN || !frame_step(condition.frame))
        return (Check){0};
    if (node->kind == CS_TRUE || node->kind == CS_FALSE)
        return (Check){CHECK_TRUE, .negated = node->kind == CS_FALSE};
    if (node->kind == CS_UNARY && node->op == CS_OP_NOT)
        return negated_if(true, read_check((Expression){node->operand, condition.frame}, depth));
    if (node->kind == CS_BINARY)
        return read_binary(condition, depth);
    if (is_parsed_flag(condition))
        return about(CHECK_MATCHES, credential_behind(condition),
                     expression_of_text(condition.frame, "true"));
    if (node->kind == CS_CALL)
        return read_call(condition, depth);
    if (node->kind == CS_IS)
        return read_test(condition, depth);
    if (node->kind == CS_MEMBER && text_is(node->text, "HasValue"))
        return presence_of(receiver_of(condition));
    const Origins origins = origins_of(condition);
    if (origins.count == 1)
        return read_check(origins.items[0], depth);
    return (Check){.kind = text_is(name_of(node), "IsAuthenticated") ? CHECK_SIGNED_IN : CHECK_UNKNOWN};
}

Check check_of(Expression condition)
{
    return read_check(condition, 0);
}
