#include "core/dotnet/routes/versions.h"

#include "core/dotnet/routes/rules.h"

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
    const char *name = text_of((Expression){argument_in(&node->list, 0, NULL), reading->frame});
    settings->version.in_media_type = text_starts(type, "Media");
    settings->version.place = text_starts(type, "Query") ? IN_QUERY : IN_HEADER;
    settings->version.name = name ? name : settings->version.in_media_type ? "v" : "api-version";
    return false;
}

void version_read_option(Settings *settings, const char *option, Expression given)
{
    const CsNode *value = given.node;
    if (text_is(option, "ApiVersionReader")) {
        settings->version.name = NULL;
        walk_nodes(value, read_version_reader, &(Reading){settings, given.frame});
    } else if (text_is(option, "DefaultApiVersion") && value->kind == CS_NEW) {
        const char *major =
            number_text((Expression){argument_in(&value->list, 0, "majorVersion"), given.frame});
        const int minor = number_of((Expression){argument_in(&value->list, 1, "minorVersion"), given.frame});
        if (major)
            settings->version.usual =
                strchr(major, '.') ? major : pool_format(given.frame->reader->pool, "%s.%d", major, minor);
    }
    settings->version.assumed |=
        text_is(option, "AssumeDefaultVersionWhenUnspecified") && value->kind == CS_TRUE;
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
    if (settings->version.in_media_type)
        version = pool_format(pool, "application/json;%s=%s", settings->version.name, version);
    vec_push(pool, &parameter.examples, (Example){.value = doc_scalar(pool, DOC_STRING, version)});
    vec_push(pool, &route->parameters, parameter);
}
