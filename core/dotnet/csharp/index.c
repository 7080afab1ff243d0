#include "core/dotnet/csharp/index.h"

#include "core/base/parallel.h"
#include "core/dotnet/csharp/cache.h"

/* A file that the cache lacks. */
typedef struct {
    const SourceFile *file;
    const Project *project;
    uint64_t symbols;
    const CsOutline **result;
} Reading;

typedef struct {
    CsProgram *program;
    VEC(Reading) readings;
    VEC(ProjectIndex *) indexes;
} Batch;

static void read_file(void *context, size_t index, size_t worker)
{
    (void)worker;
    const Batch *batch = context;
    const Reading *reading = &batch->readings.items[index];
    CsOutline *outline = outline_new(batch->program->snapshot, reading->file, &reading->project->symbols);
    cache_keep(batch->program->cache, outline, reading->symbols);
    *reading->result = outline;
}

static void plan_readings(Batch *batch, Pool *scratch, ProjectIndex *index)
{
    const Project *project = index->project;
    const char *joined = text_join(scratch, &project->symbols, ";");
    const uint64_t symbols = hash_bytes(joined, strlen(joined));
    const SourceFiles *files = snapshot_files(batch->program->snapshot);
    index->pool = pool_new();
    index->outlines.count = index->outlines.capacity = project->sources.count;
    index->outlines.items = pool_alloc(index->pool, project->sources.count * sizeof(CsOutline *));
    for (size_t i = 0; i < project->sources.count; i++) {
        const SourceFile *file =
            &files->items[project->sources.items[i] - batch->program->projects->files->items];
        const Reading reading = {file, project, symbols, &index->outlines.items[i]};
        *reading.result = cache_find(batch->program->cache, reading.file, symbols);
        if (!*reading.result)
            vec_push(scratch, &batch->readings, reading);
    }
    vec_push(scratch, &batch->indexes, index);
}

/* Among namesakes, the type that a declaration is part of. `path` is its file's. */
static TypeEntry *find_namesake(TypeEntry *entry, const OutlineType *shape, const TypeEntry *outer,
                                const char *path)
{
    for (; entry; entry = entry->namesake)
        if (entry->outer == outer && entry->shape->arity == shape->arity &&
            strcmp(entry->shape->space, shape->space) == 0 &&
            (!((entry->type.modifiers | shape->modifiers) & CS_FILE_LOCAL) ||
             text_is(entry->declarations.items[0].outline->path, path)))
            break;
    return entry;
}

static void list_under(Pool *pool, Map *map, const Strings *names, TypeEntry *entry)
{
    VEC_EACH (name, *names) {
        void **slot = map_slot(pool, map, *name);
        TypeEntries *entries = *slot ? *slot : (*slot = POOL_NEW(pool, TypeEntries));
        if (!entries->count || vec_last(entries) != entry)
            vec_push(pool, entries, entry);
    }
}

static TypeEntry *add_declaration(ProjectIndex *index, TypePart part, const TypeEntry *outer)
{
    const OutlineType *shape = &part.outline->types.items[part.index];
    void **first = map_slot(index->pool, &index->types, shape->name);
    /* Only a partial type can have been seen before; generated code has thousands of namesakes. */
    TypeEntry *entry =
        shape->modifiers & CS_PARTIAL ? find_namesake(*first, shape, outer, part.outline->path) : NULL;
    if (!entry) {
        entry = POOL_NEW(index->pool, TypeEntry);
        entry->type = (CsType){.name = shape->name, .project = index->project};
        entry->shape = shape;
        entry->outer = outer;
        entry->namesake = *first;
        *first = entry;
    }
    entry->type.modifiers |= shape->modifiers;
    vec_push(index->pool, &entry->declarations, part);
    list_under(index->pool, &index->extensions, &shape->extensions, entry);
    list_under(index->pool, &index->heirs, &shape->bases, entry);
    if (shape->top_level || (shape->has_main && !index->entry_point))
        index->entry_point = entry;
    return entry;
}

