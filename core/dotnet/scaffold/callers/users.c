/* The class that a service keeps its users in, and what a caller's row must hold. */
#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/routes/schemas.h"
#include "core/dotnet/scaffold/callers/people.h"
#include "core/dotnet/scaffold/surroundings.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"

#define USER_NAMES "User AppUser ApplicationUser UserAccount UserEntity UserProfile"
#define OTHER_NAMES "Account Person Member"
#define OUTSIDE_IDS                                                                                          \
    "IdentityId IdentityGuid IdentityUserId ExternalId ExternalUserId Auth0Id AuthId KeycloakId ObjectId "   \
    "Oid Sub Subject SubjectId IdentityProviderId ProviderUserId FirebaseUid"
#define PUBLIC_IDS "UserIdentifier PublicId UserGuid Guid Uuid Uid"
#define SWITCHES                                                                                             \
    "IsActive Active IsEnabled Enabled IsVerified EmailConfirmed EmailVerified IsEmailVerified IsApproved"
#define NAMING "Email EmailAddress UserName Username Login"
#define PLAIN_ROLES "User Member Customer Basic Standard Regular Viewer Reader Guest None"

static Properties columns_of(Reader *reader, const Typed *type)
{
    const Properties all = type && type->source ? properties_of(reader, type) : (Properties){0};
    Properties columns = {0};
    VEC_EACH (property, all)
        if (!property->is_computed && !property->is_field &&
            !attribute_find(&property->attributes, "NotMapped"))
            vec_push(reader->pool, &columns, *property);
    return columns;
}

static const Property *property_named(const Properties *properties, const char *names)
{
    VEC_EACH (property, *properties)
        if (text_among(property->name, names))
            return property;
    return NULL;
}

static void add_entities(TypedList *entities, Reader *reader, const CsType *context)
{
    VEC_EACH (decl, context->parts) {
        const Frame *frame = frame_new(reader, (CsScope){context->project, *decl}, NULL);
        VEC_EACH (member, (*decl)->members) {
            const Typed *set = typed_bind(frame, (*member)->type);
            if (typed_is(set, "DbSet") && typed_argument(set, 0) && typed_argument(set, 0)->source)
                vec_push(reader->pool, entities, typed_argument(set, 0));
        }
    }
}

static TypedList entities_of(Reader *reader, const Project *project)
{
    static const char *const bases[] = {"DbContext", "IdentityDbContext", "IdentityUserContext"};
    TypedList entities = {0};
    for (size_t i = 0; i < COUNT_OF(bases); i++)
        VEC_EACH (context, *cs_derived(reader->program, project, bases[i]))
            add_entities(&entities, reader, *context);
    return entities;
}

static bool is_item(const People *people, const Typed *type)
{
    VEC_EACH (item, people->items)
        if (item->type && item->type->source == type->source)
            return true;
    return false;
}

/* "tenant_id" and "TenantId" name a Tenant, and "org_id" an Organisation. */
static bool names_key_of(Pool *pool, const char *name, const Typed *entity)
{
    const char *last = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    const char *plain = text_replace(pool, text_replace(pool, last, "_", ""), "-", "");
    return text_is_nocase(plain, text_concat(pool, entity->name, "Id", NULL)) ||
           (text_is_nocase(plain, "OrgId") && text_starts(entity->name, "Organi"));
}

/* An account or a person may as well be what the service is about: it is a user if it can sign in, or the
 * user's id is a key to it. */
static int likeness(const People *people, const Typed *entity)
{
    const Properties properties = columns_of(people->reader, entity);
    const bool signs_in =
        property_named(&properties, "PasswordHash Password Hash UserName Username Login " OUTSIDE_IDS);
    if (is_item(people, entity))
        return 3;
    if (text_among(entity_noun(people->reader->pool, entity->name), USER_NAMES))
        return 2;
    VEC_EACH (name, people->id_names)
        if (names_key_of(people->reader->pool, *name, entity))
            return 1;
    return signs_in && (text_among(entity->name, OTHER_NAMES) || text_ends(entity->name, "User"));
}

