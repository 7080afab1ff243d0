#include "core/base/parallel.h"
#include "core/dotnet/csharp/resolve.h"

/* All that a type derives from or implements. */
typedef struct Ancestors {
    Strings names;
    CsTypes types; /* those with source, after the type itself */
} Ancestors;

CsBase cs_base(CsProgram *program, const CsType *type)
{
    if (!type)
        return (CsBase){0};
    TypeEntry *entry = entry_of(type);
    if (!atomic_load(&entry->base)) {
        CsBase base = *resolve_written_base(program, type);
        const CsType *ancestor = base.type;
        for (int step = 0; ancestor && step < MOST_BASES; step++)
            ancestor = resolve_written_base(program, ancestor)->type;
        if (ancestor)
            base.type = NULL;
        atomic_store(&entry->base, program_keep(program, &base, sizeof base));
    }
    const CsBase *base = atomic_load(&entry->base);
    usage_add_type(usage_watched(), base->type);
    return *base;
}

static void add_supertypes(Pool *pool, CsProgram *program, CsScope scope, CsTypes *types, Strings *names)
{
    VEC_EACH (reference, scope.decl->bases) {
        const CsType *base = resolve_in_base_list(program, scope, *reference);
        const char *name = base ? base->name : cs_unalias(program, scope, *reference)->name;
        if (!strings_have(names, name))
            vec_push(pool, names, name);
        bool seen = !base;
        VEC_EACH (type, *types)
            seen |= *type == base;
        if (!seen)
            vec_push(pool, types, base);
    }
}

static const Ancestors *ancestors_of(CsProgram *program, const CsType *type)
{
    enum { MOST_SUPERTYPES = 4 * MOST_BASES };
    TypeEntry *entry = entry_of(type);
    if (atomic_load(&entry->ancestors))
        return atomic_load(&entry->ancestors);
    Pool *scratch = pool_new();
    Ancestors found = {0};
    vec_push(scratch, &found.types, type);
    for (size_t i = 0; i < found.types.count && i < MOST_SUPERTYPES; i++) {
        const CsType *current = found.types.items[i];
        VEC_EACH (decl, current->parts)
            add_supertypes(scratch, program, (CsScope){current->project, *decl}, &found.types, &found.names);
    }
    PROGRAM_KEEP_ITEMS(program, &found.names);
    PROGRAM_KEEP_ITEMS(program, &found.types);
    atomic_store(&entry->ancestors, program_keep(program, &found, sizeof found));
    pool_free(scratch);
    return atomic_load(&entry->ancestors);
}

bool cs_is_a(CsProgram *program, const CsType *type, const char *name)
{
    if (!type || text_is(type->name, name))
        return type;
    const Ancestors *ancestors = ancestors_of(program, type);
    if (usage_is_new(usage_watched(), ancestors))
        VEC_EACH (ancestor, ancestors->types)
            usage_add_type(usage_watched(), *ancestor);
    return strings_have(&ancestors->names, name);
}

/* The types whose base lists lead to that name, going by simple names alone. */
static TypeEntries possible_heirs(Pool *pool, CsProgram *program, const Project *project, const char *name)
{
    TypeEntries found = {0};
    Map seen = {0};
    for (size_t next = 0; name; name = next < found.count ? found.items[next++]->type.name : NULL) {
        if (map_get(&seen, name))
            continue;
        map_put(pool, &seen, name, name);
        VEC_EACH (reached, project->reachable) {
            const TypeEntries *heirs = map_get(&program->indexes[(*reached)->index].heirs, name);
            for (size_t i = 0; heirs && i < heirs->count; i++)
                vec_push(pool, &found, heirs->items[i]);
        }
    }
    return found;
}

static int compare_places(const void *left, const void *right)
{
    const TypeEntry *a = *(TypeEntry *const *)left;
    const TypeEntry *b = *(TypeEntry *const *)right;
    const TypePart *first = a->declarations.items;
    const TypePart *second = b->declarations.items;
    if (a->type.project != b->type.project)
        return a->type.project->index < b->type.project->index ? -1 : 1;
    const int order = strcmp(first->outline->path, second->outline->path);
    return order ? order : (int)first->index - (int)second->index;
}

typedef struct {
    CsProgram *program;
    TypeEntries entries;
} Loading;

static void load_one(void *context, size_t index, size_t worker)
{
    (void)worker;
    const Loading *loading = context;
    index_load(loading->program, loading->entries.items[index]);
}

/* Parses the files of those types on all cores, and lists the types once each, by project and path. */
static CsTypes load_all(Pool *pool, CsProgram *program, TypeEntries entries)
{
    Loading unparsed = {.program = program};
    vec_sort(&entries, compare_places);
    VEC_EACH (entry, entries)
        if (!atomic_load(&(*entry)->declarations.items[0].outline->file))
            vec_push(pool, &unparsed.entries, *entry);
    parallel_for(unparsed.entries.count, load_one, &unparsed);
    CsTypes types = {0};
    VEC_EACH (entry, entries)
        if ((entry == entries.items || entry[-1] != *entry) && index_load(program, *entry))
            vec_push(pool, &types, &(*entry)->type);
    return types;
}

/* Any change to a candidate can decide whether it is one of the types. */
typedef struct {
    CsTypes candidates, types;
} Derived;

static const Derived *find_derived(CsProgram *program, const Project *project, const char *name)
{
    index_reach(program, project);
    Pool *scratch = pool_new();
    Derived found = {.candidates =
                         load_all(scratch, program, possible_heirs(scratch, program, project, name))};
    VEC_EACH (type, found.candidates)
        if (strings_have(&ancestors_of(program, *type)->names, name))
            vec_push(scratch, &found.types, *type);
    PROGRAM_KEEP_ITEMS(program, &found.candidates);
    PROGRAM_KEEP_ITEMS(program, &found.types);
    pool_free(scratch);
    return program_keep(program, &found, sizeof found);
}

const CsTypes *cs_derived(CsProgram *program, const Project *project, const char *name)
{
    const MemoKey key = {project, NULL, name, NULL, 0};
    const void *answer = NULL;
    if (!memo_get(&answer, &program->derived, &key))
        answer = program_remember(program, &program->derived, &key, find_derived(program, project, name));
    const Derived *derived = answer;
    usage_add_heirs(usage_watched(), name, &derived->candidates);
    return &derived->types;
}
