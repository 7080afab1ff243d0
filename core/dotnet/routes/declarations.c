/* What attributes and chained conventions declare of a handler. */
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/exceptions.h"
#include "core/dotnet/routes/versions.h"
#include "core/dotnet/routes/written.h"

/* A response's status, type and media type come in several orders, so each argument is told by what it is. */
static Answer read_response(const Handler *handler, const Attribute *source, const CsTypeRefs *type_arguments)
{
    Frame *frame = source->frame;
    Answer answer = {.status = 200, .style = handler->style, .at = source->at};
    if (type_arguments && type_arguments->count)
        answer.value = typed_bind(frame, type_arguments->items[0]);
    VEC_EACH (argument, *source->arguments) {
        const Expression value = {(*argument)->value, frame};
        const char *text = value.node->kind == CS_TYPEOF ? NULL : text_of(value);
        if (text_among((*argument)->text, "Description description"))
            continue;
        if (value.node->kind == CS_TYPEOF)
            answer.value = typed_bind(frame, value.node->type);
        else if (number_of(value))
            answer.status = number_of(value);
        else if (text && !answer.media_type && strchr(text, '/') && !strchr(text, ' ') &&
                 !text_has(text, HOLE))
            answer.media_type = text;
        else if ((!text || text_has(text, HOLE)) && argument == source->arguments->items &&
                 !(*argument)->text)
            answer.status = 0;
    }
    if (answer.value)
        answer.sends = typed_is(answer.value, "void") ? SENDS_NOTHING : SENDS_VALUE;
    return answer;
}

static void add_response(Handler *handler, Pool *pool, Answer answer)
{
    if (answer.status >= 100 && answer.status <= 599)
        vec_push(pool, &handler->declared, answer);
}

typedef struct {
    Handler *handler;
    Frame *frame;
    bool validates; /* so far as it has been read */
} Filter;

static bool find_refusal(void *context, const CsNode *node)
{
    Filter *filter = context;
    Answer answer;
    filter->validates |= text_is(name_of(node), "IsValid") || sounds_like_validation(name_of(node));
    if (node->kind == CS_CALL &&
        answer_of_factory(&answer, (Expression){node, filter->frame}, STYLE_MINIMAL, false) &&
        answer.status >= 400) {
        answer.causes = filter->validates && (answer.status == 400 || answer.status == 422) ? CAUSE_VALIDATION
                                                                                            : CAUSE_CODE;
        answer.origin = node;
        vec_push(filter->frame->reader->pool, &filter->handler->filtered, answer);
    }
    return node->kind != CS_CATCH; /* that answers only what the handler throws */
}

/* A filter is a lambda in the call, or the InvokeAsync of the class that it names. */
static void read_filter(Handler *handler, Expression call)
{
    Reader *reader = call.frame->reader;
    const CsTypeRefs *types = call.node->callee->type_arguments;
    const Typed *type = types ? typed_bind(call.frame, vec_last(types))
                              : typed_of((Expression){argument_in(&call.node->list, 0, NULL), call.frame});
    const CsSymbols *methods = cs_members(reader->program, type ? type->source : NULL, "InvokeAsync");
    VEC_EACH (method, *methods)
        walk_nodes(cs_body(method->member), find_refusal,
                   &(Filter){handler, frame_of_member(reader, type, type, method->member), false});
    VEC_EACH (argument, call.node->list)
        walk_nodes(*argument, find_refusal, &(Filter){handler, call.frame, false});
}

/* A missing header is read with the rest of what guards a route, as is the refusal of a mere caller. */
static void read_pre_processor(Handler *handler, const Attribute *convention)
{
    Reader *reader = convention->frame->reader;
    Frame *function = endpoint_filter(reader, convention);
    if (!function || !node_find(cs_body(function->member), node_is_member, "Request"))
        return;
    const Answers answers = answers_written(function, STYLE_FAST).answers;
    VEC_EACH (answer, answers)
        if (answer->status > 401 && answer->status < 500)
            vec_push(reader->pool, &handler->filtered, *answer);
}

void handler_read_convention(Handler *handler, Expression call)
{
    Pool *pool = call.frame->reader->pool;
    const Attribute source = {
        name_of(call.node), &call.node->list, call.frame, NULL, frame_location(call.frame, call.node->line),
        .call = call.node};
    if (handler->style == STYLE_MINIMAL &&
        text_among(source.name, "AddEndpointFilter AddEndpointFilterFactory Add"))
        read_filter(handler, call);
    if (handler->style == STYLE_FAST && text_among(source.name, "PreProcessor PreProcessors"))
        read_pre_processor(handler, &source);
    if (!text_among(
            source.name,
            "Produces ProducesProblem ProducesValidationProblem ProducesProblemFE ProducesProblemDetails")) {
        if (source.name)
            vec_push(pool, &handler->attributes, source);
        return;
    }
    Answer answer = read_response(handler, &source, call.node->callee->type_arguments);
    if (!text_is(source.name, "Produces")) {
        answer.sends = text_is(source.name, "ProducesProblemFE") ? SENDS_ERRORS : SENDS_PROBLEM;
        answer.status = answer.status == 200 ? 400 : answer.status;
    }
    add_response(handler, pool, answer);
}

void handler_read_attributes(Handler *handler, Reader *reader)
{
    VEC_EACH (attribute, handler->attributes) {
        const CsNode *first = attribute_argument(attribute, 0, "Type").node;
        const bool typed_produces = text_is(attribute->name, "Produces") &&
                                    (attribute->type->arguments.count || (first && first->kind == CS_TYPEOF));
        if (!handler->sketch &&
            (typed_produces || text_among(attribute->name, "ProducesResponseType SwaggerResponse")))
            add_response(handler, reader->pool,
                         read_response(handler, attribute, &attribute->type->arguments));
    }
    versions_read(handler);
}