static void read_role(People *people, const Property *role)
{
    Pool *pool = people->reader->pool;
    if (!role || !(typed_is(role->type, "string") || typed_is_kind(role->type, CS_ENUM)))
        return;
    people->role = role->name;
    people->plain_role = "User";
    if (!role->type->source)
        return;
    VEC_EACH (member, role->type->source->parts.items[0]->members)
        vec_push(pool, &people->roles, (*member)->name);
    people->plain_role = people->roles.count ? people->roles.items[0] : people->plain_role;
    VEC_EACH (name, people->roles)
        if (text_has(people->plain_role, "Admin") ||
            (text_among(*name, PLAIN_ROLES) && !text_among(people->plain_role, PLAIN_ROLES)))
            people->plain_role = *name;
}

/* The user's `Role`, `Roles`, or `UserRoles` with a `Role` in each. */
static RoleTable role_table_in(Reader *reader, const Typed *holder, bool is_user)
{
    const Properties properties = columns_of(reader, holder);
    VEC_EACH (property, properties) {
        if (!words_end_among(reader->pool, property->name, "role roles"))
            continue;
        const Typed *item = typed_item(reader, property->type), *role = item ? item : property->type;
        const Properties columns = columns_of(reader, role);
        const Property *name = property_named(&columns, "Name RoleName Title");
        if (name && typed_is(name->type, "string"))
            return (RoleTable){role->name, name->name, .one_each = is_user && !item};
        const RoleTable linked = is_user && item ? role_table_in(reader, item, false) : (RoleTable){0};
        if (linked.entity)
            return linked;
    }
    return (RoleTable){0};
}

static const char *add_value(People *people, const char *member, const char *value)
{
    Pool *pool = people->reader->pool;
    vec_push(pool, &people->values, text_concat(pool, member, " = ", value, NULL));
    return vec_last(&people->values);
}

static void add_switches(Strings *values, Pool *pool, const Properties *properties)
{
    VEC_EACH (property, *properties)
        if (text_among(property->name, SWITCHES) && typed_is(property->type, "bool"))
            vec_push(pool, values, text_concat(pool, property->name, " = true", NULL));
}

static const Property *key_of(Pool *pool, const Typed *entity, const Properties *properties)
{
    VEC_EACH (property, *properties)
        if (attribute_find(&property->attributes, "Key"))
            return property;
    return property_named(properties, text_concat(pool, "Id ID ", entity->name, "Id", NULL));
}

/* What any user's row needs: to be switched on, and to belong where the claims say. */
static void add_memberships(People *people, const Properties *properties)
{
    Pool *pool = people->reader->pool;
    add_switches(&people->values, pool, properties);
    VEC_EACH (row, people->named_rows) {
        const Property *link = property_named(properties, text_concat(pool, row->entity, "Id", NULL));
        if (link)
            add_value(people, link->name, strchr(row->key, '"'));
    }
}

/* A claim that is parsed need not say that it is an id. */
static bool claim_names(Pool *pool, const UserClaim *claim, const Typed *entity)
{
    return names_key_of(pool, claim->type, entity) ||
           (claim->parsed_as && names_key_of(pool, text_concat(pool, claim->type, "Id", NULL), entity));
}

static void add_named_row(People *people, UserClaim *claim, const Typed *entity)
{
    Pool *pool = people->reader->pool;
    const Properties properties = columns_of(people->reader, entity);
    const Property *key = key_of(pool, entity, &properties);
    if (!key || !typed_is(key->type, "int long Guid string"))
        return;
    claim->parsed_as = claim->parsed_as ? claim->parsed_as : key->type->name;
    NamedRow row = {entity->name, .key = pool_format(pool, "%s = \"%s\"", key->name,
                                                     sample_value(claim->type, claim->parsed_as))};
    vec_push(pool, &row.values, row.key);
    add_switches(&row.values, pool, &properties);
    vec_push(pool, &people->named_rows, row);
}

