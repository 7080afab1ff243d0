/* A host's configuration: settings files, variables and what code sets, with keys in any letter case. */
#include "core/base/path.h"
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/workspace.h"

#include <stdlib.h>
#include <strings.h>

enum { DEEPEST_BINDING = 6 };

const char *host_environment(const Host *host)
{
    return host->environment ? host->environment : "Development";
}

/* Of the texts that a value may be, the one that K5 has most to say about. */
static const Value *setting_value(Machine *m, const Value *value)
{
    if (value->kind == V_NULL)
        return value;
    const Values options = value_options(m, value_as_text(m, value));
    const Value *chosen = NULL;
    VEC_EACH (option, options)
        if ((*option)->kind == V_TEXT && (!chosen || (*option)->foreign))
            chosen = *option;
    VEC_EACH (option, options)
        if ((*option)->kind == V_TEXT && text_has((*option)->text, "://") &&
            !text_has((*option)->text, "://localhost"))
            chosen = *option;
    return chosen ? chosen : value_as_text(m, UNKNOWN);
}

void host_set(Machine *m, Host *host, Layer layer, const Value *key, const Value *value)
{
    if (key->kind != V_TEXT)
        return;
    value = setting_value(m, value);
    if (value->kind == V_TEXT && !value->origin.path) /* what a test computes is supplied at run time */
        value = value_concat(m, value_text(m, "", machine_here(m)), value);
    if (m->trace && value_known_text(value) && text_is_nocase(key->text, "environment"))
        host->environment = value->text;
    vec_push(m->pool, &host->sources, (Source){layer, key->text, value, .is_tests_own = m->trace != NULL});
}

static const Doc *document_of(Machine *m, Host *host, Source *source)
{
    static const Doc nothing = {.kind = DOC_NULL};
    if (source->document)
        return source->document;
    Error error = {0};
    Text text;
    if (snapshot_read(&text, m->pool, m->world->snapshot, source->file, &error))
        source->document = doc_parse_json(m->pool, source->file->path, text.data, text.size, &error);
    if (!source->document) {
        host->doubt =
            (Doubt){{source->file->path, error.line ? error.line : 1}, pool_strdup(m->pool, error.message)};
        source->document = &nothing;
    }
    error_done(&error);
    return source->document;
}

/* A JSON key may itself hold colons. */
static const Doc *document_find(const Doc *doc, const char *key)
{
    const Doc *found = NULL;
    char *rest = NULL;
    const unsigned long index = strtoul(key, &rest, 10);
    if (doc->kind == DOC_LIST && rest != key && index < doc->entries.count)
        return *rest == ':' ? document_find(doc->entries.items[index].value, rest + 1)
                            : doc->entries.items[index].value;
    for (uint32_t i = 0; doc->kind == DOC_MAP && i < doc->entries.count; i++) {
        const DocEntry *entry = &doc->entries.items[i];
        const size_t length = strlen(entry->key);
        const Doc *inner = NULL;
        if (text_is_nocase(key, entry->key) ||
            (text_starts_nocase(entry->key, key) && entry->key[strlen(key)] == ':'))
            inner = text_is_nocase(key, entry->key) ? entry->value : doc;
        else if (strncasecmp(key, entry->key, length) == 0 && key[length] == ':')
            inner = document_find(entry->value, key + length + 1);
        found = inner ? inner : found;
    }
    return found;
}

static const char *service_folder(const Machine *m, const Host *host)
{
    if (m->start)
        return m->project->folder;
    const Service *service = host->service;
    /* A TestServer may load files before UseStartup says whose it is. */
    for (uint32_t i = 0; !service && host->name && i < m->project->reachable.count; i++)
        service = service_of_project(m->world, m->project->reachable.items[i]);
    return service ? ((const ServiceDetail *)service->detail)->project->folder : NULL;
}

static const SourceFile *file_in(Machine *m, const char *folder, const char *name)
{
    const char *path = folder ? path_resolve(m->pool, folder, name) : NULL;
    return path ? snapshot_find(m->world->snapshot, path) : NULL;
}

static void look_for_own_files(Machine *m, Host *host)
{
    if (host->looked || host->bare)
        return;
    host->looked = true;
    const char *names[] = {"appsettings.json",
                           pool_format(m->pool, "appsettings.%s.json", host_environment(host))};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const SourceFile *file = file_in(m, service_folder(m, host), names[i]);
        if (file)
            vec_push(m->pool, &host->own_files, (Source){.file = file});
    }
}

