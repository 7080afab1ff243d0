/* Layer 2: the calls of microcks.table. */
#include "core/dotnet/flow/library/library.h"
#include "core/dotnet/flow/library/responses.h"

/* YES if the request's runner is OPEN_API_SCHEMA. */
static Truth runs_schema(Machine *m, const Value *request)
{
    if (request->kind != V_OBJECT)
        return MAYBE;
    const char *member = known_names(MEANS_RUNNER);
    const Value *runner = object_field(request->object, member);
    const Values options = runner ? value_options(m, runner) : (Values){0}; /* unset, it is HTTP */
    Truth truth = NO;
    VEC_EACH (option, options) {
        if ((*option)->kind == V_SYMBOL && known_says(known_member("TestRequest", member), (*option)->text))
            return YES;
        if ((*option)->kind != V_SYMBOL)
            truth = MAYBE;
    }
    return truth;
}

static const Value *verify_one(Machine *m, const Value *request)
{
    const Truth is_layer_2 = runs_schema(m, request);
    if (is_layer_2 == NO)
        return UNKNOWN;
    Probe *probe = trace_probe(m);
    Verification *verification = probe->verification = POOL_NEW(m->pool, Verification);
    verification->trail = trace_trail(m, &verification->use_at);
    verification->at = machine_here(m);
    verification->service_id = value_known_text(member_read(m, request, known_names(MEANS_SERVICE_ID)));
    if (is_layer_2 == MAYBE)
        verification->runner_doubt = (Doubt){verification->at, "its RunnerType is known only at run time"};
    trace_target(m, (Target){TARGET_TEST_ENDPOINT, .client = known_names(MEANS_ENDPOINT)},
                 member_read(m, request, known_names(MEANS_ENDPOINT)));
    return part_new(m, probe, FACET_RESULT);
}

const Value *microcks_call(Machine *m, const Call *call)
{
    const Known known = known_member("Microcks", call->name);
    if (known.means == MEANS_ASKS_MOCK && call->arguments.count >= 2) {
        m->trace->verifies_mock = true;
        return UNKNOWN;
    }
    if (known.means != MEANS_REPLAYS)
        return known.means == MEANS_UNRELATED ? UNKNOWN : NULL;
    const Values requests = value_options(
        m, argument_named(&call->arguments, known.detail, sounds_like_extensions(call_class(call))));
    const Value *result = NULL;
    VEC_EACH (request, requests)
        result = value_join(m, result, verify_one(m, *request));
    return result ? result : UNKNOWN;
}
