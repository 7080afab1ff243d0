/* A host's configuration: settings files, variables and what code sets, with keys in any letter case. */
#include "core/base/path.h"
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/workspace.h"

#include <stdlib.h>
#include <strings.h>

enum { MOST_CHILDREN = 256 };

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
    vec_push(m->pool, &host->sources,
             (SettingSource){layer, key->text, value, .is_tests_own = m->trace != NULL,
                             .is_late = host->adds_late && layer == LAYER_CODE});
}

static const Doc *document_of(Machine *m, Host *host, SettingSource *source)
{
    static const Doc nothing = {.kind = DOC_NULL};
    if (source->document)
        return source->document;
    Error error = {0};
    Text text;
    usage_add(m->lookups->usage, source->file->path);
    if (snapshot_read(&text, m->pool, m->world->snapshot, source->file, &error))
        source->document = doc_parse_json(m->pool, source->file->path, text.data, text.size, &error);
    if (!source->document) {
        (m->start ? m->start->host : host)->doubt =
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
    const unsigned long index = doc->kind == DOC_LIST ? strtoul(key, &rest, 10) : 0;
    if (doc->kind == DOC_LIST && rest != key && index < doc->entries.count)
        return *rest == ':' ? document_find(doc->entries.items[index].value, rest + 1)
                            : doc->entries.items[index].value;
    for (uint32_t i = 0; doc->kind == DOC_MAP && i < doc->entries.count; i++) {
        const DocEntry *entry = &doc->entries.items[i];
        if ((*entry->key | ' ') != (*key | ' ') && *entry->key && *key)
            continue;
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
            vec_push(m->pool, &host->own_files, (SettingSource){.file = file});
    }
}

/* What a source says of a key: its value, UNKNOWN if that is a section, or NULL. */
static const Value *source_find(Machine *m, Host *host, SettingSource *source, const char *key)
{
    if (!source->file) {
        const size_t length = strlen(key);
        if (strncasecmp(source->key, key, length) != 0)
            return NULL;
        if (source->key[length] == ':')
            return UNKNOWN;
        return source->key[length] ? NULL : source->value;
    }
    const Doc *doc = document_find(document_of(m, host, source), key);
    if (!doc || doc->kind == DOC_MAP || doc->kind == DOC_LIST)
        return doc ? UNKNOWN : NULL;
    return doc->kind == DOC_NULL ? NULL_VALUE : value_text(m, doc->text, doc->at);
}

static bool is_below_files(const Host *host, const SettingSource *source)
{
    return (host->files_come_last || host->lacks_arguments) && source->layer == LAYER_HOST;
}

/* Whether the test sets the key, but a file of the service has the last word. */
static bool is_overruled(Machine *m, Host *host, const char *key, const Value *found)
{
    VEC_EACH (source, host->sources) {
        const Value *own = source->is_tests_own ? source_find(m, host, source, key) : NULL;
        if (own && own->kind == V_TEXT && !text_is(own->text, found->text))
            return true;
    }
    return false;
}

const Value *host_find(Machine *m, Host *host, const char *key)
{
    look_for_own_files(m, host);
    const Value *found = NULL;
    bool is_missed = false;
    /* What a test sets comes after all that the service's start-up adds. */
    for (int rank = 2 * LAYER_CODE + 1; rank >= 0; rank--)
        for (uint32_t i = host->sources.count; i > 0 && !found; i--) {
            SettingSource *source = &host->sources.items[i - 1];
            if (2 * (int)source->layer + source->is_tests_own != rank || is_below_files(host, source))
                continue;
            found = source_find(m, host, source, key);
            if (found && source->is_late && m->start && m->start->is_unbuilt) {
                is_missed = true;
                found = NULL;
            }
        }
    for (uint32_t i = host->own_files.count; i > 0 && !found; i--)
        found = source_find(m, host, &host->own_files.items[i - 1], key);
    for (uint32_t i = host->sources.count; i > 0 && !found; i--)
        if (is_below_files(host, &host->sources.items[i - 1]) && !host->lacks_arguments)
            found = source_find(m, host, &host->sources.items[i - 1], key);
    if (m->start && found && found->kind == V_TEXT && text_has(found->text, "://") &&
        is_overruled(m, host, key, found))
        vec_push(m->pool, &m->start->overruled,
                 (Overruled){found->origin, is_missed ? OVERRIDE_LATE : OVERRIDE_HIDDEN});
    return found;
}

const Value *host_setting(Machine *m, Host *host, const char *key)
{
    const Value *found = host_find(m, host, key);
    return found && found->kind == V_TEXT ? found : NULL;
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
    /* What a start-up adds comes after its variables and arguments, unless it adds those again. */
    const bool is_on_top = m->trace ? !is_services : m->start && host == m->start->host && !host->bare;
    if (file)
        vec_push(m->pool, &host->sources,
                 (SettingSource){is_on_top ? LAYER_CODE : LAYER_FILES, .file = file,
                                 .is_tests_own = m->trace && !is_services, .is_late = host->adds_late});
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

static void add_pairs(Machine *m, Host *host, const Value *collection)
{
    const Values pairs = items_of(m, collection);
    VEC_EACH (pair, pairs) {
        const Object *untyped = object_in_role(*pair, ROLE_UNTYPED);
        host_set(m, host, LAYER_CODE, untyped ? argument_at(&untyped->arguments, 0) : item_at(m, *pair, 0),
                 untyped ? argument_at(&untyped->arguments, 1) : item_at(m, *pair, 1));
        host->opaque |= m->trace && (*pair)->kind == V_UNKNOWN;
    }
}

static void add_settings(Machine *m, Host *host, const Object *settings)
{
    const Host *other = settings ? settings->host : host;
    for (uint32_t i = 0; other != host && i < other->sources.count; i++) {
        vec_push(m->pool, &host->sources, other->sources.items[i]);
        vec_last(&host->sources).is_late = host->adds_late;
    }
}

/* Gives a start-up's configuration a test's variables, or as arguments its host settings: again on top of its
 * own files, or for the first time where it is built apart. */
static void take_layer(Machine *m, Host *host, Layer layer)
{
    for (uint32_t i = 0, count = m->start ? m->start->host->sources.count : 0; i < count; i++) {
        SettingSource source = m->start->host->sources.items[i];
        if (source.layer != layer || (layer == LAYER_HOST && m->start->host->files_come_last))
            continue;
        if (host == m->start->host) {
            source.layer = LAYER_CODE;
            source.is_tests_own = false;
        }
        vec_push(m->pool, &host->sources, source);
    }
}

static bool names_environment(const char *variable)
{
    return known_member("Variable", variable).means == MEANS_ENVIRONMENT;
}

void host_drop_arguments(Host *host)
{
    host->lacks_arguments = true;
    host->environment = "Production";
    VEC_EACH (source, host->sources)
        if (source->layer == LAYER_ENVIRONMENT && names_environment(source->key) &&
            value_known_text(source->value))
            host->environment = source->value->text;
}

bool host_add_source(Machine *m, const Call *call, Known known)
{
    Host *host = call->receiver->object->host;
    const Value *first = argument_at(&call->arguments, 0);
    const Value *pairs = first->kind == V_OBJECT ? object_field(first->object, "InitialData") : NULL;
    const uint32_t before = host->sources.count;
    if (known.means == MEANS_PUTS) {
        host_set(m, host, LAYER_HOST, first, argument_at(&call->arguments, 1));
    } else if (known.means == MEANS_CLEARS && builder_state(call->receiver)->is_sources) {
        host->sources.count = m->trace ? 0 : host->sources.count;
        host->own_files.count = 0;
        host->bare = true;
    } else if (known.means != MEANS_ADDS_SOURCE || (known_says(known, "source") && !pairs)) {
        return false;
    } else if (known_says(known, "file")) {
        add_file(m, host, argument_named(&call->arguments, "path", 0));
    } else if (known_says(known, "arguments")) {
        add_command_line(m, host, items_of(m, first));
        take_layer(m, host, LAYER_HOST);
    } else if (known_says(known, "settings")) {
        add_settings(m, host, object_in_role(first, ROLE_BUILDER));
    } else if (known_says(known, "environment")) {
        host->reads_environment |= !host->name && m->trace;
        take_layer(m, host, LAYER_ENVIRONMENT);
    } else if (known_says(known, "unread")) {
        host->opaque |= m->trace != NULL;
    } else if (call->arguments.count) {
        add_pairs(m, host, pairs ? pairs : first);
    }
    /* What a factory adds outside ConfigureAppConfiguration is a setting of the host, as UseSetting's is. */
    for (uint32_t i = before;
         m->trace && m->trace->starting == host && !host->adds_late && i < host->sources.count; i++)
        if (host->sources.items[i].layer == LAYER_CODE)
            host->sources.items[i].layer = LAYER_HOST;
    return true;
}

static void add_key(Machine *m, Strings *keys, const char *path)
{
    const char *key = pool_strndup(m->pool, path, strcspn(path, ":"));
    VEC_EACH (known, *keys)
        if (text_is_nocase(*known, key))
            return;
    vec_push(m->pool, keys, key);
}

static void add_keys(Machine *m, Strings *keys, Host *host, SettingSource *source, const char *section)
{
    if (section && !source->file && text_starts_nocase(source->key, section) &&
        source->key[strlen(section)] == ':')
        add_key(m, keys, source->key + strlen(section) + 1);
    const Doc *doc = source->file && section ? document_find(document_of(m, host, source), section) : NULL;
    for (uint32_t i = 0; doc && i < doc->entries.count && i < MOST_CHILDREN; i++)
        add_key(m, keys, doc->kind == DOC_MAP ? doc->entries.items[i].key : pool_format(m->pool, "%u", i));
}

Strings host_keys_below(Machine *m, Host *host, const char *section)
{
    Strings keys = {0};
    look_for_own_files(m, host);
    VEC_EACH (source, host->own_files)
        add_keys(m, &keys, host, source, section);
    VEC_EACH (source, host->sources)
        add_keys(m, &keys, host, source, section);
    return keys;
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
    return value_plain(m, text_replace(m->pool, name, "__", ":"));
}

const Value *environment_call(Machine *m, const Call *call, bool sets)
{
    const char *name = value_known_text(argument_at(&call->arguments, 0));
    if (sets && name)
        map_put(m->pool, &m->environment, name, argument_at(&call->arguments, 1));
    if (sets)
        return UNKNOWN;
    const Value *set = name ? map_get(&m->environment, name) : NULL;
    for (uint32_t i = 0; name && m->start && i < m->start->host->sources.count; i++) {
        const SettingSource *source = &m->start->host->sources.items[i];
        if (source->layer == LAYER_ENVIRONMENT && text_is(source->key, variable_key(m, name)->text))
            set = source->value;
    }
    if (!set && m->start && names_environment(name))
        return value_plain(m, host_environment(m->start->host));
    if (set)
        return set;
    Host *starting = m->trace ? m->trace->starting : NULL;
    if (starting)
        starting->asks_for_variable = true;
    return starting && starting->original ? NULL_VALUE : value_foreign(m);
}

void host_take_environment(Machine *m, Host *host)
{
    for (size_t i = 0; i < m->environment.capacity; i++) {
        const MapEntry *variable = &m->environment.entries[i];
        if (!variable->key)
            continue;
        host_set(m, host, LAYER_ENVIRONMENT, variable_key(m, variable->key), variable->value);
        if (!host->environment && names_environment(variable->key))
            host->environment = value_known_text(variable->value);
    }
    host->looked = false; /* the environment may have changed since a lambda read a setting */
    host->own_files.count = 0;
}
