#include "core/base/lock.h"
#include "core/dotnet/csharp/cache.h"
#include "core/dotnet/csharp/index.h"

static void release_program(void *object)
{
    CsProgram *program = object;
    for (size_t i = 0; i < program->index_count; i++) {
        VEC_EACH (outline, program->indexes[i].outlines)
            outline_release((CsOutline *)*outline);
        pool_free(program->indexes[i].pool);
    }
    pool_free(program->pool);
    uv_mutex_destroy(&program->indexing);
    uv_mutex_destroy(&program->lock);
    cs_cache_free(program->cache);
}

CsProgram *cs_program_new(Pool *pool, CsCache *cache, const Snapshot *snapshot, const ProjectSet *projects)
{
    CsProgram *program = POOL_NEW(pool, CsProgram);
    cache_begin_scan(cache);
    program->cache = cache;
    program->snapshot = snapshot;
    program->projects = projects;
    program->pool = pool_new();
    program->index_count = projects->projects.count;
    program->indexes = pool_alloc(pool, program->index_count * sizeof(ProjectIndex));
    VEC_EACH (project, projects->projects)
        program->indexes[(*project)->index].project = *project;
    lock_init(&program->indexing);
    lock_init(&program->lock);
    pool_defer(pool, release_program, program);
    return program;
}

/* It is held for far less time than a thread takes to fall asleep and be woken. */
void program_lock(CsProgram *program)
{
    enum { TRIES = 200 };
    for (int i = 0; i < TRIES; i++)
        if (uv_mutex_trylock(&program->lock) == 0)
            return;
    uv_mutex_lock(&program->lock);
}

void *program_keep(CsProgram *program, const void *data, size_t size)
{
    program_lock(program);
    void *copy = pool_copy(program->pool, data, size);
    uv_mutex_unlock(&program->lock);
    return copy;
}

const void *program_remember(CsProgram *program, Memo *memo, const MemoKey *key, const void *answer)
{
    program_lock(program);
    answer = memo_put(program->pool, memo, key, answer);
    uv_mutex_unlock(&program->lock);
    return answer;
}

const CsType *cs_type_of(CsProgram *program, const Project *project, const CsDecl *decl)
{
    const MemoKey key = {project, decl, "", NULL, SIZE_MAX};
    const void *type = NULL;
    if (!decl || memo_get(&type, &program->types, &key))
        return usage_add_type(usage_watched(), type);
    TypeEntry *entry = index_find(program, project, decl);
    for (size_t i = 1; !entry && i < project->reachable.count; i++)
        entry = index_find(program, project->reachable.items[i], decl);
    type = program_remember(program, &program->types, &key, index_load(program, entry));
    return usage_add_type(usage_watched(), type);
}

const CsSymbols *cs_members(CsProgram *program, const CsType *type, const char *name)
{
    static const CsSymbols none;
    (void)program;
    const CsSymbols *symbols = type ? map_get(&entry_of(type)->members, name) : NULL;
    return symbols ? symbols : &none;
}

CsSymbol cs_entry_point(CsProgram *program, const Project *project)
{
    CsSymbol found = {0};
    const CsType *type = index_load(program, index_of(program, project)->entry_point);
    usage_add_type(usage_watched(), type);
    const CsSymbols *candidates = cs_members(program, type, "Main");
    VEC_EACH (main, *candidates)
        if (main->member->modifiers & CS_STATIC && (!found.member || main->member->owner->top_level))
            found = *main;
    return found;
}

const CsOutlines *cs_outlines(CsProgram *program, const Project *project)
{
    if (usage_watched())
        usage_watched()->is_open = true;
    return &index_of(program, project)->outlines;
}

/* The files that mention one of the words. */
typedef struct {
    CsWords words;
    CsOutlines files;
} Mentions;

static const Mentions *find_mentions(CsProgram *program, const Project *project, const char *names)
{
    Pool *scratch = pool_new();
    Mentions found = {.words = cs_words(scratch, names)};
    VEC_EACH (outline, index_of(program, project)->outlines)
        if (cs_outline_mentions_any(*outline, &found.words))
            vec_push(scratch, &found.files, *outline);
    PROGRAM_KEEP_ITEMS(program, &found.words);
    PROGRAM_KEEP_ITEMS(program, &found.files);
    pool_free(scratch);
    return program_keep(program, &found, sizeof found);
}

const CsOutlines *cs_mentioning(CsProgram *program, const Project *project, const char *names)
{
    const MemoKey key = {project, NULL, names, NULL, 0};
    const void *answer = NULL;
    if (!memo_get(&answer, &program->mentioning, &key))
        answer =
            program_remember(program, &program->mentioning, &key, find_mentions(program, project, names));
    const Mentions *mentions = answer;
    usage_add_words(usage_watched(), project, &mentions->words);
    return &mentions->files;
}

const CsFile *cs_parse(CsProgram *program, const Project *project, const CsOutline *outline)
{
    const CsFile *file = outline_parse((CsOutline *)outline, cache_phrasebook(program->cache),
                                       program->snapshot, &project->symbols);
    if (file)
        usage_add_heads(usage_watched(), file);
    return file;
}
