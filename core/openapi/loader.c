#include "core/openapi/loader.h"

#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/openapi/reader.h"

#include <ctype.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef enum { FILE_OTHER, FILE_CONTRACT, FILE_SECONDARY } FileKind;

/* What one file turned out to be. The cache and the scans that use it share it. */
typedef struct {
    atomic_int holders;
    Pool *pool;
    uint64_t stamp;
    bool unread; /* so it is tried again at the next scan */
    FileKind kind;
    Contract contract; /* of a secondary file: path, root, title, version and problems */
    ContractInputs inputs;
} Entry;
typedef VEC(Entry *) Entries;

struct ContractCache {
    Pool *pool;
    Map entries; /* by path: those of the last scan */
};

typedef struct {
    const Snapshot *snapshot;
    VEC(const SourceFile *) files;
    Entries entries;
} Batch;

/* ---- Telling what a file is ---- */

static bool is_secondary_name(const char *path)
{
    return text_has_nocase(path_name(path), ".apiexamples") ||
           text_has_nocase(path_name(path), ".apimetadata");
}

static bool is_candidate(const char *path)
{
    const char *extension = strrchr(path, '.');
    if (!text_is_nocase(extension, ".json"))
        return text_is_nocase(extension, ".yaml") || text_is_nocase(extension, ".yml") ||
               text_is_nocase(extension, ".apiexamples") || text_is_nocase(extension, ".apimetadata");
    const char *name = path_name(path);
    return !text_starts_nocase(name, "appsettings.") && !text_ends(name, ".lock.json") &&
           !text_among(name, "package.json package-lock.json launchSettings.json global.json tsconfig.json");
}

/* Whether the text sets that key to something that starts like a version: in YAML, at the top level. */
static bool names_version(const char *text, const char *key, bool json)
{
    static const char padding[] = "\"' \t\r\n\xC2\xA0"; /* with the no-break space of pasted text */
    for (const char *at = strstr(text, key); at; at = strstr(at + 1, key)) {
        const char *start = at > text && (at[-1] == '"' || at[-1] == '\'') ? at - 1 : at;
        const char *after = at + strlen(key);
        after += strspn(after, padding);
        if (*after != ':' || !isdigit((unsigned char)after[1 + strspn(after + 1, padding)]))
            continue;
        if (json || start == text || start[-1] == '\n' || start[-1] == '\r')
            return true;
    }
    return false;
}

static bool names_openapi(const char *text, bool anywhere)
{
    return names_version(text, "openapi", anywhere) || names_version(text, "swagger", anywhere);
}

static bool names_secondary_kind(const char *text)
{
    return strstr(text, "APIExamples") || strstr(text, "APIMetadata");
}

static void mark_broken(Entry *entry, FileKind kind, int line, const char *message)
{
    Contract *contract = &entry->contract;
    const char *place = pool_format(entry->pool, "%s:%d: ", contract->path, line);
    message = pool_strdup(entry->pool, message + (text_starts(message, place) ? strlen(place) : 0));
    entry->kind = kind;
    contract->broken = true;
    vec_push(entry->pool, &contract->problems, (ContractProblem){{contract->path, line ? line : 1}, message});
}

static void classify(Entry *entry, const Snapshot *snapshot, const Doc *root)
{
    Contract *contract = &entry->contract;
    const char *openapi = doc_text(root, "openapi");
    const char *swagger = doc_text(root, "swagger");
    contract->root = root;
    if (text_starts(openapi, "3") || (!openapi && text_starts(swagger, "2"))) {
        entry->kind = FILE_CONTRACT;
        entry->inputs = contract_read(contract, entry->pool, snapshot);
    } else if ((openapi || swagger) && doc_get(root, "paths")) {
        mark_broken(entry, FILE_CONTRACT, doc_get(root, openapi ? "openapi" : "swagger")->at.line,
                    "this version is not supported: only OpenAPI 3 and Swagger 2 are");
    } else if (text_among(doc_text(root, "kind"), "APIExamples APIMetadata")) {
        entry->kind = FILE_SECONDARY;
        contract->title = doc_text(doc_get(root, "metadata"), "name");
        contract->version = doc_text(doc_get(root, "metadata"), "version");
    }
}

