/* C#'s tests, patterns and guards, as conditions on a request and the store. */
#include "core/dotnet/csharp/outcomes.h"
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/words.h"

#define RESULT_FLAGS "IsSuccess IsError IsFailure IsFailed"

/* What is asked of a value, or of one part of it. */
typedef struct {
    Relation relation;
    Term constant;
    const char *member; /* may be NULL */
    int element;        /* of a tuple, from 1; else 0 */
} Question;

static const Condition *test(Reading *reading, Expression value, Relation relation, Term constant);
static const Condition *ask(Reading *reading, Expression value, Question question);

static Term constant(Reading *reading, DocKind kind, const char *text)
{
    return meaning_constant(reading, kind, text).term;
}

static const Condition *both(const Reading *reading, const Condition *a, const Condition *b)
{
    return condition_join(reading->pool, WHEN_ALL, a, b);
}

static const Condition *either(const Reading *reading, const Condition *a, const Condition *b)
{
    return condition_join(reading->pool, WHEN_ANY, a, b);
}

const Condition *condition_as(const Reading *reading, const Condition *condition, bool truth)
{
    return truth ? condition : condition_opposite(reading->pool, condition);
}

const Condition *condition_of_fact(const Reading *reading, Condition condition)
{
    return pool_copy(reading->pool, &condition, sizeof condition);
}

const Condition *condition_is_null(Reading *reading, Expression value)
{
    return test(reading, value, IS_EQUAL, constant(reading, DOC_NULL, "null"));
}

const Condition *condition_is_blank(Reading *reading, Expression value)
{
    return test(reading, value, IS_EQUAL, constant(reading, DOC_STRING, ""));
}

const Condition *condition_of_status(Reading *reading, Term status)
{
    return condition_compare(reading->pool,
                             (Term){.kind = TERM_REPLY_STATUS, .call = reading->behaviour->downstreams.count},
                             IS_EQUAL, status);
}

const Condition *condition_of_found(const Reading *reading, Meaning search)
{
    const Condition *found = condition_of_fact(
        reading, (Condition){.kind = WHEN_FOUND, .lookup = search.lookup, .negated = search.lookup->inserts});
    return search.demands ? both(reading, found, search.demands) : found;
}

/* ---- A value against a constant ---- */

/* `yes` says which of two outcomes a comparison with the constant holds for: something, true or one, against
 * null, false or none. */
static const Condition *two_valued(Reading *reading, const Condition *yes, Relation relation, Term other)
{
    const DocKind kind = other.value->kind;
    const Doc *present =
        doc_scalar(reading->pool, kind == DOC_NULL ? DOC_STRING : kind, kind == DOC_BOOL ? "true" : "1");
    const Doc *absent = doc_scalar(reading->pool, kind, kind == DOC_BOOL ? "false" : "0");
    const Truth if_present = values_relate(present, relation, other.value);
    if (kind == DOC_STRING || if_present == values_relate(absent, relation, other.value))
        return condition_unknown();
    return condition_as(reading, yes, if_present == TRUTH_TRUE);
}

