/* Microcks' Testcontainers and Aspire clients. */
#include "core/dotnet/flow/library/library.h"
#include "core/dotnet/flow/library/responses.h"

/* YES if the request's runner is OPEN_API_SCHEMA. */
static Truth runs_schema(Machine *m, const Value *request)
{
    if (request->kind != V_OBJECT)
        return MAYBE;
    const Value *runner = object_field(request->object, "RunnerType");
    const Values options = runner ? value_options(m, runner) : (Values){0}; /* unset, it is HTTP */
    Truth truth = NO;
    VEC_EACH (option, options) {
        if ((*option)->kind == V_SYMBOL && text_is((*option)->text, "OPEN_API_SCHEMA"))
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
    verification->service_id = value_known_text(member_read(m, request, "ServiceId"));
    if (is_layer_2 == MAYBE)
        verification->runner_doubt = (Doubt){verification->at, "its RunnerType is known only at run time"};
    trace_target(m, (Target){TARGET_TEST_ENDPOINT, .client = "TestEndpoint"},
                 member_read(m, request, "TestEndpoint"));
    return part_new(m, probe, FACET_RESULT);
}

const Value *microcks_call(Machine *m, const Call *call)
{
    if (text_is(call->name, "VerifyAsync") && call->arguments.count >= 2) {
        m->trace->verifies_mock = true;
        return UNKNOWN;
    }
    if (text_is(call->name, "GetMessagesForTestCaseAsync") ||
        text_is(call->name, "GetEventMessagesForTestCaseAsync"))
        return UNKNOWN;
    if (!text_is(call->name, "TestEndpointAsync"))
        return NULL;
    const Values requests = value_options(
        m, argument_named(&call->arguments, "testRequest", sounds_like_extensions(call_class(call))));
    const Value *result = NULL;
    VEC_EACH (request, requests)
        result = value_join(m, result, verify_one(m, *request));
    return result ? result : UNKNOWN;
}
