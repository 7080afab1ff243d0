/* K5: adds the outbound guard to each test host that leaves a live client in place. */
#include "core/dotnet/fix/mends.h"

#include "core/base/path.h"
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/template.h"

#include <stdlib.h>

#define FACTORY "WebApplicationFactory"
#define GUARDED_FACTORY "GuardedApplicationFactory"

/* The namespace of a class that is added to the source's project once; NULL if that cannot be. */
static const char *add_class(Editor *editor, const EditedFile *source, const char *name,
                             const char *(*render)(Pool *pool, const char *space))
{
    Pool *pool = editor->pool;
    const Project *project = source->project;
    void **added = map_slot(pool, &editor->done, pool_format(pool, "%s %s", name, project->path));
    if (*added)
        return *added;
    VEC_EACH (outline, *cs_outlines(source->program, project)) {
        const CsFile *file = strings_have(cs_outline_names(*outline), name)
                                 ? cs_parse(source->program, project, *outline)
                                 : NULL;
        if (file && file->decls.count)
            return text_has(cs_outline_path(*outline), name) ? file->decls.items[0]->space : NULL;
    }
    const char *folder = path_is_inside(source->patch->path, project->folder)
                             ? path_folder(pool, source->patch->path)
                             : project->folder;
    Patch *patch =
        patches_create(editor->patches, path_resolve(pool, folder, pool_format(pool, "%s.cs", name)));
    if (!patch)
        return NULL;
    const char *space = source->file->decls.items[0]->space;
    space = *space ? space : "TestSupport";
    patch->line_end = source->patch->line_end;
    if (!text_is_nocase(project_property(project, "Nullable"), "enable"))
        patch_insert(patch, 0, "#nullable enable\n\n");
    patch_insert(patch, 0, render(pool, space));
    *added = (void *)space;
    return space;
}

/* Makes a namespace visible from the file's types. */
static void bring_in(EditedFile *source, const char *space)
{
    const char *own = source->file->decls.items[0]->space;
    if (!text_is(own, space) && !(text_starts(own, space) && own[strlen(space)] == '.'))
        source_use(source, space);
}

static bool knows_csharp_10(const Project *project)
{
    const char *version = project_property(project, "LangVersion");
    if (version && strtol(version, NULL, 10) > 0)
        return strtol(version, NULL, 10) >= 10;
    VEC_EACH (framework, project->frameworks)
        if (!version && (!text_starts(*framework, "net") || strtol(*framework + strlen("net"), NULL, 10) < 6))
            return false;
    return true;
}

/* ---- A factory class ---- */

static const char *install_call(EditedFile *source, const char *builder)
{
    source_use(source, "Microsoft.AspNetCore.TestHost");
    return pool_format(source->pool, "%s.ConfigureTestServices(services => OutboundGuard.Install(services));",
                       builder);
}

/* One level of indentation, as the class has it. */
static const char *indent_step(const EditedFile *source, const CsDecl *decl)
{
    const size_t outer = strlen(patch_indent(source->patch, decl->start));
    const char *inner = decl->members.count ? patch_indent(source->patch, decl->members.items[0]->start) : "";
    return strlen(inner) > outer ? inner + outer : strstr(source->patch->text.data, "\n\t") ? "\t" : "    ";
}

static void add_to_method(EditedFile *source, const CsMember *method)
{
    Patch *patch = source->patch;
    const CsNode *body = cs_body(method);
    const char *call = install_call(source, method->parameters.items[0].name);
    if (source_mentions(source, method->start, body->start, "services"))
        call = text_replace(source->pool, call, "services => OutboundGuard.Install(services)",
                            "OutboundGuard.Install");
    const char *outer = patch_indent(patch, method->start);
    const char *inner = pool_format(source->pool, "%s%s", outer, indent_step(source, method->owner));
    if (body->kind != CS_BLOCK) {
        uint32_t head = body->start;
        while (head > method->start && patch->text.data[head - 1] != ')')
            head--;
        patch_replace(patch, head, body->start, pool_format(source->pool, "\n%s{\n%s", outer, inner));
        patch_insert(patch, method->end, pool_format(source->pool, "\n%s%s\n%s}", inner, call, outer));
    } else if (body->list.count) {
        const uint32_t first = body->list.items[0]->start;
        const char *separator = patch_separator_before(patch, first);
        patch_insert(patch, body->start + 1,
                     pool_format(source->pool, "%s%s%s", separator, call, *separator == '\n' ? "\n" : ""));
    } else {
        patch_insert(patch, body->start + 1, pool_format(source->pool, "\n%s%s", inner, call));
    }
}

static void add_method(EditedFile *source, const CsDecl *decl)
{
    Patch *patch = source->patch;
    const char *outer = patch_indent(patch, decl->start);
    const char *step = indent_step(source, decl);
    source_use(source, "Microsoft.AspNetCore.Hosting");
    const char *method =
        pool_format(source->pool,
                    "\nprotected override void ConfigureWebHost(IWebHostBuilder builder)\n{\n"
                    "%sbase.ConfigureWebHost(builder);\n%s%s\n}",
                    step, step, install_call(source, "builder"));
    method = text_replace(source->pool, method, "\n", pool_format(source->pool, "\n%s%s", outer, step));
    uint32_t close = decl->end - 1;
    const bool has_braces = patch->text.data[close] == '}';
    while (has_braces && strchr(" \t\r\n", patch->text.data[close - 1]))
        close--;
    const char *opening = !has_braces                          ? pool_format(source->pool, "\n%s{", outer)
                          : patch->text.data[close - 1] == '{' ? ""
                                                               : "\n";
    patch_replace(patch, close, decl->end, pool_format(source->pool, "%s%s\n%s}", opening, method, outer));
}

