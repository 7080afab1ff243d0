/* What is kept of one source file: its outline, and its tree once that is asked for. */
#pragma once

#include "core/dotnet/csharp/phrasebook.h"
#include "core/dotnet/csharp/program.h"

#include <stdatomic.h>
#include <uv.h>

/* A type declaration, in the order of CsFile.decls. */
typedef struct {
    const char *name, *space;
    int outer; /* its index, or -1 */
    unsigned arity, modifiers;
    Strings bases;      /* simple names, this file's aliases replaced */
    Strings extensions; /* the names of its extension methods */
    bool has_main, top_level;
} OutlineType;

struct CsOutline {
    Pool *pool;
    const char *path, *problem;
    uint64_t stamp;
    VEC(OutlineType) types;
    Strings names, aliases;
    int conflict_line;
    bool has_global_usings;
    bool conditional;   /* other symbols could give another outline */
    uint32_t *mentions; /* an open hash table of its identifiers' hashes, then 16 bits for each slot */
    uint32_t mention_slots;
    atomic_uint holders;
    uv_mutex_t lock; /* held while it is parsed */
    _Atomic(const CsFile *) file;
};

/* Reads and outlines the file. The caller is its one holder. */
CsOutline *outline_new(const Snapshot *snapshot, const SourceFile *file, const Strings *symbols);
CsOutline *outline_retain(CsOutline *outline);

/* Frees it when the last holder lets go. */
void outline_release(CsOutline *outline);

/* The file's tree, parsed on the first call; NULL if it cannot be read. Any thread may call it. */
const CsFile *outline_parse(CsOutline *outline, Phrasebook *book, const Snapshot *snapshot,
                            const Strings *symbols);
