/* The classes whose static fields hold a service's data, which its host puts back before each test. */
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/surroundings.h"

static const char collection_names[] =
    "List IList ICollection Collection Dictionary IDictionary ConcurrentDictionary SortedDictionary "
    "SortedList "
    "HashSet ISet SortedSet Queue Stack LinkedList ConcurrentBag ConcurrentQueue ConcurrentStack";

/* These cannot grow, but their items can change. */
static const char fixed_names[] = "[] IEnumerable IReadOnlyList IReadOnlyCollection IReadOnlyDictionary "
                                  "ImmutableList ImmutableArray ImmutableDictionary Lazy";

/* How code changes a variable named `*`. */
static const char changing_uses[] =
    "*.Add *.TryAdd *.GetOrAdd *.Insert *.Remove *.TryRemove *.Enqueue *.Push *.Clear *[";
static const char counting_uses[] = "*++ ++* *-- *\t+= ref\t*";

typedef struct {
    Suite *suite;
    CsScope scope;
} Holder;

static bool is_settable(const CsMember *member)
{
    return !(member->modifiers & (CS_STATIC | CS_CONST | CS_READONLY)) &&
           (member->kind == CS_FIELD || (member->kind == CS_PROPERTY && !cs_has_body(member)));
}

/* Whether the type is, or holds, a class of the service's own that has something to change. */
static bool holds_object(const Holder *holder, const CsTypeRef *type)
{
    if (text_among(type->name, collection_names) || text_among(type->name, fixed_names))
        return type->arguments.count && holds_object(holder, vec_last(&type->arguments));
    const CsType *own = cs_resolve(holder->suite->workspace->program, holder->scope, type);
    for (uint32_t i = 0; own && own->parts.items[0]->kind != CS_ENUM && i < own->parts.count; i++) {
        const char *text = source_of(holder->suite, own->parts.items[i]);
        VEC_EACH (member, own->parts.items[i]->members)
            if ((is_settable(*member) && ((*member)->kind == CS_FIELD || text_has(text, "set;"))) ||
                ((*member)->type && !((*member)->modifiers & CS_STATIC) && (*member)->kind != CS_METHOD &&
                 text_among((*member)->type->name, collection_names)))
                return true;
    }
    return false;
}

static bool is_used_so(const Holder *holder, const CsMember *member, const char *uses)
{
    Pool *pool = holder->suite->pool;
    return has_any_part(text_replace(pool, source_of(holder->suite, holder->scope.decl), " ", "\t"),
                        text_replace(pool, uses, "*", member->name));
}

/* An object that start-up assigns, such as its settings, is that host's, and has no initializer. */
static bool holds_data(const Holder *holder, const CsMember *member)
{
    const CsTypeRef *type = member->type;
    if (!(member->modifiers & CS_STATIC) || member->modifiers & CS_CONST || !type ||
        (member->kind != CS_FIELD && member->kind != CS_PROPERTY) || cs_has_body(member))
        return false;
    const bool is_collection = text_among(type->name, collection_names);
    if ((is_collection && is_used_so(holder, member, changing_uses)) ||
        (text_among(type->name, "int long decimal") && is_used_so(holder, member, counting_uses)))
        return true;

    /* Beside a database, a class is not made to initialize before its time on a mere suspicion. */
    if (holder->suite->traits.starts_empty)
        return false;
    return (is_collection && member->modifiers & (CS_PUBLIC | CS_INTERNAL)) ||
           ((is_collection || member->initializer) && holds_object(holder, type));
}

/* `Registry.Names.Add(…)` where services are registered: a second start-up would throw on the same key. */
static bool is_filled_at_start_up(const Holder *holder, const CsMember *member)
{
    Suite *suite = holder->suite;
    if (!(member->modifiers & CS_STATIC) || !member->type || !text_ends(member->type->name, "Dictionary"))
        return false;
    const char *adding = text_concat(suite->pool, holder->scope.decl->name, ".", member->name, ".Add(", NULL);
    VEC_EACH (project, suite->detail->project->reachable)
        VEC_EACH (outline,
                  *cs_mentioning(suite->workspace->program, *project, "IServiceCollection CreateBuilder"))
            if (text_has(suite_read(suite, cs_outline_path(*outline)), adding))
                return true;
    return false;
}

/* Whether the class can be initialized before the service starts, as that runs none of its code. */
static bool initializes_plainly(const CsDecl *decl)
{
    VEC_EACH (item, decl->members) {
        const CsMember *member = *item;
        const CsNode *value = member->initializer;
        const bool is_collection = member->type && text_among(member->type->name, collection_names);
        const bool is_plain = !value || value->kind == CS_STRING || value->kind == CS_NUMBER ||
                              (is_collection && (value->kind == CS_LIST || value->kind == CS_NEW) &&
                               !value->list.count && !(value->kind == CS_NEW && value->initializer));
        if (member->modifiers & CS_STATIC && (member->kind == CS_CONSTRUCTOR || !is_plain))
            return false;
    }
    return true;
}

/* As reflection spells it; NULL for a generic class, which has fields for each of its forms. */
static const char *reflected_name(Pool *pool, const CsDecl *decl)
{
    if (decl->type_parameters.count)
        return NULL;
    if (!decl->outer)
        return text_concat(pool, decl->space, *decl->space ? "." : "", decl->name, NULL);
    const char *outer = reflected_name(pool, decl->outer);
    return outer ? text_concat(pool, outer, "+", decl->name, NULL) : NULL;
}

static void reset_stores(Suite *suite, const Project *project, const CsFile *file)
{
    Pool *pool = suite->pool;
    VEC_EACH (decl, file->decls) {
        const Holder holder = {suite, {project, *decl}};
        bool holds = false, early = false;
        VEC_EACH (member, (*decl)->members) {
            holds = holds || holds_data(&holder, *member);
            early = early || is_filled_at_start_up(&holder, *member);
        }
        const char *name = holds || early ? reflected_name(pool, *decl) : NULL;
        if (!name)
            continue;
        const char *type = pool_format(pool, "%s, %s", name, project_assembly_name(project));
        const char *statement = pool_format(pool, "StaticFields.Reset(%s);", cs_string_literal(pool, type));
        Map values = suite_values(suite);
        support_add_file(suite, "StaticFields.cs", &values);
        if (early && initializes_plainly(*decl))
            host_add_guard(suite, statement);
        else
            support_add_install(suite, statement);
    }
}

/* A look at the text, which spares most files their parsing. */
static bool declares_static_variable(const char *text)
{
    for (const char *at = text; at && (at = strstr(at, "static ")); at++) {
        const char *end = at + strcspn(at, "(=;{");
        if (*end == ';' || (*end == '=' && end[1] != '>') ||
            (*end == '{' && text_starts(end + 1 + strspn(end + 1, " \t\r\n"), "get;")))
            return true;
    }
    return false;
}

void write_static_resets(Suite *suite)
{
    CsProgram *program = suite->workspace->program;
    VEC_EACH (project, suite->detail->project->reachable) {
        VEC_EACH (outline, *cs_outlines(program, *project)) {
            const CsFile *file = declares_static_variable(suite_read(suite, cs_outline_path(*outline)))
                                     ? cs_parse(program, *project, *outline)
                                     : NULL;
            if (file)
                reset_stores(suite, *project, file);
        }
    }
}
