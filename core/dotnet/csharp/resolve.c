#include "core/dotnet/csharp/resolve.h"

enum { ANY_ARITY = -1, LONGEST_NAME = 512 };

/* The types whose base classes are being looked up: their inherited names cannot be known yet. */
typedef struct Pending {
    const TypeEntry *entry;
    const struct Pending *next;
    int depth;
} Pending;

typedef struct {
    CsProgram *program;
    CsScope scope;
    const Pending *pending;
    bool in_base_list;
    bool without_usings; /* in a using directive, its neighbours do not count */
} Lookup;

/* A namespace: the start of an enclosing one, then a name relative to that. Either may be empty. */
typedef struct {
    const char *outer;
    size_t length;
    const char *name;
} Space;

typedef struct {
    const char *name;
    int arity;
    const TypeEntries *namesakes; /* every type of that name in reach */
} Wanted;

typedef struct {
    TypeEntry *entry;
    int rank;
} Choice;

static const CsBase *written_base(CsProgram *program, TypeEntry *entry, const Pending *pending);
static TypeEntry *find_qualified(const Lookup *lookup, const char *qualifier, Wanted wanted);

static Space space_named(const char *name)
{
    return (Space){name, strlen(name), ""};
}

static bool is_space(const char *full, Space space)
{
    if (strncmp(full, space.outer, space.length) != 0)
        return false;
    full += space.length;
    if (space.length && *space.name && *full++ != '.')
        return false;
    return strcmp(full, space.name) == 0;
}

/* Moves to the enclosing namespace; false at the global one. */
static bool step_out(Space *space)
{
    if (!space->length)
        return false;
    while (--space->length && space->outer[space->length] != '.')
        continue;
    return true;
}

/* Whether `full` is what `name` can mean when it is written in the namespace `from`. */
static bool is_named_from(const char *full, const char *from, const char *name)
{
    Space space = {from, strlen(from), name};
    while (!is_space(full, space))
        if (!step_out(&space))
            return false;
    return true;
}

/* A type of the project itself beats one of a direct reference, and then a public type beats the others. */
static void consider(Choice *choice, const Lookup *lookup, TypeEntry *entry, Wanted wanted)
{
    const Project *project = lookup->scope.project;
    const unsigned modifiers = entry->type.modifiers;
    if (wanted.arity != ANY_ARITY && (int)entry->shape->arity != wanted.arity)
        return;
    if (modifiers & CS_FILE_LOCAL &&
        !(lookup->scope.decl &&
          text_is(lookup->scope.decl->file->path, entry->declarations.items[0].outline->path)))
        return;
    bool direct = false;
    VEC_EACH (reference, project->references)
        direct |= *reference == entry->type.project;
    const int rank = 1 + !entry->shape->arity + (modifiers & CS_PUBLIC ? 2 : 0) + (direct ? 4 : 0) +
                     (entry->type.project == project ? 8 : 0) + (modifiers & CS_FILE_LOCAL ? 16 : 0);
    if (rank > choice->rank)
        *choice = (Choice){entry, rank};
}

static const TypeEntries no_entries;

static void add_types(Pool *pool, TypeEntries *found, const ProjectIndex *index, const char *name)
{
    for (TypeEntry *entry = map_get(&index->types, name); entry; entry = entry->namesake)
        vec_push(pool, found, entry);
}

static void add_extenders(Pool *pool, TypeEntries *found, const ProjectIndex *index, const char *name)
{
    const TypeEntries *entries = map_get(&index->extensions, name);
    for (uint32_t i = 0; entries && i < entries->count; i++)
        vec_push(pool, found, entries->items[i]);
}

typedef enum { NAMES_TYPE, NAMES_EXTENSION } Naming;

/* The types in the project's reach that have that name, or an extension of that name. Most names are a
 * library's, and for those this settles every question, wherever they are written. */
static const TypeEntries *entries_named(CsProgram *program, const Project *project, const char *name,
                                        Naming naming)
{
    const MemoKey key = {project, NULL, name, NULL, naming};
    const void *answer = NULL;
    if (memo_get(&answer, &program->namesakes, &key))
        return answer;
    index_reach(program, project);
    Pool *scratch = pool_new();
    TypeEntries found = {0};
    VEC_EACH (reached, project->reachable)
        (naming == NAMES_TYPE ? add_types : add_extenders)(scratch, &found,
                                                           &program->indexes[(*reached)->index], name);
    answer = found.count ? PROGRAM_KEEP_VEC(program, &found) : (const void *)&no_entries;
    pool_free(scratch);
    return program_remember(program, &program->namesakes, &key, answer);
}

