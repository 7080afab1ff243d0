#include "core/dotnet/routes/schemas.h"

bool project_knows_nulls(const Project *project)
{
    const char *setting = project_property(project, "Nullable");
    return text_is_nocase(setting, "enable") || text_is_nocase(setting, "annotations");
}

typedef struct {
    Reader *reader;
    const Typed *owner;
    Properties properties;
    Map seen;
} Listing;

static void add_property(Listing *listing, Property *property, Frame *frame, const CsAttributes *attributes)
{
    Pool *pool = listing->reader->pool;
    if (map_get(&listing->seen, property->name))
        return;
    map_put(pool, &listing->seen, property->name, property->name);
    attributes_append(&property->attributes, frame, attributes);
    property->is_conditional = listing->reader->settings->json[STYLE_CONTROLLER].newtonsoft &&
                               cs_members(listing->reader->program, listing->owner->source,
                                          text_concat(pool, "ShouldSerialize", property->name, NULL))
                                   ->count;
    property->knows_nulls = project_knows_nulls(frame->scope.project);
    vec_push(pool, &listing->properties, *property);
}

static bool takes(const CsMember *constructor, const char *name)
{
    for (uint32_t i = 0; constructor && i < constructor->parameters.count; i++)
        if (text_is_nocase(constructor->parameters.items[i].name, name))
            return true;
    return false;
}

/* A serializer prefers a public constructor without parameters, unless it is told otherwise. */
static bool is_constructed_with(const CsDecl *decl, const char *name)
{
    bool taken = takes(decl->primary, name);
    VEC_EACH (member, decl->members) {
        if ((*member)->kind != CS_CONSTRUCTOR)
            continue;
        VEC_EACH (attribute, (*member)->attributes)
            if (text_is(attribute->type->name, "JsonConstructor"))
                return takes(*member, name);
        taken |= (*member)->modifiers & CS_PUBLIC && takes(*member, name);
    }
    VEC_EACH (member, decl->members)
        if ((*member)->kind == CS_CONSTRUCTOR && (*member)->modifiers & CS_PUBLIC &&
            !(*member)->parameters.count)
            return false;
    return taken;
}

static void add_members(Listing *listing, const CsDecl *decl)
{
    VEC_EACH (item, decl->members) {
        const CsMember *member = *item;
        if ((member->kind != CS_PROPERTY && member->kind != CS_FIELD) || member->modifiers & CS_STATIC ||
            !(member->modifiers & CS_PUBLIC || decl->kind == CS_INTERFACE))
            continue;
        Frame *frame = frame_of_member(listing->reader, listing->owner, listing->owner, member);
        Property property = {
            .name = member->name,
            .type = typed_bind(frame, member->type),
            .at = frame_location(frame, member->line),
            .is_write_only = member->setter && !cs_has_body(member) && !member->initializer,
            .is_field = member->kind == CS_FIELD,
            .initial = {member->initializer, frame},
            .is_required = member->modifiers & CS_REQUIRED,
            .has_default = member->initializer && member->initializer->kind != CS_NULL,
            .is_computed = (member->pending || member->body) && !member->setter,
        };
        property.is_read_only = property.is_computed && !is_constructed_with(decl, member->name);
        property.is_set = property.is_required || property.has_default || property.is_computed;
        add_property(listing, &property, frame, &member->attributes);
    }
}

static void add_positional(Listing *listing, const CsMember *primary)
{
    Frame *frame = frame_of_member(listing->reader, listing->owner, listing->owner, primary);
    VEC_EACH (parameter, primary->parameters) {
        if (cs_members(listing->reader->program, listing->owner->source, parameter->name)->count)
            continue;
        Property property = {.name = parameter->name,
                             .type = typed_bind(frame, parameter->type),
                             .at = frame_location(frame, parameter->attributes.count
                                                             ? parameter->attributes.items->line
                                                             : primary->line),
                             .initial = {parameter->default_value, frame},
                             .has_default = parameter->default_value,
                             .is_parameter = !parameter->default_value};
        property.is_set = !parameter->default_value || parameter->default_value->kind != CS_NULL;
        add_property(listing, &property, frame, &parameter->attributes);
    }
}

Properties properties_of(Reader *reader, const Typed *type)
{
    Listing listing = {.reader = reader};
    for (listing.owner = type; listing.owner && listing.owner->source;
         listing.owner = typed_base(reader, listing.owner)) {
        VEC_EACH (decl, listing.owner->source->parts) {
            if ((*decl)->kind == CS_RECORD && (*decl)->primary)
                add_positional(&listing, (*decl)->primary);
            add_members(&listing, *decl);
        }
    }
    return listing.properties;
}
