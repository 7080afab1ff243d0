/* The claims and items that a service reads of its users, wherever it does so: an accessor behind an
 * interface or an interceptor serves every route. */
#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/scaffold/callers/people.h"
#include "core/dotnet/scaffold/surroundings.h"

#define MENTIONS                                                                                             \
    "Claims Claim FindFirst FindFirstValue FindAll GetClaim ClaimValue FromClaim RoleClaimType "             \
    "NameClaimType "                                                                                         \
    "Items Identity UserManager"
#define NUMBERS "int long short uint ulong Int32 Int64 Int16"

enum { DEEPEST_HELPER = 2, STEPS_TO_AN_ITEM = 200 };

/* For a Map to point at. */
static const Meaning meanings[] = {MEANS_OTHER, MEANS_ID, MEANS_NAME, MEANS_EMAIL};

typedef struct {
    People *people;
    Frame *frame;
    Map issued; /* the Meaning that the service gives a type in its own tokens */
    Map used;   /* the same, as its lookups show it */
} Survey;

Meaning meaning_of_name(const char *name)
{
    if (text_has_nocase(name, "email"))
        return MEANS_EMAIL;
    if (text_has_nocase(name, "username") || text_has_nocase(name, "user_name") ||
        text_is_nocase(name, "login"))
        return MEANS_NAME;
    const bool is_id = text_is_nocase(name, "id") || text_ends_nocase(name, "userid") ||
                       text_ends_nocase(name, "user_id") || text_ends_nocase(name, "user-id");
    return is_id ? MEANS_ID : MEANS_OTHER;
}

static Meaning meaning_of_type(const char *type)
{
    if (text_among(type, CLAIM_ID " " CLAIM_TYPES "Sid sub uid oid nameid") ||
        text_ends(type, "/objectidentifier"))
        return MEANS_ID;
    if (text_among(type, CLAIM_NAME " " CLAIM_TYPES "GivenName name given_name unique_name nickname"))
        return MEANS_NAME;
    if (text_among(type, CLAIM_ROLE " role roles Role Roles") || text_ends(type, "/roles"))
        return MEANS_ROLE;
    if (text_has_nocase(type, "permission") || text_among(type, "scope scp"))
        return MEANS_PERMISSION;
    return meaning_of_name(type);
}

const char *sample_value(const char *name, const char *parsed_as)
{
    if (text_among(parsed_as, NUMBERS " decimal double Decimal Double"))
        return "1";
    if (text_starts(parsed_as, "Date"))
        return text_has_nocase(name, "birth") || text_is_nocase(name, "dob") ? "1980-01-01" : "2099-12-31";
    if (text_among(parsed_as, "bool Boolean"))
        return text_has_nocase(name, "verified") ? "true" : "false";
    if (text_among(name, "exp iat nbf auth_time"))
        return text_is(name, "exp") ? "4102358400" : "1704067200";
    return text_is(parsed_as, "Guid") || text_ends_nocase(name, "id") ? "7e4a47c1-0000-4000-8000-000000000001"
                                                                      : "contract-test";
}

const UserClaim *people_claim(const People *people, const char *type)
{
    VEC_EACH (claim, people->claims)
        if (text_is_nocase(claim->type, type))
            return claim;
    return NULL;
}

static UserClaim *claim_for(People *people, const char *type)
{
    VEC_EACH (claim, people->claims)
        if (text_is_nocase(claim->type, type))
            return claim;
    vec_push(people->reader->pool, &people->claims, (UserClaim){type, .meaning = meaning_of_type(type)});
    return &vec_last(&people->claims);
}

static void note_parsing(People *people, const char *type, const Typed *parsed)
{
    UserClaim *claim = claim_for(people, type);
    claim->parsed_as = parsed ? parsed->name : claim->parsed_as;
    if (!parsed || !typed_is_kind(parsed, CS_ENUM) || !parsed->source->parts.items[0]->members.count)
        return;
    claim->sample = vec_last(&parsed->source->parts.items[0]->members)->name;
    if (claim->meaning == MEANS_ROLE)
        claim->plainest = "-1"; /* it parses, and is no member */
}