const Condition *condition_of_meaning(Reading *reading, Meaning meaning, Relation relation, Term other)
{
    const Term term = meaning.term;
    if (meaning.is_list && other.value->kind == DOC_NULL)
        return condition_constant(relation == IS_UNEQUAL);
    if (meaning.picked && name_is_id(meaning.picked->name) && other.value->text &&
        !other.value->text[strspn(other.value->text, "0-")])
        other = constant(reading, DOC_NUMBER, "0"); /* the key of nothing */
    else if (meaning.picked && !meaning.is_list && other.value->kind != DOC_NULL) {
        const Condition *is_so = both(reading, condition_of_found(reading, meaning),
                                      condition_compare(reading->pool, *meaning.picked,
                                                        relation == IS_UNEQUAL ? IS_EQUAL : relation, other));
        return condition_as(reading, is_so, relation != IS_UNEQUAL);
    }
    if (meaning.kind == MEANS_FOUND)
        return two_valued(reading, condition_of_found(reading, meaning), relation, other);
    if (meaning.kind == MEANS_VALIDATION)
        return two_valued(reading,
                          condition_of_fact(reading, (Condition){.kind = WHEN_VALID,
                                                                 .negated = other.value->kind == DOC_NUMBER}),
                          relation, other);
    if (meaning.kind != MEANS_TERM || (term.kind == TERM_REPLY && !term.name))
        return other.value->kind == DOC_NULL ? condition_constant(relation == IS_UNEQUAL)
                                             : condition_unknown();
    if (term.kind == TERM_REPLY && text_among(term.name, "IsSuccessStatusCode IsSuccessful"))
        return two_valued(reading, condition_of_status(reading, constant(reading, DOC_NUMBER, "200")),
                          relation, other);
    if (term.kind == TERM_CALLER && text_is(term.name, CALLER_ROW) && other.value->kind != DOC_NULL)
        return two_valued(
            reading, condition_compare(reading->pool, term, IS_UNEQUAL, constant(reading, DOC_NULL, "null")),
            relation, other);
    if (term.measured &&
        (other.value->kind == DOC_BOOL || (term.kind == TERM_REPLY && other.value->kind == DOC_NULL)))
        return two_valued(
            reading, condition_compare(reading->pool, term, IS_GREATER, constant(reading, DOC_NUMBER, "0")),
            relation, other);

    /* `TryParse(text, …)` and `Headers.TryGetValue(…)` mean their input, yet are no flags that it holds. */
    if (term.kind == TERM_INPUT && other.value->kind == DOC_BOOL &&
        !(meaning.schema && meaning.schema->type == SCHEMA_BOOLEAN))
        return two_valued(
            reading, condition_compare(reading->pool, term, IS_UNEQUAL, constant(reading, DOC_NULL, "null")),
            relation, other);
    return condition_compare(reading->pool, term, relation, other);
}

static bool can_be_arranged(const Condition *condition)
{
    return condition_has(condition, WHEN_FOUND) || condition_has(condition, WHEN_VERIFIED) ||
           (condition_has(condition, WHEN_COMPARED) && !condition_has(condition, WHEN_UNKNOWN));
}

/* A function is read for when it fails, as its guards say that and its last `return` does not. */
static const Condition *test_returned(Reading *reading, Expression call, Frame *callee, Question question)
{
    const Doc *other = question.constant.value;
    const bool is_part = question.member || question.element;
    const Places returns = returns_in(reading, callee);
    const bool asks_success =
        is_part ? returns.count > 1 && condition_is_sure(ask(reading, vec_last(&returns)->at, question))
        : other->kind == DOC_BOOL ? (question.relation == IS_EQUAL) == text_is(other->text, "true")
                                  : question.relation == IS_UNEQUAL;
    Question asked = question;
    asked.relation ^= asks_success;
    const Condition *any = condition_constant(false);
    VEC_EACH (place, returns) {
        const Condition *gives = ask(reading, (*place)->at, asked);
        if (!condition_is_never(gives))
            any = either(reading, any,
                         can_be_arranged(gives) && !(*place)->parent
                             ? gives
                             : both(reading, condition_guarding(reading, *place), gives));
    }
    const Meaning sought = is_part || can_be_arranged(any) ? (Meaning){0} : search_by_name(reading, call);
    if (sought.kind == MEANS_FOUND && condition_has(any, WHEN_UNKNOWN))
        return condition_of_meaning(reading, sought, question.relation, question.constant);
    return returns.count ? condition_as(reading, any, !asks_success) : condition_unknown();
}

/* Whether what a function gives as a library's result is a failure; NULL if that is not plain. */
static const Condition *is_failure(Expression result)
{
    Reader *reader = result.frame->reader;
    const char *name = name_of(result.node);
    const Typed *type = typed_of(result);
    if (text_among(name, "Success Ok Created NoContent Updated Deleted") &&
        text_is(name_of(result.node->kind == CS_CALL ? result.node->callee->target : result.node->target),
                "Result"))
        return condition_constant(false);
    if (outcome_from_library(result) || typed_is_error(reader, type))
        return condition_constant(true);
    return type && type->source && !typed_is_outcome(reader, type) ? condition_constant(false) : NULL;
}

