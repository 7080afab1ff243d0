#include "core/dotnet/fix/source.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"

#include <ctype.h>

/* ---- Files ---- */

static EditedFile *source_new(Editor *editor, const char *path, Patch *patch)
{
    const Workspace *workspace = editor->workspace;
    EditedFile *found = NULL;
    VEC_EACH (project, workspace->projects->projects) {
        bool compiles = false;
        VEC_EACH (file, (*project)->sources)
            compiles = compiles || text_is((*file)->path, path);
        if (!compiles || (found && !(*project)->runs_tests))
            continue;
        VEC_EACH (outline, *cs_outlines(workspace->program, *project)) {
            const CsFile *file = text_is(cs_outline_path(*outline), path)
                                     ? cs_parse(workspace->program, *project, *outline)
                                     : NULL;
            if (!file || !file->decls.count)
                continue;
            found = POOL_NEW(editor->pool, EditedFile);
            *found = (EditedFile){.pool = editor->pool,
                                  .program = workspace->program,
                                  .project = *project,
                                  .file = file,
                                  .patch = patch};
        }
    }
    return found;
}

EditedFile *source_open(Editor *editor, const char *path, const char **why)
{
    EditedFile *source = map_get(&editor->sources, path);
    if (source)
        return source;
    Error error = {0};
    Patch *patch = patches_open(editor->patches, path, &error);
    source = patch ? source_new(editor, path, patch) : NULL;
    if (source) {
        map_put(editor->pool, &editor->sources, patch->path, source);
        vec_push(editor->pool, &editor->opened, source);
    } else {
        *why = patch ? pool_format(editor->pool, "%s is not C# that a project compiles", path_name(path))
                     : pool_strdup(editor->pool, error.message);
    }
    error_done(&error);
    return source;
}

bool editor_first_time(Editor *editor, const void *subject)
{
    void **slot = map_slot_at(editor->pool, &editor->done, subject);
    const bool first = !*slot;
    *slot = editor;
    return first;
}

/* ---- Nodes ---- */

CsNodes node_children(Pool *pool, const CsNode *node)
{
    CsNodes children = {0};
    const bool is_function = node->kind == CS_LAMBDA || node->kind == CS_FUNCTION;
    const CsNode *const parts[] = {node->first, node->second, node->third,
                                   is_function ? cs_body(node->function) : NULL};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            vec_push(pool, &children, parts[i]);
    VEC_EACH (item, node->list)
        if (*item)
            vec_push(pool, &children, *item);
    return children;
}

const char *node_callee(const CsNode *node)
{
    const bool named = node && node->kind == CS_CALL && node->callee &&
                       (node->callee->kind == CS_MEMBER || node->callee->kind == CS_NAME);
    return named ? node->callee->text : NULL;
}

const CsMember *source_member_at(const EditedFile *source, uint32_t offset)
{
    VEC_EACH (decl, source->file->decls)
        VEC_EACH (member, (*decl)->members)
            if ((*member)->start <= offset && offset < (*member)->end)
                return *member;
    return NULL;
}

static bool descend(NodePath *path, const CsNode *node, bool (*wanted)(const CsNode *, const void *),
                    const void *context)
{
    if (!node)
        return false;
    vec_push(path->source->pool, &path->nodes, node);
    if (wanted(node, context))
        return true;
    const CsNodes children = node_children(path->source->pool, node);
    VEC_EACH (child, children)
        if (descend(path, *child, wanted, context))
            return true;
    path->nodes.count--;
    return false;
}

bool source_find(NodePath *path, EditedFile *source, const CsMember *member,
                 bool (*wanted)(const CsNode *node, const void *context), const void *context)
{
    *path = (NodePath){.source = source, .member = member};
    return member && (descend(path, cs_body(member), wanted, context) ||
                      descend(path, member->initializer, wanted, context));
}

static bool is_at_site(const CsNode *node, const void *context)
{
    const Site *site = context;
    return node->kind == CS_CALL && node->start == site->start && node->end == site->end;
}

bool source_find_call(NodePath *path, EditedFile *source, const Site *site)
{
    return source_find(path, source, source_member_at(source, site->start), is_at_site, site);
}

const char *source_text(const EditedFile *source, const CsNode *node)
{
    return patch_slice(source->patch, node->start, node->end);
}

/* ---- Names ---- */

static bool is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

bool source_mentions(const EditedFile *source, uint32_t start, uint32_t end, const char *identifier)
{
    const char *text = source->patch->text.data;
    const size_t length = strlen(identifier);
    for (size_t at = start; at + length <= end; at++)
        if (text[at] == *identifier && memcmp(text + at, identifier, length) == 0 &&
            !is_name_character(text[at + length]) && (at == 0 || !is_name_character(text[at - 1])))
            return true;
    return false;
}

static bool has_name(const CsNode *node, const void *name)
{
    if (node->kind == CS_LAMBDA || node->kind == CS_FUNCTION) {
        VEC_EACH (parameter, node->function->parameters)
            if (text_is(parameter->name, name))
                return true;
        return text_is(node->function->name, name);
    }
    return node->kind != CS_STRING && node->kind != CS_MEMBER && text_is(node->text, name);
}

