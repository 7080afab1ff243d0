/* Authentication schemes, for the sake of how they challenge and forbid. */
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/access/security.h"

#define IDENTITY_COOKIE "Identity.Application"
#define IDENTITY_EITHER "Identity.BearerAndApplication"

typedef enum { DEFAULT_UNCHANGED, DEFAULT_FOR_ALL, DEFAULT_FOR_CHALLENGE } Default;

static const struct {
    const char *calls, *usual_name;
    SignIn kind;
    Default becomes;
} scheme_calls[] = {
    {"AddJwtBearer AddMicrosoftIdentityWebApi", "Bearer", SIGN_IN_JWT, DEFAULT_UNCHANGED},
    {"AddAuthenticationJwtBearer AddJWTBearerAuth AddMicrosoftIdentityWebApiAuthentication "
     "AddKeycloakWebApiAuthentication",
     "Bearer", SIGN_IN_JWT, DEFAULT_FOR_ALL},
    {"AddBearerToken", "BearerToken", SIGN_IN_OTHER, DEFAULT_UNCHANGED},
    {"AddCookie", "Cookies", SIGN_IN_COOKIE, DEFAULT_UNCHANGED},
    {"AddAuthenticationCookie", "Cookies", SIGN_IN_OTHER, DEFAULT_FOR_ALL},
    {"AddIdentityCookies AddApplicationCookie", IDENTITY_COOKIE, SIGN_IN_COOKIE, DEFAULT_UNCHANGED},
    {"AddIdentity", IDENTITY_COOKIE, SIGN_IN_COOKIE, DEFAULT_FOR_CHALLENGE},
    {"AddDefaultIdentity", IDENTITY_COOKIE, SIGN_IN_COOKIE, DEFAULT_FOR_ALL},
    {"AddIdentityApiEndpoints", IDENTITY_EITHER, SIGN_IN_OTHER, DEFAULT_FOR_ALL},
    {"AddOpenIdConnect AddMicrosoftIdentityWebApp", "OpenIdConnect", SIGN_IN_ELSEWHERE, DEFAULT_UNCHANGED},
    {"AddGoogle AddGoogleOpenIdConnect", "Google", SIGN_IN_ELSEWHERE, DEFAULT_UNCHANGED},
    {"AddFacebook", "Facebook", SIGN_IN_ELSEWHERE, DEFAULT_UNCHANGED},
    {"AddGitHub", "GitHub", SIGN_IN_ELSEWHERE, DEFAULT_UNCHANGED},
    {"AddDiscord", "Discord", SIGN_IN_ELSEWHERE, DEFAULT_UNCHANGED},
    {"AddMicrosoftAccount", "Microsoft", SIGN_IN_ELSEWHERE, DEFAULT_UNCHANGED},
    {"AddOAuth", NULL, SIGN_IN_ELSEWHERE, DEFAULT_UNCHANGED},
    {"AddScheme AddPolicyScheme", NULL, SIGN_IN_OTHER, DEFAULT_UNCHANGED},
};

/* The framework's constants, by their class or their own name. */
static const char *const scheme_constants[][2] = {
    {"JwtBearerDefaults", "Bearer"},
    {"BearerTokenDefaults", "BearerToken"},
    {"CookieAuthenticationDefaults", "Cookies"},
    {"OpenIdConnectDefaults", "OpenIdConnect"},
    {"GoogleDefaults", "Google"},
    {"FacebookDefaults", "Facebook"},
    {"GitHubAuthenticationDefaults", "GitHub"},
    {"DiscordAuthenticationDefaults", "Discord"},
    {"MicrosoftAccountDefaults", "Microsoft"},
    {"ApplicationScheme", IDENTITY_COOKIE},
    {"BearerScheme", "Identity.Bearer"},
};

const char *scheme_name_of(Expression value)
{
    for (int step = 0; value.node && step < FURTHEST_ORIGIN; step++) {
        const Origins origins = origins_of(value);
        if (value.node->kind == CS_BINARY && value.node->op == CS_OP_ADD)
            value.node = value.node->right;
        else if (origins.count)
            value = vec_last(&origins);
        else
            break;
    }
    for (size_t i = 0; value.node && value.node->kind == CS_MEMBER && i < COUNT_OF(scheme_constants); i++)
        if (text_is(name_of(value.node->target), scheme_constants[i][0]) ||
            text_is(value.node->text, scheme_constants[i][0]))
            return scheme_constants[i][1];
    const Strings texts = texts_of(value);
    const char *names = texts.count ? vec_last(&texts) : NULL;
    const char *last = names && strchr(names, ',') ? strrchr(names, ',') + 1 : names;
    return last ? last + strspn(last, " ") : NULL;
}

static void read_handler(Scheme *scheme, Reader *reader, const Typed *type)
{
    scheme->challenge =
        refusal_anywhere(frame_of_method(reader, type, "HandleChallengeAsync ChallengeAsync"), 401);
    scheme->forbid = refusal_anywhere(frame_of_method(reader, type, "HandleForbiddenAsync ForbidAsync"), 403);
}