/* A part of a tuple, or of an object that tells how a function has fared. */
static const Condition *test_part(Reading *reading, Expression whole, Question question)
{
    const CsNode *node = whole.node;
    const bool asks_flag = text_among(question.member, RESULT_FLAGS) &&
                           !datum_in(whole.frame->reader, typed_of(whole), question.member).frame;
    const Condition *failed = asks_flag ? is_failure(whole) : NULL;
    if (failed)
        return two_valued(reading, condition_as(reading, failed, !text_is(question.member, "IsSuccess")),
                          question.relation, question.constant);
    Frame *callee = node->kind == CS_CALL ? frame_of_call(whole) : NULL;
    if (callee && cs_has_body(callee->member))
        return test_returned(reading, whole, callee, question);
    if (node->kind == CS_TUPLE)
        return test(
            reading,
            (Expression){argument_in(&node->list, question.element - 1, question.member), whole.frame},
            question.relation, question.constant);
    if (node->kind != CS_NEW || !question.member)
        return condition_unknown();
    return condition_of_meaning(
        reading, meaning_of_member(reading, meaning_at(reading, whole), typed_of(whole), question.member),
        question.relation, question.constant);
}

/* Turns `result.Failed`, or a local from `var (value, error) = …`, into a question about the whole. */
static Expression whole_behind(Reading *reading, Expression part, Question *question)
{
    const CsNode *node = part.node;
    const Variable variable = node->kind == CS_NAME ? frame_variable(part.frame, node) : (Variable){0};
    const CsNode *origin = variable.local ? variable.local->origin : NULL;
    if (origin && origin->kind == CS_ASSIGN) {
        question->element = element_given(variable.local);
        return (Expression){question->element ? origin->right : NULL, variable.frame};
    }
    const Expression whole = {node->kind == CS_MEMBER ? node->target : NULL, part.frame};
    const CsNode *made = whole.node ? value_behind(whole).node : NULL;
    const Meaning meaning =
        made && made->kind == CS_CALL ? meaning_at(reading, whole) : (Meaning){.kind = MEANS_FOUND};
    question->member = node->text;
    /* A call that is named like a search may give an object that tells how it has fared. */
    const bool is_outcome =
        meaning.lookup && meaning.kind == MEANS_FOUND && is_envelope(reading, typed_of(whole));
    return is_outcome || meaning.kind == MEANS_OBJECT || (meaning.kind == MEANS_TERM && !meaning.term.kind)
               ? whole
               : (Expression){0};
}

static const Condition *condition_of_node(Reading *reading, Expression at);

static const Condition *test_branches(Reading *reading, Expression choice, Question question)
{
    const CsNode *node = choice.node;
    const Condition *first = condition_of(reading, (Expression){node->condition, choice.frame});
    const Condition *second = condition_as(reading, first, false);
    const Condition *then = ask(reading, (Expression){node->then, choice.frame}, question);
    const Condition *otherwise = ask(reading, (Expression){node->otherwise, choice.frame}, question);

    /* Beside a branch that surely gives it, the other needs no test, which a wish would seek to undo. */
    return either(reading, condition_is_sure(otherwise) ? then : both(reading, first, then),
                  condition_is_sure(then) && !condition_is_sure(otherwise)
                      ? otherwise
                      : both(reading, second, otherwise));
}

static const Condition *test_arms(Reading *reading, Expression choice, Question question)
{
    const Condition *any = condition_constant(false);
    VEC_EACH (arm, choice.node->list) {
        const Condition *gives = ask(reading, (Expression){(*arm)->result, choice.frame}, question);
        if (!condition_is_never(gives))
            any = either(reading, any, both(reading, condition_of_arm(reading, choice, *arm), gives));
    }
    return any;
}

