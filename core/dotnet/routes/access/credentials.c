#include "core/dotnet/routes/access/credentials.h"

#include "core/base/str.h"
#include "core/dotnet/libraries/guesses.h"

#include <ctype.h>

#define FINDS_CLAIM "FindFirst FindFirstValue FindAll GetClaim GetClaims ClaimValue HasClaim"
#define FILTERS "Where Any First FirstOrDefault Single SingleOrDefault Last LastOrDefault Find"
#define LOOKS_UP "TryGetValue ContainsKey GetValueOrDefault Get GetString GetInt32"
#define ENCODES "ToHexString ToHexStringLower ToBase64String"
#define SAME_VALUE "Value Length Count HasValue Result"

/* Microsoft.Identity.Web's methods of a user, and the claims that they read. */
static const char *const claim_getters[][2] = {
    {"GetObjectId", "oid"},
    {"GetTenantId", "tid"},
    {"GetDisplayName", "preferred_username"},
};

/* Libraries' constants whose value is not their name in snake case. */
static const char *const claim_constants[][2] = {
    {"Subject", "sub"},
    {"AuthenticationMethod", "amr"},
    {"IdentityProvider", "idp"},
    {"SessionId", "sid"},
    {"Issuer", "iss"},
    {"Audience", "aud"},
    {"Expiration", "exp"},
    {"BirthDate", "birthdate"},
    {"NickName", "nickname"},
    {"NameId", "nameid"},
    {"PreferredUserName", "preferred_username"},
    {"ObjectId", "http://schemas.microsoft.com/identity/claims/objectidentifier"},
    {"TenantId", "http://schemas.microsoft.com/identity/claims/tenantid"},
    {"NameIdentifierId", CLAIM_ID},
    {"DefaultNameClaimType", CLAIM_NAME},
    {"DefaultRoleClaimType", CLAIM_ROLE},
};

/* The same type for one of the framework's URIs as for its constant. */
static const char *claim_type_named(Pool *pool, const char *text)
{
    static const char *const members[] = {"NameIdentifier", "Name", "Role",        "Email",       "GivenName",
                                          "Surname",        "Sid",  "DateOfBirth", "MobilePhone", "Upn"};
    if (!text_starts(text, "http://schemas.") || !text_has(text, "/ws/"))
        return text;
    const char *last = text_ends(text, "/emailaddress") ? "email" : strrchr(text, '/') + 1;
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (text_is_nocase(last, members[i]))
            return text_concat(pool, CLAIM_TYPES, members[i], NULL);
    return text;
}

