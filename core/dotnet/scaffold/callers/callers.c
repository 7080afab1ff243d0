#include "core/dotnet/scaffold/callers/callers.h"

#include "core/base/str.h"
#include "core/dotnet/scaffold/callers/people.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/support.h"

#define SIGNED_IN "Caller.SignedIn"

People *people_of(Suite *suite)
{
    if (suite->people)
        return suite->people;
    People *people = suite->people = POOL_NEW(suite->pool, People);
    Reader *keeper = pool_copy(suite->pool, &(Reader){.pool = suite->pool}, sizeof(Reader));
    VEC_EACH (route, suite->service->routes)
        if (!people->reader && route->detail)
            people->reader = route_source_with(suite->pool, keeper, route).frame->reader;
    if (!people->reader)
        people->reader = pool_copy(suite->pool, &(Reader){suite->pool, .program = suite->workspace->program},
                                   sizeof(Reader));
    people_read_claims(people, suite);
    people->reader->steps = HANDLER_STEPS;
    people_find_users(people, suite);
    return people;
}

static const char *permission_claim(const People *people)
{
    VEC_EACH (claim, people->claims)
        if (claim->meaning == MEANS_PERMISSION && !text_among(claim->type, "scope scp"))
            return claim->type;
    return "permission";
}

static bool is_usual(const People *people, const Want *want)
{
    const UserClaim *claim =
        want->kind == WANT_CLAIM && !want->values.count ? people_claim(people, want->name) : NULL;
    return claim && claim->usual && claim->meaning != MEANS_ROLE && claim->meaning != MEANS_PERMISSION;
}

static bool is_mighty(const char *value)
{
    return text_has_nocase(value, "admin") || text_among(value, "all * root Owner owner");
}

/* The least that will do, so that a test fails when the endpoint stops accepting it. */
static const char *modest_value(const Want *want)
{
    VEC_EACH (value, want->values)
        if (!is_mighty(*value))
            return *value;
    return want->values.items[0];
}

static const Want *modest_want(const Want *want)
{
    for (const Want *other = want; other; other = other->otherwise)
        if (other->values.count && !is_mighty(other->name) && !is_mighty(modest_value(other)))
            return other;
    return want;
}

static const char *value_wanted(Pool *pool, const Wants *wants, const Want *want)
{
    Strings values = {0};
    VEC_EACH (other, wants->all) /* a list that is split must be in one claim */
        if (other->values.count && want->separator && other->separator && text_is(other->name, want->name) &&
            !strings_have(&values, modest_value(other)))
            vec_push(pool, &values, modest_value(other));
    if (want->values.count && !strings_have(&values, modest_value(want)))
        vec_push(pool, &values, modest_value(want));
    return values.count ? text_join(pool, &values, want->separator ? want->separator : "")
                        : sample_value(want->name, want->parsed_as);
}

static Configured kept(Pool *pool, Configured value)
{
    return (Configured){pool_strdup(pool, value.text), pool_strdup(pool, value.setting)};
}

/* TEST_API_KEY as the service keeps it. Bytes are compared with those of a key that is hashed on the spot. */
static const char *key_as_kept(Pool *pool, Digest digest)
{
    static const char hex[] = "a399f27fc2592d4615365a4bad1ce23c914dd79ffa262f58a89f305b07d3b369";
    return digest == DIGEST_BASE64      ? "o5nyf8JZLUYVNlpLrRziPJFN15/6Ji9YqJ8wWwfTs2k="
           : digest == DIGEST_LOWER_HEX ? hex
           : digest == DIGEST_UPPER_HEX ? text_upper(pool, hex)
                                        : TEST_API_KEY;
}

static const char *call_sending(Suite *suite, const Want *want, const char *value)
{
    Pool *pool = suite->pool;
    const char *name = cs_string_literal(pool, want->name);
    if (want->setting)
        support_add_setting(suite, pool_strdup(pool, want->setting), key_as_kept(pool, want->digest));
    if (want->entity)
        people_add_key(suite->people, want->entity, want->values.items[0], key_as_kept(pool, want->digest));
    if ((want->setting || want->entity) && want->prefix)
        return pool_format(
            pool, ".WithHeader(%s, %s)", name,
            cs_string_literal(pool, text_concat(pool, want->prefix, text_ends(want->prefix, " ") ? "" : " ",
                                                TEST_API_KEY, NULL)));
    if (want->setting || want->entity)
        return pool_format(pool, ".WithApiKey(%s)", name);
    return pool_format(pool, ".WithHeader(%s, %s)", name,
                       !want->values.count && meaning_of_name(want->name) == MEANS_ID ? SIGNED_IN ".Id"
                                                                                      : value);
}

