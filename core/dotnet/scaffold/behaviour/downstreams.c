/* The HTTP calls that a handler makes, and the JSON that it expects back. */
#include "core/dotnet/routes/failures.h"
#include "core/dotnet/routes/schemas.h"
#include "core/dotnet/scaffold/behaviour/meaning.h"

#include "core/base/str.h"

static bool is_client_call(Expression call)
{
    const CsNode *callee = call.node->callee;
    if (callee->kind != CS_MEMBER || !text_ends(callee->text, "Async") || text_starts(callee->text, "Read"))
        return false;
    const Expression client = {callee->target, call.frame};
    const Typed *type = typed_of(client);
    const CsNode *made = type ? NULL : value_behind(client).node;
    return typed_is(type, "HttpClient") || text_is(name_of(made), "CreateClient");
}

bool is_call_out(Expression call)
{
    if (call.node->callee->kind != CS_MEMBER)
        return false;
    const Typed *receiver = typed_of((Expression){call.node->callee->target, call.frame});
    return typed_is_kind(receiver, CS_INTERFACE) ? refit_attribute(frame_as_declared(call)) != NULL
                                                 : is_client_call(call);
}

bool is_reply_read(Expression call)
{
    return call.node->callee->kind == CS_MEMBER && call.node->callee->type_arguments &&
           (text_ends(name_of(call.node), "FromJsonAsync") ||
            text_among(name_of(call.node), "Deserialize DeserializeAsync DeserializeObject ReadAsAsync"));
}

/* Without host and query, and with `{}` for each part that varies. */
static const char *path_template(Pool *pool, const char *url)
{
    const char *authority = url ? strstr(url, "://") : NULL;
    url = authority ? strchr(authority + strlen("://"), '/') : url;
    if (!url)
        return NULL;
    Str path = {0};
    for (url += strspn(url, HOLE); *url && *url != '?'; url++) {
        if (*url == '{' || *url == *HOLE) {
            str_add(&path, "{}");
            url += *url == '{' && strchr(url, '}') ? strcspn(url, "}") : 0;
        } else {
            str_add_char(&path, *url);
        }
    }
    const char *text = str_finish(&path, pool);
    return text[strspn(text, "{}/")] ? text : NULL;
}

static bool note_naming(void *context, const CsNode *node)
{
    Naming *naming = context;
    *naming = text_starts(name_of(node), "SnakeCase") ? NAMING_SNAKE : *naming;
    return true;
}

static bool is_refit_settings(const CsNode *node, const char *type)
{
    return node->kind == CS_NEW && node->type && text_is(node->type->name, type);
}

/* Refit's clients are given their serializer where they are registered. */
static Naming refit_naming(const Reading *reading)
{
    const Reader *reader = reading->source.frame->reader;
    Naming naming = NAMING_CAMEL;
    VEC_EACH (project, reader->settings->project->reachable)
        VEC_EACH (outline, *cs_mentioning(reader->program, *project, "RefitSettings")) {
            const CsFile *file = cs_parse(reader->program, *project, *outline);
            for (uint32_t i = 0; file && i < file->decls.count; i++)
                VEC_EACH (member, file->decls.items[i]->members) {
                    const CsNode *code = (*member)->initializer ? (*member)->initializer : cs_body(*member);
                    walk_nodes(node_find(code, is_refit_settings, "RefitSettings"), note_naming, &naming);
                }
        }
    return naming;
}

/* The client's serializer is not the service's. The web's defaults take any letter case, and plain ones want
 * the names as they are declared. */
static const Schema *reply_schema(Reading *reading, Expression call, const Typed *type, Naming naming)
{
    if (!type || typed_is(type, "void string HttpResponseMessage Stream IApiResponse"))
        return NULL;
    VEC_EACH (argument, call.node->list) {
        const Expression value = value_behind((Expression){(*argument)->value, call.frame});
        const Datum datum =
            value.node->kind == CS_NAME || value.node->kind == CS_MEMBER ? datum_of(value) : (Datum){0};
        walk_nodes(datum.frame && !datum.parameter ? datum.frame->member->initializer : value.node,
                   note_naming, &naming);
    }
    Settings *settings = POOL_NEW(reading->pool, Settings);
    settings->json[STYLE_MINIMAL].naming = naming;
    settings->json[STYLE_MINIMAL].newtonsoft = text_is(name_of(call.node), "DeserializeObject");
    Reader *reader = POOL_NEW(reading->pool, Reader);
    *reader = (Reader){.pool = reading->pool,
                       .program = call.frame->reader->program,
                       .settings = settings,
                       .steps = HANDLER_STEPS};
    return schema_of(reader, STYLE_MINIMAL, AS_RESPONSE, type);
}

void downstream_note(Reading *reading, const Place *call)
{
    Pool *pool = reading->pool;
    const Expression at = call->at;
    Behaviour *behaviour = reading->behaviour;
    if (is_call_out(at)) {
        Frame *declared = is_client_call(at) ? NULL : frame_as_declared(at);
        const CsAttribute *attribute = refit_attribute(declared);
        const Typed *type = attribute && declared ? typed_bind(declared, declared->member->type) : NULL;
        const char *url =
            text_of(attribute ? (Expression){argument_in(&attribute->arguments, 0, NULL), declared}
                              : (Expression){argument_in(&at.node->list, 0, NULL), at.frame});
        type = typed_is(type, "ApiResponse IApiResponse") ? typed_argument(type, 0) : type;
        const Downstream downstream = {
            path_template(pool, url),
            reply_schema(reading, at, type, attribute ? refit_naming(reading) : NAMING_CAMEL),
            typed_is(type, "Stream HttpContent") ||
                text_among(name_of(at.node), "GetStreamAsync GetByteArrayAsync"),
            behaviour->exits.count};
        vec_push(pool, &behaviour->downstreams, downstream);
        mishaps_note(reading, call);
        reading->last_call_out = call;
    }
    if (text_among(
            name_of(at.node),
            "EnsureSuccessStatusCode GetFromJsonAsync GetStringAsync GetStreamAsync GetByteArrayAsync"))
        reading->last_thrower = call;
    if (reading->last_call_out && text_among(name_of(at.node), "ReadAsStreamAsync ReadAsByteArrayAsync"))
        vec_last(&behaviour->downstreams).is_file = true;
    if (reading->last_call_out && is_reply_read(at) && !vec_last(&behaviour->downstreams).reply &&
        (text_ends(name_of(at.node), "FromJsonAsync") ||
         reading->last_call_out->at.frame->scope.decl == at.frame->scope.decl))
        vec_last(&behaviour->downstreams).reply =
            reply_schema(reading, at, typed_bind(at.frame, at.node->callee->type_arguments->items[0]),
                         text_starts(name_of(at.node), "Deserialize") ? NAMING_AS_DECLARED : NAMING_CAMEL);
}