static const char *library_claim_type(Pool *pool, const CsNode *member)
{
    if (text_is(name_of(member->target), "ClaimTypes"))
        return text_concat(pool, CLAIM_TYPES, member->text, NULL);
    if (!text_among(name_of(member->target),
                    "JwtRegisteredClaimNames JwtClaimTypes Claims ClaimConstants ClaimsIdentity"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(claim_constants); i++)
        if (text_is(member->text, claim_constants[i][0]))
            return claim_constants[i][1];
    Str snake = {0};
    for (const char *c = member->text; *c; c++) {
        if (c != member->text && isupper((unsigned char)*c))
            str_add_char(&snake, '_');
        str_add_char(&snake, (char)tolower((unsigned char)*c));
    }
    return str_finish(&snake, pool);
}

const char *claim_type_of(Expression value)
{
    if (!value.node)
        return NULL;
    Pool *pool = value.frame->reader->pool;
    for (int step = 0; step < FURTHEST_ORIGIN; step++) {
        const Origins origins = origins_of(value);
        if (origins.count != 1)
            break;
        value = origins.items[0];
    }
    const char *known = value.node->kind == CS_MEMBER ? library_claim_type(pool, value.node) : NULL;
    const Strings texts = known ? (Strings){0} : texts_of(value);
    return texts.count ? claim_type_named(pool, texts.items[0]) : known;
}

const char *type_parsed_by(const CsNode *node)
{
    if (node->kind == CS_NEW)
        return node->type && text_is(node->type->name, "Guid") ? "Guid" : NULL;
    if (node->kind != CS_CALL || node->callee->kind != CS_MEMBER)
        return NULL;
    const char *type = name_of(node->callee->target);
    if (text_is(type, "Convert") && !text_among(node->callee->text, "ToString " ENCODES))
        return text_after(node->callee->text, "To");
    if (!text_among(node->callee->text, "Parse TryParse ParseExact TryParseExact"))
        return NULL;
    return text_is(type, "Enum") && node->callee->type_arguments
               ? node->callee->type_arguments->items[0]->name
               : type;
}

typedef struct {
    Credential claim;
    Frame *frame;
} Filter;

static bool is_type_member(const CsNode *node)
{
    return node && node->kind == CS_MEMBER && text_is(node->text, "Type");
}

/* The other side of a comparison with a claim's Type, or NULL. */
static const CsNode *compared_with_type(const CsNode *node)
{
    const CsNode *left = node->left, *right = node->right;
    if (node->kind == CS_ARGUMENT)
        return text_is(node->text, "Type") ? node->value : NULL;
    if (node->kind == CS_CALL && node->callee->kind == CS_MEMBER && text_is(node->callee->text, "Equals")) {
        const int is_static = text_among(name_of(node->callee->target), "string String");
        left = is_static ? argument_in(&node->list, 0, NULL) : node->callee->target;
        right = argument_in(&node->list, is_static, NULL);
    } else if (node->kind != CS_BINARY || node->op != CS_OP_EQUAL) {
        return NULL;
    }
    return is_type_member(left) ? right : is_type_member(right) ? left : NULL;
}

static bool read_filter(void *context, const CsNode *node)
{
    Filter *filter = context;
    if (!filter->claim.name)
        filter->claim.name = claim_type_of((Expression){compared_with_type(node), filter->frame});
    filter->claim.qualified |= node->kind == CS_MEMBER && text_is(node->text, "Issuer");
    return true;
}

/* `User.FindFirst("sub")` or `User.Claims.Where(claim => claim.Type == "sub")`. */
static Credential claim_found_by(Expression call)
{
    const Expression first = argument_of(call, 0);
    const bool finds = text_among(name_of(call.node), FINDS_CLAIM);
    Filter filter = {{READS_CLAIM, .name = NULL}, NULL};
    if (first.node && first.node->kind == CS_LAMBDA) {
        filter.frame = frame_inside(call.frame, first.node->function);
        if (finds
                ? !text_is(name_of(call.node), "FindAll") || sounds_like_user(name_of(receiver_of(call).node))
                : sounds_like_claims(name_of(receiver_of(call).node)))
            walk_nodes(cs_body(first.node->function), read_filter, &filter);
    } else if (finds && !frame_as_declared(call)) {
        filter.claim.name = claim_type_of(first);
    }
    return filter.claim.name ? filter.claim : (Credential){0};
}

/* What a lookup by key in that collection of the request reads. */
static Credential looked_up(const CsNode *collection, Expression key)
{
    const char *name = name_of(collection);
    const Carrier reads = text_among(name, "Headers headers")         ? READS_HEADER
                          : text_is(name, "Items")                    ? READS_ITEM
                          : text_among(name, "Cookies Query Session") ? READS_TOKEN
                                                                      : READS_NOTHING;
    if (!reads || !key.node)
        return (Credential){0};
    if (key.node->kind == CS_MEMBER && text_is(name_of(key.node->target), "HeaderNames") &&
        !datum_of(key).frame)
        return (Credential){reads, .name = key.node->text};
    const Strings keys = texts_of(key);
    return (Credential){reads, .name = keys.count ? keys.items[0] : NULL};
}

static Credential member_read(const CsNode *node)
{
    const char *owner = name_of(node->target);
    if (text_is(node->text, "Name") && text_is_nocase(owner, "Identity"))
        return (Credential){READS_CLAIM, .name = CLAIM_NAME};
    if (text_is(node->text, "Authorization") && text_is(owner, "Headers"))
        return (Credential){READS_HEADER, .name = node->text};
    if (text_among(node->text, "Path Method") && text_is_nocase(owner, "Request"))
        return (Credential){.reads = text_is(node->text, "Path") ? READS_PATH : READS_METHOD};
    return (Credential){0};
}

Credential credential_at(Expression value)
{
    const CsNode *node = value.node;
    if (node->kind == CS_MEMBER)
        return member_read(node);
    if (node->kind == CS_INDEX)
        return looked_up(node->target, argument_of(value, 0));
    if (node->kind != CS_CALL || node->callee->kind != CS_MEMBER)
        return (Credential){0};
    const char *name = node->callee->text;
    if (text_among(name, "GetMetadata OfType GetCustomAttribute GetCustomAttributes") &&
        node->callee->type_arguments)
        return (Credential){READS_METADATA, .name = node->callee->type_arguments->items[0]->name};
    for (size_t i = 0; !node->list.count && i < COUNT_OF(claim_getters); i++)
        if (text_is(name, claim_getters[i][0]) && sounds_like_user(name_of(node->callee->target)) &&
            !frame_as_declared(value))
            return (Credential){READS_CLAIM, .name = claim_getters[i][1]};
    if (text_among(name, LOOKS_UP))
        return looked_up(node->callee->target, argument_of(value, 0));
    return text_among(name, FINDS_CLAIM " " FILTERS) ? claim_found_by(value) : (Credential){0};
}

static Credential behind(Expression value, int depth);

/* What that call makes of a value. A digest of another kind is none. */
static Digest digest_after(Expression call, Digest before)
{
    const char *name = name_of(call.node);
    if (text_among(name, "HashData ComputeHash")) {
        const Expression hasher = expression_behind(receiver_of(call));
        const CsNode *type = hasher.node->kind == CS_CALL ? receiver_of(hasher).node : hasher.node;
        return text_is(name_of(type), "SHA256") ? DIGEST_BYTES : DIGEST_NONE;
    }
    if (before == DIGEST_BYTES && text_among(name, ENCODES))
        return text_is(name, "ToBase64String")     ? DIGEST_BASE64
               : text_is(name, "ToHexStringLower") ? DIGEST_LOWER_HEX
                                                   : DIGEST_UPPER_HEX;
    return before == DIGEST_UPPER_HEX && text_among(name, "ToLower ToLowerInvariant") ? DIGEST_LOWER_HEX
                                                                                      : before;
}

/* A member, an index or a library's call works on a credential, and gives it in another form. */
static Credential behind_operand(Expression value, int depth)
{
    const CsNode *node = value.node;
    const char *parsed = type_parsed_by(node);
    const bool wraps = parsed || (node->kind == CS_CALL &&
                                  text_among(name_of(node), "GetBytes HashData ComputeHash " ENCODES));
    Credential inner = behind(wraps                    ? argument_of(value, 0)
                              : node->kind == CS_INDEX ? (Expression){node->target, value.frame}
                                                       : receiver_of(value),
                              depth);
    if (inner.reads && node->kind == CS_CALL && receiver_of(value).node) {
        if (text_among(name_of(node), ENCODES) && inner.digest != DIGEST_BYTES)
            return (Credential){0};
        inner.digest = digest_after(value, inner.digest);
    }
    if (parsed)
        inner.parsed_as = parsed;
    if (node->kind == CS_MEMBER && !inner.member && !text_among(node->text, SAME_VALUE))
        inner.member = node->text;
    if (inner.reads && node->kind == CS_CALL && text_is(name_of(node), "Split"))
        inner.separator = text_of(argument_of(value, 0)) ? text_of(argument_of(value, 0)) : " ";
    return inner;
}

static Credential behind(Expression value, int depth)
{
    if (!value.node || ++depth > FURTHEST_ORIGIN)
        return (Credential){0};
    Credential credential = credential_at(value);
    const Origins origins = credential.reads ? (Origins){0} : origins_of(value);
    VEC_EACH (origin, origins)
        credential = credential.reads ? credential : behind(*origin, depth);
    return credential.reads || !frame_step(value.frame) ? credential : behind_operand(value, depth);
}

Credential credential_behind(Expression value)
{
    return behind(value, 0);
}