static const char *guard_class(Editor *editor, const CsType *type)
{
    const CsSymbols *overrides = cs_members(editor->workspace->program, type, "ConfigureWebHost");
    const CsMember *method = overrides->count ? overrides->items[0].member : NULL;
    const CsDecl *decl = method ? method->owner : type->parts.items[0];
    const char *why = NULL;
    EditedFile *source = source_open(editor, decl->file->path, &why);
    if (!source || !editor_first_time(editor, type))
        return why;
    if (method && (!cs_has_body(method) || method->parameters.count != 1))
        return "the test host's ConfigureWebHost cannot be edited";
    const char *space = add_class(editor, source, "OutboundGuard", template_outbound_guard);
    if (!space)
        return "the name OutboundGuard is taken";
    bring_in(source, space);
    if (method)
        add_to_method(source, method);
    else
        add_method(source, decl);
    return NULL;
}

/* ---- The plain factory ---- */

static const char *render_guarded_factory(Pool *pool, const char *space)
{
    Map values = {0};
    map_put(pool, &values, "namespace", space);
    return template_render(pool, GUARDED_FACTORY ".cs", &values);
}

typedef VEC(uint32_t) Offsets;

static bool is_constructor_parameter(const EditedFile *source, const CsDecl *decl, uint32_t offset)
{
    const CsMember *member = source_member_at(source, offset);
    if (member && member != decl->primary)
        return member->kind == CS_CONSTRUCTOR && cs_body(member) && offset < cs_body(member)->start;
    return decl->primary != NULL;
}

/* The places where the class makes the plain factory, or has xUnit make it. */
static Offsets plain_factories(const EditedFile *source, const CsDecl *decl)
{
    const char *text = source->patch->text.data;
    const bool is_fixture = strstr(source_text(source, &(CsNode){.start = decl->start, .end = decl->end}),
                                   "IClassFixture<" FACTORY "<");
    Offsets offsets = {0};
    for (const char *at = strstr(text + decl->start, FACTORY "<"); at && at < text + decl->end;
         at = strstr(at + 1, FACTORY "<")) {
        const uint32_t offset = (uint32_t)(at - text);
        const char *before = patch_slice(source->patch, patch_line_start(source->patch, offset), offset);
        const char *after = patch_slice(source->patch, offset, patch_line_end(source->patch, offset));
        const bool is_whole_name = strchr(" \t\n(<,", at[-1]) && !strstr(before, "//");
        if (is_whole_name &&
            (text_ends(before, "new ") || text_ends(before, "IClassFixture<") || strstr(after, "= new(") ||
             (is_fixture && is_constructor_parameter(source, decl, offset))))
            vec_push(source->pool, &offsets, offset);
    }
    return offsets;
}

static const char *guard_plain_factory(Editor *editor, EditedFile *source, const CsDecl *decl)
{
    if (!editor_first_time(editor, decl))
        return NULL;
    const Offsets offsets = plain_factories(source, decl);
    const bool is_inherited = cs_derived(source->program, source->project, decl->name)->count > 0;
    if (!offsets.count || (is_inherited && source_mentions(source, decl->start, decl->end, "IClassFixture")))
        return "the test host has no factory class that could hold the guard; give it one first";
    const char *guard = add_class(editor, source, "OutboundGuard", template_outbound_guard);
    const char *space = guard ? add_class(editor, source, GUARDED_FACTORY, render_guarded_factory) : NULL;
    if (!space || !text_is(space, guard))
        return "the name OutboundGuard or " GUARDED_FACTORY " is taken";
    bring_in(source, space);
    VEC_EACH (offset, offsets)
        patch_replace(source->patch, *offset, *offset + (uint32_t)strlen(FACTORY), GUARDED_FACTORY);
    return NULL;
}

/* Returns why it cannot be done, or NULL. */
static const char *guard_host(Editor *editor, Location at)
{
    const char *why = "where the test host is made is not known";
    EditedFile *source = at.path ? source_open(editor, at.path, &why) : NULL;
    if (!source)
        return why;
    if (!knows_csharp_10(source->project))
        return "the guard needs C# 10";
    const uint32_t line_start = patch_offset_of_line(source->patch, at.line);
    const CsDecl *innermost = NULL;
    VEC_EACH (decl, source->file->decls)
        if ((*decl)->start < patch_line_end(source->patch, line_start) && line_start < (*decl)->end &&
            (!innermost || (*decl)->start > innermost->start))
            innermost = *decl;
    if (!innermost)
        return why;
    const CsType *type = cs_type_of(source->program, source->project, innermost);
    return cs_is_a(source->program, type, FACTORY) ? guard_class(editor, type)
                                                   : guard_plain_factory(editor, source, innermost);
}

void mend_host(Mender *mender, Mend *mend)
{
    const Location at = mend->defect->at;
    Map outcomes = {0};
    bool guarded = false;
    VEC_EACH (test, mender->scan->facts.tests) {
        VEC_EACH (target, test->targets) {
            if (test->not_running || target->kind != TARGET_LEFT_IN_PLACE || target->at.line != at.line ||
                !text_is(target->at.path, at.path))
                continue;
            const char *key = pool_format(mender->pool, "%d %s", target->host_at.line,
                                          target->host_at.path ? target->host_at.path : "");
            if (map_get(&outcomes, key))
                continue;
            map_put(mender->pool, &outcomes, key, target);
            const char *why = guard_host(mender->editor, target->host_at);
            guarded = guarded || !why;
            mend->reason = mend->reason ? mend->reason : why;
        }
    }
    if (guarded) {
        mend->kind = mend->reason ? MEND_PARTLY : MEND_WHOLE;
        mend->edit = "adds the outbound guard to the test host";
    }
}
