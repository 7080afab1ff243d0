/* The ways to sign in that start-up registers. */
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/attributes.h"

typedef struct {
    Frame *frame;
    const char *name;
} HeaderSearch;

static bool find_header(void *context, const CsNode *node)
{
    HeaderSearch *search = context;
    const CsNode *headers = node->kind == CS_INDEX  ? node->target
                            : node->kind == CS_CALL ? node->callee->target
                                                    : NULL;
    if (!search->name && text_is(name_of(headers), "Headers"))
        search->name = text_of((Expression){argument_in(&node->list, 0, NULL), search->frame});
    return !search->name;
}

/* A handler of the repository's own takes its key from the first header that it reads. */
static SecurityScheme own_scheme(Reader *reader, const StartupCall *call, const CsTypeRef *handler)
{
    const Typed *type = typed_bind(frame_new(reader, call->scope, NULL), handler);
    HeaderSearch search = {0};
    VEC_EACH (method, *cs_members(reader->program, type ? type->source : NULL, "HandleAuthenticateAsync")) {
        search.frame = frame_of_member(reader, type, type, method->member);
        walk_nodes(cs_body(method->member), find_header, &search);
    }
    const char *name = call->texts.count && call->texts.items[0] ? call->texts.items[0] : handler->name;
    const bool keyed =
        search.name && !text_has(search.name, HOLE) && !text_is_nocase(search.name, "Authorization");
    const SecurityKind kind = keyed                            ? SECURITY_KEY
                              : sounds_like_basic_scheme(name) ? SECURITY_BASIC
                                                               : SECURITY_OTHER;
    return (SecurityScheme){name, kind, keyed ? search.name : NULL, IN_HEADER};
}

SecuritySchemes schemes_of(Reader *reader, const Startup *startup)
{
    static const struct {
        const char *calls;
        SecurityScheme scheme;
    } known[] = {
        {"AddJwtBearer AddBearerToken AddIdentityApiEndpoints AddMicrosoftIdentityWebApi "
         "AddMicrosoftIdentityWebApiAuthentication AddAuthenticationJwtBearer AddKeycloakJwtBearer "
         "AddOpenIddict",
         {"Bearer", .kind = SECURITY_BEARER}},
        {"AddCookie AddAuthenticationCookie", {"Cookies", SECURITY_KEY, ".AspNetCore.Cookies", IN_COOKIE}},
        {"AddIdentity AddDefaultIdentity AddIdentityCookies",
         {"Identity", SECURITY_KEY, ".AspNetCore.Identity.Application", IN_COOKIE}},
    };
    SecuritySchemes schemes = {0};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (startup_find(startup, known[i].calls))
            vec_push(reader->pool, &schemes, known[i].scheme);
    VEC_EACH (call, startup->calls) {
        const CsTypeRefs *types =
            text_is(call->name, "AddScheme") && call->call && call->call->kind == CS_CALL
                ? call->call->callee->type_arguments
                : NULL;
        if (types)
            vec_push(reader->pool, &schemes, own_scheme(reader, call, vec_last(types)));
    }
    return schemes;
}