static Wanted want(const Lookup *lookup, const char *name, int arity)
{
    return (Wanted){name, arity, entries_named(lookup->program, lookup->scope.project, name, NAMES_TYPE)};
}

/* Considers the types of one namespace, or, with `from`, of each that its name can mean from there. */
static void search_space(Choice *choice, const Lookup *lookup, Space space, const char *from, Wanted wanted)
{
    VEC_EACH (entry, *wanted.namesakes) {
        const char *own = (*entry)->shape->space;
        if (!(*entry)->outer && (from ? is_named_from(own, from, space.name) : is_space(own, space)))
            consider(choice, lookup, *entry, wanted);
    }
}

/* Whether a type of that name is nested, or whether one is not. */
static bool is_declared(Wanted wanted, bool nested)
{
    VEC_EACH (entry, *wanted.namesakes)
        if (((*entry)->outer != NULL) == nested)
            return true;
    return false;
}

static TypeEntry *find_nested(const Lookup *lookup, TypeEntry *outer, Wanted wanted, bool inherited)
{
    Choice choice = {0};
    for (int step = 0; outer && step < MOST_BASES; step++) {
        VEC_EACH (entry, *wanted.namesakes)
            if ((*entry)->outer == outer)
                consider(&choice, lookup, *entry, wanted);
        if (choice.entry || !inherited)
            break;
        outer = entry_of(written_base(lookup->program, outer, lookup->pending)->type);
    }
    return choice.entry;
}

/* The type that an alias or a `using static` names. */
static TypeEntry *find_target(const Lookup *lookup, const CsUsing *using)
{
    Lookup inner = *lookup;
    inner.without_usings = true;
    if (!*using->space)
        inner.scope.decl = NULL;
    return find_qualified(&inner, using->target->qualifier,
                          want(lookup, using->target->name, (int)using->target->arguments.count));
}

static bool is_in_force(const CsUsing *using, const char *space)
{
    const size_t length = strlen(using->space);
    return !length || (strncmp(space, using->space, length) == 0 && (!space[length] || space[length] == '.'));
}

static const char *space_of(CsScope scope)
{
    return scope.decl ? scope.decl->space : "";
}

static bool may_be_alias(CsProgram *program, const Project *project, const char *name)
{
    return map_get(&index_of(program, project)->aliases, name);
}

static const CsUsing *find_alias(CsProgram *program, CsScope scope, const char *name)
{
    if (!may_be_alias(program, scope.project, name))
        return NULL;
    const CsUsings *usings = cs_usings(program, scope);
    VEC_EACH (using, *usings)
        if (text_is(using->alias, name) && is_in_force(using, space_of(scope)))
            return using;
    return NULL;
}

/* Considers what the usings written in that namespace bring in. */
static void search_usings(Choice *choice, const Lookup *lookup, Space level, Wanted wanted, bool nested)
{
    const CsUsings *usings = cs_usings(lookup->program, lookup->scope);
    VEC_EACH (using, *usings) {
        if (using->alias || !is_space(using->space, level))
            continue;
        TypeEntry *entry = using->is_static && nested
                               ? find_nested(lookup, find_target(lookup, using), wanted, false)
                               : NULL;
        if (entry)
            consider(choice, lookup, entry, wanted);
        else if (!using->is_static)
            search_space(choice, lookup, (Space){"", 0, using->name}, using->space, wanted);
    }
}

static TypeEntry *find_simple(const Lookup *lookup, Wanted wanted)
{
    const CsScope scope = lookup->scope;
    const bool nested = is_declared(wanted, true);
    const CsUsing *alias =
        lookup->without_usings || wanted.arity > 0 ? NULL : find_alias(lookup->program, scope, wanted.name);
    if (!nested && !alias && !is_declared(wanted, false))
        return NULL;
    for (const CsDecl *decl = lookup->without_usings ? NULL : scope.decl; decl; decl = decl->outer) {
        if (wanted.arity <= 0 && strings_have(&decl->type_parameters, wanted.name))
            return NULL;
        if (!nested || (lookup->in_base_list && decl == scope.decl))
            continue;
        TypeEntry *entry =
            find_nested(lookup, index_find(lookup->program, scope.project, decl), wanted, true);
        if (entry)
            return entry;
    }
    Choice choice = {0};
    Space level = space_named(space_of(scope));
    do {
        search_space(&choice, lookup, level, NULL, wanted);
        if (!choice.entry && alias && is_space(alias->space, level))
            return find_target(lookup, alias);
        if (!choice.entry && !lookup->without_usings)
            search_usings(&choice, lookup, level, wanted, nested);
    } while (!choice.entry && step_out(&level));
    return choice.entry;
}