/* The call that gives a caller what is wanted; "" if every caller has it. */
static const char *call_giving(Suite *suite, const Wants *wants, const Want *want)
{
    Pool *pool = suite->pool;
    const People *people = suite->people;
    const char *name = want->name ? cs_string_literal(pool, want->name) : NULL;
    const char *value = cs_string_literal(pool, value_wanted(pool, wants, want));
    switch (want->kind) {
    case WANT_ROLE:
        return pool_format(pool, ".InRole(%s)", value);
    case WANT_GRANT:
    case WANT_EXEMPTION:
        return pool_format(pool, want->kind == WANT_GRANT ? ".Granted(%s)" : ".ExemptFrom(%s)", name);
    case WANT_TOKEN:
        suite->people->token = (Token){kept(pool, wants->token.key), kept(pool, wants->token.issuer),
                                       kept(pool, wants->token.audience)};
        return ".WithToken()";
    case WANT_HEADER:
        return call_sending(suite, want, value);
    default:
        return is_usual(people, want)
                   ? ""
                   : pool_format(
                         pool, ".With(%s, %s)",
                         cs_claim_type(pool, want->name ? want->name : permission_claim(people), true),
                         value);
    }
}

static bool is_credential(const Want *want)
{
    return want->kind == WANT_HEADER || want->kind == WANT_TOKEN;
}

/* Those for all the wants, or only for the headers, without which a request gets nowhere. */
static const char *calls_giving(Suite *suite, const Wants *wants, bool only_headers)
{
    Strings calls = {0};
    VEC_EACH (want, wants->all) {
        const char *call =
            only_headers && !is_credential(want) ? "" : call_giving(suite, wants, modest_want(want));
        if (!strings_have(&calls, call))
            vec_push(suite->pool, &calls, call);
    }
    return text_join(suite->pool, &calls, "");
}

/* A row always has some role, which may be one that the route accepts. NULL if it accepts all. */
static const char *call_for_other_role(Suite *suite, const Want *want)
{
    const People *people = suite->people;
    if (!people->items.count || !people->role || !strings_have(&want->values, people->plain_role))
        return "";
    VEC_EACH (role, people->roles)
        if (!strings_have(&want->values, *role))
            return pool_format(suite->pool, ".InRole(%s)", cs_string_literal(suite->pool, *role));
    return people->roles.count ? NULL : ".InRole(\"None\")";
}

/* The call that leaves a signed-in caller sure to be refused for that want, or NULL. */
static const char *call_lacking(Suite *suite, const Want *want)
{
    const People *people = suite->people;
    if (is_credential(want))
        return NULL;
    if (want->kind == WANT_ROLE)
        return call_for_other_role(suite, want);
    if (want->kind == WANT_GRANT && want->of_account)
        return people->entity ? ".AsNewcomer()" : NULL;
    return is_usual(people, want)
               ? pool_format(suite->pool, ".Without(%s)", cs_claim_type(suite->pool, want->name, true))
               : "";
}

static void find_forbidden(Access *access, Suite *suite, const Wants *wants)
{
    Pool *pool = suite->pool;
    VEC_EACH (want, wants->all) {
        const char *lacking = access->forbidden_status ? NULL : call_lacking(suite, want);
        if (lacking) {
            access->forbidden = text_concat(pool, SIGNED_IN, calls_giving(suite, wants, true), lacking, NULL);
            access->forbids_nameless =
                is_usual(suite->people, want) && people_claim(suite->people, want->name)->meaning == MEANS_ID;
            access->forbidden_status = want->refused_with;
        }
    }
    VEC_EACH (want, wants->all) {
        if (!access->forbidden && want->kind == WANT_HEADER && want->refused_with == 403 &&
            (want->setting || want->values.count)) {
            access->forbidden = pool_format(pool, SIGNED_IN ".WithHeader(%s, \"wrong\")",
                                            cs_string_literal(pool, want->name));
            access->forbidden_status = want->refused_with;
        }
    }
}