/* A library's result that holds what a search finds has failed when that finds nothing. */
static const Condition *condition_of_result(Reading *reading, Expression flag)
{
    const Expression result = {flag.node->target, flag.frame};
    const Meaning held = meaning_at(reading, result);
    return held.kind == MEANS_FOUND && !held.is_list && typed_is_outcome(flag.frame->reader, typed_of(result))
               ? condition_as(reading, condition_of_found(reading, held),
                              text_is(flag.node->text, "IsSuccess"))
               : NULL;
}

/* `found.Count == ids.Count`, of the one id that a test sends; NULL for any other comparison. */
static const Condition *all_are_found(const Reading *reading, Meaning found, Relation relation, Meaning ids)
{
    if (found.kind != MEANS_FOUND || ids.term.kind != TERM_INPUT || !ids.term.measured ||
        relation >= IS_GREATER)
        return NULL;
    VEC_EACH (key, found.lookup->keys)
        if (text_starts(key->input.name, ids.term.input.name))
            return condition_as(reading, condition_of_found(reading, found),
                                relation == IS_EQUAL || relation == IS_AT_LEAST);
    return NULL;
}

/* That `ids.Except(found)` has items; NULL for any other list. */
static const Condition *some_are_missing(Reading *reading, Expression list)
{
    list = value_behind(list);
    if (list.node->kind == CS_CALL && text_starts(name_of(list.node), "To") &&
        list.node->callee->kind == CS_MEMBER)
        list.node = list.node->callee->target;
    if (list.node->kind != CS_CALL || !text_is(name_of(list.node), "Except"))
        return NULL;
    Meaning ids = meaning_at(reading, (Expression){list.node->callee->target, list.frame});
    ids.term.measured = true;
    return all_are_found(
        reading, meaning_at(reading, (Expression){argument_in(&list.node->list, 0, NULL), list.frame}),
        IS_UNEQUAL, ids);
}

/* When `x.HasValue`, `errors.Count` or the like is true or above zero; NULL for anything else. */
static const Condition *condition_of_flag(Reading *reading, Expression at, Term other)
{
    const CsNode *access = at.node->kind == CS_CALL && !at.node->list.count ? at.node->callee : at.node;
    const Expression owner = {access->kind == CS_MEMBER ? access->target : NULL, at.frame};
    if (access->kind == CS_NULL) /* `default` */
        return other.value->kind == DOC_BOOL ? condition_constant(false) : NULL;
    if (owner.node && text_among(access->text, RESULT_FLAGS) && !datum_of(at).frame)
        return condition_of_result(reading, at);
    if (text_among(name_of(access), "ValidationFailed ErrorCount"))
        return condition_of_complaints(reading, at, NULL);
    if (owner.node && text_is(access->text, "HasValue") && !datum_of(at).frame)
        return condition_as(reading, condition_is_null(reading, owner), false);
    if (text_is(name_of(owner.node), "ModelState") && text_is(access->text, "IsValid")) {
        const Condition *refused = condition_of_complaints(reading, at, NULL);
        return refused ? both(reading, condition_of_fact(reading, (Condition){.kind = WHEN_VALID}),
                              condition_as(reading, refused, false))
                       : NULL;
    }
    if (!owner.node || !text_among(access->text, "Count Length Any"))
        return NULL;
    const Condition *missing = some_are_missing(reading, owner);
    return missing || text_is(access->text, "Length") ? missing : condition_of_filled(reading, owner);
}

/* The receiver, where it compares with the constant just as its member does; else NULL. */
static const CsNode *tested_instead(Expression at, Term other)
{
    const CsNode *node = at.node;
    if (node->kind == CS_CALL)
        return node->callee->conditional && other.value->kind == DOC_NULL ? node->callee->target : NULL;
    if (node->kind != CS_MEMBER)
        return NULL;
    const bool unwraps = text_is(node->text, "Succeeded") ||
                         (text_is(node->text, "Result") && text_ends(name_of(node->target), "Async"));
    return (node->conditional && name_is_id(node->text) && other.value->kind == DOC_NULL) ||
                   (unwraps && !datum_of(at).frame)
               ? node->target
               : NULL;
}