/* What a source says of a key: its value, UNKNOWN if that is a section, or NULL. */
static const Value *source_find(Machine *m, Host *host, Source *source, const char *key)
{
    if (!source->file) {
        if (text_is_nocase(source->key, key))
            return source->value;
        return text_starts_nocase(source->key, key) && source->key[strlen(key)] == ':' ? UNKNOWN : NULL;
    }
    const Doc *doc = document_find(document_of(m, host, source), key);
    if (!doc || doc->kind == DOC_MAP || doc->kind == DOC_LIST)
        return doc ? UNKNOWN : NULL;
    return doc->kind == DOC_NULL ? NULL_VALUE : value_text(m, doc->text, doc->at);
}

static const Value *find(Machine *m, Host *host, const char *key)
{
    look_for_own_files(m, host);
    const Value *found = NULL;
    /* What a test sets comes after all that the service's start-up adds. */
    for (int rank = 2 * LAYER_CODE + 1; rank >= 0; rank--)
        for (uint32_t i = host->sources.count; i > 0 && !found; i--) {
            Source *source = &host->sources.items[i - 1];
            if (2 * (int)source->layer + source->is_tests_own == rank)
                found = source_find(m, host, source, key);
        }
    for (uint32_t i = host->own_files.count; i > 0 && !found; i--)
        found = source_find(m, host, &host->own_files.items[i - 1], key);
    return found;
}

const Value *host_setting(Machine *m, Host *host, const char *key)
{
    const Value *found = find(m, host, key);
    return found && found->kind == V_TEXT ? found : NULL;
}

/* A route behind a switch is a route whichever way the settings have it. */
static bool finds_routes(const Machine *m)
{
    return m->start && !m->world->facts;
}

