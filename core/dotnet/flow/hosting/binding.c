/* Reading a host's configuration as code does: by key, by section, or bound to an object. */
#include "core/dotnet/flow/hosting/hosts.h"

static void bind(Machine *m, const Value *section, const Value *object, int depth);

enum { DEEPEST_BINDING = 6 };

#define TEXT_SETTINGS "string String Uri"

/* A route behind a switch is a route whichever way the settings have it, unless a deployment is asked about.
 */
static bool finds_routes(const Machine *m)
{
    return m->start && !m->world->facts && !m->world->is_left_out;
}

static const char *key_below(Machine *m, const Value *builder, const char *key)
{
    const char *section = builder_state(builder)->section;
    if (!section || !key)
        return section ? section : key;
    return text_concat(m->pool, section, ":", key, NULL);
}

const Value *configuration_read(Machine *m, const Value *builder, const Value *key)
{
    Host *host = builder->object->host;
    const char *name = key ? value_known_text(key) : NULL;
    const char *path = key_below(m, builder, name);
    if ((key && !name) || !path || text_has(path, HOLE))
        return UNKNOWN;
    const Value *setting = host_setting(m, host, path);
    if (setting)
        return setting;
    if (host->reads_environment)
        return value_foreign(m);
    return finds_routes(m) ? UNKNOWN : NULL_VALUE;
}

static const Value *section_of(Machine *m, const Value *builder, const Value *key)
{
    const Value *text = value_as_text(m, key);
    return builder_of(m, builder->object->host,
                      (Builder){.section = key_below(m, builder, text->kind == V_TEXT ? text->text : HOLE)});
}

/* `type` is written in the current frame. */
static const Value *as_type(Machine *m, const Value *setting, const CsTypeRef *type)
{
    if (type && text_is(type->name, "bool"))
        return value_known_text(setting) && !finds_routes(m)
                   ? value_bool(text_is_nocase(setting->text, "true"))
                   : UNKNOWN;
    if (!type || text_among(type->name, TEXT_SETTINGS))
        return setting;
    return value_known_text(setting) && !finds_routes(m) ? enum_member(m, type_from(m, type), setting->text)
                                                         : UNKNOWN;
}

/* A list or a dictionary of what is below the section; NULL for any other type. Only those that may hold an
 * address are read. */
static const Value *bound_collection(Machine *m, const Value *section, const Typed *type, int depth)
{
    const bool is_keyed = typed_is_dictionary(type);
    const Typed *item = is_keyed || typed_is_collection(type) ? typed_argument(type, is_keyed) : NULL;
    if (!item || finds_routes(m) ||
        (item->source ? !may_hold_settings(m, item) : !text_among(item->name, TEXT_SETTINGS)))
        return NULL;
    const Value *all = object_new(m, type_named(m, is_keyed ? "Dictionary" : "List", NULL), ROLE_LIST);
    const Strings keys = host_keys_below(m, section->object->host, builder_state(section)->section);
    VEC_EACH (key, keys) {
        const Value *name = value_plain(m, *key);
        const Value *value =
            item->source ? container_construct(m, section, item, NULL) : configuration_read(m, section, name);
        bind(m, section_of(m, section, name), value, depth + 1);
        vec_push(m->pool, &all->object->items, is_keyed ? pair_of(m, name, value) : value);
    }
    return keys.count ? all : NULL;
}

static void bind_member(Machine *m, const Value *section, const Value *object, Found property, int depth)
{
    const char *name = property.member->name;
    const CsAttribute *renamed = attribute_among(&property.member->attributes, "ConfigurationKeyName");
    const CsNode *written = renamed && renamed->arguments.count ? renamed->arguments.items[0]->value : NULL;
    const char *key = written && written->kind == CS_STRING ? written->text : name;
    const Value *setting = host_find(m, section->object->host, key_below(m, section, key));
    if (setting && setting->kind != V_UNKNOWN) {
        frame_push_for(m, property, NULL);
        const Value *value = setting->kind == V_NULL ? setting : as_type(m, setting, property.member->type);
        frame_pop(m);
        member_write(m, object, name, value);
        return;
    }
    if (!setting || depth >= DEEPEST_BINDING)
        return;
    section = section_of(m, section, value_plain(m, key));
    frame_push_for(m, property, NULL);
    const CsTypeRef *declared = property.member->type;
    const Value *collection = declared && declared->arguments.count
                                  ? bound_collection(m, section, type_from(m, declared), depth)
                                  : NULL;
    frame_pop(m);
    if (collection) {
        member_write(m, object, name, collection);
        return;
    }
    const Value *inner = member_read(m, object, name);
    if (inner->kind == V_NULL) {
        member_write(m, object, name, object_new(m, NULL, ROLE_UNTYPED));
        inner = member_read(m, object, name);
    }
    bind(m, section, inner, depth + 1);
}

