/* A last look at an arranged request: what would still keep a correct service from answering as wanted. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/scaffold/excuses.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"
#include "core/scaffold/world.h"

static bool finds_first_request(const Attempt *attempt, const Lookup *lookup)
{
    VEC_EACH (key, lookup->keys)
        VEC_EACH (input, attempt->varied)
            if (input_is(key->input, *input))
                return false;
    return attempt->repeats && !lookup->least &&
           strings_have(&attempt->action->behaviour->creates, lookup->entity);
}

Truth truth_of(Attempt *attempt, const Condition *condition)
{
    if (condition->kind == WHEN_COMPARED)
        return input_relates(attempt, condition);
    if (condition->kind == WHEN_FOUND && !condition->negated &&
        finds_first_request(attempt, condition->lookup))
        return TRUTH_TRUE;
    if (!condition->parts.count)
        return TRUTH_UNKNOWN;
    const Truth decisive = condition->kind == WHEN_ANY ? TRUTH_TRUE : TRUTH_FALSE;
    Truth whole = condition->kind == WHEN_ANY ? TRUTH_FALSE : TRUTH_TRUE;
    VEC_EACH (part, condition->parts) {
        const Truth truth = truth_of(attempt, *part);
        if (truth == decisive)
            return decisive;
        whole = truth == TRUTH_UNKNOWN ? truth : whole;
    }
    return whole;
}

static void fail_at(Attempt *attempt, Location at)
{
    attempt_fail(attempt, "get the request past the condition at %s:%d", path_name(at.path), at.line);
}

static bool is_stored(const Behaviour *behaviour, Input input)
{
    VEC_EACH (write, behaviour->writes)
        if (write->value.kind == TERM_INPUT && input_is(write->value.input, input))
            return true;
    return false;
}

/* A token that is neither kept nor passed on is there to be checked, and only the service can issue one. */
static void check_tokens(Attempt *attempt, const char *names)
{
    const Behaviour *behaviour = attempt->action->behaviour;
    const Inputs inputs = request_inputs(attempt->pool, &attempt->request);
    VEC_EACH (input, inputs)
        if (words_end_among(attempt->pool, input->name, names) && !behaviour->downstreams.count &&
            !attempt->request.body_from_example && input->in_body && !attempt_binding(attempt, *input) &&
            !is_stored(behaviour, *input))
            attempt_fail(attempt, "give '%s' a value that the service accepts", input_leaf(*input));
}

/* A real key, an example, an adult's date of birth and a text of a well-known kind are what a rule is for. */
static bool is_vouched_for(const Attempt *attempt, const OwnRule *rule)
{
    const Request *request = &attempt->request;
    const Input input = rule->input;
    if (rule->asks_store || rule->checker == CHECKED_BY_NOBODY || !input.name)
        return rule->asks_store || rule->checker == CHECKED_BY_NOBODY || request->body_from_example;
    const Argument *argument = input.in_body ? NULL : request_argument(request, input.place, input.name);
    const Schema *schema = request_schema(attempt->pool, request, input);
    return (argument ? argument->from_example : request->body_from_example) ||
           attempt_binding(attempt, input) || value_is_usual(attempt->pool, schema, input_leaf(input));
}

/* Dates have been placed, or have failed the attempt, and the facts about the store have been arranged. */
static bool passes(Attempt *attempt, const OwnRule *rule, const Condition *condition)
{
    if (condition->kind == WHEN_UNKNOWN)
        return is_vouched_for(attempt, rule);
    if (condition->kind == WHEN_COMPARED)
        return is_about_moment(condition) || input_relates(attempt, condition) != TRUTH_FALSE;
    const bool any = condition->kind == WHEN_ANY;
    VEC_EACH (part, condition->parts)
        if (passes(attempt, rule, *part) == any)
            return any;
    return !any;
}

void attempt_check_rules(Attempt *attempt)
{
    VEC_EACH (rule, attempt->action->behaviour->rules)
        if (rule_applies(attempt->pool, rule, &attempt->request) && !passes(attempt, rule, rule->holds))
            attempt_fail(attempt, "send %s that the rule at %s:%d takes",
                         rule->input.name ? pool_format(attempt->pool, "a '%s'", input_leaf(rule->input))
                                          : "a request",
                         path_name(rule->at.path), rule->at.line);
}

void attempt_check(Attempt *attempt, const Wishes *wishes, const Exit *exit)
{
    attempt_check_rules(attempt);
    VEC_EACH (wish, *wishes) {
        const Condition *fact = wish->fact;
        if (is_doubtful(fact))
            fail_at(attempt, fact->at);
        else if (wish->decides && fact->kind == WHEN_FOUND && fact->negated && !fact->lookup->keys.count &&
                 !fact->lookup->caller_fields.count && collection_has_items(attempt, fact->lookup->within))
            attempt_fail(attempt, "leave the %s without %s", fact->lookup->within.holder,
                         fact->lookup->within.name);
        else if (fact->kind == WHEN_COMPARED && field_relates(attempt, fact) == TRUTH_FALSE)
            attempt_fail(attempt, "bring %s to a value that meets all that the handler asks of it",
                         fact->left.name);
    }
    if (!exit)
        check_tokens(attempt, "resettoken confirmationtoken");
    const int status = exit ? exit->response->status : attempt->action->expect.status;
    VEC_EACH (other, attempt->action->behaviour->exits) {
        if (other == exit)
            break;
        if (!other->response || other->response->status == status || other->response->status < 400)
            continue;
        if (truth_of(attempt, other->when) == TRUTH_TRUE)
            fail_at(attempt, other->response->at);
        if (!exit && condition_has(other->when, WHEN_UNKNOWN))
            check_tokens(attempt, "token");
    }
}
