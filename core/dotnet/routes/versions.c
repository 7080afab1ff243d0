#include "core/dotnet/routes/versions.h"

#define DECLARES "ApiVersion HasApiVersion HasDeprecatedApiVersion"

typedef struct {
    Settings *settings;
    Frame *frame;
} Reading;

/* The first reader that takes the version from outside the path. */
static bool read_version_reader(void *context, const CsNode *node)
{
    const Reading *reading = context;
    Settings *settings = reading->settings;
    const char *type = node->kind == CS_NEW && node->type ? node->type->name : NULL;
    if (settings->version.name ||
        !text_among(type, "HeaderApiVersionReader QueryStringApiVersionReader MediaTypeApiVersionReader"))
        return true;
    const CsNode *given = argument_in(&node->list, 0, NULL);
    if (!given && node->initializer && node->initializer->list.count &&
        node->initializer->list.items[0]->kind == CS_ASSIGN)
        given = node->initializer->list.items[0]->right; /* HeaderNames = { … } */
    if (given && given->kind == CS_LIST && given->list.count)
        given = given->list.items[0];
    const char *name = text_of((Expression){given, reading->frame});
    settings->version.in_media_type = text_is(type, "MediaTypeApiVersionReader");
    settings->version.place = text_is(type, "QueryStringApiVersionReader") ? IN_QUERY : IN_HEADER;
    settings->version.name = name ? name : settings->version.in_media_type ? "v" : "api-version";
    return false;
}

/* "1.0", from `"1.0"`, `1.0`, `1, 0` or `new ApiVersion(1)`, and "1.0-beta" with a status; or NULL. */
static const char *version_in(const CsNodes *arguments, Frame *frame)
{
    Pool *pool = frame->reader->pool;
    const CsNode *named = argument_in(arguments, -1, "majorVersion");
    const Expression first =
        expression_behind((Expression){named ? named : argument_in(arguments, 0, "version"), frame});
    if (first.node && first.node->kind == CS_NEW && frame_step(frame))
        return version_in(&first.node->list, first.frame);
    const char *major = first.node && first.node->kind == CS_NUMBER ? first.node->text : text_of(first);
    if (!major || text_has(major, HOLE))
        return NULL;
    const int minor = number_of((Expression){argument_in(arguments, 1, "minorVersion"), frame});
    const char *number =
        major[strspn(major, "0123456789")] ? major : pool_format(pool, "%s.%d", major, minor);
    const CsNode *last =
        arguments->count > 1 ? argument_in(arguments, (int)arguments->count - 1, "status") : NULL;
    return last && last->kind == CS_STRING ? text_concat(pool, number, "-", last->text, NULL) : number;
}

void version_read_option(Settings *settings, const char *option, Expression given)
{
    const CsNode *value = given.node;
    if (text_is(option, "ApiVersionReader")) {
        settings->version.name = NULL;
        walk_nodes(value, read_version_reader, &(Reading){settings, given.frame});
    } else if (text_is(option, "DefaultApiVersion") && (value->kind == CS_NEW || value->kind == CS_CALL)) {
        const char *version = version_in(&value->list, given.frame); /* `ApiVersion.Parse("2.5")` too */
        settings->version.usual = version ? version : settings->version.usual;
    }
    settings->version.assumed |=
        text_is(option, "AssumeDefaultVersionWhenUnspecified") && value->kind == CS_TRUE;
}

static void add_version(Handler *handler, const CsNodes *arguments, Frame *frame)
{
    const char *version = version_in(arguments, frame);
    if (version && !strings_have(&handler->versions, version))
        vec_push(frame->reader->pool, &handler->versions, version);
}

/* `app.NewApiVersionSet().HasApiVersion(…).Build()`, first to last. */
static void add_version_set(Handler *handler, Expression chain)
{
    const CsNode *node = chain.node;
    if (!node || node->kind != CS_CALL || node->callee->kind != CS_MEMBER)
        return;
    add_version_set(handler, (Expression){node->callee->target, chain.frame});
    if (text_among(name_of(node), DECLARES))
        add_version(handler, &node->list, chain.frame);
}

/* A convention's own frame knows no locals. */
static Expression declared_as(Expression name)
{
    const CsScope scope = name.frame->scope;
    VEC_EACH (member, scope.decl->members)
        if (name.node && (*member)->start <= name.node->start && name.node->end <= (*member)->end)
            return expression_behind((Expression){name.node, frame_new(name.frame->reader, scope, *member)});
    return name;
}

void versions_read(Handler *handler)
{
    const bool mapped = attribute_find(&handler->attributes, "MapToApiVersion");
    VEC_EACH (attribute, handler->attributes) {
        if (text_among(attribute->name, mapped ? "MapToApiVersion" : DECLARES))
            add_version(handler, attribute->arguments, attribute->frame);
        else if (!mapped && text_is(attribute->name, "WithApiVersionSet"))
            add_version_set(handler, declared_as(attribute_argument(attribute, 0, "apiVersionSet")));
    }
}

void version_add_parameter(Route *route, Reader *reader, const Handler *handler)
{
    static const Schema text = {.type = SCHEMA_STRING};
    Pool *pool = reader->pool;
    const Settings *settings = reader->settings;
    const char *version = handler->versions.count ? handler->versions.items[0] : NULL;
    if (!version && handler->api_controller && settings->version.covers_controllers)
        version = settings->version.usual;
    bool named_otherwise = attribute_find(&handler->attributes, "ApiVersionNeutral IsApiVersionNeutral");
    VEC_EACH (address, handler->addresses)
        named_otherwise |= text_has_nocase(address->pattern, ":apiVersion");
    if (!version || !settings->version.name || named_otherwise)
        return;
    Parameter parameter = {
        .name = settings->version.in_media_type ? "Accept" : settings->version.name,
        .place = settings->version.place,
        .required = !settings->version.assumed ||
                    (handler->versions.count && !strings_have(&handler->versions, settings->version.usual)),
        .schema = &text,
        .at = route->at,
        .is_version = true,
    };
    if (settings->version.in_media_type) /* no formatter may offer the first type, which can mean a 406 */
        version = pool_format(pool, "application/json;%s=%s, application/json;q=0.9", settings->version.name,
                              version);
    vec_push(pool, &parameter.examples, (Example){.value = doc_scalar(pool, DOC_STRING, version)});
    vec_push(pool, &route->parameters, parameter);
}