static void examine(Entry *entry, const Snapshot *snapshot, const Text *text)
{
    const char *path = entry->contract.path;
    if (!names_openapi(text->data, true) && !names_secondary_kind(text->data))
        return;
    Error error = {0};
    const Doc *root = doc_parse(entry->pool, path, text->data, text->size, &error);
    if (root)
        classify(entry, snapshot, root);
    else if (names_openapi(text->data, text->data[strspn(text->data, " \t\r\n")] == '{' ||
                                           text_ends_nocase(path, ".json")))
        mark_broken(entry, FILE_CONTRACT, error.line, error.message);
    else if (is_secondary_name(path) || strstr(text->data, "\nkind: API"))
        mark_broken(entry, FILE_SECONDARY, error.line, error.message);
    error_done(&error);
}

static Entry *entry_new(const char *path)
{
    Pool *pool = pool_new();
    Entry *entry = POOL_NEW(pool, Entry);
    entry->pool = pool;
    entry->contract.path = pool_strdup(pool, path);
    return entry;
}

static Entry *entry_read(const Snapshot *snapshot, const SourceFile *file)
{
    Entry *entry = entry_new(file->path);
    Pool *scratch = pool_new();
    Error error = {0};
    Text text = {0};
    entry->stamp = file->stamp;
    entry->unread = !snapshot_read(&text, scratch, snapshot, file, &error);
    if (!entry->unread && text_starts(text.data, "version https://git-lfs."))
        entry->unread = !error_set(&error, "Git LFS has not fetched it; run `git lfs pull`");
    if (!entry->unread)
        examine(entry, snapshot, &text);
    else if (is_secondary_name(file->path))
        mark_broken(entry, FILE_SECONDARY, 0, error.message);
    else if (text_has_nocase(path_name(file->path), "api") || text_has_nocase(file->path, "openapi") ||
             text_has_nocase(file->path, "swagger") || text_has_nocase(file->path, "contract"))
        mark_broken(entry, FILE_CONTRACT, 0, error.message);
    error_done(&error);
    pool_free(scratch);
    return entry;
}

/* ---- The cache ---- */

static void entry_release(void *object)
{
    Entry *entry = object;
    if (atomic_fetch_sub(&entry->holders, 1) == 1)
        pool_free(entry->pool);
}

static void entry_retain(Entry *entry, Pool *holder)
{
    atomic_fetch_add(&entry->holders, 1);
    pool_defer(holder, entry_release, entry);
}

static bool is_current(const Entry *entry, const Snapshot *snapshot, const SourceFile *file)
{
    if (!entry || entry->unread || entry->stamp != file->stamp)
        return false;
    VEC_EACH (input, entry->inputs) {
        const SourceFile *now = snapshot_find(snapshot, input->path);
        if ((now != NULL) != input->exists ||
            (now && (now->stamp != input->stamp || !text_is(now->path, input->path))))
            return false;
    }
    return true;
}

static void read_one(void *context, size_t index, size_t worker)
{
    (void)worker;
    Batch *batch = context;
    batch->entries.items[index] = entry_read(batch->snapshot, batch->files.items[index]);
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp((*(Entry *const *)a)->contract.path, (*(Entry *const *)b)->contract.path);
}

/* The contracts and secondary files of the snapshot, by path, held by `pool`. */
static Entries refresh(Pool *pool, ContractCache *cache, const Snapshot *snapshot)
{
    ContractCache next = {.pool = pool_new()};
    Batch batch = {.snapshot = snapshot};
    Entries all = {0};
    VEC_EACH (file, *snapshot_files(snapshot)) {
        if (!is_candidate(file->path))
            continue;
        Entry *known = map_get(&cache->entries, file->path);
        if (is_current(known, snapshot, file)) {
            vec_push(next.pool, &all, known);
        } else {
            vec_push(next.pool, &batch.files, file);
            vec_push(next.pool, &batch.entries, NULL);
        }
    }
    parallel_for(batch.files.count, read_one, &batch);
    VEC_EACH (entry, batch.entries)
        vec_push(next.pool, &all, *entry);

    Entries found = {0};
    VEC_EACH (entry, all) {
        entry_retain(*entry, next.pool);
        map_put(next.pool, &next.entries, (*entry)->contract.path, *entry);
        if ((*entry)->kind != FILE_OTHER) {
            entry_retain(*entry, pool);
            vec_push(pool, &found, *entry);
        }
    }
    pool_free(cache->pool);
    *cache = next;
    vec_sort(&found, compare_entries);
    return found;
}