static void bind_record(Machine *m, const Value *section, const Value *object, const CsMember *primary)
{
    VEC_EACH (parameter, primary->parameters) {
        const Value *setting = host_setting(m, section->object->host, key_below(m, section, parameter->name));
        if (setting)
            object_set(m, object->object, parameter->name, as_type(m, setting, parameter->type));
    }
}

static void bind(Machine *m, const Value *section, const Value *object, int depth)
{
    for (const Typed *type = object->kind == V_OBJECT ? object->object->type : NULL; type && type->source;
         type = type_base(type))
        VEC_EACH (part, type->source->parts) {
            if ((*part)->primary && (*part)->kind == CS_RECORD)
                bind_record(m, section, object, (*part)->primary);
            VEC_EACH (member, (*part)->members)
                if ((*member)->kind == CS_PROPERTY && !((*member)->modifiers & CS_STATIC))
                    bind_member(m, section, object, (Found){type, *member}, depth);
        }
}

void configuration_bind(Machine *m, const Value *section, const Value *object)
{
    if (object_in_role(section, ROLE_BUILDER))
        bind(m, section, object, 0);
}

static const Value *get_typed(Machine *m, const Call *call, bool has_key)
{
    const CsTypeRef *written =
        call->type_arguments && call->type_arguments->count ? call->type_arguments->items[0] : NULL;
    const Typed *type = has_key ? NULL : call_type_argument(m, call, 0);
    if (type && type->source) {
        const Value *object = container_construct(m, call->receiver, type, NULL);
        bind(m, call->receiver, object, 0);
        return object;
    }
    const Value *collection = bound_collection(m, call->receiver, type, 0);
    if (collection)
        return collection;
    const Value *setting =
        configuration_read(m, call->receiver, has_key ? argument_at(&call->arguments, 0) : NULL);
    if (setting->kind != V_NULL)
        return as_type(m, setting, written);
    if (has_key && call->arguments.count > 1)
        return argument_at(&call->arguments, 1);
    return written && text_is(written->name, "bool") && !written->nullable ? value_bool(false) : setting;
}

static const Value *children_of(Machine *m, const Value *section)
{
    const Strings keys = host_keys_below(m, section->object->host, builder_state(section)->section);
    Values children = {0};
    VEC_EACH (key, keys) {
        const Value *child = section_of(m, section, value_plain(m, *key));
        vec_push(m->pool, &children, child);
    }
    return list_of(m, children, children.count == 0);
}

static const Value *exists(Machine *m, const Value *section)
{
    const char *path = builder_state(section)->section;
    if (!path || text_has(path, HOLE) || finds_routes(m) || section->object->host->reads_environment)
        return UNKNOWN;
    return value_bool(host_find(m, section->object->host, path));
}

/* A switch that is a section has filters, and one in the newer layout is not read. */
static const Value *switched_on(Machine *m, const Value *section, const Value *name)
{
    Host *host = section->object->host;
    if (!value_known_text(name) || finds_routes(m) || host_find(m, host, "feature_management"))
        return UNKNOWN;
    const Value *setting = host_find(m, host, key_below(m, section, name->text));
    return setting ? as_type(m, setting, &(CsTypeRef){.name = "bool"}) : value_bool(false);
}

const Value *configuration_call(Machine *m, const Call *call)
{
    const Value *builder = call->receiver, *first = argument_at(&call->arguments, 0);
    const Known known = known_member("IConfiguration", call->name);
    const bool is_options = builder_state(builder)->options;
    const bool has_key = call->arguments.count > 1 && first->kind == V_TEXT;
    switch (known.means) {
    case MEANS_SECTION:
        return section_of(m, builder, first);
    case MEANS_SETTING:
        return configuration_read(
            m, *known.detail ? section_of(m, builder, value_plain(m, known.detail)) : builder, first);
    case MEANS_CHILDREN:
        return children_of(m, builder);
    case MEANS_SWITCH:
        return switched_on(m, section_of(m, builder, value_plain(m, known.detail)), first);
    case MEANS_EXISTS:
        return exists(m, builder);
    case MEANS_CONVERTS:
        return is_options ? container_options(m, builder, value_known_text(first))
                          : get_typed(m, call, known_says(known, "keyed"));
    case MEANS_BINDS:
        if (!is_options)
            bind(m, has_key ? section_of(m, builder, first) : builder, argument_at(&call->arguments, has_key),
                 0);
        return is_options ? NULL : UNKNOWN;
    default:
        return host_add_source(m, call, known) ? builder : NULL;
    }
}
