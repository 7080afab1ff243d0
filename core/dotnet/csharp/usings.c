#include "core/dotnet/csharp/index.h"

/* A <Using> item as the directive that the SDK generates from it. */
static CsUsing using_of_item(CsProgram *program, const ProjectUsing *item)
{
    const char *name = item->name + (text_starts(item->name, "global::") ? strlen("global::") : 0);
    CsUsing using = {
        .name = name, .alias = item->alias, .space = "", .is_static = item->is_static, .is_global = true};
    if (!item->alias && !item->is_static)
        return using;
    char *copy = program_keep(program, name, strlen(name) + 1);
    copy[strcspn(copy, "<")] = '\0';
    char *dot = strrchr(copy, '.');
    if (dot)
        *dot = '\0';
    const CsTypeRef target = {.name = dot ? dot + 1 : copy, .qualifier = dot ? copy : NULL};
    using.target = program_keep(program, &target, sizeof target);
    return using;
}

static void append_usings(Pool *pool, CsUsings *usings, const CsFile *file, bool global)
{
    for (size_t i = 0; file && i < file->usings.count; i++)
        if (file->usings.items[i].is_global == global)
            vec_push(pool, usings, file->usings.items[i]);
}

static const CsUsings *global_usings(CsProgram *program, const Project *project)
{
    ProjectIndex *index = index_of(program, project);
    if (atomic_load(&index->global_usings))
        return atomic_load(&index->global_usings);
    Pool *scratch = pool_new();
    CsUsings usings = {0};
    VEC_EACH (outline, index->outlines)
        if ((*outline)->has_global_usings)
            append_usings(scratch, &usings, cs_parse(program, project, *outline), true);
    VEC_EACH (item, project->usings)
        vec_push(scratch, &usings, using_of_item(program, item));
    atomic_store(&index->global_usings, PROGRAM_KEEP_VEC(program, &usings));
    pool_free(scratch);
    return atomic_load(&index->global_usings);
}

const CsUsings *cs_usings(CsProgram *program, CsScope scope)
{
    const CsUsings *globals = global_usings(program, scope.project);
    if (!scope.decl)
        return globals;
    const MemoKey key = {scope.project, scope.decl->file, "", NULL, 0};
    const void *answer = NULL;
    if (memo_get(&answer, &program->usings, &key))
        return answer;
    Pool *scratch = pool_new();
    CsUsings usings = {0};
    append_usings(scratch, &usings, scope.decl->file, false);
    VEC_EACH (using, *globals)
        vec_push(scratch, &usings, *using);
    answer = program_remember(program, &program->usings, &key, PROGRAM_KEEP_VEC(program, &usings));
    pool_free(scratch);
    return answer;
}
