#include "core/dotnet/routes/exceptions.h"

#include "core/dotnet/routes/written.h"

#define CATCHING "OnException OnExceptionAsync OnActionExecuted"

static const Typed *class_of_attribute(const Attribute *attribute)
{
    const CsNode *first = attribute_argument(attribute, 0, "type").node;
    if (!attribute->type || !text_among(attribute->type->name, "TypeFilter ServiceFilter"))
        return typed_bind(attribute->frame, attribute->type);
    return typed_bind(attribute->frame, attribute->type->arguments.count ? attribute->type->arguments.items[0]
                                        : first && first->kind == CS_TYPEOF ? first->type
                                                                            : NULL);
}

TypedList handler_filters(Reader *reader, const Handler *handler)
{
    const Pipeline *pipeline = reader->settings->pipeline;
    TypedList filters = {0};
    if (handler->style != STYLE_CONTROLLER)
        return filters;
    VEC_EACH (attribute, handler->attributes) {
        const Typed *type = class_of_attribute(attribute);
        if (type && type->source)
            vec_push(reader->pool, &filters, type);
    }
    for (uint32_t i = pipeline ? pipeline->filters.count : 0; i-- > 0;)
        vec_push(reader->pool, &filters, pipeline->filters.items[i]);
    return filters;
}

Frame *endpoint_filter(Reader *reader, const Attribute *convention)
{
    if (!convention->call ||
        !text_among(convention->name,
                    "AddEndpointFilter AddEndpointFilterFactory PreProcessor PreProcessors"))
        return NULL;
    const Expression call = {convention->call, frame_copy(reader, convention->frame)};
    const CsTypeRefs *types = call.node->callee->type_arguments;
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    if (types || (first.node && first.node->kind == CS_NEW))
        return frame_of_method(reader, types ? typed_bind(call.frame, vec_last(types)) : typed_of(first),
                               "InvokeAsync PreProcessAsync");
    Frame *function = call.node->list.count ? frame_of_function(call, call.node->list.items[0]) : NULL;
    if (!function || !text_is(convention->name, "AddEndpointFilterFactory"))
        return function;
    const CsNode *made = node_of_kind(cs_body(function->member), CS_LAMBDA);
    return made ? frame_behind((Expression){made, function}) : NULL;
}

Catchers catchers_of(Reader *reader, const Handler *handler)
{
    const Pipeline *pipeline = reader->settings->pipeline;
    const TypedList filters = handler_filters(reader, handler);
    Catchers catchers = {0};
    VEC_EACH (filter, filters) {
        const Frame *function = frame_of_method(reader, *filter, CATCHING);
        if (function)
            vec_push(reader->pool, &catchers,
                     (Catcher){CATCHER_WRITES, STYLE_CONTROLLER, .function = function});
    }
    VEC_EACH (attribute, handler->attributes) {
        const Frame *function = endpoint_filter(reader, attribute);
        if (attempt_in(function))
            vec_push(reader->pool, &catchers,
                     (Catcher){CATCHER_RETURNS, STYLE_MINIMAL, function, .attempt = attempt_in(function)});
    }
    /* What takes every exception for a 500 hides those behind it. */
    for (uint32_t i = 0; pipeline && i < pipeline->catchers.count; i++) {
        if (pipeline->catchers.items[i].status == 500 && !pipeline->catchers.items[i].only)
            break;
        vec_push(reader->pool, &catchers, pipeline->catchers.items[i]);
    }
    return catchers;
}

/* The function gives a ProblemDetails, or a status. */
static Answers answers_of_problem(Reader *reader, const Catcher *catcher)
{
    Answers answers = {0};
    Answer answer = {catcher->status, SENDS_PROBLEM, STYLE_MINIMAL, .at = {0}};
    const Expressions values =
        catcher->function ? function_values(frame_copy(reader, catcher->function)) : (Expressions){0};
    if (catcher->status)
        answers_add(&answers, reader, answer);
    VEC_EACH (value, values) {
        const bool is_new = value->node->kind == CS_NEW;
        const bool by_argument = is_new && typed_is(typed_of(*value), "StatusCodeProblemDetails");
        answer.computed =
            by_argument ? (Expression){argument_in(&value->node->list, 0, NULL), value->frame} : *value;
        answer.computed_member = is_new && !by_argument ? "Status" : NULL;
        answers_add(&answers, reader, answer);
    }
    return answers;
}

static Answers run_catcher(Reader *reader, const Catcher *catcher)
{
    Supposition *supposition = reader->supposition;
    if (catcher->only && !typed_derives(reader, supposition->type, catcher->only))
        return (Answers){0};
    if (catcher->kind == CATCHER_PROBLEM)
        return answers_of_problem(reader, catcher);
    Frame *function = frame_copy(reader, catcher->function);
    supposition->place = pool_copy(reader->pool, &(Place){{catcher->attempt, function}, NULL}, sizeof(Place));
    return catcher->kind == CATCHER_RETURNS ? returns_of(function, catcher->style, NULL).returned
                                            : answers_written(function, catcher->style).answers;
}

Answers answers_to_exception(Reader *reader, const Catchers *catchers)
{
    Answers answers = {0};
    for (uint32_t i = 0; !answers.count && i < catchers->count; i++)
        answers = run_catcher(reader, &catchers->items[i]);
    return answers;
}
