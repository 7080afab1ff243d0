#include "core/dotnet/routes/pipeline.h"

#define REGISTERS                                                                                            \
    "AddSingleton AddScoped AddTransient TryAddSingleton TryAddScoped TryAddTransient AddHttpClient "        \
    "AddDbContext AddDbContextPool"

/* The class that `Add<I, C>()`, `Add(typeof(I), typeof(C))`, `Add<I>(new C())` or a factory names; or NULL.
 */
static const Typed *class_registered(Expression call)
{
    const CsTypeRefs *types = call.node->a->type_arguments;
    const Typed *named = types ? typed_bind(call.frame, vec_last(types)) : NULL;
    const CsNode *last = call.node->list.count ? vec_last(&call.node->list)->a : NULL;
    if (!last || (named && !typed_is_abstract(named)))
        return named;
    if (last->kind == CS_TYPEOF)
        return typed_bind(call.frame, last->type);
    return last->kind == CS_LAMBDA
               ? typed_of((Expression){cs_body(last->function), frame_inside(call.frame, last->function)})
               : typed_of((Expression){last, call.frame});
}

const Pipeline *pipeline_of(Reader *reader, const Project *project, const Startup *startup)
{
    Pipeline *pipeline = POOL_NEW(reader->pool, Pipeline);
    pipeline->wiring.project = project;
    VEC_EACH (call, startup->calls) {
        if (!call->call || call->call->kind != CS_CALL || !text_among(call->name, REGISTERS))
            continue;
        const Typed *type = class_registered((Expression){call->call, frame_new(reader, call->scope, NULL)});
        if (type && type->source)
            vec_push(reader->pool, &pipeline->wiring.registered, type->source);
    }
    return pipeline;
}
