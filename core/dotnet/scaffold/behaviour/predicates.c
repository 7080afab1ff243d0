/* What the yes-or-no calls of libraries ask. */
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/words.h"

const Condition *condition_of_secret(Reading *reading, Expression call)
{
    const char *name = name_of(call.node);
    if (!text_has(name, "Verify") && !text_has(name, "PasswordAsync") && !text_has(name, "SignInAsync") &&
        !text_starts(name, "Confirm") && !text_is(name, "ValidateToken"))
        return NULL;
    VEC_EACH (argument, call.node->list) {
        const Term term = meaning_at(reading, (Expression){(*argument)->value, call.frame}).term;
        if (term.kind == TERM_INPUT &&
            (name_is_secret(input_leaf(term.input)) || words_end_with(term.input.name, "code")))
            return condition_of_fact(reading, (Condition){.kind = WHEN_VERIFIED, .left = term});
    }
    return NULL;
}

const Condition *condition_of_verdict(Reading *reading, Expression a, Relation relation, const CsNode *b)
{
    const Expression call = value_behind(a);
    const Condition *verified = call.node->kind == CS_CALL && text_among(name_of(b), "Failed Success")
                                    ? condition_of_secret(reading, call)
                                    : NULL;
    return verified
               ? condition_as(reading, verified, (relation == IS_EQUAL) == text_is(name_of(b), "Success"))
               : NULL;
}

const Condition *condition_of_role(Reading *reading, Expression role)
{
    return condition_compare(reading->pool, (Term){.kind = TERM_CALLER, .name = CALLER_ROLE}, IS_EQUAL,
                             meaning_at(reading, role).term);
}

/* A policy that is given a stored resource is taken to ask whose it is. NULL for any other. */
static const Condition *ownership(Reading *reading, Expression resource)
{
    const Typed *type = typed_of(resource);
    const Meaning found = meaning_at(reading, resource);
    const char *entity = is_entity(reading, type)    ? type->name
                         : found.kind == MEANS_FOUND ? found.lookup->entity
                                                     : NULL;
    return entity ? condition_compare(reading->pool,
                                      (Term){.kind = TERM_FIELD, .entity = entity, .name = "Owner"}, IS_EQUAL,
                                      (Term){.kind = TERM_CALLER})
                  : NULL;
}

bool is_role_name(const Reading *reading, const Typed *owner, const char *member)
{
    const RoleTable *roles = &reading->traits->roles;
    return owner && text_is(owner->name, roles->entity) && text_is(member, roles->field);
}

/* `user.Roles.Any(role => role.Name == "Owner")` of the caller's row; NULL for any other call. */
static const Condition *condition_of_listed_role(Reading *reading, Expression call)
{
    const CsNode *list = call.node->callee->target;
    if (!reading->traits->roles.entity || list->kind != CS_MEMBER ||
        meaning_at(reading, (Expression){list->target, call.frame}).term.kind != TERM_CALLER)
        return NULL;
    Frame *function = frame_of_function(call, call.node->list.items[0]);
    const CsNode *test = function ? cs_body(function->member) : NULL;
    return test && test->kind == CS_BINARY && test->op == CS_OP_EQUAL && test->left->kind == CS_MEMBER &&
                   is_role_name(reading, typed_of((Expression){test->left->target, function}),
                                test->left->text)
               ? condition_of_role(reading, (Expression){test->right, function})
               : NULL;
}

const Condition *condition_of_call(Reading *reading, Expression call)
{
    const CsNode *callee = call.node->callee;
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    const Expression target = {callee->kind == CS_MEMBER ? callee->target : NULL, call.frame};
    if (text_among(callee->text, "IsNullOrEmpty IsNullOrWhiteSpace") && first.node)
        return condition_is_blank(reading, first);
    const Condition *known = text_among(callee->text, "Any Exists") && target.node && first.node
                                 ? condition_of_listed_role(reading, call)
                                 : NULL;
    known = known ? known : condition_of_form(reading, call);
    if (known)
        return known;
    if (text_is(callee->text, "IsInRole") ||
        (text_is(callee->text, "RoleExistsAsync") && meaning_at(reading, first).term.kind == TERM_INPUT))
        return condition_of_role(reading, first);
    if (text_is(callee->text, "AuthorizeAsync") && call.node->list.count == 3)
        return ownership(reading, (Expression){argument_in(&call.node->list, 1, "resource"), call.frame});
    if (text_among(callee->text, "All AllAsync TrueForAll") && first.node)
        return condition_of_all(reading, call);
    const Term reply = text_among(callee->text, "Contains ContainsKey TryGetValue")
                           ? meaning_at(reading, target).term
                           : (Term){0};
    if (reply.kind == TERM_REPLY && reply.name)
        return condition_compare(reading->pool, reply, IS_EQUAL, meaning_at(reading, first).term);
    if (text_among(callee->text, "Equals SequenceEqual") && target.node)
        return text_among(name_of(target.node), "string String")
                   ? condition_comparing(reading, first, IS_EQUAL,
                                         (Expression){argument_in(&call.node->list, 1, NULL), call.frame})
                   : condition_comparing(reading, target, IS_EQUAL, first);
    return text_is(callee->text, "Contains") && target.node ? condition_of_membership(reading, target, first)
                                                            : NULL;
}
