/* The class that a service keeps its users in, and what a caller's row must hold. */
#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/scaffold/callers/people.h"

#define USER_NAMES "User AppUser ApplicationUser UserAccount UserEntity UserProfile"
#define OTHER_NAMES "Account Person Member"
#define OUTSIDE_IDS                                                                                          \
    "IdentityId IdentityGuid IdentityUserId ExternalId ExternalUserId Auth0Id AuthId KeycloakId ObjectId "   \
    "Oid Sub Subject SubjectId"
#define SWITCHES                                                                                             \
    "IsActive Active IsEnabled Enabled IsVerified EmailConfirmed EmailVerified IsEmailVerified IsApproved"
#define PLAIN_ROLES "User Member Customer Basic Standard Regular Viewer Reader Guest None"

typedef struct {
    const char *name;
    const Typed *type;
} Property;
typedef VEC(Property) Properties;

static bool is_stored(const CsMember *member)
{
    VEC_EACH (attribute, member->attributes)
        if (text_is(attribute->type->name, "NotMapped"))
            return false;
    return member->kind == CS_PROPERTY && !cs_has_body(member) && member->modifiers & CS_PUBLIC &&
           !(member->modifiers & CS_STATIC);
}

static Properties properties_of(Reader *reader, const Typed *type)
{
    Properties properties = {0};
    for (const Typed *owner = type; owner && owner->source; owner = typed_base(reader, owner))
        VEC_EACH (decl, owner->source->parts)
            VEC_EACH (member, (*decl)->members)
                if (is_stored(*member))
                    vec_push(
                        reader->pool, &properties,
                        (Property){(*member)->name, typed_bind(frame_of_member(reader, type, owner, *member),
                                                               (*member)->type)});
    return properties;
}

static const Property *property_named(const Properties *properties, const char *names)
{
    VEC_EACH (property, *properties)
        if (text_among(property->name, names))
            return property;
    return NULL;
}

/* The entities of the service's contexts. */
static TypedList entities_of(Reader *reader, const Project *project)
{
    TypedList entities = {0};
    VEC_EACH (context, *cs_derived(reader->program, project, "DbContext"))
        VEC_EACH (decl, (*context)->parts)
            VEC_EACH (member, (*decl)->members) {
                const Typed *set = typed_bind(frame_new(reader, (CsScope){(*context)->project, *decl}, NULL),
                                              (*member)->type);
                if (typed_is(set, "DbSet") && typed_argument(set, 0) && typed_argument(set, 0)->source)
                    vec_push(reader->pool, &entities, typed_argument(set, 0));
            }
    return entities;
}

static bool is_item(const People *people, const Typed *type)
{
    VEC_EACH (item, people->items)
        if (item->type && item->type->source == type->source)
            return true;
    return false;
}

/* An account or a person may as well be what the service is about: it is a user if it can sign in. */
static int likeness(const People *people, const Typed *entity)
{
    const Properties properties = properties_of(people->reader, entity);
    const bool signs_in =
        property_named(&properties, "PasswordHash Password Hash UserName Username Login " OUTSIDE_IDS);
    if (is_item(people, entity))
        return 3;
    if (text_among(entity->name, USER_NAMES))
        return 2;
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
    VEC_EACH (member, role->type->source->parts.items[0]->members) {
        vec_push(pool, &people->roles, (*member)->name);
        if (people->roles.count == 1 || !text_among(people->plain_role, PLAIN_ROLES))
            people->plain_role = text_has(people->plain_role, "Admin") || people->roles.count == 1 ||
                                         text_among((*member)->name, PLAIN_ROLES)
                                     ? (*member)->name
                                     : people->plain_role;
    }
}

static const char *add_value(People *people, const char *member, const char *value)
{
    Pool *pool = people->reader->pool;
    vec_push(pool, &people->values, text_concat(pool, member, " = ", value, NULL));
    return vec_last(&people->values);
}

static void add_switches(People *people, const Properties *properties)
{
    VEC_EACH (property, *properties)
        if (text_among(property->name, SWITCHES) && typed_is(property->type, "bool"))
            add_value(people, property->name, "true");
}

static void describe_user(People *people)
{
    const Properties properties = properties_of(people->reader, people->user);
    const Property *key = property_named(
        &properties, text_concat(people->reader->pool, "Id ID ", people->user->name, "Id", NULL));
    const Property *outside = property_named(&properties, OUTSIDE_IDS);
    const bool counted = key && typed_is(key->type, "int long");
    people->key = key ? key->name : "Id";
    people->numeric_ids |= counted && !outside;
    if (outside)
        people->link = add_value(people, outside->name, "caller.Id");
    if (key && counted == people->numeric_ids)
        people->link = add_value(people, key->name, "caller.Id");
    VEC_EACH (property, properties) {
        const Meaning meaning =
            typed_is(property->type, "string") ? meaning_of_name(property->name) : MEANS_OTHER;
        const bool plain = text_among(property->name, "Email EmailAddress UserName Username Login");
        const char *value =
            plain && meaning
                ? add_value(people, property->name, meaning == MEANS_EMAIL ? "caller.Email" : "caller.Name")
                : NULL;
        people->link = people->link ? people->link : value;
    }
    add_switches(people, &properties);
    read_role(people, property_named(&properties, "Role UserRole"));
}

static bool find_identity(People *people, Suite *suite)
{
    Reader *reader = people->reader;
    const StartupCall *call = startup_find(
        suite->detail->startup, "AddIdentity AddIdentityCore AddDefaultIdentity AddIdentityApiEndpoints");
    if (!call || !call->call->a->type_arguments ||
        !startup_find(suite->detail->startup, "AddEntityFrameworkStores"))
        return false;
    const Typed *user =
        typed_bind(frame_new(reader, call->scope, NULL), call->call->a->type_arguments->items[0]);
    const Properties properties = properties_of(reader, user);
    people->identity = true;
    people->entity = user ? user->name : "IdentityUser";
    people->numeric_ids |= typed_is(typed_argument(typed_root(reader, user), 0), "int long");
    add_switches(people, &properties);
    return true;
}

void people_find_users(People *people, Suite *suite)
{
    if (suite->has_ef_store && find_identity(people, suite))
        return;
    const TypedList entities =
        suite->has_ef_store ? entities_of(people->reader, suite->detail->project) : (TypedList){0};
    int best = 0;
    VEC_EACH (entity, entities) {
        if (likeness(people, *entity) > best) {
            best = likeness(people, *entity);
            people->user = *entity;
        }
    }
    VEC_EACH (item, people->items)
        if (!people->user && item->type && item->type->source && text_ends(item->type->name, "User"))
            people->user = item->type;
    if (people->user)
        describe_user(people);
    if (best && people->link)
        people->entity = people->user->name;
}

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
    return !makes && !registration->found;
}

bool registers_caller(const People *people, Frame *handler)
{
    Registration registration = {people->user, false};
    if (people->entity && !people->identity && !is_item(people, people->user))
        walk_reached(handler, find_registration, &registration);
    return registration.found;
}