static void link_project(void *context, size_t number, size_t worker)
{
    (void)worker;
    ProjectIndex *index = ((const Batch *)context)->indexes.items[number];
    TypeEntries entries = {0}; /* for the types of one file */
    VEC_EACH (using, index->project->usings)
        if (using->alias)
            map_put(index->pool, &index->aliases, using->alias, using);
    VEC_EACH (outline, index->outlines) {
        VEC_EACH (alias, (*outline)->aliases)
            map_put(index->pool, &index->aliases, *alias, alias);
        entries.count = 0;
        for (uint32_t i = 0; i < (*outline)->types.count; i++) {
            const int outer = (*outline)->types.items[i].outer;
            const TypePart part = {(CsOutline *)*outline, i};
            TypeEntry *entry =
                add_declaration(index, part, outer >= 0 && (uint32_t)outer < i ? entries.items[outer] : NULL);
            vec_push(index->pool, &entries, entry);
        }
    }
    atomic_store(&index->ready, true);
}

void cs_prepare(CsProgram *program, const ProjectList *projects)
{
    Batch batch = {.program = program};
    Pool *scratch = pool_new();
    uv_mutex_lock(&program->indexing);
    VEC_EACH (project, *projects)
        if (!program->indexes[(*project)->index].pool)
            plan_readings(&batch, scratch, &program->indexes[(*project)->index]);
    parallel_for(batch.readings.count, read_file, &batch);
    parallel_for(batch.indexes.count, link_project, &batch);
    uv_mutex_unlock(&program->indexing);
    pool_free(scratch);
}

ProjectList cs_prepared(Pool *pool, const CsProgram *program)
{
    ProjectList projects = {0};
    for (size_t i = 0; i < program->index_count; i++)
        if (atomic_load(&program->indexes[i].ready))
            vec_push(pool, &projects, program->indexes[i].project);
    return projects;
}

ProjectIndex *index_of(CsProgram *program, const Project *project)
{
    ProjectIndex *index = &program->indexes[project->index];
    if (!atomic_load(&index->ready))
        cs_prepare(program, &(ProjectList){&project, 1, 1});
    return index;
}

void index_reach(CsProgram *program, const Project *project)
{
    atomic_bool *ready = &program->indexes[project->index].reach_ready;
    if (atomic_load(ready))
        return;
    cs_prepare(program, &project->reachable);
    atomic_store(ready, true);
}

TypeEntry *index_find(CsProgram *program, const Project *project, const CsDecl *decl)
{
    const OutlineType shape = {
        .space = decl->space, .arity = decl->type_parameters.count, .modifiers = decl->modifiers};
    const TypeEntry *outer = decl->outer ? index_find(program, project, decl->outer) : NULL;
    TypeEntry *first = find_namesake(map_get(&index_of(program, project)->types, decl->name), &shape, outer,
                                     decl->file->path);
    /* A type that is declared twice by mistake has two entries. */
    for (TypeEntry *entry = first; entry;
         entry = find_namesake(entry->namesake, &shape, outer, decl->file->path))
        VEC_EACH (part, entry->declarations)
            if (atomic_load(&part->outline->file) == decl->file)
                return entry;
    return first;
}

static void add_part(Pool *pool, TypeEntry *entry, const CsDecl *decl)
{
    vec_push(pool, &entry->type.parts, decl);
    VEC_EACH (member, decl->members) {
        void **slot = map_slot(pool, &entry->members, (*member)->name);
        CsSymbols *symbols = *slot ? *slot : (*slot = POOL_NEW(pool, CsSymbols));
        vec_push(pool, symbols, (CsSymbol){&entry->type, *member});
    }
}

/* The file is read again to be parsed, and may have been saved since it was outlined. */
static const CsDecl *decl_of(const TypePart *part)
{
    const CsFile *file = atomic_load(&part->outline->file);
    const CsDecl *decl = file && part->index < file->decls.count ? file->decls.items[part->index] : NULL;
    return decl && text_is(decl->name, part->outline->types.items[part->index].name) ? decl : NULL;
}

const CsType *index_load(CsProgram *program, TypeEntry *entry)
{
    if (entry && !atomic_load(&entry->loaded)) {
        VEC_EACH (part, entry->declarations)
            outline_parse(part->outline, cache_phrasebook(program->cache), program->snapshot,
                          &entry->type.project->symbols);
        program_lock(program);
        for (size_t i = 0; !atomic_load(&entry->loaded) && i < entry->declarations.count; i++)
            if (decl_of(&entry->declarations.items[i]))
                add_part(program->pool, entry, decl_of(&entry->declarations.items[i]));
        atomic_store(&entry->loaded, true);
        uv_mutex_unlock(&program->lock);
    }
    return entry && entry->type.parts.count ? &entry->type : NULL;
}