void security_add_scheme(Security *security, Expression call)
{
    const char *name = name_of(call.node);
    if (text_is(name, "AddAuthentication") && scheme_name_of(argument_of(call, 0)))
        security->default_scheme = scheme_name_of(argument_of(call, 0));
    for (size_t i = 0; i < COUNT_OF(scheme_calls); i++) {
        if (!text_among(name, scheme_calls[i].calls))
            continue;
        const char *given = scheme_calls[i].becomes ? NULL : scheme_name_of(argument_of(call, 0));
        Scheme scheme = {given ? given : scheme_calls[i].usual_name, .kind = scheme_calls[i].kind};
        if (text_is(name, "AddScheme") && call.node->callee->type_arguments)
            read_handler(&scheme, call.frame->reader,
                         typed_bind(call.frame, vec_last(call.node->callee->type_arguments)));
        vec_push(call.frame->reader->pool, &security->schemes, scheme);
        if (scheme_calls[i].becomes)
            *(scheme_calls[i].becomes == DEFAULT_FOR_ALL ? &security->default_scheme
                                                         : &security->challenge_scheme) = scheme.name;
    }
}

SignIn sign_in_configured_by(const char *name)
{
    if (text_among(name, "AddCookie ConfigureApplicationCookie CookieAuthenticationOptions"))
        return SIGN_IN_COOKIE;
    return text_among(name, "AddJwtBearer AddAuthenticationJwtBearer JwtBearerOptions") ? SIGN_IN_JWT
                                                                                        : SIGN_IN_OTHER;
}

static void set_events(Security *security, SignIn kind, Frame *challenge, Frame *forbid)
{
    const Refusal challenges = refusal_anywhere(challenge, 401), forbids = refusal_anywhere(forbid, 403);
    VEC_EACH (scheme, security->schemes) {
        if (scheme->kind == kind && challenges.found)
            scheme->challenge = challenges;
        if (scheme->kind == kind && forbids.found)
            scheme->forbid = forbids;
    }
}

void security_set_scheme_option(Security *security, SignIn kind, Expression assignment)
{
    Reader *reader = assignment.frame->reader;
    const char *option = name_of(assignment.node->left);
    const Expression value = {assignment.node->right, assignment.frame};
    if (text_is(option, "DefaultScheme")) {
        security->default_scheme = scheme_name_of(value);
    } else if (text_is(option, "DefaultChallengeScheme")) {
        security->challenge_scheme = scheme_name_of(value);
    } else if (text_is(option, "DefaultForbidScheme")) {
        security->forbid_scheme = scheme_name_of(value);
    } else if (text_among(option, "OnChallenge OnRedirectToLogin")) {
        set_events(security, kind, frame_of_code(value), NULL);
    } else if (text_among(option, "OnForbidden OnRedirectToAccessDenied")) {
        set_events(security, kind, NULL, frame_of_code(value));
    } else if (text_among(option, "Events EventsType")) {
        const Typed *type =
            value.node->kind == CS_TYPEOF ? typed_bind(value.frame, value.node->type) : typed_of(value);
        set_events(security, kind, frame_of_method(reader, type, "Challenge RedirectToLogin"),
                   frame_of_method(reader, type, "Forbidden RedirectToAccessDenied"));
    }
}

static const Scheme *scheme_for(const Security *security, const char *name, int status)
{
    name = name || status == 401 ? name : security->forbid_scheme;
    name = name ? name : security->challenge_scheme ? security->challenge_scheme : security->default_scheme;
    VEC_EACH (scheme, security->schemes)
        if (text_is(scheme->name, name))
            return scheme;
    return security->schemes.count == 1 && !name ? security->schemes.items : NULL;
}

bool challenge_redirects(Expression call)
{
    const Security *security = call.frame->reader->settings ? call.frame->reader->settings->security : NULL;
    if (!security)
        return false;
    bool has_properties = false;
    const char *name = NULL;
    VEC_EACH (argument, call.node->list) {
        const Expression value = {(*argument)->value, call.frame};
        const bool is_list = value.node->kind == CS_LIST && value.node->list.count;
        const char *named =
            scheme_name_of(is_list ? (Expression){value.node->list.items[0], call.frame} : value);
        name = named ? named : name;
        has_properties |= typed_is(typed_of(value), "AuthenticationProperties") ||
                          sounds_like_properties(name_of(value.node));
    }

    /* Properties say where to come back to, which only a provider's page needs to know. */
    const Scheme *scheme =
        name || call.node->list.count <= has_properties ? scheme_for(security, name, 401) : NULL;
    return scheme ? scheme->kind == SIGN_IN_ELSEWHERE : has_properties;
}

Answer scheme_answer(const Security *security, const char *name, int status, bool is_api)
{
    const Scheme *scheme = scheme_for(security, name, status);
    const Refusal *own = !scheme ? NULL : status == 401 ? &scheme->challenge : &scheme->forbid;
    if (own && own->found && !own->by_scheme)
        return own->thrown ? (Answer){.status = own->answer.status} : own->answer;
    const bool redirects = scheme && (scheme->kind == SIGN_IN_ELSEWHERE ||
                                      (scheme->kind == SIGN_IN_COOKIE && !(is_api && security->spares_apis)));
    return (Answer){redirects ? 302 : status, SENDS_EMPTY, .has_location = redirects};
}