static const char *key_below(Machine *m, const Value *builder, const char *key)
{
    const char *section = builder_state(builder)->section;
    if (!section || !key)
        return section ? section : key;
    return pool_format(m->pool, "%s:%s", section, key);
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

static const Value *as_type(const Machine *m, const Value *setting, const CsTypeRef *type)
{
    if (type && text_is(type->name, "bool"))
        return value_known_text(setting) && !finds_routes(m)
                   ? value_bool(text_is_nocase(setting->text, "true"))
                   : UNKNOWN;
    return !type || text_among(type->name, "string String Uri") ? setting : UNKNOWN;
}

static void bind(Machine *m, const Value *section, const Value *object, int depth);

static void bind_member(Machine *m, const Value *section, const Value *object, Found property, int depth)
{
    const char *name = property.member->name;
    const CsAttribute *renamed = attribute_among(&property.member->attributes, "ConfigurationKeyName");
    const CsNode *written = renamed && renamed->arguments.count ? renamed->arguments.items[0]->a : NULL;
    const char *key = written && written->kind == CS_STRING ? written->text : name;
    const Value *setting = find(m, section->object->host, key_below(m, section, key));
    if (setting && setting->kind != V_UNKNOWN) {
        member_write(m, object, name,
                     setting->kind == V_NULL ? setting : as_type(m, setting, property.member->type));
        return;
    }
    if (!setting || depth >= DEEPEST_BINDING)
        return;
    const Value *inner = member_read(m, object, name);
    if (inner->kind == V_NULL) {
        member_write(m, object, name, object_new(m, NULL, ROLE_UNTYPED));
        inner = member_read(m, object, name);
    }
    bind(m, section_of(m, section, value_text(m, key, (Location){0})), inner, depth + 1);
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
    for (const Type *type = object->kind == V_OBJECT ? object->object->type : NULL; type && type->source;
         type = type->base)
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

static const Value *get_typed(Machine *m, const Call *call)
{
    const CsTypeRef *written =
        call->type_arguments && call->type_arguments->count ? call->type_arguments->items[0] : NULL;
    const bool has_key = text_is(call->name, "GetValue");
    const Type *type = has_key ? NULL : call_type_argument(m, call, 0);
    if (type && type->source) {
        const Value *object = container_construct(m, call->receiver, type, NULL);
        bind(m, call->receiver, object, 0);
        return object;
    }
    const Value *setting =
        configuration_read(m, call->receiver, has_key ? argument_at(&call->arguments, 0) : NULL);
    if (setting->kind != V_NULL)
        return as_type(m, setting, written);
    if (has_key && call->arguments.count > 1)
        return argument_at(&call->arguments, 1);
    return written && text_is(written->name, "bool") && !written->nullable ? value_bool(false) : setting;
}

static void add_file(Machine *m, Host *host, const Value *path)
{
    if (path->kind != V_TEXT)
        return;
    const char *name = strrchr(path->text, *HOLE); /* after the output folder, or the content root */
    name = name ? name + 1 + strspn(name + 1, "/\\") : path->text;
    const SourceFile *own = m->trace ? file_in(m, m->project->folder, name) : NULL;
    if (m->trace && !own)
        own = file_in(m, m->frame->scope.project->folder, name);
    const SourceFile *file = own ? own : file_in(m, service_folder(m, host), name);
    const bool is_services =
        file && service_folder(m, host) && file == file_in(m, service_folder(m, host), name);
    if (file)
        vec_push(m->pool, &host->sources,
                 (Source){m->trace && !is_services ? LAYER_CODE : LAYER_FILES, .file = file,
                          .is_tests_own = m->trace && !is_services});
}

static void add_command_line(Machine *m, Host *host, Values words)
{
    for (uint32_t i = 0; i < words.count; i++) {
        const Value *word = words.items[i];
        if (word->kind != V_TEXT)
            continue;
        const char *key = word->text + strspn(word->text, "-/"), *equals = strchr(key, '=');
        const Value *value = i + 1 < words.count ? words.items[i + 1] : UNKNOWN;
        if (equals)
            value = value_text(m, equals + 1, word->origin);
        else
            i++;
        host_set(m, host, LAYER_CODE,
                 value_text(m, pool_strndup(m->pool, key, strcspn(key, "=")), word->origin), value);
    }
}

static bool add_source(Machine *m, const Call *call)
{
    Host *host = call->receiver->object->host;
    const Value *first = argument_at(&call->arguments, 0);
    if (text_is(call->name, "UseSetting")) {
        host_set(m, host, LAYER_HOST, first, argument_at(&call->arguments, 1));
    } else if (text_among(call->name, "AddJsonStream AddIniFile AddXmlFile AddYamlFile")) {
        host->opaque |= m->trace != NULL;
    } else if (text_is(call->name, "AddCommandLine")) {
        add_command_line(m, host, items_of(m, first));
    } else if (text_is(call->name, "Clear") && builder_state(call->receiver)->is_sources) {
        host->sources.count = m->trace ? 0 : host->sources.count;
        host->own_files.count = 0;
        host->bare = true;
    } else if (text_is(call->name, "AddInMemoryCollection")) {
        const Values pairs = items_of(m, first);
        VEC_EACH (pair, pairs) {
            const Object *untyped = object_in_role(*pair, ROLE_UNTYPED);
            host_set(m, host, LAYER_CODE,
                     untyped ? argument_at(&untyped->arguments, 0) : item_at(m, *pair, 0),
                     untyped ? argument_at(&untyped->arguments, 1) : item_at(m, *pair, 1));
        }
    } else if (text_is(call->name, "AddJsonFile")) {
        add_file(m, host, argument_named(&call->arguments, "path", 0));
    } else if (text_among(call->name, "AddConfiguration UseConfiguration")) {
        const Host *other = object_in_role(first, ROLE_BUILDER) ? first->object->host : host;
        for (uint32_t i = 0; other != host && i < other->sources.count; i++)
            vec_push(m->pool, &host->sources, other->sources.items[i]);
    } else if (text_among(call->name, "AddEnvironmentVariables AddUserSecrets")) {
        host->reads_environment |= !host->name && m->trace;
    } else {
        return false;
    }
    return true;
}

static void add_children(Machine *m, Values *children, const Value *section, Source *source)
{
    const char *key = builder_state(section)->section;
    const Doc *doc =
        source->file && key ? document_find(document_of(m, section->object->host, source), key) : NULL;
    for (uint32_t i = 0; doc && doc->kind == DOC_MAP && i < doc->entries.count; i++) {
        const Value *child = section_of(m, section, value_text(m, doc->entries.items[i].key, (Location){0}));
        vec_push(m->pool, children, child);
    }
}

static const Value *children_of(Machine *m, const Value *section)
{
    Host *host = section->object->host;
    Values children = {0};
    look_for_own_files(m, host);
    VEC_EACH (source, host->own_files)
        add_children(m, &children, section, source);
    VEC_EACH (source, host->sources)
        add_children(m, &children, section, source);
    return list_of(m, children, children.count == 0);
}

const Value *configuration_call(Machine *m, const Call *call)
{
    const Value *builder = call->receiver, *first = argument_at(&call->arguments, 0);
    if (add_source(m, call))
        return builder;
    if (text_among(call->name, "GetSection GetRequiredSection"))
        return section_of(m, builder, first);
    if (text_is(call->name, "GetConnectionString"))
        return configuration_read(
            m, section_of(m, builder, value_text(m, "ConnectionStrings", (Location){0})), first);
    if (text_is(call->name, "GetSetting"))
        return configuration_read(m, builder, first);
    if (text_is(call->name, "GetChildren"))
        return children_of(m, builder);
    if (text_is(call->name, "Get") && builder_state(builder)->options)
        return container_options(m, builder, value_known_text(first));
    if (text_among(call->name, "GetValue Get"))
        return get_typed(m, call);
    if (!text_is(call->name, "Bind") || builder_state(builder)->options)
        return NULL;
    const bool has_key = call->arguments.count > 1 && first->kind == V_TEXT;
    bind(m, has_key ? section_of(m, builder, first) : builder, argument_at(&call->arguments, has_key), 0);
    return UNKNOWN;
}

static void visit_document(Machine *m, const Doc *doc, const char *key,
                           void (*visit)(Machine *, void *, const char *), void *context)
{
    if (doc->kind == DOC_STRING && key)
        visit(m, context, key);
    for (uint32_t i = 0; doc->kind == DOC_MAP && i < doc->entries.count; i++) {
        const DocEntry *entry = &doc->entries.items[i];
        visit_document(m, entry->value, key ? pool_format(m->pool, "%s:%s", key, entry->key) : entry->key,
                       visit, context);
    }
}

void host_each_test_setting(Machine *m, Host *host, void (*visit)(Machine *, void *, const char *key),
                            void *context)
{
    VEC_EACH (source, host->sources) {
        if (source->is_tests_own && source->file)
            visit_document(m, document_of(m, host, source), NULL, visit, context);
        else if (source->is_tests_own && source->value->kind == V_TEXT &&
                 (source->value->foreign || text_has(source->value->text, "://")))
            visit(m, context, source->key);
    }
}

static const Value *variable_key(Machine *m, const char *name)
{
    return value_text(m, text_replace(m->pool, name, "__", ":"), (Location){0});
}

const Value *environment_call(Machine *m, const Call *call)
{
    const char *name = value_known_text(argument_at(&call->arguments, 0));
    if (text_is(call->name, "SetEnvironmentVariable") && name)
        map_put(m->pool, &m->environment, name, argument_at(&call->arguments, 1));
    if (!text_is(call->name, "GetEnvironmentVariable"))
        return UNKNOWN;
    const Value *set = name ? map_get(&m->environment, name) : NULL;
    for (uint32_t i = 0; name && m->start && i < m->start->host->sources.count; i++) {
        const Source *source = &m->start->host->sources.items[i];
        if (source->layer == LAYER_ENVIRONMENT && text_is(source->key, variable_key(m, name)->text))
            set = source->value;
    }
    if (!set && m->start && text_among(name, "ASPNETCORE_ENVIRONMENT DOTNET_ENVIRONMENT"))
        return value_text(m, host_environment(m->start->host), (Location){0});
    return set ? set : value_foreign(m);
}

void host_take_environment(Machine *m, Host *host)
{
    for (size_t i = 0; i < m->environment.capacity; i++) {
        const MapEntry *variable = &m->environment.entries[i];
        if (!variable->key)
            continue;
        host_set(m, host, LAYER_ENVIRONMENT, variable_key(m, variable->key), variable->value);
        if (!host->environment && text_among(variable->key, "ASPNETCORE_ENVIRONMENT DOTNET_ENVIRONMENT"))
            host->environment = value_known_text(variable->value);
    }
    host->looked = false; /* the environment may have changed since a lambda read a setting */
    host->own_files.count = 0;
}
