/* What the answers of ASP.NET Core Identity's managers depend on. */
#include "core/dotnet/routes/access/security.h"
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"

static Term input_at(Reading *reading, Expression call, int position)
{
    const Term term =
        meaning_at(reading, (Expression){argument_in(&call.node->list, position, NULL), call.frame}).term;
    return term.kind == TERM_INPUT ? term : (Term){0};
}

static bool is_of_user_manager(Expression call)
{
    const CsNode *callee = call.node->callee;
    return callee->kind == CS_MEMBER &&
           typed_is(typed_of((Expression){callee->target, call.frame}), "UserManager");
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

static const Condition *is_right(Reading *reading, Term sent, const char *usual)
{
    return condition_of_fact(reading,
                             (Condition){.kind = WHEN_VERIFIED,
                                         .left = sent,
                                         .right = meaning_constant(reading, DOC_STRING, usual).term});
}

static const Condition *condition_of_password(Reading *reading, Expression call)
{
    const Term password = input_at(reading, call, 1);
    if (!password.kind)
        return NULL;
    const Condition *right = is_right(reading, password, SAMPLE_PASSWORD);
    if (!text_has(name_of(call.node), "SignIn") || !call.frame->reader->settings->security->confirms_accounts)
        return right;
    const Term confirmed = {TERM_FIELD, .entity = reading->traits->user_entity, .name = "EmailConfirmed"};
    return condition_join(reading->pool, WHEN_ALL, right,
                          condition_compare(reading->pool, confirmed, IS_EQUAL,
                                            meaning_constant(reading, DOC_BOOL, "true").term));
}

static const Condition *condition_of_mailed_code(Reading *reading, Expression call)
{
    const Term code = input_at(reading, call, text_is(name_of(call.node), "ChangeEmailAsync") ? 2 : 1);
    if (code.kind)
        return is_right(reading, code, SAMPLE_CODE);
    const Expression given = value_behind((Expression){argument_in(&call.node->list, 1, NULL), call.frame});
    return text_starts(name_of(given.node), "Generate") ? condition_constant(true)
                                                        : condition_unread(reading, call, ODDS_OPEN, false);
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
    if (text_among(name,
                   "CheckPasswordAsync ChangePasswordAsync PasswordSignInAsync CheckPasswordSignInAsync") &&
        !frame_as_declared(test))
        return condition_of_password(reading, test);
    return text_among(name, "ResetPasswordAsync ConfirmEmailAsync ChangeEmailAsync") &&
                   is_of_user_manager(test)
               ? condition_of_mailed_code(reading, test)
               : NULL;
}

const Condition *password_is_strong(Reading *reading, const Place *call)
{
    const Term sent =
        is_of_user_manager(call->at)
            ? input_at(reading, call->at, text_is(name_of(call->at.node), "CreateAsync") ? 1 : 2)
            : (Term){0};
    return sent.kind && !words_end_with(sent.input.name, "password") &&
                   !text_starts_nocase(input_leaf(sent.input), "password")
               ? condition_compare(reading->pool, sent, IS_EQUAL,
                                   meaning_constant(reading, DOC_STRING, SAMPLE_PASSWORD).term)
               : NULL;
}