void people_add_key(People *people, const Typed *entity, const char *column, const char *value)
{
    Pool *pool = people->reader->pool;
    NamedRow row = {pool_strdup(pool, entity->name), .key = pool_format(pool, "%s = \"%s\"", column, value)};
    VEC_EACH (other, people->named_rows)
        if (text_is(other->entity, row.entity) && text_is(other->key, row.key))
            return;
    people->reader->steps = HANDLER_STEPS;
    const Properties properties = columns_of(people->reader, typed_copy(pool, entity));
    vec_push(pool, &row.values, row.key);
    add_switches(&row.values, pool, &properties);
    VEC_EACH (property, properties)
        if (text_starts(property->name, "Expir") || text_is(property->name, "ValidUntil"))
            vec_push(pool, &row.values, text_concat(pool, property->name, " = \"2099-12-31\"", NULL));
    vec_push(pool, &people->named_rows, row);
    people->has_stored_key = true;
}

/* A user without a password signs in elsewhere, and may be found by a text such as `LocalId`. */
static void add_unknown_ids(People *people, const Properties *properties)
{
    Pool *pool = people->reader->pool;
    VEC_EACH (property, *properties)
        if (text_has(property->name, "Password") || words_end_with(property->name, "hash"))
            return;
    VEC_EACH (property, *properties) {
        bool is_free = typed_is(property->type, "string") && words_end_with(property->name, "id") &&
                       !property_named(properties, name_identified(pool, property->name));
        VEC_EACH (value, people->values)
            is_free = is_free && !text_starts(*value, text_concat(pool, property->name, " ", NULL));
        if (is_free)
            add_value(people, property->name, "caller.Id");
    }
}

static void describe_user(People *people)
{
    const Properties properties = columns_of(people->reader, people->user);
    const Property *key = key_of(people->reader->pool, people->user, &properties);
    const Property *outside = property_named(&properties, OUTSIDE_IDS);
    const bool counted = key && typed_is(key->type, "int long");
    if (!outside && counted && people->guid_ids)
        outside = property_named(&properties, PUBLIC_IDS);
    people->numeric_ids |= counted && !outside;
    if (outside)
        people->link = add_value(people, outside->name, "caller.Id");
    if (key && counted == people->numeric_ids && !text_among(key->name, NAMING))
        people->link = add_value(people, key->name, "caller.Id");
    VEC_EACH (property, properties) {
        const Meaning meaning =
            typed_is(property->type, "string") ? meaning_of_name(property->name) : MEANS_OTHER;
        const bool plain = text_among(property->name, NAMING);
        const char *value =
            plain && meaning
                ? add_value(people, property->name, meaning == MEANS_EMAIL ? "caller.Email" : "caller.Name")
                : NULL;
        people->link = people->link ? people->link : value;
    }
    /* Where only the model names the key, it is taken to be what the row is found by. */
    const char *link = people->link ? people->link : "";
    people->key = key ? key->name : pool_strndup(people->reader->pool, link, strcspn(link, " "));
    add_memberships(people, &properties);
    if (!outside)
        add_unknown_ids(people, &properties);
    read_role(people, property_named(&properties, "Role UserRole"));
}

/* A made-up hash would make the library that verifies it throw. */
static void add_password(People *people, Suite *suite)
{
    static const Pair hashers[] = {
        {"EnhancedVerify", "global::BCrypt.Net.BCrypt.EnhancedHashPassword(\"" SAMPLE_PASSWORD "\", 4)"},
        {"BCrypt", "global::BCrypt.Net.BCrypt.HashPassword(\"" SAMPLE_PASSWORD "\", 4)"},
        {"VerifyHashedPassword",
         "new Microsoft.AspNetCore.Identity.PasswordHasher<Caller>().HashPassword(caller, \"" SAMPLE_PASSWORD
         "\")"},
    };
    const Properties properties = columns_of(people->reader, people->user);
    const Property *hash = property_named(&properties, "PasswordHash HashedPassword Password");
    for (size_t i = 0; hash && typed_is(hash->type, "string") && i < COUNT_OF(hashers); i++) {
        if (people->has_password || !service_uses(suite, hashers[i].name) ||
            (text_has(hashers[i].value, "BCrypt") && !service_package(suite, "BCrypt")))
            continue;
        add_value(people, hash->name, hashers[i].value);
        people->has_password = true;
    }
}

