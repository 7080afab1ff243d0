#include "core/dotnet/libraries/guesses.h"

#include "core/dotnet/status_names.h"

/* Whether `relation` holds between the name and one of the space-separated words. */
static bool relates(const char *name, bool (*relation)(const char *, const char *), const char *words)
{
    char word[32];
    for (size_t length; name && *words; words += length + (words[length] == ' ')) {
        for (length = 0; words[length] && words[length] != ' '; length++)
            word[length] = words[length];
        word[length] = '\0';
        if (relation(name, word))
            return true;
    }
    return false;
}

bool sounds_like_check(const char *method)
{
    return relates(method, text_starts, "Should Assert Verify Must Expect Ensure Check Validate Approve") ||
           text_has(method, "Snapshot");
}

bool sounds_like_failure(const char *type)
{
    return text_has(type, "Assert");
}

bool sounds_like_test(const char *attribute)
{
    return relates(attribute, text_ends, "Fact Theory TestMethod");
}

bool sounds_like_auto_data(const char *attribute)
{
    return text_ends(attribute, "AutoData");
}

bool sounds_like_host(const char *type)
{
    return relates(type, text_has, "Factory Fixture Test");
}

bool sounds_like_host_builder(const char *method)
{
    return text_starts(method, "Create") && text_ends(method, "Builder");
}

bool sounds_like_starting(const char *method)
{
    return relates(method, text_starts, "Use Run Start Build");
}

bool sounds_like_handler(const char *type)
{
    return text_ends(type, "Handler");
}

bool sounds_like_set_up(const char *method)
{
    return relates(method, text_starts, "With Set Add");
}

bool sounds_like_client_registration(const char *method)
{
    return text_starts(method, "Add") && text_ends(method, "HttpClient");
}

bool sounds_like_mapping(const char *method)
{
    return relates(method, text_ends, "Endpoints Routes Api Apis") &&
           relates(method, text_starts, "Use Register") && !text_is(method, "UseEndpoints") &&
           !relates(method, text_has, "Health OpenApi AsyncApi Swagger");
}

bool sounds_like_one_route(const char *method)
{
    return text_starts(method, "Map");
}

bool sounds_like_middleware(const char *method)
{
    return (text_starts(method, "Use") && !text_starts(method, "User")) || text_is(method, "Run");
}

bool sounds_like_adding_routes(const char *method)
{
    return sounds_like_one_route(method) ||
           (relates(method, text_ends, "Endpoints Routes") && text_starts(method, "Add"));
}

bool sounds_like_route(const char *attribute)
{
    return text_ends(attribute, "Route") && !text_among(attribute, "Route FromRoute ODataRoute");
}

bool sounds_like_generator(const char *package)
{
    return !text_starts(package, "Microsoft.") &&
           relates(package, text_has, "Generator CodeGen SourceGen NSwag.MSBuild");
}

bool sounds_like_sending(const char *member)
{
    return text_ends(member, "Async");
}

bool sounds_like_other_protocol(const char *type)
{
    return relates(type, text_has, "Grpc Hub");
}

bool sounds_like_extensions(const char *type)
{
    return text_ends(type, "Extensions");
}

bool sounds_like_task_option(const char *method)
{
    return relates(method, text_starts, "Use Ignore") || text_has(method, "Scrub");
}

bool sounds_like_downstream(Pool *pool, const char *key)
{
    return relates(key, text_ends_nocase, "url uri address endpoint host") &&
           !relates(
               pool_format(pool, ":%s", key), text_has_nocase,
               "issuer audience authority redirect callback return origin public front site :app: link logo "
               "image docs document swagger contact license terms privacy help self problem jwt auth oidc "
               "cors blob storage s3 vault cosmos elastic otel "
               "otlp");
}

bool sounds_like_exception(const char *type)
{
    return text_ends(type, "Exception");
}

bool sounds_like_content(const char *type)
{
    return text_ends(type, "Content");
}

bool sounds_like_subject(const char *type)
{
    return relates(type, text_has, "Assertion Constraint");
}

bool sounds_like_error_body(Pool *pool, const char *type)
{
    const char *end = strstr(type, "Error");
    return end && status_of_name(pool_strndup(pool, type, (size_t)(end - type))) >= 400;
}

bool sounds_like_service(const char *type, const char *root)
{
    return text_ends(root, "DbContext") || relates(type, text_ends, "Service Handler Repository");
}

bool sounds_like_settings(const char *type)
{
    return relates(type, text_ends, "Options Settings");
}

bool sounds_like_error_handling(const char *type)
{
    return relates(type, text_has, "Exception Error");
}

bool sounds_like_route_prefix(const char *type)
{
    return text_has(type, "Prefix");
}

bool sounds_like_controller(const char *type)
{
    return text_has(type, "Controller");
}

bool sounds_like_stand_in(const char *type)
{
    return relates(type, text_starts, "Fake Mock Stub");
}

bool sounds_like_dispatcher(const char *type)
{
    return relates(type, text_has, "Dispatcher Mediator");
}

bool sounds_like_logging(const char *method)
{
    return text_starts(method, "Log");
}
