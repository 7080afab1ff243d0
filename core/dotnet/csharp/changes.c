/* A file counts as changed if it was saved, or if it mentions a name that has come or gone anywhere: that
 * name may mean something else in it now. */
#include "core/dotnet/csharp/changes.h"

#include "core/dotnet/csharp/index.h"

struct CsBaseline {
    const Snapshot *snapshot;
    uint64_t projects;
    VEC(CsOutlines) outlines; /* by project; without items where it was not outlined */
};

/* A file as one project compiles it. One that has come or gone lacks an outline. */
typedef struct {
    const Project *project;
    const CsOutline *old, *new;
} Saved;

struct CsChanges {
    Pool *pool;
    CsProgram *program;
    VEC(Saved) saved;
    Strings others;  /* the paths of the other changed files */
    Strings lineage; /* the names of the types that have come or gone, and of all their bases */
    Strings names;   /* of the types and extension methods that have come or gone */
    bool is_total;
    Map verdicts; /* from a Usage, to a bool: whether it is outdated */
};

/* A type, or one of its extension methods. */
typedef struct {
    const OutlineType *type;
    const char *name;
    uint64_t hash; /* of all that decides where the name means it */
} Declared;
typedef VEC(Declared) Declareds;

/* Past this many, as after a checkout, it is quicker to do all again than to tell what need not be. */
enum { MOST_CHANGES = 500 };

static void release_outlines(void *object)
{
    const CsBaseline *baseline = object;
    VEC_EACH (outlines, baseline->outlines)
        VEC_EACH (outline, *outlines)
            outline_release((CsOutline *)*outline);
}

const CsBaseline *cs_baseline(Pool *pool, CsProgram *program)
{
    CsBaseline *baseline = POOL_NEW(pool, CsBaseline);
    *baseline = (CsBaseline){program->snapshot, .projects = program->projects->digest};
    snapshot_keep(pool, program->snapshot);
    for (size_t i = 0; i < program->index_count; i++) {
        CsOutlines outlines = {0};
        if (atomic_load(&program->indexes[i].ready)) {
            outlines = program->indexes[i].outlines;
            outlines.items = pool_copy(pool, outlines.items, outlines.count * sizeof *outlines.items);
        }
        VEC_EACH (outline, outlines)
            outline_retain((CsOutline *)*outline);
        vec_push(pool, &baseline->outlines, outlines);
    }
    pool_defer(pool, release_outlines, baseline);
    return baseline;
}

static void add_once(Pool *pool, Strings *names, const char *name)
{
    if (names->count <= MOST_CHANGES && !strings_have(names, name))
        vec_push(pool, names, name);
}

static uint64_t hash_type(const CsOutline *outline, const OutlineType *type)
{
    const uint64_t facts[] = {type->outer < 0 ? 0 : hash_type(outline, &outline->types.items[type->outer]),
                              type->arity, type->modifiers, type->has_main, type->top_level};
    uint64_t hash = hash_more(hash_more(hash_bytes(facts, sizeof facts), type->name), type->space);
    VEC_EACH (base, type->bases)
        hash = hash_more(hash, *base);
    return hash;
}

static Declareds declared_in(Pool *pool, const CsOutline *outline)
{
    Declareds all = {0};
    for (uint32_t i = 0; outline && i < outline->types.count; i++) {
        const OutlineType *type = &outline->types.items[i];
        const uint64_t hash = hash_type(outline, type);
        vec_push(pool, &all, (Declared){type, type->name, hash});
        VEC_EACH (name, type->extensions)
            vec_push(pool, &all, (Declared){type, *name, hash_more(hash, *name)});
    }
    return all;
}