ContractCache *contract_cache_new(void)
{
    return memory_alloc(sizeof(ContractCache));
}

void contract_cache_free(ContractCache *cache)
{
    if (cache)
        pool_free(cache->pool);
    free(cache);
}

/* ---- Secondary files ---- */

static void add_api_examples(Pool *pool, Contract *contract, const Doc *root)
{
    if (!text_is(doc_text(root, "kind"), "APIExamples"))
        return;
    VEC_EACH (operation, doc_as(doc_get(root, "operations"), DOC_MAP)->entries)
        VEC_EACH (example, doc_as(operation->value, DOC_MAP)->entries)
            vec_push(pool, &contract->api_examples,
                     (ApiExample){operation->key, example->key, doc_get(example->value, "request"),
                                  doc_get(example->value, "response")});
}

static bool is_claimed(const Entries *entries, const Contract *secondary)
{
    VEC_EACH (entry, *entries)
        if ((*entry)->kind == FILE_CONTRACT && text_is((*entry)->contract.title, secondary->title) &&
            text_is((*entry)->contract.version, secondary->version))
            return true;
    return false;
}

/* Microcks joins a secondary file to the contract with its name and version. */
static const Contract *with_secondaries(Pool *pool, const Contract *alone, const Entries *entries)
{
    Contract *contract = pool_copy(pool, alone, sizeof *alone);
    const char *folder = path_folder(pool, contract->path);
    VEC_EACH (entry, *entries) {
        const Contract *secondary = &(*entry)->contract;
        if ((*entry)->kind != FILE_SECONDARY)
            continue;
        const bool named = text_is(secondary->title, contract->title);
        if (named && text_is(secondary->version, contract->version)) {
            vec_push(pool, &contract->secondaries, secondary->path);
            add_api_examples(pool, contract, secondary->root);
        } else if (named && !is_claimed(entries, secondary)) {
            vec_push(pool, &contract->notes,
                     (ContractProblem){doc_get(secondary->root, "metadata")->at,
                                       pool_format(pool,
                                                   "its version is not that of %s, so Microcks would skip it",
                                                   contract->path)});
        } else if (doc_get(secondary->root, "spec") && contract->title &&
                   text_starts(secondary->title, contract->title)) {
            vec_push(
                pool, &contract->notes,
                (ContractProblem){
                    doc_get(secondary->root, "metadata")->at,
                    pool_format(pool,
                                "Microcks would skip this file. It needs metadata.name and metadata.version "
                                "to be those of %s, and `operations` in place of `spec`",
                                contract->path)});
        } else if (secondary->broken && path_is_inside(secondary->path, folder)) {
            vec_push(pool, &contract->notes, secondary->problems.items[0]);
        }
    }
    return contract;
}

Contracts contracts_load(Pool *pool, ContractCache *cache, const Snapshot *snapshot)
{
    ContractCache none = {0};
    const Entries entries = refresh(pool, cache ? cache : &none, snapshot);
    pool_free(none.pool);
    Contracts contracts = {0};
    VEC_EACH (entry, entries)
        if ((*entry)->kind == FILE_CONTRACT)
            vec_push(pool, &contracts, with_secondaries(pool, &(*entry)->contract, &entries));
    return contracts;
}

const Contract *contract_load(Pool *pool, const Snapshot *snapshot, const char *path)
{
    const SourceFile *file = snapshot_find(snapshot, path);
    Entry *entry = file ? entry_read(snapshot, file) : entry_new(path);
    entry_retain(entry, pool);
    if (entry->kind != FILE_CONTRACT)
        mark_broken(entry, FILE_CONTRACT, 0,
                    file ? "it is not an OpenAPI document" : "it is not in the repository");
    ContractCache none = {0};
    const Entries entries = refresh(pool, &none, snapshot);
    pool_free(none.pool);
    return with_secondaries(pool, &entry->contract, &entries);
}

bool contract_has_file(const Contract *contract, const char *path)
{
    VEC_EACH (note, contract->notes)
        if (text_is(note->at.path, path))
            return true;
    return text_is(contract->path, path) || strings_have(&contract->parts, path) ||
           strings_have(&contract->secondaries, path);
}
