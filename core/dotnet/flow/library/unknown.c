/* Methods that the library has no rule for: what they may assert, and what they compute from a response. */
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/flow/library/responses.h"

static bool is_plain_class(const Call *call)
{
    const Value *receiver = call->receiver;
    return known_type(call_class(call)).means == MEANS_PLAIN ||
           (receiver && receiver->kind == V_SYMBOL &&
            known_type(symbol_owner(receiver)).means == MEANS_PLAIN);
}

/* A method that we cannot see may assert on what it is handed, or send requests through it. */
static void hand_over(Machine *m, const Call *call, const Value *value, bool is_receiver)
{
    const bool is_static = !call->receiver || call_class(call);
    /* A piece of a response goes to all sorts of methods. Those that check it say so, or give nothing back.
     */
    const bool may_check = ((is_static || is_receiver) && sounds_like_check(call->name)) ||
                           (call_class(call) && sounds_like_check(call_class(call))) ||
                           (is_static && call->node->statement);
    const Values options = value_options(m, value);
    VEC_EACH (option, options) {
        const Object *object = (*option)->kind == V_OBJECT ? (*option)->object : NULL;
        const bool is_client = object && object->role >= ROLE_FACTORY && object->role <= ROLE_CLIENT &&
                               object->role != ROLE_HANDLER;
        if ((*option)->kind == V_PART && (part_is_whole((*option)->part) || may_check))
            response_doubt(m, *option,
                           pool_format(m->pool, "it is handed to %s, which has no source here", call->name));
        else if (is_client && !is_receiver && is_static && (object->host || object->role == ROLE_FACTORY))
            client_handed_over(m, call->name);
    }
}

/* What is written to a stream or a writer can be read from it, and from what it writes to. */
void sink_write(Machine *m, const Value *sink, const Value *part, int depth)
{
    const Typed *type = sink->kind == V_OBJECT ? sink->object->type : NULL;
    if (!type || type->source || depth == 0 || type_kind(type) != MEANS_SINK)
        return;
    const Value *built = object_field(sink->object, BUILT_TEXT);
    if (built && !text_is(built->text, "")) /* it only quotes the part, as a URL does an id */
        return;
    object_set(m, sink->object, SINK_CONTENT, part);
    sink_write(m, argument_at(&sink->object->arguments, 0), part, depth - 1);
}

const Value *sink_read(const Value *value)
{
    const Value *written = value->kind == V_OBJECT ? object_field(value->object, SINK_CONTENT) : NULL;
    return written ? written : value;
}

const Value *first_part(const Call *call)
{
    VEC_EACH (argument, call->arguments) {
        const Value *value = sink_read(argument->value);
        if (value->kind == V_CHOICE)
            value = vec_last(&value->options);
        if (value->kind == V_PART && !part_is_whole(value->part))
            return value;
    }
    return NULL;
}

/* What a method gives that works on its arguments alone, where one of them is part of a response. */
static const Value *compute(Machine *m, const Call *call, const Value *part)
{
    const char *name = call->name;
    const bool parses = known_member("Any", name).means == MEANS_PARSES;
    if (parses && part->part->facet == FACET_BODY)
        return part_parsed(m, part->part, call);
    const Means means = known_member("OfPart", name).means;
    if (means == MEANS_EQUALS)
        return condition_as_value(
            m, call->arguments.count > 1 && (!call->receiver || call_class(call))
                   ? values_equal(m, argument_at(&call->arguments, 0), argument_at(&call->arguments, 1))
                   : values_equal(m, part, call->receiver ? call->receiver : UNKNOWN));
    if (means == MEANS_IS_BLANK)
        return condition_as_value(m, part_is_empty(m, part->part));
    if (means == MEANS_FINDS)
        return condition_as_value(m, part_contains(m, part->part, UNKNOWN));
    if (means == MEANS_GIVES || (parses && part->part->facet != FACET_STATUS))
        return part;
    if (!call_class(call) && means != MEANS_DERIVES)
        return UNKNOWN;
    const Value *derived = part_derived(m, part->part, name);
    argument_set_out(m, call, derived);
    return derived;
}

const Value *call_unknown(Machine *m, const Call *call)
{
    const bool only_keeps = known_member("Any", call->name).means == MEANS_ONLY_KEEPS;
    if (!is_plain_class(call) && !only_keeps) {
        if (m->trace)
            factory_doubt_call(m, call);
        if (m->start)
            startup_note_unknown(m, call);
        client_handed_with_url(m, call->receiver, &call->arguments);
        if (call->receiver)
            hand_over(m, call, call->receiver, true);
        VEC_EACH (argument, call->arguments)
            hand_over(m, call, argument->value, false);
    }
    const Value *builder = builder_of_package(m, call);
    if (builder)
        return builder;
    argument_set_out(m, call, UNKNOWN);
    const Value *part = first_part(call);
    if (part)
        return compute(m, call, part);
    const uint32_t from = m->ledger.count;
    const Value *result = lambdas_run(m, call, UNKNOWN);
    if (only_keeps)
        ledger_void(m, ledger_since(m, from), "it stands in a callback that may never run");
    if (!result || result->kind < V_OBJECT)
        return UNKNOWN;
    const Means means = known_member("Enumerable", call->name).means;
    if (result->kind == V_CONDITION && means == MEANS_FOR_ALL)
        return result;
    /* `Enumerable.Range(…).Select(_ => client.GetAsync(…))`, or `policy.ExecuteAsync(() => …)`. */
    if (means == MEANS_MAPS)
        return list_of(m, (Values){pool_copy(m->pool, &result, sizeof result), 1, 1}, true);
    return result->kind == V_PART || result->kind == V_CHOICE ? result : UNKNOWN;
}
