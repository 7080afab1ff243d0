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

/* What its navigations lead to is stored too. */
static void add_entity(Suite *suite, Reader *reader, const Typed *type)
{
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
        if (typed_is(property->type, "string") &&
            (!property->type->nullable || attribute_find(&property->attributes, "Required")))
            vec_push(suite->pool, &entity.needed_texts, property->name);
        if (attribute_find(&property->attributes, "Key") || text_is_nocase(property->name, "Id") ||
            (!entity.key && words_same(property->name, text_concat(suite->pool, type->name, "Id", NULL))))
            entity.key = property->name;
        else if (names_owner(suite->pool, property, traits->user_entity))
            vec_push(suite->pool, &entity.owner_fields, property->name);
    }
    vec_push(suite->pool, &traits->entities, entity);
    VEC_EACH (property, properties)
        if (!property->is_computed && !attribute_find(&property->attributes, "NotMapped"))
            add_entity(suite, reader, typed_item(reader, property->type));
}

typedef struct {
    Suite *suite;
    Frame *frame;
} Modelling;

static bool note_entity(void *context, const CsNode *node)
{
    const Modelling *modelling = context;
    if (node->kind == CS_MEMBER && text_is(node->text, "Entity") && node->type_arguments)
        add_entity(modelling->suite, modelling->frame->reader,
                   typed_bind(modelling->frame, node->type_arguments->items[0]));
    return true;
}

/* A context need not have a set for what its model or a configuration names. */
static void add_modelled(Suite *suite, Reader *reader, const Typed *context)
{
    Frame *model = frame_of_method(reader, context, "OnModelCreating");
    if (model)
        walk_nodes(cs_body(model->member), note_entity, &(Modelling){suite, model});
}

static void add_configured(Suite *suite, Reader *reader)
{
    VEC_EACH (source, *cs_derived(reader->program, suite->detail->project, "IEntityTypeConfiguration"))
        add_entity(
            suite, reader,
            typed_argument(
                typed_as(reader, typed_of_source(suite->pool, *source), "IEntityTypeConfiguration"), 0));
}

void entities_find(Suite *suite)
{
    Reader *reader = POOL_NEW(suite->pool, Reader);
    *reader = (Reader){.pool = suite->pool,
                       .program = suite->workspace->program,
                       .settings = POOL_NEW(suite->pool, Settings),
                       .steps = HANDLER_STEPS};
    const Strings bases =
        text_split(suite->pool, "DbContext IdentityDbContext ApiAuthorizationDbContext", ' ');
    VEC_EACH (base, bases)
        VEC_EACH (source, *cs_derived(reader->program, suite->detail->project, *base)) {
            const Typed *context = typed_of_source(suite->pool, *source);
            const Properties properties = properties_of(reader, context);
            VEC_EACH (property, properties)
                if (typed_is(property->type, "DbSet"))
                    add_entity(suite, reader, typed_argument(property->type, 0));
            if (typed_is(typed_root(reader, context), "IdentityDbContext ApiAuthorizationDbContext"))
                add_entity(suite, reader, typed_argument(typed_root(reader, context), 0));
            add_modelled(suite, reader, context);
        }
    add_configured(suite, reader);
    entities_find_unique(suite);
}