/* Identity then only signs people in, and the service's rows belong to users of its own. */
static bool keeps_own_users(const People *people, const TypedList *entities)
{
    VEC_EACH (entity, *entities) {
        const Properties columns = columns_of(people->reader, *entity);
        if (text_is(entity_noun(people->reader->pool, (*entity)->name), "User") &&
            !typed_is(typed_root(people->reader, *entity), "IdentityUser") &&
            property_named(&columns, "IdentityId IdentityGuid IdentityUserId"))
            return true;
    }
    return false;
}

static bool find_identity(People *people, Suite *suite, const TypedList *entities)
{
    Reader *reader = people->reader;
    const StartupCall *call = startup_find(
        suite->detail->startup, "AddIdentity AddIdentityCore AddDefaultIdentity AddIdentityApiEndpoints");
    if (!call || !call->call->callee->type_arguments ||
        !startup_find(suite->detail->startup, "AddEntityFrameworkStores"))
        return false;
    people->uses_identity = true;
    if (keeps_own_users(people, entities))
        return false;
    const Typed *user =
        typed_bind(frame_new(reader, call->scope, NULL), call->call->callee->type_arguments->items[0]);
    const Properties properties = columns_of(reader, user);
    people->identity = people->has_password = true;
    people->entity = user ? user->name : "IdentityUser";
    people->numeric_ids |= typed_is(typed_argument(typed_root(reader, user), 0), "int long");
    add_memberships(people, &properties);
    return true;
}

void people_find_users(People *people, Suite *suite)
{
    const TypedList entities =
        suite->has_ef_store ? entities_of(people->reader, suite->detail->project) : (TypedList){0};
    VEC_EACH (claim, people->claims)
        VEC_EACH (entity, entities)
            if (claim->usual && !claim->meaning && claim_names(people->reader->pool, claim, *entity))
                add_named_row(people, claim, *entity);
    if (suite->has_ef_store && find_identity(people, suite, &entities))
        return;
    int best = 0;
    VEC_EACH (entity, entities) {
        if (likeness(people, *entity) > best &&
            !(people->uses_identity && typed_is(typed_root(people->reader, *entity), "IdentityUser"))) {
            best = likeness(people, *entity);
            people->user = *entity;
        }
    }
    VEC_EACH (item, people->items)
        if (!people->user && item->type && item->type->source && text_ends(item->type->name, "User"))
            people->user = item->type;
    if (people->user)
        describe_user(people);
    if (best && people->link) {
        people->entity = people->user->name;
        add_password(people, suite);
        if (!people->role)
            people->role_table = role_table_in(people->reader, people->user, true);
    }
}

enum { DEEPEST_REGISTRATION = 2 };

typedef struct {
    const Typed *user;
    bool found;
} Registration;

static bool find_caller_id(void *context, const CsNode *node)
{
    const char *name = node->kind == CS_NAME || node->kind == CS_MEMBER ? node->text : NULL;
    *(bool *)context |=
        text_ends_nocase(name, "UserId") || text_among(name, "identityId IdentityId sub subject Subject");
    return true;
}

static bool find_registration(void *context, const Place *place)
{
    Registration *registration = context;
    const CsNode *node = place->at.node;
    const bool makes = node->kind == CS_NEW
                           ? node->type && text_is(node->type->name, registration->user->name)
                           : node->kind == CS_CALL && text_among(name_of(node), "Create Register") &&
                                 text_is(name_of(receiver_of(place->at).node), registration->user->name);
    if (makes)
        walk_nodes(node, find_caller_id, &registration->found);
    return !makes && !registration->found && place->at.frame->depth <= DEEPEST_REGISTRATION;
}

bool registers_caller(const People *people, Frame *handler)
{
    Registration registration = {people->user, false};
    if (people->entity && !people->identity && !is_item(people, people->user))
        walk_reached(handler, find_registration, &registration);
    return registration.found;
}
