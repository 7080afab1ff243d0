/* The support files for callers. */
#include "core/base/str.h"
#include "core/dotnet/scaffold/callers/callers.h"
#include "core/dotnet/scaffold/callers/people.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/support.h"
#include "core/scaffold/values.h"

#define CALLER_FILE "Caller.cs"
#define BEFORE_ROLES "        foreach (var role in Roles"

const char *cs_claim_type(Pool *pool, const char *type, bool qualified)
{
    const char *member = text_starts(type, CLAIM_TYPES) ? type + strlen(CLAIM_TYPES) : NULL;
    if (!member || !text_is(member, cs_pascal_case(pool, member)))
        return cs_string_literal(pool, type);
    return qualified ? text_concat(pool, "System.Security.Claims.", type, NULL) : type;
}

static const char *claim_line(Pool *pool, const UserClaim *claim)
{
    static const char *const members[] = {
        [MEANS_ID] = "Id", [MEANS_NAME] = "Name", [MEANS_EMAIL] = "Email", [MEANS_ROLE] = "role"};
    const char *value =
        claim->meaning ? members[claim->meaning]
                       : cs_string_literal(pool, claim->sample ? claim->sample
                                                               : sample_value(claim->type, claim->parsed_as));
    return pool_format(pool, "        %syield return new Claim(%s, %s);\n",
                       claim->meaning == MEANS_ROLE ? "    " : "", cs_claim_type(pool, claim->type, false),
                       value);
}

/* The lines for the roles, or for the other claims. `known` is the file that has some already, or NULL. */
static const char *claim_lines(Pool *pool, const People *people, bool roles, const char *known)
{
    Str lines = {0};
    VEC_EACH (claim, people->claims) {
        const bool given = roles ? claim->meaning == MEANS_ROLE : claim->usual && claim->meaning < MEANS_ROLE;
        if (given && !text_has(known, cs_claim_type(pool, claim->type, false)))
            str_add(&lines, claim_line(pool, claim));
    }
    return str_finish(&lines, pool);
}

/* An enum takes only its own members, while a caller may be in any role. */
static const char *role_value(Pool *pool, const People *people)
{
    Strings members = {0};
    if (!people->role)
        return NULL;
    VEC_EACH (role, people->roles)
        vec_push(pool, &members, cs_string_literal(pool, *role));
    return pool_format(pool, "%s = caller.Roles.FirstOrDefault(%s%s) ?? %s", people->role,
                       members.count ? "role => role is " : "", text_join(pool, &members, " or "),
                       cs_string_literal(pool, people->plain_role));
}

static const char *full_name(Pool *pool, const Typed *type)
{
    const char *space = type->source->parts.items[0]->space;
    return pool_format(pool, "global::%s%s%s", space, *space ? "." : "", type->name);
}

/* C# for what the service's middleware leaves under that key; NULL if it is nothing of the user's. */
static const char *item_value(Pool *pool, const People *people, const UserItem *item)
{
    if (!item->type)
        return NULL;
    if (item->type->source)
        return !people->user || people->user->source != item->type->source ? NULL
               : people->entity ? "await CallerRows.LoadAsync(context, host, caller)"
                                : pool_format(pool, "Describe<%s>(caller)", full_name(pool, item->type));
    const Meaning meaning = text_is_nocase(item->key, "User") ? MEANS_ID : meaning_of_name(item->key);
    if (typed_is(item->type, "int long Guid"))
        return meaning == MEANS_ID ? pool_format(pool, "%s.Parse(caller.Id)", item->type->name) : NULL;
    if (!typed_is(item->type, "string"))
        return NULL;
    return meaning == MEANS_ID            ? "caller.Id"
           : meaning                      ? meaning == MEANS_NAME ? "caller.Name" : "caller.Email"
           : text_ends(item->key, "Role") ? "caller.Roles.FirstOrDefault()"
                                          : NULL;
}

static void put_items(Pool *pool, Map *values, const People *people)
{
    Str lines = {0};
    VEC_EACH (item, people->items) {
        const char *value = item_value(pool, people, item);
        if (value)
            str_format(&lines, "            context.Items[%s] = %s;\n", cs_string_literal(pool, item->key),
                       value);
    }
    const char *items = str_finish(&lines, pool);
    map_put(pool, values, "items", items);
    map_put(pool, values, "loads_row", text_has(items, "LoadAsync") ? "yes" : NULL);
    map_put(pool, values, "loose_user", text_has(items, "Describe<") ? "yes" : NULL);
}

static const char *named_row_lines(Pool *pool, const People *people)
{
    Str lines = {0};
    VEC_EACH (row, people->named_rows)
        str_format(&lines,
                   "            _ = await host.Store.FindAsync(\"%s\", new { %s })\n"
                   "                ?? await host.Store.AddAsync(\"%s\", new { %s });\n",
                   row->entity, row->key, row->entity, text_join(pool, &row->values, ", "));
    return str_finish(&lines, pool);
}

