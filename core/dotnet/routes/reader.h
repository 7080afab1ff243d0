/* What reading a service's handlers needs at hand. */
#pragma once

#include "core/dotnet/csharp/reader.h"
#include "core/dotnet/flow/startup.h"

/* The three ways to write an endpoint. Each has its own defaults. */
typedef enum { STYLE_CONTROLLER, STYLE_MINIMAL, STYLE_FAST, STYLE_COUNT } Style;

typedef enum {
    NAMING_CAMEL,
    NAMING_AS_DECLARED,
    NAMING_SNAKE,
    NAMING_KEBAB,
    NAMING_SNAKE_UPPER,
    NAMING_KEBAB_UPPER,
    NAMING_UNKNOWN
} Naming;

typedef struct {
    Naming naming;
    bool newtonsoft;
    bool ignores_attributes; /* no serializer is at work: the value is bound from text */
    bool renames_named;      /* the policy applies to names that attributes give too */
    bool enums_as_text;
    bool renames_enums;
    Naming enum_naming;
    Strings text_enums; /* those with a converter to text of their own */
    bool numbers_as_text, includes_fields, refuses_unmapped, demands_parameters;
    bool hides_members;   /* code that is not followed decides which members are written */
    bool cuts_cycles;     /* an object that is met again is null, or left out */
    const char *reshaped; /* why no response has the shape of its type; else NULL */
    bool omits_nulls, omits_defaults;
    enum { DATES_ISO, DATES_OWN, DATES_UNIX } dates; /* how Newtonsoft writes a moment */
    Strings converted;                               /* the types that a converter of the repository writes */
    Strings families;                                /* those that one takes with all that derive from them */
    bool unknown_converter;                          /* there is one whose type cannot be told */
    bool is_own;                                     /* of one call, and not of the service */
    const CsNode *made_at;                           /* tells such ones apart; NULL for the defaults */
} JsonSettings;

/* They count as custom too where they depend on the environment, which a test host may change. */
typedef enum { PAGES_NONE, PAGES_DEFAULT, PAGES_CUSTOM } StatusPages;

/* What start-up decides for every route. */
typedef struct Settings {
    JsonSettings json[STYLE_COUNT];
    StatusPages status_pages;
    bool problem_details;       /* AddProblemDetails */
    bool maps_exceptions;       /* code of the repository turns exceptions into responses */
    bool quiet_bad_requests;    /* ThrowOnBadRequest is off */
    bool bare_client_errors;    /* SuppressMapClientErrors */
    bool no_model_state_filter; /* SuppressModelStateInvalidFilter */
    bool own_model_state_response;
    bool strings_as_json; /* the formatter for plain text is removed */
    bool writes_null;     /* MVC sends null as JSON, and not as a 204 */
    bool writes_xml;
    const char *produces; /* a global [Produces] */
    const struct Security *security;
    bool rewrites_routes;          /* by a convention of the repository that cannot be read */
    bool slugs;                    /* route tokens are written in kebab case */
    const char *controller_prefix; /* HOLE where a convention of the repository rewrites routes; or NULL */
    const Project *project;
    SecuritySchemes schemes;
    struct {
        const char *name; /* of what a request names its version by; NULL for nothing but the path */
        ParameterPlace place;
        bool in_media_type;      /* the name is that of a parameter of Accept */
        const char *usual;       /* the default version */
        bool assumed;            /* for a request that names none */
        bool covers_controllers; /* those that declare no version too */
    } version;
    struct {
        bool annotations; /* AddValidation, for minimal APIs */
        bool fast_annotations, fast_abstract_validators;
        bool fluent;   /* validators run as part of MVC's model validation */
        bool messages; /* the message bus runs validators */
        Strings names; /* of the calls and classes in the start-up that sound like validation */
        bool no_implicit_required;
        bool is_explicit; /* all of the start-up is seen, and nothing in it registers classes by scanning */
        bool finds_validators; /* AddValidatorsFromAssembly and its like */
    } validation;
    struct {
        const char *prefix, *version_prefix;
        int default_version;
        bool version_first, problem_details;
    } fast;
    const Project *api_assembly;     /* the project, if it has [assembly: ApiController] */
    StartupCalls controller_routes;  /* MapControllerRoute and its like */
    Map services;                    /* the names of the types that it registers */
    const struct Pipeline *pipeline; /* may be NULL */
} Settings;

const Settings *settings_of(Pool *pool, CsProgram *program, const Project *project, const Startup *startup);

SecuritySchemes schemes_of(Reader *reader, const Startup *startup);

/* The first call or mapped route with one of those space-separated names, or NULL. */
const StartupCall *startup_find(const Startup *startup, const char *names);

/* Those after which controllers are served, and not only registered. */
#define SERVES_CONTROLLERS                                                                                   \
    "MapControllers MapControllerRoute MapDefaultControllerRoute MapAreaControllerRoute UseMvc "             \
    "UseMvcWithDefaultRoute"