static void add_name(CsChanges *changes, const Declared *declared)
{
    Pool *pool = changes->pool;
    const char *name = declared->name;
    add_once(pool, &changes->names, name);
    if (name != declared->type->name)
        return;
    const char *stem = text_before(pool, name, "Attribute");
    if (stem)
        add_once(pool, &changes->names, stem);
    add_once(pool, &changes->lineage, name);
    VEC_EACH (base, declared->type->bases)
        add_once(pool, &changes->lineage, *base);
    changes->is_total |= declared->type->has_main;
}

/* Adds what `these` declare and `those` do not. Both are in the file's order, which mostly stays. */
static void add_missing(CsChanges *changes, const Declareds *these, const Declareds *those)
{
    uint32_t next = 0;
    for (uint32_t i = 0; i < these->count && changes->names.count <= MOST_CHANGES; i++) {
        uint32_t at = next;
        while (at < those->count && those->items[at].hash != these->items[i].hash)
            at++;
        if (at < those->count)
            next = at + 1;
        else
            add_name(changes, &these->items[i]);
    }
}

static bool concerns_every_file(const CsOutline *outline)
{
    return outline && (outline->has_global_usings || outline->problem);
}

static void add_saved(CsChanges *changes, Saved saved)
{
    vec_push(changes->pool, &changes->saved, saved);
    changes->is_total |= concerns_every_file(saved.old) || concerns_every_file(saved.new) ||
                         changes->saved.count > MOST_CHANGES;
    const Declareds old = declared_in(changes->pool, saved.old), new = declared_in(changes->pool, saved.new);
    add_missing(changes, &old, &new);
    add_missing(changes, &new, &old);
}

static void compare_project(CsChanges *changes, const CsOutlines *old, const ProjectIndex *index)
{
    const CsOutlines *new = &index->outlines;
    for (uint32_t i = 0, j = 0; (i < old->count || j < new->count) && !changes->is_total;) {
        Saved file = {index->project, i < old->count ? old->items[i] : NULL,
                      j < new->count ? new->items[j] : NULL};
        const int order =
            file.old && file.new &&file.old != file.new ? strcmp(file.old->path, file.new->path) : 0;
        file.old = order > 0 ? NULL : file.old;
        file.new = order < 0 ? NULL : file.new;
        if (file.old != file.new)
            add_saved(changes, file);
        i += file.old != NULL;
        j += file.new != NULL;
    }
}

/* A file that is not C# is only ever read by its path. One that has come may have been looked for. */
static void compare_other_files(CsChanges *changes, const Snapshot *before)
{
    const SourceFiles *old = snapshot_files(before), *new = snapshot_files(changes->program->snapshot);
    for (uint32_t i = 0, j = 0; i < old->count || j < new->count;) {
        int order = i == old->count ? 1 : -1;
        if (i < old->count && j < new->count)
            order =
                old->items[i].path == new->items[j].path ? 0 : strcmp(old->items[i].path, new->items[j].path);
        const char *path = order < 0 ? old->items[i].path : new->items[j].path;
        if ((order || old->items[i].stamp != new->items[j].stamp) && !text_ends(path, ".cs")) {
            vec_push(changes->pool, &changes->others, path);
            changes->is_total |= order && !text_among(strrchr(path, '.'), ".md .yaml .yml");
        }
        i += order <= 0;
        j += order >= 0;
    }
}

/* The heirs of a type also inherit its nested types, without mentioning it. */
static void add_relatives(CsChanges *changes, const ProjectList *projects)
{
    const ProjectIndex *indexes = changes->program->indexes;
    for (uint32_t i = 0; i < changes->lineage.count; i++)
        VEC_EACH (project, *projects)
            for (const TypeEntry *entry =
                     map_get(&indexes[(*project)->index].types, changes->lineage.items[i]);
                 entry; entry = entry->namesake)
                VEC_EACH (part, entry->declarations)
                    VEC_EACH (base, part->outline->types.items[part->index].bases)
                        add_once(changes->pool, &changes->lineage, *base);
    for (uint32_t i = 0; i < changes->names.count; i++)
        VEC_EACH (project, *projects) {
            const TypeEntries *heirs = map_get(&indexes[(*project)->index].heirs, changes->names.items[i]);
            for (uint32_t j = 0; heirs && j < heirs->count; j++)
                add_once(changes->pool, &changes->names, heirs->items[j]->type.name);
        }
}