static void put_rows(Pool *pool, Map *values, const People *people)
{
    Strings members = {0};
    Str lines = {0};
    VEC_EACH (value, people->values)
        vec_push(pool, &members, *value);
    if (people->role)
        vec_push(pool, &members, role_value(pool, people));
    VEC_EACH (member, members)
        str_format(&lines, "                %s,\n", *member);
    map_put(pool, values, "rows", people->entity ? "yes" : NULL);
    map_put(pool, values, "identity", people->identity ? "yes" : NULL);
    map_put(pool, values, "entity", people->entity);
    map_put(pool, values, "row_key", people->key);
    map_put(pool, values, "row_link", people->link);
    map_put(pool, values, "row_role", role_value(pool, people));
    map_put(pool, values, "role_entity", people->role_table.entity);
    map_put(pool, values, "role_field", people->role_table.field);
    map_put(pool, values, "role_default", people->role_table.one_each ? ".DefaultIfEmpty(\"User\")" : "");
    map_put(pool, values, "row_values", str_finish(&lines, pool));
    map_put(pool, values, "user_values", text_join(pool, &members, ", "));
}

static const char *configured_value(Pool *pool, Configured value)
{
    if (value.setting)
        return pool_format(pool, "host.Setting(%s)", cs_string_literal(pool, value.setting));
    return value.text ? cs_string_literal(pool, value.text) : NULL;
}

static void put_token(Pool *pool, Map *values, const People *people)
{
    const Token *token = &people->token;
    const char *key = configured_value(pool, token->key);
    map_put(pool, values, "always_token", people->reads_token && !key ? "yes" : NULL);
    map_put(pool, values, "token_key", key || !people->reads_token ? key : "\"unchecked\"");
    map_put(pool, values, "token_issuer", configured_value(pool, token->issuer));
    map_put(pool, values, "token_audience", configured_value(pool, token->audience));
}

/* A file that the team has edited gets the claims that the service has since come to read. */
static void add_new_claims(Suite *suite, const People *people)
{
    const char *path = support_path(suite, CALLER_FILE);
    const char *text = suite_read(suite, path);
    const char *place = text ? strstr(text, BEFORE_ROLES) : NULL;
    const char *lines = place ? claim_lines(suite->pool, people, false, text) : "";
    if (*lines)
        suite_insert(suite, path, LABEL_LAYER_1, (size_t)(place - text), lines);
}

static void write_identity_stand_ins(Suite *suite)
{
    Map values = suite_values(suite);
    map_put(suite->pool, &values, "code", SAMPLE_CODE);
    support_add_file(suite, "IdentityStandIns.cs", &values);
    support_add_install(suite, "IdentityStandIns.Install(services);");
}

void callers_write(Suite *suite)
{
    Pool *pool = suite->pool;
    const People *people = suite->people;
    if (people && people->uses_identity)
        write_identity_stand_ins(suite);
    if (!people || !people->needed)
        return;
    Map values = suite_values(suite);
    /* Far apart, as the store counts on from the highest key. */
    map_put(pool, &values, "id", people->numeric_ids ? "9001" : "ca11e400-0000-4000-8000-000000000001");
    map_put(pool, &values, "stranger_id",
            people->numeric_ids ? "8001" : "ca11e400-0000-4000-8000-000000000002");
    map_put(pool, &values, "api_key", TEST_API_KEY);
    map_put(pool, &values, "claims", claim_lines(pool, people, false, NULL));
    map_put(pool, &values, "role_claims", claim_lines(pool, people, true, NULL));
    VEC_EACH (claim, people->claims)
        if (claim->plainest)
            map_put(pool, &values, "no_role", claim->plainest);
    map_put(pool, &values, "stored_key", people->has_stored_key ? "yes" : NULL);
    map_put(pool, &values, "named_rows", named_row_lines(pool, people));
    map_put(pool, &values, "open_id",
            startup_find(suite->detail->startup, "AddOpenIdConnect AddMicrosoftIdentityWebApp") ? "yes"
                                                                                                : NULL);
    put_token(pool, &values, people);
    put_items(pool, &values, people);
    put_rows(pool, &values, people);
    support_add_file(suite, CALLER_FILE, &values);
    add_new_claims(suite, people);
    support_add_file(suite, "CallerSignIn.cs", &values);
    if (people->entity)
        support_add_file(suite, "CallerRows.cs", &values);
    if (people->role_table.entity)
        support_add_file(suite, "StoreLinks.cs", &values);
    support_add_install(suite, "CallerSignIn.Install(services);");
}
