/* The exception that a test expects or catches, and what it tells of the response that caused it. */
#include "core/dotnet/flow/library/checks.h"
#include "core/dotnet/flow/library/responses.h"

static const char void_expected[] = "the test expects that assertion to fail";

void exception_note(Machine *m, const Value *exception)
{
    if (m->trace && m->guards.count && exception->kind == V_OBJECT && exception->object->type)
        vec_push(m->pool, &m->trace->throws, (Throw){exception, vec_last(&m->guards).condition});
}

/* The throws of that type since the one numbered `first`, as one. */
static Throw throws_since(Machine *m, uint32_t first, const char *type)
{
    Throw any = {NULL, condition_known(NO)};
    for (uint32_t i = first; m->trace && i < m->trace->throws.count; i++) {
        const Throw *one = &m->trace->throws.items[i];
        if (type_is(m, one->exception->object->type, type))
            any = (Throw){value_join(m, any.exception, one->exception),
                          condition_or(m, any.condition, one->condition)};
    }
    return any;
}

static bool is_refusal(const Typed *type)
{
    return type_kind(type) == MEANS_REFUSAL && type;
}

bool is_assertion_failure(const Typed *type)
{
    return !type || (!type->source && (text_is(type->name, "Exception") || type_kind(type) == MEANS_FAILURE ||
                                       sounds_like_failure(type->name)));
}

/* The exceptions that the repository's code made, which leave to the response what they lack; else that. */
static const Value *exception_for(Machine *m, const Value *thrown, Probe *cause, const Typed *type)
{
    const Value *response = part_new(m, cause, FACET_RESPONSE);
    if (!thrown && is_refusal(type)) {
        const Part part = {cause, FACET_RESPONSE, .read_as = type->source ? type : NULL,
                           .owner = type_root(type)->name};
        return pool_copy(m->pool, &(Value){V_PART, .part = pool_copy(m->pool, &part, sizeof part)},
                         sizeof(Value));
    }
    if (!thrown)
        return response;
    const Values options = value_options(m, thrown);
    VEC_EACH (option, options)
        if ((*option)->kind == V_OBJECT)
            object_add_cell(m, (*option)->object, NULL, CAUSE, response);
    return thrown;
}

/* A member of what `Record.Exception` gives, where the failure is a response's. */
static const Value *recorded_member(Machine *m, const Condition *passed, const char *name)
{
    const Claim *last = passed->when_true.count ? &vec_last(&passed->when_true) : NULL;
    return last && last->kind == CLAIM_SUCCESS && text_is(name, "StatusCode")
               ? part_new(m, last->probe, FACET_STATUS)
               : NULL;
}

const Value *exception_member(Machine *m, const Value *value, const char *name)
{
    if (value->kind == V_CAUGHT)
        return recorded_member(m, value->condition, name);
    const Object *exception = value->object;
    return text_is(name, "Message") ? argument_at(&exception->arguments, 0)
                                    : member_read(m, object_field(exception, CAUSE), name);
}

const Value *check_throws(Machine *m, const Value *action, Meaning meaning)
{
    if (meaning.negated)
        return action->kind == V_CLOSURE ? call_closure(m, action, (Values){0}) : action;
    const TraceMark before = trace_mark(m);
    const uint32_t from = m->ledger.count;
    call_closure_maybe(m, action, (Values){0});
    const Span span = ledger_since(m, from);
    const Condition *passed = ledger_condition(m, span);
    ledger_void(m, span, void_expected);
    Probe *failed = trace_probe_since(m, before);
    if (passed->when_true.count)
        failed = vec_last(&passed->when_true).probe;
    if (action->kind == V_PART) /* a task that was already started */
        failed = action->part->probe;
    if (!failed)
        return UNKNOWN;
    const Throw thrown =
        meaning.exception ? throws_since(m, before.throws, meaning.exception->name) : (Throw){0};
    const Condition *outcome = thrown.exception ? condition_of_outcomes(m, thrown.condition) : NULL;
    if (outcome)
        ledger_assert(m, outcome, machine_here(m));
    ledger_claim(
        m, (Claim){failed, failed->verification ? CLAIM_DEVIATES : CLAIM_FAILURE, FACET_STATUS, .code = 0});
    if (failed->exchange && meaning.exception && known_says(known_type(meaning.exception->name), "typed"))
        response_claim(m, part_new(m, failed, FACET_RESPONSE), CLAIM_CONTENT_TYPE, 0);
    return failed->exchange ? exception_for(m, thrown.exception, failed, meaning.exception) : UNKNOWN;
}

const Value *exception_if_failed(Machine *m, const Condition *passed)
{
    Value *caught = value_new(m, V_CAUGHT);
    caught->condition = passed;
    return caught;
}

const Value *exception_caught(Machine *m, const Typed *type, const Condition *passed, TraceMark before)
{
    Probe *sent = trace_probe_since(m, before);
    if (!sent || !sent->exchange || !type)
        return exception_if_failed(m, passed);
    const bool is_general = is_assertion_failure(type);
    const Value *thrown = is_general ? NULL : throws_since(m, before.throws, type->name).exception;
    return thrown || is_refusal(type) ? exception_for(m, thrown, sent, type) : exception_if_failed(m, passed);
}