const char *source_new_local(EditedFile *source, const CsMember *member, const char *name)
{
    for (int number = 1;; number++) {
        const char *local = number == 1 ? name : pool_format(source->pool, "%s%d", name, number);
        void **taken =
            map_slot(source->pool, &source->locals, pool_format(source->pool, "%u %s", member->start, local));
        NodePath path;
        if (*taken || has_name(&(CsNode){.kind = CS_FUNCTION, .function = member}, local) ||
            source_find(&path, source, member, has_name, local))
            continue;
        *taken = source;
        return local;
    }
}

/* ---- Usings ---- */

bool source_uses(const EditedFile *source, const char *space)
{
    VEC_EACH (using, *cs_usings(source->program, (CsScope){source->project, source->file->decls.items[0]}))
        if (!using->alias && !using->is_static && text_is(using->name, space))
            return true;
    return false;
}

void source_use(EditedFile *source, const char *space)
{
    if (!strings_have(&source->usings, space) && !source_uses(source, space))
        vec_push(source->pool, &source->usings, space);
}

/* Whether the file already uses a name that the namespace would bring in a second time. */
static bool would_clash(const EditedFile *source, const char *space)
{
    static const char *const shared_names[][2] = {
        {"System.Net", "Authorization Cookie CookieContainer Dns EndPoint HttpVersion ICredentials IPNetwork "
                       "WebClient WebResponse"},
        {"System.Text.Json",
         "JsonDocument JsonElement JsonException JsonProperty JsonSerializer JsonValueKind"},
    };
    for (size_t i = 0; i < COUNT_OF(shared_names); i++) {
        const Strings names =
            text_split(source->pool, text_is(space, shared_names[i][0]) ? shared_names[i][1] : "", ' ');
        VEC_EACH (name, names) {
            const char *text = source->patch->text.data;
            for (const char *at = strstr(text, *name); at; at = strstr(at + 1, *name))
                if (at > text && !is_name_character(at[-1]) && !strchr(".\"", at[-1]) &&
                    !is_name_character(at[strlen(*name)]))
                    return true;
        }
    }
    return false;
}

/* Whether one of the file's classes has a member of that name. One of that very type hides nothing. */
static bool is_hidden(const EditedFile *source, const char *name)
{
    VEC_EACH (decl, source->file->decls)
        for (const CsType *type = cs_type_of(source->program, source->project, *decl); type;
             type = cs_base(source->program, type).type)
            VEC_EACH (symbol, *cs_members(source->program, type, name))
                if (!symbol->member->type || !text_is(symbol->member->type->name, name))
                    return true;
    return false;
}

const char *source_type(EditedFile *source, const char *space, const char *name)
{
    if (is_hidden(source, name) ||
        (!strings_have(&source->usings, space) && !source_uses(source, space) && would_clash(source, space)))
        return pool_format(source->pool, "%s.%s", space, name);
    source_use(source, space);
    return name;
}

/* A line above the file's first type. */
typedef struct {
    uint32_t start, next;
    const char *space; /* that it imports; NULL for the line above which a first `using` goes */
} HeaderLine;
typedef VEC(HeaderLine) HeaderLines;

static const char *imported_space(Pool *pool, const char *code)
{
    if (!text_starts(code, "using "))
        return NULL;
    const char *name = code + strlen("using ");
    const size_t length = strcspn(name, " =;(\r\n");
    return name[length] == ';' ? pool_strndup(pool, name, length) : NULL;
}

/* The plain usings that no #if holds, or else the first line of code. */
static HeaderLines header_lines(const EditedFile *source)
{
    const char *text = source->patch->text.data;
    HeaderLines usings = {0};
    HeaderLine first_code = {0};
    bool has_code = false;
    bool in_comment = false;
    int conditions = 0;
    for (uint32_t start = 0, next = 0; text[start] && start <= source->file->decls.items[0]->start;
         start = next) {
        next = start + (uint32_t)strcspn(text + start, "\n");
        next += text[next] == '\n';
        const char *code = patch_slice(source->patch, start, next);
        code += strspn(code, " \t\r\n");
        const bool comment =
            in_comment || text_starts(code, "/*") || (text_starts(code, "//") && code[2] != '/');
        in_comment = (in_comment || text_starts(code, "/*")) && !strstr(code, "*/");
        if (comment || !*code || text_starts(code, "global ") || text_starts(code, "extern "))
            continue;
        if (!has_code && (*code != '#' || text_starts(code, "#if")))
            first_code.start = start;
        has_code = has_code || *code != '#' || text_starts(code, "#if");
        conditions += text_starts(code, "#if") - text_starts(code, "#endif");
        if (!conditions && imported_space(source->pool, code))
            vec_push(source->pool, &usings, (HeaderLine){start, next, imported_space(source->pool, code)});
    }
    if (!usings.count)
        vec_push(source->pool, &usings, first_code);
    return usings;
}

void source_finish(EditedFile *source)
{
    if (!source->usings.count || !source->patch->edits.count)
        return;
    const HeaderLines lines = header_lines(source);
    vec_sort(&source->usings, cs_compare_namespaces);
    VEC_EACH (space, source->usings) {
        const HeaderLine *line = lines.items;
        while (line->space && line < &vec_last(&lines) && cs_compare_namespaces(&line->space, space) < 0)
            line++;
        const bool after = line->space && cs_compare_namespaces(&line->space, space) < 0;
        patch_insert(
            source->patch, after ? line->next : line->start,
            pool_format(source->pool, "%susing %s;\n", patch_indent(source->patch, line->start), *space));
    }
    if (!lines.items[0].space)
        patch_insert(source->patch, lines.items[0].start, "\n");
}