static const Condition *test_node(Reading *reading, Expression at, Relation relation, Term other)
{
    const CsNode *node = at.node;

    const CsNode *same = tested_instead(at, other);
    if (same)
        return test(reading, (Expression){same, at.frame}, relation, other);
    const Condition *flag = condition_of_identity(reading, at);
    flag = flag ? flag : condition_of_flag(reading, at, other);
    if (flag)
        return two_valued(reading, flag, relation, other);
    const Condition *verified = node->kind == CS_CALL ? condition_of_secret(reading, at) : NULL;
    if (verified)
        return other.value->kind == DOC_BOOL ? two_valued(reading, verified, relation, other)
                                             : condition_unknown();
    const Condition *whole = other.value->kind == DOC_BOOL ? condition_of_node(reading, at) : NULL;
    if (whole)
        return two_valued(reading, whole, relation, other);
    Frame *callee = node->kind == CS_CALL && !is_call_out(at) ? frame_of_call(at) : NULL;
    const Meaning meaning = meaning_at(reading, at);
    if (callee && cs_has_body(callee->member) && !takes_specification(at) &&
        (meaning.term.kind != TERM_CALLER || text_is(meaning.term.name, CALLER_ROW)) &&
        other.value->kind != DOC_NUMBER)
        return test_returned(reading, at, callee, (Question){.relation = relation, .constant = other});
    Question question = {.relation = relation, .constant = other};
    const Expression larger = whole_behind(reading, at, &question);
    const Condition *of_part = larger.node ? ask(reading, larger, question) : NULL;
    if (of_part && can_be_arranged(of_part))
        return of_part;
    if (other.value->kind == DOC_BOOL && meaning_is_unknown(meaning) &&
        !(of_part && frame_of_call(value_behind(larger))))
        return two_valued(reading, unread_test(reading, at), relation, other);
    return condition_of_meaning(reading, meaning, relation, other);
}

/* For an envelope that is filled in step by step; `at_first` is the answer for it as it was created. */
static const Condition *after_assignments(Reading *reading, Expression local, Question question,
                                          const Condition *at_first)
{
    const Places assignments = assignments_in(reading, local.frame, local.node->text, question.member);
    const Condition *any = condition_constant(false);
    VEC_EACH (place, assignments) {
        const Condition *guard = condition_guarding(reading, *place);
        const Expression value = {(*place)->at.node->right, local.frame};
        const Condition *holds = test(reading, value, question.relation, question.constant);
        if (can_be_arranged(holds) || holds->kind == WHEN_ALL)
            any = either(reading, any, both(reading, guard, holds));
        at_first = both(reading, at_first, condition_as(reading, guard, false));
    }
    return either(reading, any, at_first);
}

static const Condition *ask(Reading *reading, Expression value, Question question)
{
    if (!reading_step(reading, value))
        return condition_unknown();
    reading->depth++;
    const Expression at = value_behind(value);
    const Condition *condition = NULL;
    if (at.node->kind == CS_THROW)
        condition = condition_constant(false);
    else if (at.node->kind == CS_CONDITIONAL)
        condition = test_branches(reading, at, question);
    else if (at.node->kind == CS_SWITCH)
        condition = test_arms(reading, at, question);
    else if (question.member || question.element)
        condition = test_part(reading, at, question);
    else
        condition = test_node(reading, at, question.relation, question.constant);
    if (question.member && value.node->kind == CS_NAME && at.node->kind == CS_NEW && at.frame == value.frame)
        condition = after_assignments(reading, value, question, condition);
    reading->depth--;
    return condition;
}

static const Condition *test(Reading *reading, Expression value, Relation relation, Term constant)
{
    return ask(reading, value, (Question){.relation = relation, .constant = constant});
}

/* ---- Expressions ---- */

