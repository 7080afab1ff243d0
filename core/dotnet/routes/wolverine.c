/* Wolverine's endpoints: public methods with an attribute such as [WolverineGet("/orders/{id}")]. They bind
 * and answer as minimal APIs do, but for what settle_responses() changes. */
#include "core/dotnet/routes/discovery.h"

#include "core/dotnet/routes/pattern.h"

CsTypes wolverine_find(Pool *pool, CsProgram *program, const Project *project)
{
    CsTypes types = {0};
    VEC_EACH (reached, project->reachable)
        VEC_EACH (outline, *cs_mentioning(program, *reached, known_names(MEANS_MARKS_ENDPOINT))) {
            const CsFile *file = cs_parse(program, *reached, *outline);
            for (uint32_t i = 0; file && i < file->decls.count; i++) {
                const CsType *type = cs_type_of(program, *reached, file->decls.items[i]);
                bool is_new = type;
                VEC_EACH (known, types)
                    is_new &= *known != type;
                if (is_new)
                    vec_push(pool, &types, type);
            }
        }
    return types;
}

/* Wolverine loads what such a parameter names, and answers 404 if it is not there. */
static bool loads_entity(const CsMember *method)
{
    VEC_EACH (parameter, method->parameters)
        VEC_EACH (attribute, parameter->attributes)
            if (text_among(attribute->type->name, "Entity Document Aggregate ReadAggregate WriteAggregate"))
                return true;
    return false;
}

/* Of a tuple, only the first value is the response; the others are messages and side effects. */
static void settle_responses(Route *route, Reader *reader, const Handler *handler)
{
    Pool *pool = reader->pool;
    const CsMember *method = handler->frame->member;
    const Typed *returned = typed_bind(handler->frame, method->type);
    const bool is_tuple = typed_is(returned, "()");
    const Typed *resource = is_tuple ? typed_argument(returned, 0) : returned;
    const bool is_empty = attribute_find(&handler->attributes, "EmptyResponse") ||
                          typed_is(resource, "void OutgoingMessages Events IStartStream IMartenOp");
    const Typed *root = typed_root(reader, resource);
    const int status = is_empty                             ? 204
                       : typed_is(root, "CreationResponse") ? 201
                       : typed_is(root, "AcceptResponse")   ? 202
                                                            : 200;
    if (is_tuple || status != 200) {
        uint32_t kept = 0;
        VEC_EACH (response, route->responses)
            if (response->status != 200)
                route->responses.items[kept++] = *response;
        route->responses.count = kept;
        route->responses_partial |= typed_is(resource, "IResult");
        if (!typed_is(resource, "IResult"))
            vec_push(pool, &route->responses,
                     (RouteResponse){status, is_empty ? BODY_NONE : BODY_VALUE,
                                     is_empty ? NULL : "application/json", .at = route->at,
                                     .has_location = status == 201 || status == 202});
    }
    if (loads_entity(method) || (resource && resource->nullable))
        vec_push(pool, &route->responses, response_without_body(reader->settings, 404, route->at));
}

static void read_method(Findings *findings, Reader *reader, const Typed *type, const CsMember *method)
{
    reader->steps = HANDLER_STEPS;
    Handler handler = {.style = STYLE_MINIMAL, .frame = frame_of_member(reader, type, type, method)};
    attributes_append(&handler.attributes, handler.frame, &method->attributes);
    VEC_EACH (attribute, handler.attributes) {
        const Known known = known_member("Wolverine", attribute->name);
        const char *template = known.means ? text_of(attribute_argument(attribute, 0, "template")) : NULL;
        if (known.means)
            vec_push(reader->pool, &handler.addresses,
                     (Address){known.detail, pattern_join(reader->pool, template ? template : HOLE, NULL),
                               attribute->at});
    }
    if (!handler.addresses.count)
        return;
    /* Most are called Get, Post or Handle, in a class that says what they do. */
    handler.name =
        text_among(method->name, "Get Post Put Patch Delete Handle HandleAsync") ? type->name : method->name;
    attributes_append_type(&handler.attributes, reader, type);
    handler_read_attributes(&handler, reader);
    const uint32_t first = findings->routes.count;
    handler_add_routes(findings, reader, &handler);
    for (uint32_t i = first; i < findings->routes.count; i++)
        settle_responses(&findings->routes.items[i], reader, &handler);
}

void wolverine_read(Findings *findings, Reader *reader, const CsType *type)
{
    const Typed *typed = typed_of_source(reader->pool, type);
    VEC_EACH (part, type->parts)
        VEC_EACH (member, (*part)->members)
            if ((*member)->kind == CS_METHOD && ((*member)->modifiers & CS_PUBLIC) &&
                (*member)->attributes.count)
                read_method(findings, reader, typed, *member);
}
