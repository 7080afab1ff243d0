/* What the answers of ASP.NET Core Identity's managers depend on. */
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"

static Term input_at(Reading *reading, Expression call, int position)
{
    const Term term =
        meaning_at(reading, (Expression){argument_in(&call.node->list, position, NULL), call.frame}).term;
    return term.kind == TERM_INPUT ? term : (Term){0};
}

static Term usual_password(Reading *reading)
{
    return meaning_constant(reading, DOC_STRING, SAMPLE_PASSWORD).term;
}

static bool names_duplicate(const CsNode *node, const char *unused)
{
    (void)unused;
    return text_starts(node->text, "Duplicate");
}

static const Condition *condition_of_duplicate(Reading *reading, Expression any)
{
    const CsNode *errors = any.node->callee->target;
    const Meaning created =
        errors && node_is_member(errors, "Errors") && node_find(any.node, names_duplicate, NULL)
            ? meaning_at(reading, (Expression){errors->target, any.frame})
            : (Meaning){0};
    return created.kind == MEANS_FOUND ? condition_as(reading, condition_of_found(reading, created), false)
                                       : NULL;
}

/* Where the handler goes on to give the role, a user has it after the same request. */
static const Condition *condition_of_given_role(Reading *reading, Expression call)
{
    const CsNode *body = cs_body(call.frame->member);
    if (!input_at(reading, call, 1).kind || !node_find(body, node_is_member, "AddToRoleAsync") ||
        node_find(body, node_is_member, "RemoveFromRoleAsync"))
        return NULL;
    return condition_of_fact(
        reading, (Condition){.kind = WHEN_FOUND,
                             .lookup = pool_copy(reading->pool, &(Lookup){.inserts = true}, sizeof(Lookup))});
}

static const Condition *condition_of_held_role(Reading *reading, Expression call)
{
    const Expression user = {argument_in(&call.node->list, 0, NULL), call.frame};
    const Expression role = {argument_in(&call.node->list, 1, NULL), call.frame};
    return meaning_at(reading, user).term.kind == TERM_CALLER &&
                   meaning_at(reading, role).term.kind == TERM_CONSTANT
               ? condition_of_role(reading, role)
               : condition_of_given_role(reading, call);
}

const Condition *condition_of_identity(Reading *reading, Expression test)
{
    const char *name = name_of(test.node);
    if (text_among(name, "IsLockedOut IsLockedOutAsync IsNotAllowed RequiresTwoFactor") &&
        !datum_of(test).frame)
        return condition_unread(reading, test, ODDS_SELDOM, false);
    if (test.node->kind != CS_CALL)
        return NULL;
    if (text_is(name, "Any"))
        return condition_of_duplicate(reading, test);
    if (text_is(name, "IsInRoleAsync"))
        return condition_of_held_role(reading, test);
    const bool checks =
        text_among(name,
                   "CheckPasswordAsync ChangePasswordAsync PasswordSignInAsync CheckPasswordSignInAsync") &&
        !frame_as_declared(test);
    const Term password = checks ? input_at(reading, test, 1) : (Term){0};
    return password.kind ? condition_of_fact(reading, (Condition){.kind = WHEN_VERIFIED,
                                                                  .left = password,
                                                                  .right = usual_password(reading)})
                         : NULL;
}

const Condition *password_is_strong(Reading *reading, const Place *call)
{
    const Expression manager = {call->at.node->callee->target, call->at.frame};
    const Term sent =
        typed_is(typed_of(manager), "UserManager")
            ? input_at(reading, call->at, text_is(name_of(call->at.node), "CreateAsync") ? 1 : 2)
            : (Term){0};
    return sent.kind && !words_end_with(sent.input.name, "password") &&
                   !text_starts_nocase(input_leaf(sent.input), "password")
               ? condition_compare(reading->pool, sent, IS_EQUAL, usual_password(reading))
               : NULL;
}