/* Looks in the namespace that the qualifier names, by itself or through an alias for its first part. */
static TypeEntry *find_in_namespace(const Lookup *lookup, char *qualifier, Wanted wanted)
{
    Choice choice = {0};
    Space level = {space_of(lookup->scope), strlen(space_of(lookup->scope)), qualifier};
    do
        search_space(&choice, lookup, level, NULL, wanted);
    while (!choice.entry && step_out(&level));
    if (choice.entry || lookup->without_usings)
        return choice.entry;
    char *rest = qualifier + strcspn(qualifier, ".");
    const char separator = *rest;
    *rest = '\0';
    const CsUsing *alias = find_alias(lookup->program, lookup->scope, qualifier);
    *rest = separator;
    if (!alias)
        return NULL;
    Pool *scratch = pool_new();
    search_space(&choice, lookup, (Space){"", 0, pool_format(scratch, "%s%s", alias->name, rest)},
                 alias->space, wanted);
    pool_free(scratch);
    return choice.entry;
}

static TypeEntry *find_qualified(const Lookup *lookup, const char *qualifier, Wanted wanted)
{
    if (!qualifier || !*qualifier)
        return find_simple(lookup, wanted);
    char copy[LONGEST_NAME];
    const size_t length = strlen(qualifier);
    if (length >= sizeof copy)
        return NULL;
    memcpy(copy, qualifier, length + 1);
    TypeEntry *entry = is_declared(wanted, false) ? find_in_namespace(lookup, copy, wanted) : NULL;
    if (entry || !is_declared(wanted, true))
        return entry;
    char *dot = strrchr(copy, '.');
    if (dot)
        *dot = '\0';
    TypeEntry *outer =
        find_qualified(lookup, dot ? copy : NULL, want(lookup, dot ? dot + 1 : copy, ANY_ARITY));
    return find_nested(lookup, outer, wanted, true);
}

static const CsType *find_type(const Lookup *lookup, const CsTypeRef *reference)
{
    const int arity = (int)reference->arguments.count;
    TypeEntry *entry = NULL;
    if (reference->is_attribute) {
        Pool *scratch = pool_new();
        entry = find_qualified(lookup, reference->qualifier,
                               want(lookup, pool_format(scratch, "%sAttribute", reference->name), arity));
        pool_free(scratch);
    }
    if (entry)
        return index_load(lookup->program, entry);
    entry = find_qualified(lookup, reference->qualifier, want(lookup, reference->name, arity));
    /* `[Route]` does not mean the repository's `class Route`, which derives from nothing. */
    if (entry && reference->is_attribute && !entry->shape->bases.count)
        return NULL;
    return index_load(lookup->program, entry);
}

/* Without source, only its name tells an interface from a class. */
static bool looks_like_interface(const char *name)
{
    return name[0] == 'I' && name[1] >= 'A' && name[1] <= 'Z' && !(name[2] >= 'A' && name[2] <= 'Z');
}

static const CsBase *written_base(CsProgram *program, TypeEntry *entry, const Pending *pending)
{
    static const CsBase none;
    if (atomic_load(&entry->written_base))
        return atomic_load(&entry->written_base);
    const Pending self = {entry, pending, pending ? pending->depth + 1 : 0};
    for (; pending; pending = pending->next)
        if (pending->entry == entry || self.depth > MOST_BASES)
            return &none;
    CsBase base = {0};
    for (size_t i = 0; !base.reference && index_load(program, entry) && i < entry->type.parts.count; i++) {
        const CsDecl *decl = entry->type.parts.items[i];
        if (!decl->bases.count || (decl->kind != CS_CLASS && decl->kind != CS_RECORD))
            continue;
        const Lookup lookup = {program, {entry->type.project, decl}, &self, true, false};
        const CsType *type = find_type(&lookup, decl->bases.items[0]);
        const CsTypeRef *reference = cs_unalias(program, lookup.scope, decl->bases.items[0]);
        if (type ? type->parts.items[0]->kind != CS_INTERFACE : !looks_like_interface(reference->name))
            base = (CsBase){type, reference, lookup.scope};
    }
    atomic_store(&entry->written_base, program_keep(program, &base, sizeof base));
    return atomic_load(&entry->written_base);
}

const CsBase *resolve_written_base(CsProgram *program, const CsType *type)
{
    return written_base(program, entry_of(type), NULL);
}

const CsType *resolve_in_base_list(CsProgram *program, CsScope scope, const CsTypeRef *reference)
{
    return find_type(&(Lookup){.program = program, .scope = scope, .in_base_list = true}, reference);
}

const CsTypeRef *cs_unalias(CsProgram *program, CsScope scope, const CsTypeRef *reference)
{
    const CsUsing *alias = reference->qualifier || reference->arguments.count
                               ? NULL
                               : find_alias(program, scope, reference->name);
    return alias ? alias->target : reference;
}