static bool only_tests(const Place *place)
{
    for (; place && !place->at.node->statement; place = place->parent) {
        const CsNode *node = place->at.node;
        if (node->kind == CS_CALL && text_among(name_of(node), "HasClaim Any Contains"))
            return true;
    }
    return false;
}

static bool is_authorization_code(const Frame *frame)
{
    Reader *reader = frame->reader;
    return typed_as(reader, typed_of_self(frame), "AuthorizationHandler IAuthorizationHandler") != NULL;
}

static void note_read(People *people, const Place *place, const char *type)
{
    UserClaim *claim = claim_for(people, type);
    const Frame *frame = place->at.frame;
    claim->usual |= !only_tests(place) && !is_authorization_code(frame);
    if (claim->meaning == MEANS_ROLE && !claim->plainest && !is_authorization_code(frame) &&
        is_relied_on(place))
        claim->plainest = "None";
    /* As in `GetCurrentUsername() => User.FindFirstValue(ClaimTypes.NameIdentifier)`. */
    const Meaning by_method = cs_body(frame->member) && cs_body(frame->member)->list.count <= 1
                                  ? meaning_of_name(frame->member->name)
                                  : MEANS_OTHER;
    if (by_method && claim->meaning != MEANS_ROLE && claim->meaning != MEANS_PERMISSION)
        claim->meaning = by_method;
}

/* `new Claim(Sub, user.UserName)`: the handler of a token renames some types as it reads them. */
static void note_issued(Survey *survey, Expression made)
{
    static const char *const renamed[][2] = {{"sub", CLAIM_ID},
                                             {"nameid", CLAIM_ID},
                                             {"unique_name", CLAIM_NAME},
                                             {"given_name", CLAIM_TYPES "GivenName"}};
    const char *type = claim_type_of(argument_of(made, 0));
    const CsNode *value = argument_of(made, 1).node;
    value = text_is(name_of(value), "ToString") ? value->callee->target
            : value && value->kind == CS_BINARY ? value->left
                                                : value;
    const Meaning *meaning = &meanings[meaning_of_name(name_of(value))];
    if (!type || !*meaning)
        return;
    Pool *pool = made.frame->reader->pool;
    map_put(pool, &survey->issued, type, meaning);
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (text_is(type, renamed[i][0]) && !map_get(&survey->issued, renamed[i][1]))
            map_put(pool, &survey->issued, renamed[i][1], meaning);
}

/* Any cast is asked about, and what is no item would be sought through the whole program. */
static Credential item_behind(Expression read)
{
    Reader *reader = read.frame->reader;
    const size_t steps = reader->steps;
    reader->steps = STEPS_TO_AN_ITEM;
    const Credential credential = credential_behind(read);
    reader->steps = steps;
    return credential;
}

static void note_item(People *people, Expression read, const CsTypeRef *as)
{
    const Credential credential = read.node && as ? item_behind(read) : (Credential){0};
    if (credential.reads != READS_ITEM || !credential.name || credential.member ||
        (text_is(as->name, "string") && !meaning_of_name(credential.name) &&
         !text_ends(credential.name, "Role")))
        return;
    VEC_EACH (item, people->items)
        if (text_is(item->key, credential.name))
            return;
    vec_push(people->reader->pool, &people->items, (UserItem){credential.name, typed_bind(read.frame, as)});
}

/* `users.FindByEmailAsync(claim)` and `user.Email == claim` show what the claim holds. */
static void note_use(Survey *survey, const char *name, Expression value)
{
    const Meaning meaning = text_is(name, "FindByIdAsync")     ? MEANS_ID
                            : text_is(name, "FindByNameAsync") ? MEANS_NAME
                                                               : meaning_of_name(name);
    const Credential credential = meaning ? credential_behind(value) : (Credential){0};
    if (credential.reads == READS_CLAIM)
        map_put(value.frame->reader->pool, &survey->used, credential.name, &meanings[meaning]);
}

