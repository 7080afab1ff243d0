/* The classes that a service's EF Core contexts store. */
#include "core/base/path.h"
#include "core/dotnet/csharp/calls.h"
#include "core/dotnet/routes/schemas.h"
#include "core/dotnet/scaffold/behaviour/behaviour.h"
#include "core/scaffold/words.h"

static bool names_owner(Pool *pool, const Property *property, const char *user_entity)
{
    const char *word = name_is_id(property->name) ? name_identified(pool, property->name) : property->name;
    const bool holds_key =
        name_is_id(property->name) || (typed_is(property->type, "string") && !words_end_with(word, "user"));
    return holds_key && (words_end_among(pool, word, "user owner createdby ownersubject") ||
                         (user_entity && *word && entity_is_called(pool, user_entity, word)));
}

static bool is_seeded(Suite *suite, const char *entity)
{
    VEC_EACH (project, suite->detail->project->reachable) {
        VEC_EACH (outline, *cs_mentioning(suite->workspace->program, *project, entity)) {
            const char *file = path_name(cs_outline_path(*outline));
            if (text_has(file, "Seed") || text_has(file, "Initiali") ||
                cs_outline_mentions(*outline, "HasData"))
                return true;
        }
    }
    return false;
}

typedef struct {
    Suite *suite;
    Reader *reader;
    TypedList reached; /* by the navigations of the entities so far */
    Frame *modelling;  /* the OnModelCreating that is being read */
} Finding;

static void add_entity(Finding *finding, const Typed *type)
{
    Suite *suite = finding->suite;
    Reader *reader = finding->reader;
    Traits *traits = &suite->traits;
    if (!type || !type->source || typed_is_kind(type, CS_ENUM) || typed_is_kind(type, CS_INTERFACE) ||
        traits_entity(traits, type->name))
        return;
    Attributes attributes = {0};
    attributes_append_type(&attributes, reader, type);
    if (attribute_find(&attributes, "Owned ComplexType")) /* it has no rows of its own */
        return;
    Entity entity = {.name = type->name,
                     .key = typed_root(reader, type) ? "Id" : NULL,
                     .seeded = is_seeded(suite, type->name)};
    if (entity.key)
        vec_push(suite->pool, &entity.fields, entity.key);
    if (typed_is(typed_root(reader, type), "IdentityUser"))
        vec_push(suite->pool, &entity.fields, "EmailConfirmed");
    reader->steps = HANDLER_STEPS;
    const Properties properties = properties_of(reader, type);
    VEC_EACH (property, properties) {
        if (property->is_computed)
            continue;
        vec_push(suite->pool, &entity.fields, property->name);
        if (typed_is(property->type, name_is_id(property->name) ? "string int long Guid" : "string") &&
            (!property->type->nullable || attribute_find(&property->attributes, "Required")))
            vec_push(suite->pool, &entity.needed, property->name);
        if (attribute_find(&property->attributes, "Key") || text_is_nocase(property->name, "Id") ||
            (!entity.key && words_same(property->name, text_concat(suite->pool, type->name, "Id", NULL))))
            entity.key = property->name;
        else if (names_owner(suite->pool, property, traits->user_entity))
            vec_push(suite->pool, &entity.owner_fields, property->name);
    }
    vec_push(suite->pool, &traits->entities, entity);
    VEC_EACH (property, properties) {
        const Typed *item = typed_item(reader, property->type);
        if (item && item->source && !property->is_computed &&
            !attribute_find(&property->attributes, "NotMapped"))
            vec_push(suite->pool, &finding->reached, item);
    }
}

static bool note_entity(void *context, const CsNode *node)
{
    Finding *finding = context;
    if (node->kind == CS_MEMBER && text_is(node->text, "Entity") && node->type_arguments)
        add_entity(finding, typed_bind(finding->modelling, node->type_arguments->items[0]));
    return true;
}

/* A context need not have a set for what its model names. */
static void add_context(Finding *finding, const Typed *context)
{
    Reader *reader = finding->reader;
    const Properties properties = properties_of(reader, context);
    VEC_EACH (property, properties)
        if (typed_is(property->type, "DbSet"))
            add_entity(finding, typed_argument(property->type, 0));
    if (typed_is(typed_root(reader, context), "IdentityDbContext ApiAuthorizationDbContext"))
        add_entity(finding, typed_argument(typed_root(reader, context), 0));
    finding->modelling = frame_of_method(reader, context, "OnModelCreating");
    if (finding->modelling)
        walk_nodes(cs_body(finding->modelling->member), note_entity, finding);
}

static void add_configured(Finding *finding)
{
    const Suite *suite = finding->suite;
    VEC_EACH (source,
              *cs_derived(finding->reader->program, suite->detail->project, "IEntityTypeConfiguration")) {
        const Typed *configuration = typed_of_source(suite->pool, *source);
        add_entity(finding,
                   typed_argument(typed_as(finding->reader, configuration, "IEntityTypeConfiguration"), 0));
    }
}

/* What navigations lead to is stored too, but a `Project` beside a `ProjectEntity` is the latter's model. */
static void add_reached(Finding *finding)
{
    for (uint32_t i = 0; i < finding->reached.count; i++) {
        const Typed *type = finding->reached.items[i];
        bool is_model = false;
        VEC_EACH (entity, finding->suite->traits.entities)
            is_model |= text_is(entity_noun(finding->suite->pool, entity->name), type->name);
        if (!is_model)
            add_entity(finding, type);
    }
}

void entities_find(Suite *suite)
{
    Finding finding = {suite, .reader = POOL_NEW(suite->pool, Reader)};
    *finding.reader = (Reader){.pool = suite->pool,
                               .program = suite->workspace->program,
                               .settings = POOL_NEW(suite->pool, Settings),
                               .steps = HANDLER_STEPS};
    const Strings bases =
        text_split(suite->pool, "DbContext IdentityDbContext ApiAuthorizationDbContext", ' ');
    VEC_EACH (base, bases)
        VEC_EACH (source, *cs_derived(suite->workspace->program, suite->detail->project, *base))
            add_context(&finding, typed_of_source(suite->pool, *source));
    add_configured(&finding);
    add_reached(&finding);
    entities_find_unique(suite);
}
