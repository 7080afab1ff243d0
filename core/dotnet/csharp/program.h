/* The C# of a snapshot, linked: which type a name means. Files are parsed when first needed.
 * Any thread may ask, and every answer lives as long as the program. */
#pragma once

#include "core/dotnet/csharp/syntax.h"
#include "core/dotnet/projects/project.h"

typedef struct CsProgram CsProgram;

/* A type with all of its partial declarations. There is one for each type, so pointers can be compared. */
typedef struct {
    const char *name;
    const Project *project;
    VEC(const CsDecl *) parts;
    unsigned modifiers; /* of all parts */
} CsType;
typedef VEC(const CsType *) CsTypes;

/* Where a name is written. */
typedef struct {
    const Project *project;
    const CsDecl *decl;
} CsScope;

/* A member with the type that declares it. */
typedef struct {
    const CsType *type;
    const CsMember *member;
} CsSymbol;
typedef VEC(CsSymbol) CsSymbols;

/* Keeps what was read of each file between scans. One scan at a time may use it. */
typedef struct CsCache CsCache;
CsCache *cs_cache_new(void);
void cs_cache_free(CsCache *cache);

/* The program dies with `pool`, and may outlive later scans and the cache. The projects may be those of
 * another snapshot with the same paths. */
CsProgram *cs_program_new(Pool *pool, CsCache *cache, const Snapshot *snapshot, const ProjectSet *projects);

/* Outlines those projects in one go, on all cores. Every query does this for what it needs; asking ahead for
 * many projects is only faster. */
void cs_prepare(CsProgram *program, const ProjectList *projects);

/* The projects that have been outlined so far. */
ProjectList cs_prepared(Pool *pool, const CsProgram *program);

/* The type that a reference means there, by C#'s rules; NULL if the repository has no source for it. */
const CsType *cs_resolve(CsProgram *program, CsScope scope, const CsTypeRef *reference);
const CsType *cs_type_of(CsProgram *program, const Project *project, const CsDecl *decl);

/* What the reference stands for if it names an alias there; else the reference itself. */
const CsTypeRef *cs_unalias(CsProgram *program, CsScope scope, const CsTypeRef *reference);

/* What a reference that is no type parameter stands for. */
typedef struct {
    const char *name;
    const CsType *source;        /* NULL if the repository has none */
    const CsTypeRefs *arguments; /* as written, in the reference or in its alias */
} CsBinding;
CsBinding cs_bind(CsProgram *program, CsScope scope, const CsTypeRef *reference);

/* What a type derives from. `type` is NULL for a base class without source, and `reference` too for none. */
typedef struct {
    const CsType *type;
    const CsTypeRef *reference;
    CsScope scope; /* where the reference is written */
} CsBase;

/* Never leads round in a circle. */
CsBase cs_base(CsProgram *program, const CsType *type);

/* Whether the type is named so, or derives from or implements a type of that name, with source or not. */
bool cs_is_a(CsProgram *program, const CsType *type, const char *name);

/* The members of that name in the type's own parts. Never NULL. */
const CsSymbols *cs_members(CsProgram *program, const CsType *type, const char *name);

/* The extension methods of that name that are in scope there. Never NULL. */
const CsSymbols *cs_extensions(CsProgram *program, CsScope scope, const char *name);

/* The usings in force: the file's own, and the project's global ones, <Using> items included. */
typedef VEC(CsUsing) CsUsings;
const CsUsings *cs_usings(CsProgram *program, CsScope scope);

/* The types, in projects that `project` reaches, that derive from or implement `name` at any distance. */
const CsTypes *cs_derived(CsProgram *program, const Project *project, const char *name);

/* The project's Main, or an empty symbol. */
CsSymbol cs_entry_point(CsProgram *program, const Project *project);

/* A source file as a cheap scan sees it, before any parsing. */
typedef struct CsOutline CsOutline;
typedef VEC(const CsOutline *) CsOutlines;

/* Work that asks for all of them is never kept for a later scan: see cs_mentioning(). */
const CsOutlines *cs_outlines(CsProgram *program, const Project *project);
const char *cs_outline_path(const CsOutline *outline);

/* Why the file could not be read, or NULL. */
const char *cs_outline_problem(const CsOutline *outline);

/* The line of its first merge marker, or 0. */
int cs_outline_conflict(const CsOutline *outline);

/* The names of the types and extension methods that it declares. */
const Strings *cs_outline_names(const CsOutline *outline);

/* Whether its code may use that identifier: now and then wrongly true, never wrongly false. The model that EF
 * Core generates for a migration does not count. */
bool cs_outline_mentions(const CsOutline *outline, const char *identifier);

/* The same for many identifiers at once, each given as its cs_word(). */
typedef VEC(uint32_t) CsWords;
uint32_t cs_word(const char *identifier);
CsWords cs_words(Pool *pool, const char *names); /* of space-separated identifiers */
bool cs_outline_mentions_any(const CsOutline *outline, const CsWords *words);

/* The project's files that may use one of the space-separated identifiers. The answer is remembered. */
const CsOutlines *cs_mentioning(CsProgram *program, const Project *project, const char *names);

/* The parsed file; NULL if it could not be read. */
const CsFile *cs_parse(CsProgram *program, const Project *project, const CsOutline *outline);