static void note_option(People *people, const char *option, Expression value)
{
    const char *type = text_among(option, "RoleClaimType NameClaimType") ? claim_type_of(value) : NULL;
    if (type && text_is(option, "RoleClaimType"))
        claim_for(people, type)->meaning = MEANS_ROLE;
    else if (type && (meaning_of_type(type) == MEANS_ID || meaning_of_type(type) == MEANS_EMAIL))
        claim_for(people, CLAIM_NAME)->meaning = meaning_of_type(type);
}

static void note_assignment(People *people, const char *member, Expression value)
{
    const Credential credential = text_ends_nocase(member, "Id") ? credential_behind(value) : (Credential){0};
    if (credential.reads == READS_CLAIM && claim_for(people, credential.name)->meaning == MEANS_ID)
        vec_push(people->reader->pool, &people->id_names, member);
    note_option(people, member, value);
}

static void note_pattern(People *people, Expression subject, const CsNode *pattern)
{
    pattern = pattern->kind == CS_UNARY ? pattern->operand : pattern;
    if (pattern->kind == CS_NAME)
        note_item(people, subject, &(CsTypeRef){.name = pattern->text});
    else if (pattern->kind == CS_PATTERN_TYPE)
        note_item(people, subject, pattern->type);
}

static bool read_place(void *context, const Place *place)
{
    Survey *survey = context;
    People *people = survey->people;
    const Expression at = place->at;
    const CsNode *node = at.node;
    const Expression first = {node->first, at.frame}, second = {node->second, at.frame};
    const Credential read = credential_at(at);
    const Credential parsed = type_parsed_by(node) ? credential_behind(at) : (Credential){0};
    if (read.reads == READS_CLAIM)
        note_read(people, place, read.name);
    if (parsed.reads == READS_CLAIM)
        note_parsing(people, parsed.name, typed_bind(at.frame, &(CsTypeRef){.name = parsed.parsed_as}));
    if (node->kind == CS_NEW && node->list.count >= 2 && (!node->type || text_is(node->type->name, "Claim")))
        note_issued(survey, at);
    else if (node->kind == CS_CALL &&
             text_among(name_of(node), "FindByIdAsync FindByNameAsync FindByEmailAsync"))
        note_use(survey, name_of(node), argument_of(at, 0));
    else if (node->kind == CS_BINARY && node->op == CS_OP_EQUAL &&
             text_among(name_of(node->left), "Email UserName Username"))
        note_use(survey, name_of(node->left), second);
    else if (node->kind == CS_ASSIGN)
        note_assignment(people, name_of(node->left), second);
    else if (node->kind == CS_CAST)
        note_item(people, first, node->type);
    else if (node->kind == CS_IS)
        note_pattern(people, first, node->pattern);
    else if (node->kind == CS_CALL && text_is(name_of(node), "ToString"))
        note_item(people, receiver_of(at), &(CsTypeRef){.name = "string"});
    return true;
}

/* FastEndpoints binds a request's property from the claim that it names, or else from its own name. */
static void read_bound(People *people, Frame *frame, const CsAttributes *attributes, const char *name,
                       const CsTypeRef *type)
{
    VEC_EACH (attribute, *attributes) {
        const CsNode *given = argument_in(&attribute->arguments, 0, "claimType");
        const char *claim = given && given->kind != CS_TRUE && given->kind != CS_FALSE
                                ? claim_type_of((Expression){given, frame})
                                : name;
        if (!text_is(attribute->type->name, "FromClaim") || !claim)
            continue;
        note_parsing(people, claim, typed_bind(frame, type));
        UserClaim *read = claim_for(people, claim);
        read->usual = true;
        read->meaning = read->meaning ? read->meaning : meaning_of_name(name);
        if (read->meaning == MEANS_ID)
            vec_push(people->reader->pool, &people->id_names, name);
    }
}

