#include "core/dotnet/libraries/guesses.h"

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
    return !sounds_like_platform(package) &&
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

bool sounds_like_platform(const char *package)
{
    return relates(package, text_starts, "Microsoft. System.");
}

bool sounds_like_generated_mapping(const char *method)
{
    return text_starts(method, "Map") && text_ends(method, "Endpoints");
}

bool sounds_like_dictionary(const char *type)
{
    return text_ends(type, "Dictionary");
}

bool sounds_like_endpoint(const char *type)
{
    return text_has(type, "Endpoint");
}

bool sounds_like_lookup(const char *method)
{
    return text_has(method, "OrDefault") || text_among(method, "Find FindAsync MaxBy MinBy");
}

bool sounds_like_answering(const char *method)
{
    return text_has(method, "Send");
}

bool sounds_like_requirement(const char *type)
{
    return text_ends(type, "Requirement");
}

bool sounds_like_demand(const char *method)
{
    return text_starts(method, "Require") && !text_is(method, "RequireAuthenticatedUser");
}

bool sounds_like_finding_validators(const char *method)
{
    return text_has(method, "Validators");
}

bool sounds_like_action_result(const char *type)
{
    return text_has(type, "Result");
}

bool sounds_like_result(const char *type)
{
    return relates(type, text_has, "Result Outcome");
}

bool sounds_like_error(const char *type)
{
    return relates(type, text_has, "Error Failure Fault Exception");
}

bool sounds_like_envelope(const char *type)
{
    return text_has(type, "Response");
}

bool sounds_like_validation(const char *name)
{
    return text_has(name, "Validat");
}

bool sounds_like_rule_option(const char *method)
{
    return text_starts(method, "With");
}

bool sounds_like_snake_case(const char *type)
{
    return relates(type, text_has, "Snake Underscore");
}

bool sounds_like_next(const char *name)
{
    return text_ends_nocase(name, "next");
}

bool sounds_like_context(const char *name)
{
    return text_ends_nocase(name, "context") || text_is(name, "ctx");
}

bool sounds_like_configuration(const char *name)
{
    return text_has_nocase(name, "config");
}

bool sounds_like_user(const char *name)
{
    return text_has_nocase(name, "user");
}

bool sounds_like_claims(const char *name)
{
    return text_has_nocase(name, "claims");
}

bool sounds_like_properties(const char *name)
{
    return text_has_nocase(name, "prop");
}

bool sounds_like_access_rule(const char *attribute)
{
    return relates(attribute, text_has, "Authoriz Permission Role");
}

bool sounds_like_role(const char *name)
{
    return text_has(name, "Role");
}

bool sounds_like_permission(const char *name)
{
    return text_has(name, "Permission");
}

bool sounds_like_usual_claim(const char *type)
{
    return text_ends_nocase(type, "id") || relates(type, text_has_nocase, "name role permission email") ||
           text_among(type, "sub scope scp");
}

bool sounds_like_basic_scheme(const char *name)
{
    return text_has_nocase(name, "basic");
}

int sounds_like_refusal(const char *name)
{
    return text_has(name, "Forbid")                                            ? 403
           : relates(name, text_has, "Unauthorized Unauthenticated Challenge") ? 401
                                                                               : 0;
}