bool relation_of(Relation *relation, CsOp op)
{
    static const CsOp operators[] = {[IS_EQUAL] = CS_OP_EQUAL,     [IS_UNEQUAL] = CS_OP_NOT_EQUAL,
                                     [IS_LESS] = CS_OP_LESS,       [IS_AT_LEAST] = CS_OP_GREATER_EQUAL,
                                     [IS_GREATER] = CS_OP_GREATER, [IS_AT_MOST] = CS_OP_LESS_EQUAL};
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (operators[i] == op) {
            *relation = (Relation)i;
            return true;
        }
    return false;
}

const Condition *condition_comparing(Reading *reading, Expression a, Relation relation, Expression b)
{
    const Condition *calendar = condition_of_calendar(reading, a, relation, b);
    if (calendar)
        return calendar;
    const Meaning right = meaning_at(reading, b);
    if (right.kind == MEANS_TERM && right.term.kind == TERM_CONSTANT)
        return test(reading, a, relation, right.term);
    const Meaning left = meaning_at(reading, a);
    const Condition *all = all_are_found(reading, left, relation, right);
    all = all ? all : all_are_found(reading, right, relation_mirrored(relation), left);
    if (all)
        return all;
    return left.kind == MEANS_TERM && right.kind == MEANS_TERM
               ? condition_compare(reading->pool, left.term, relation, right.term)
               : condition_unknown();
}

/* `order?.Owner != id` holds too where there is no order. */
static const Condition *or_missing(Reading *reading, const Condition *compared, Expression member,
                                   Relation relation)
{
    const Expression owner = {member.node->target, member.frame};
    if (member.node->kind != CS_MEMBER || !member.node->conditional || relation > IS_UNEQUAL ||
        meaning_at(reading, owner).kind != MEANS_FOUND)
        return compared;
    const Condition *missing = condition_is_null(reading, owner);
    return relation == IS_UNEQUAL ? either(reading, missing, compared)
                                  : both(reading, condition_as(reading, missing, false), compared);
}

static const Condition *condition_of_operator(Reading *reading, Expression at, Relation relation)
{
    const Expression a = {at.node->left, at.frame}, b = {at.node->right, at.frame};
    const Condition *plain = condition_of_verdict(reading, a, relation, b.node);
    plain = plain ? plain : condition_comparing(reading, a, relation, b);
    const bool half_read = plain->kind == WHEN_COMPARED && plain->right.kind == TERM_UNKNOWN;
    if (!half_read && (plain->kind != WHEN_UNKNOWN || plain->at.path))
        return b.node->kind == CS_NULL ? plain : or_missing(reading, plain, a, relation);
    const Condition *reduced = condition_of_amounts(reading, a, relation, b);
    reduced = reduced ? reduced : unread_comparison(reading, at, relation);
    return half_read && reduced->kind == WHEN_UNKNOWN && !reduced->at.path ? plain : reduced;
}

/* NULL for what is no operator or test of its own. */
static const Condition *condition_of_node(Reading *reading, Expression at)
{
    const CsNode *node = at.node;
    const Expression a = {node->first, at.frame}, b = {node->second, at.frame};
    Relation relation = IS_EQUAL;
    if (node->kind == CS_UNARY && node->op == CS_OP_NOT)
        return condition_as(reading, condition_of(reading, a), false);
    if (node->kind == CS_IS)
        return condition_matches(reading, a, node->pattern);
    if (node->kind == CS_CALL)
        return condition_of_call(reading, at);
    if (node->kind == CS_BINARY && (node->op == CS_OP_AND || node->op == CS_OP_OR))
        return condition_join(reading->pool, node->op == CS_OP_AND ? WHEN_ALL : WHEN_ANY,
                              condition_of(reading, a), condition_of(reading, b));
    return node->kind == CS_BINARY && relation_of(&relation, node->op)
               ? condition_of_operator(reading, at, relation)
               : NULL;
}

const Condition *condition_of(Reading *reading, Expression expression)
{
    return test(reading, expression, IS_EQUAL, constant(reading, DOC_BOOL, "true"));
}