static bool find_mention(void *context, const CsNode *node)
{
    const char *name = node->kind == CS_NEW && node->type ? node->type->name : name_of(node);
    *(bool *)context |= text_has(name, "Claim") || text_starts(name, "FindBy") ||
                        text_among(name, "FindFirst FindFirstValue FindAll Items Identity") ||
                        (node->kind == CS_MEMBER && text_is_nocase(name_of(node->target), "User"));
    return !*(bool *)context;
}

/* Following a member is dear, and most have nothing to do with users. */
static bool may_concern_users(const CsMember *member)
{
    bool found = member->parameters.count && member->parameters.items[0].type &&
                 text_is(member->parameters.items[0].type->name, "ClaimsPrincipal");
    walk_nodes(cs_body(member), find_mention, &found);
    return found;
}

static void read_decl(Survey *survey, CsScope scope)
{
    Reader *reader = survey->people->reader;
    for (size_t i = 0; scope.decl->primary && i < scope.decl->primary->parameters.count; i++) {
        const CsParameter *parameter = &scope.decl->primary->parameters.items[i];
        read_bound(survey->people, frame_new(reader, scope, NULL), &parameter->attributes, parameter->name,
                   parameter->type);
    }
    VEC_EACH (member, scope.decl->members) {
        reader->steps = HANDLER_STEPS;
        survey->frame = frame_new(reader, scope, *member);
        read_bound(survey->people, survey->frame, &(*member)->attributes, (*member)->name, (*member)->type);
        if (cs_has_body(*member) && may_concern_users(*member))
            walk_reached_within(DEEPEST_HELPER, survey->frame, read_place, survey);
    }
}

static bool may_read_user(const CsOutline *outline)
{
    return cs_outline_mentions(outline, "User") || cs_outline_mentions(outline, "ClaimsPrincipal") ||
           cs_outline_mentions(outline, "Claim") || cs_outline_mentions(outline, "FromClaim") ||
           cs_outline_mentions(outline, "HttpContext") ||
           cs_outline_mentions(outline, "TokenValidationParameters");
}

void people_read_claims(People *people, Suite *suite)
{
    static const char *const always[] = {CLAIM_ID, "sub", CLAIM_NAME, CLAIM_TYPES "Email", CLAIM_ROLE};
    CsProgram *program = suite->workspace->program;
    Survey survey = {.people = people};
    for (size_t i = 0; i < COUNT_OF(always); i++)
        claim_for(people, always[i])->usual = true;
    VEC_EACH (project, suite->detail->project->reachable) {
        VEC_EACH (outline, *cs_mentioning(program, *project, MENTIONS)) {
            const CsFile *file = may_read_user(*outline) ? cs_parse(program, *project, *outline) : NULL;
            for (size_t i = 0; file && i < file->decls.count; i++)
                read_decl(&survey, (CsScope){*project, file->decls.items[i]});
        }
    }
    VEC_EACH (claim, people->claims) {
        const Meaning *used = map_get(&survey.used, claim->type);
        const Meaning *shown = used ? used : map_get(&survey.issued, claim->type);
        const bool parsed_as_key = text_among(claim->parsed_as, NUMBERS " Guid");
        if (shown && (*shown == MEANS_ID || !parsed_as_key))
            claim->meaning = *shown;
        else if (parsed_as_key && (claim->meaning == MEANS_NAME || claim->meaning == MEANS_EMAIL))
            claim->meaning = MEANS_ID;
        people->numeric_ids |= claim->meaning == MEANS_ID && text_among(claim->parsed_as, NUMBERS);
        if (claim->meaning == MEANS_ID)
            vec_push(people->reader->pool, &people->id_names, claim->type);
        people->guid_ids |= claim->meaning == MEANS_ID && text_is(claim->parsed_as, "Guid");
    }
    people->reads_token = service_uses(suite, "ReadJwtToken ReadJsonWebToken");
}
