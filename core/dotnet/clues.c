#include "core/dotnet/clues.h"

const char *dotnet_clues(const Difference *difference)
{
    static const char *const by_part[PART_COUNT] = {
        [PART_OPERATION] =
            ("[Route( MapGroup MapControllers RoutePrefix ApiVersion UsePathBase IsDevelopment "
             "IsProduction IsEnvironment EnvironmentName DEBUG"),
        [PART_SECURITY] = ("AllowAnonymous Authoriz FallbackPolicy AddPolicy Require AddAuthentication "
                           "AddScheme AuthenticationBuilder"),
        [PART_STATUS] = "StatusCode Exception",
        [PART_REQUEST_MEDIA] = "Consumes InputFormatter",
        [PART_RESPONSE_MEDIA] = "Produces( OutputFormatter ProblemDetails",
        [PART_RESPONSE_BODY] = "ProblemDetails UseStatusCodePages ExceptionHandler",
    };
    static const char *const by_verb[VERB_COUNT] = {
        [VERB_RENAMED] = "NamingPolicy NamingStrategy ContractResolver JsonOptions",
        [VERB_TYPE_CHANGED] = "Converter NumberHandling JsonOptions",
        [VERB_VALUE_ADDED] = "EnumConverter",
        [VERB_VALUE_REMOVED] = "EnumConverter",
        [VERB_BECAME_OPTIONAL] = "IgnoreCondition IgnoreNullValues NullValueHandling DefaultValueHandling",
        [VERB_BECAME_REQUIRED] = "Validat RespectRequired #nullable",
        [VERB_UNVALIDATED] = "Validat ModelState ApiController",
        [VERB_NARROWED] = "Validat UnmappedMemberHandling",
    };
    return by_part[difference->part] ? by_part[difference->part] : by_verb[difference->verb];
}