static void add_mentioning(CsChanges *changes, const ProjectIndex *index, const CsWords *words)
{
    VEC_EACH (outline, index->outlines)
        if (cs_outline_mentions_any(*outline, words)) {
            vec_push(changes->pool, &changes->others, (*outline)->path);
            changes->is_total |= concerns_every_file(*outline);
        }
    VEC_EACH (using, index->project->usings)
        VEC_EACH (name, changes->names)
            changes->is_total |= (using->alias || using->is_static) && text_has(using->name, *name);
}

CsChanges *cs_changes(Pool *pool, const CsBaseline *baseline, CsProgram *program)
{
    if (!baseline || baseline->projects != program->projects->digest)
        return NULL;
    CsChanges *changes = pool_copy(pool, &(CsChanges){pool, .program = program}, sizeof(CsChanges));
    ProjectList outlined = {0};
    VEC_EACH (project, program->projects->projects)
        if (baseline->outlines.items[(*project)->index].items)
            vec_push(pool, &outlined, *project);
    cs_prepare(program, &outlined);
    compare_other_files(changes, baseline->snapshot);
    VEC_EACH (project, outlined)
        compare_project(changes, &baseline->outlines.items[(*project)->index], index_of(program, *project));
    add_relatives(changes, &outlined);
    if (changes->is_total || changes->names.count > MOST_CHANGES || changes->lineage.count > MOST_CHANGES)
        return NULL;
    CsWords words = {0};
    VEC_EACH (name, changes->names)
        vec_push(pool, &words, cs_word(*name));
    for (uint32_t i = 0; words.count && i < outlined.count; i++)
        add_mentioning(changes, index_of(program, outlined.items[i]), &words);
    return changes->is_total ? NULL : changes;
}

static bool has_word(const CsOutline *outline, const CsWords *words)
{
    return outline && cs_outline_mentions_any(outline, words);
}

static bool save_outdates(const CsChanges *changes, const Saved *saved, const Usage *usage)
{
    const char *path = (saved->old ? saved->old : saved->new)->path;
    if (map_get(&usage->paths, path))
        return true;
    VEC_EACH (sought, usage->sought)
        if (sought->project == saved->project->index &&
            (has_word(saved->old, &sought->words) || has_word(saved->new, &sought->words)))
            return true;
    const uint64_t *heads = map_get(&usage->heads, path);
    const CsFile *file = heads && saved->new ? cs_parse(changes->program, saved->project, saved->new) : NULL;
    return heads && (!file || file->heads_hash != *heads);
}

static bool outdates_own(const CsChanges *changes, const Usage *usage)
{
    if (usage->is_open)
        return true;
    VEC_EACH (saved, changes->saved)
        if (save_outdates(changes, saved, usage))
            return true;
    VEC_EACH (path, changes->others)
        if (map_get(&usage->paths, *path) || map_get(&usage->heads, *path))
            return true;
    VEC_EACH (name, changes->lineage)
        if (map_get(&usage->bases, *name))
            return true;
    return false;
}

bool cs_outdates(CsChanges *changes, const Usage *usage)
{
    if (!changes)
        return true;
    bool *outdated = map_get_at(&changes->verdicts, usage);
    if (outdated)
        return *outdated;
    outdated = pool_copy(changes->pool, &(bool){true}, sizeof(bool)); /* for a part that leads back here */
    map_put_at(changes->pool, &changes->verdicts, usage, outdated);
    bool found = outdates_own(changes, usage);
    VEC_EACH (part, usage->parts)
        found = cs_outdates(changes, *part) || found;
    return *outdated = found;
}