/* Where nothing else refuses a caller or gives a 400, a header that middleware demands is left out. */
static void find_incomplete(Access *access, Suite *suite, const Wants *wants, const Protection *protection,
                            const Route *route)
{
    size_t by_guards = 0, all = 0;
    VEC_EACH (refusal, protection->refusals)
        by_guards += refusal->status == 400;
    VEC_EACH (response, route->responses)
        all += response->status == 400;
    VEC_EACH (want, wants->all) {
        if (access->forbidden || !by_guards || all != 1 || want->kind != WANT_HEADER || want->refused_with)
            continue;
        access->forbidden = text_replace(suite->pool, access->allowed, call_giving(suite, wants, want), "");
        access->forbidden_status = 400;
    }
}

static int status_among(const Route *route, int status)
{
    VEC_EACH (response, route->responses)
        if (response->status == status)
            return status;
    return 0;
}

/* With no scheme to challenge or forbid, the framework throws. A package's own Add… may well bring one. */
static bool lacks_scheme(const Security *security)
{
    VEC_EACH (call, security->startup->calls)
        if (text_starts(call->name, "Add") && !text_starts(call->name, "AddAuthorization") &&
            (text_has(call->name, "Auth") || text_has(call->name, "Identity") || text_has(call->name, "Jwt")))
            return false;
    return !security->schemes.count && !security->startup->partial;
}

/* Code that was written without such a key makes no row for it, and stays so once it is edited. */
static bool can_store_key(Suite *suite)
{
    return suite->has_ef_store &&
           !(suite->folder && support_stays_without(suite, "CallerSignIn.cs", "KeyHolder"));
}

static Access access_of_source(Suite *suite, const Route *route, const RouteSource *source)
{
    const Protection protection = protection_of(source->frame->reader, source, route);
    const Wants wants = wants_of(&protection, source, route);
    Access access = {.secured = protection.secured || wants.user,
                     .trouble = pool_strdup(suite->pool, wants.trouble)};
    VEC_EACH (want, wants.all)
        if (want->entity && (!can_store_key(suite) || want->digest == DIGEST_BYTES))
            return (Access){SIGNED_IN, .secured = access.secured,
                            .anonymous_status = status_among(route, 401),
                            .trouble = "send a key that the store holds"};
    if (!access.secured && !wants.all.count && !counts_on_user(source->frame))
        return (Access){0};
    const People *people = people_of(suite);
    const char *calls = text_concat(
        suite->pool, calls_giving(suite, &wants, false),
        text_among(route->method, "POST PUT") && registers_caller(people, source->frame) ? ".AsNewcomer()"
                                                                                         : "",
        NULL);
    access.allowed = text_concat(suite->pool, SIGNED_IN, calls, NULL);
    access.stranger = text_replace(suite->pool, access.allowed, SIGNED_IN, "Caller.Stranger");
    access.anonymous_status = protection.anonymous.found && !protection.anonymous.thrown
                                  ? protection.anonymous.answer.status
                                  : status_among(route, 401);
    if (access.anonymous_status == 400) /* it lacks more than credentials */
        access.anonymous_status = 0;
    find_forbidden(&access, suite, &wants);
    find_incomplete(&access, suite, &wants, &protection, route);
    if (protection.by_framework && lacks_scheme(source->frame->reader->settings->security))
        access.anonymous_status = access.forbidden_status = 0;
    return access;
}

Access callers_access(Suite *suite, Reader *keeper, const Route *route)
{
    Pool *scratch = pool_new();
    const RouteSource source = route ? route_source_with(scratch, keeper, route) : (RouteSource){0};
    Access access = {0};
    if (source.frame)
        access = access_of_source(suite, route, &source);
    else if (route && route->secured)
        access =
            (Access){SIGNED_IN, NULL, "Caller.Stranger", true, .anonymous_status = status_among(route, 401)};
    pool_free(scratch);
    if (access.allowed)
        people_of(suite)->needed = true;
    return access;
}

const char *callers_owner(Suite *suite)
{
    People *people = people_of(suite);
    people->needed = true;
    return people->entity ? "await host.AddUserAsync(" SIGNED_IN ")" : SIGNED_IN ".Id";
}

RoleTable callers_role_table(Suite *suite)
{
    return people_of(suite)->role_table;
}

const char *callers_user_entity(Suite *suite)
{
    return people_of(suite)->entity;
}

bool callers_have_password(Suite *suite)
{
    return people_of(suite)->has_password;
}
