/* Inside the program: each project's types by name, known from outlines alone. */
#pragma once

#include "core/base/map.h"
#include "core/base/text.h"
#include "core/dotnet/csharp/memo.h"
#include "core/dotnet/csharp/outline.h"
#include "core/dotnet/csharp/usage.h"

/* One declaration of a type. */
typedef struct {
    CsOutline *outline;
    uint32_t index; /* in the outline's types */
} TypePart;

typedef struct TypeEntry TypeEntry;
struct TypeEntry {
    CsType type;              /* first, so that each leads to the other; its parts wait for index_load() */
    const OutlineType *shape; /* of its first declaration */
    const TypeEntry *outer;
    TypeEntry *namesake; /* the project's next type of this name */
    VEC(TypePart) declarations;
    Map members; /* to CsSymbols; set with the parts */
    atomic_bool loaded;
    _Atomic(const CsBase *) written_base, base;
    _Atomic(const struct Ancestors *) ancestors;
};
typedef VEC(TypeEntry *) TypeEntries;

typedef struct {
    Pool *pool;
    const Project *project;
    CsOutlines outlines;
    Map types;      /* by simple name, to the first TypeEntry */
    Map extensions; /* by method name, to TypeEntries */
    Map heirs;      /* by the simple name of a base, to TypeEntries */
    Map aliases;    /* the names that a using anywhere in it gives */
    TypeEntry *entry_point;
    atomic_bool ready, reach_ready;
    _Atomic(const CsUsings *) global_usings;
} ProjectIndex;

struct CsProgram {
    CsCache *cache;
    const Snapshot *snapshot;
    const ProjectSet *projects; /* their files are in the same order as the snapshot's */
    ProjectIndex *indexes;
    size_t index_count;
    uv_mutex_t indexing; /* held while projects are outlined */
    uv_mutex_t lock;     /* of the pool and the memos' writers; nothing is parsed while it is held */
    Pool *pool;
    Memo namesakes, types, extensions, usings, derived, mentioning, locals;
};

static inline TypeEntry *entry_of(const CsType *type)
{
    return (TypeEntry *)type;
}

ProjectIndex *index_of(CsProgram *program, const Project *project);

/* Outlines every project that this one reaches, in one go, so that `program->indexes` can be read for them.
 */
void index_reach(CsProgram *program, const Project *project);

/* The entry for a declaration, or NULL. */
TypeEntry *index_find(CsProgram *program, const Project *project, const CsDecl *decl);

/* Parses the type's files. NULL gives NULL, as does a type whose files can no longer be read. */
const CsType *index_load(CsProgram *program, TypeEntry *entry);

/* Takes `program->lock`. */
void program_lock(CsProgram *program);

/* Copies data into the program's pool. */
void *program_keep(CsProgram *program, const void *data, size_t size);

/* Moves a VEC's items into the program's pool. */
#define PROGRAM_KEEP_ITEMS(program, vec)                                                                     \
    ((vec)->items = program_keep((program), (vec)->items, (vec)->count * sizeof *(vec)->items),              \
     (vec)->capacity = (vec)->count)

/* The same, and gives a copy of the VEC there. */
#define PROGRAM_KEEP_VEC(program, vec)                                                                       \
    (PROGRAM_KEEP_ITEMS(program, vec), program_keep((program), (vec), sizeof *(vec)))

const void *program_remember(CsProgram *program, Memo *memo, const MemoKey *key, const void *answer);