/* The commonest types are keywords, which neither a declaration nor an alias can stand behind. */
static bool is_built_in(const CsTypeRef *reference)
{
    return !reference->qualifier && reference->name && *reference->name >= 'a' &&
           text_among(reference->name, "string int bool void long object double decimal byte float");
}

const CsType *cs_resolve(CsProgram *program, CsScope scope, const CsTypeRef *reference)
{
    if (!reference || !reference->name || !scope.project || is_built_in(reference))
        return NULL;
    MemoKey key = {scope.project, scope.decl, reference->name, reference->qualifier,
                   (size_t)reference->arguments.count * 2 + reference->is_attribute};
    if (!reference->is_attribute && !may_be_alias(program, scope.project, reference->name)) {
        key.owner = entries_named(program, scope.project, reference->name, NAMES_TYPE);
        key.name = ""; /* which is quicker to compare */
    }
    if (key.owner == &no_entries)
        return NULL;
    const void *type = NULL;
    if (!memo_get(&type, &program->types, &key))
        type = program_remember(program, &program->types, &key,
                                find_type(&(Lookup){.program = program, .scope = scope}, reference));
    return type ? usage_add_type(usage_watched(), type) : NULL;
}

CsBinding cs_bind(CsProgram *program, CsScope scope, const CsTypeRef *reference)
{
    const CsType *source = cs_resolve(program, scope, reference);
    if (scope.decl && (source ? source->parts.items[0]->type_parameters.count > 0 : !is_built_in(reference)))
        reference = cs_unalias(program, scope, reference);
    return (CsBinding){source ? source->name : reference->name, source, &reference->arguments};
}

/* How far away the type's extension methods are: 0 in the scope's own namespace; -1 if out of scope. */
static int extension_distance(const Lookup *lookup, const TypeEntry *entry)
{
    const CsUsings *usings = cs_usings(lookup->program, lookup->scope);
    Space level = space_named(space_of(lookup->scope));
    for (int distance = 0;; distance += 2) {
        if (is_space(entry->shape->space, level))
            return distance;
        VEC_EACH (using, *usings)
            if (!using->alias && is_space(using->space, level) &&
                (using->is_static ? find_target(lookup, using) == entry
                                  : is_named_from(entry->shape->space, using->space, using->name)))
                return distance + 1;
        if (!step_out(&level))
            return -1;
    }
}

typedef struct {
    CsSymbol symbol;
    int distance;
    uint32_t order;
} Extension;
typedef VEC(Extension) Extensions;

static int compare_extensions(const void *left, const void *right)
{
    const Extension *a = left;
    const Extension *b = right;
    return a->distance != b->distance ? a->distance - b->distance : (int)a->order - (int)b->order;
}

static void append_extensions(Pool *pool, Extensions *found, const Lookup *lookup, TypeEntry *entry,
                              const char *name)
{
    const int distance = extension_distance(lookup, entry);
    const CsSymbols *symbols =
        cs_members(lookup->program, distance < 0 ? NULL : index_load(lookup->program, entry), name);
    VEC_EACH (symbol, *symbols)
        if (symbol->member->parameters.count && symbol->member->parameters.items[0].is_this)
            vec_push(pool, found, (Extension){*symbol, distance, found->count});
}

static const CsSymbols no_symbols;

static const CsSymbols *find_extensions(CsProgram *program, CsScope scope, const TypeEntries *entries,
                                        const char *name)
{
    Pool *scratch = pool_new();
    Extensions found = {0};
    VEC_EACH (entry, *entries)
        append_extensions(scratch, &found, &(Lookup){.program = program, .scope = scope}, *entry, name);
    vec_sort(&found, compare_extensions);
    CsSymbols symbols = {0};
    VEC_EACH (extension, found)
        vec_push(scratch, &symbols, extension->symbol);
    const CsSymbols *kept = symbols.count ? PROGRAM_KEEP_VEC(program, &symbols) : &no_symbols;
    pool_free(scratch);
    return kept;
}

const CsSymbols *cs_extensions(CsProgram *program, CsScope scope, const char *name)
{
    const TypeEntries *entries =
        scope.project ? entries_named(program, scope.project, name, NAMES_EXTENSION) : &no_entries;
    const MemoKey key = {entries, scope.decl, "", NULL, 0};
    const void *answer = &no_symbols;
    if (entries->count && !memo_get(&answer, &program->extensions, &key))
        answer = program_remember(program, &program->extensions, &key,
                                  find_extensions(program, scope, entries, name));
    const CsSymbols *symbols = answer;
    VEC_EACH (symbol, *symbols)
        usage_add_type(usage_watched(), symbol->type);
    return symbols;
}
