/* The test host, and the helpers that go with it. */
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/suite.h"
#include "core/dotnet/scaffold/template.h"

#define FACTORY "WebApplicationFactory"

/* The name in full, unless the suite's own namespace lies within the type's. */
static const char *name_in_suite(const Suite *suite, const CsType *type)
{
    const char *space = type->parts.items[0]->space;
    if (!*space || text_starts(suite->space, pool_format(suite->pool, "%s.", space)))
        return type->name;
    return pool_format(suite->pool, "global::%s.%s", space, type->name);
}

static bool can_be_named(const CsType *type)
{
    const CsDecl *decl = type->parts.items[0];
    return (type->modifiers & CS_PUBLIC) && !(type->modifiers & CS_STATIC) && !decl->outer &&
           !decl->type_parameters.count && (decl->kind == CS_CLASS || decl->kind == CS_INTERFACE);
}

/* From .NET 10 on, a generator makes a top-level Program public, unless the service declares a part of it. */
static bool is_made_public(const Suite *suite, const CsType *program)
{
    return program->parts.count == 1 && program->parts.items[0]->top_level &&
           framework_major(suite->detail->project) >= 10;
}

static bool is_only_program(const Suite *suite)
{
    VEC_EACH (project, suite->detail->project->reachable)
        if (*project != suite->detail->project && (*project)->web_sdk && (*project)->executable)
            return false;
    return true;
}

/* The factory's type argument only names the assembly, so any public class of the service will do. */
static const char *entry_type(const Suite *suite)
{
    CsProgram *program = suite->workspace->program;
    const Project *project = suite->detail->project;
    const CsType *main = cs_entry_point(program, project).type;
    if (main && is_only_program(suite) && (can_be_named(main) || is_made_public(suite, main)))
        return name_in_suite(suite, main);
    VEC_EACH (outline, *cs_outlines(program, project)) {
        const CsFile *file = cs_parse(program, project, *outline);
        for (uint32_t i = 0; file && i < file->decls.count; i++) {
            const CsType *type = cs_type_of(program, project, file->decls.items[i]);
            if (type && type != main && can_be_named(type) && !file->decls.items[i]->attributes.count)
                return name_in_suite(suite, type);
        }
    }
    VEC_EACH (route, suite->service->routes) {
        const RouteDetail *detail = route->detail;
        const CsType *type = detail && detail->scope.project == project && detail->scope.decl
                                 ? cs_type_of(program, project, detail->scope.decl)
                                 : NULL;
        if (type && type != main && can_be_named(type))
            return name_in_suite(suite, type);
    }
    return NULL;
}

static bool needs_arguments(const CsMember *constructor)
{
    return constructor->parameters.count && !constructor->parameters.items->default_value;
}

/* Whether `new()` makes one that is ready for use. */
static bool stands_alone(CsProgram *program, const CsType *type)
{
    const CsDecl *first = type->parts.items[0];
    if (type->modifiers & CS_ABSTRACT || first->outer || first->type_parameters.count > 1 ||
        cs_is_a(program, type, "IAsyncLifetime"))
        return false;
    bool any = false, plain = false;
    VEC_EACH (part, type->parts) {
        if ((*part)->primary && needs_arguments((*part)->primary))
            return false;
        VEC_EACH (member, (*part)->members) {
            const bool constructor = (*member)->kind == CS_CONSTRUCTOR && !((*member)->modifiers & CS_STATIC);
            any = any || constructor;
            plain = plain || (constructor && !needs_arguments(*member) && (*member)->modifiers & CS_PUBLIC);
        }
    }
    return plain || !any;
}

static bool signs_in(Suite *suite, const CsType *factory)
{
    static const char *const signs[] = {"AddAuthentication", "AddScheme", "IPolicyEvaluator",
                                        "AuthenticationOptions"};
    for (const CsType *type = factory; type; type = cs_base(suite->workspace->program, type).type)
        for (size_t i = 0; i < COUNT_OF(signs); i++)
            if (text_has(suite_read(suite, type->parts.items[0]->file->path), signs[i]))
                return true;
    return false;
}

void suite_study_host(Suite *suite)
{
    if (suite->is_new)
        return;
    CsProgram *program = suite->workspace->program;
    const CsType *unusable = NULL;
    VEC_EACH (type, *cs_derived(program, suite->project, FACTORY)) {
        const bool visible = (*type)->project == suite->project || (*type)->modifiers & CS_PUBLIC;
        if (!visible || text_starts((*type)->parts.items[0]->file->path, suite_path(suite, HOST_FILE)))
            continue;
        if (!stands_alone(program, *type))
            unusable = *type;
        else if (!suite->factory || strlen((*type)->name) < strlen(suite->factory->name))
            suite->factory = *type; /* a longer name is that of a special case */
    }
    if (suite->factory) /* the team's tests start the service this way already */
        suite->traits.starts_on_store = false;
    if (suite->factory && signs_in(suite, suite->factory))
        suite->traits.no_challenge =
            pool_format(suite->pool, "keep %s from signing the request in", suite->factory->name);
    if (unusable && !suite->factory && !host_file_of(suite->project))
        scaffold_note(
            suite->result, suite->pool,
            "The host does not build on %s, which takes more than `new` to set up. Copy what the service "
            "needs in order to start into " HOST_FILE ".",
            unusable->name);
}

/* A subclass where there is a factory to derive from, a wrapper around a sealed one, and else reflection. */
static void choose_shape(Suite *suite, Map *values)
{
    Pool *pool = suite->pool;
    const char *entry = entry_type(suite);
    const CsType *existing = suite->factory;
    if (existing && existing->parts.items[0]->type_parameters.count && !entry)
        existing = NULL;
    const char *factory = existing ? name_in_suite(suite, existing) : FACTORY;
    if (!existing || existing->parts.items[0]->type_parameters.count)
        factory = pool_format(pool, "%s<%s>", factory, entry ? entry : "");
    const bool sealed = existing && existing->modifiers & CS_SEALED;
    const char *assembly = project_property(suite->detail->project, "AssemblyName");
    map_put(pool, values, sealed ? "wrapped" : existing || entry ? "derived" : "reflected", "yes");
    map_put(pool, values, "factory", factory);
    map_put(pool, values, "names_factory", sealed || !existing ? "yes" : NULL);
    map_put(pool, values, "assembly", cs_string_literal(pool, assembly ? assembly : suite->service->name));
    if (existing)
        scaffold_note(suite->result, pool, "The host builds on %s.", existing->name);
}

static void add_installs(Suite *suite)
{
    const char *path = suite_path(suite, HOST_FILE);
    VEC_EACH (statement, suite->installs) {
        const char *text = suite_read(suite, path), *anchor = strstr(text, "OutboundGuard.Install(");
        if (anchor && !text_has(text, *statement))
            suite_insert(suite, path, LABEL_LAYER_1, (size_t)(anchor - text),
                         pool_format(suite->pool, "%s\n            ", *statement));
    }
}

void suite_write_host(Suite *suite)
{
    Pool *pool = suite->pool;
    Map values = suite_values(suite);
    if (!suite_read(suite, suite_path(suite, HOST_FILE))) {
        const Project *hosting = suite->is_new ? suite->detail->project : suite->project;
        choose_shape(suite, &values);
        map_put(pool, &values, "net8", framework_major(hosting) <= 8 ? "yes" : NULL);
        map_put(pool, &values, "service", cs_comment_text(pool, suite->service->name));
        map_put(pool, &values, "restricts_hosts", suite->restricts_hosts ? "yes" : NULL);
        map_put(pool, &values, "base_address",
                suite_startup_call(suite, "UseHttpsRedirection") ? "https://localhost" : "http://localhost");
        suite_create_source(suite, HOST_FILE, LABEL_LAYER_1, template_render(pool, HOST_FILE, &values));
        suite_create_source(suite, "OutboundGuard.cs", LABEL_LAYER_1,
                            template_outbound_guard(pool, suite->space));
        suite_create_source(suite, CORRUPTION_FILE, LABEL_LAYER_1,
                            template_render(pool, CORRUPTION_FILE, &values));
    }
    add_installs(suite);
    suite_create_source(suite, "JsonAssert.cs", LABEL_LAYER_1,
                        template_render(pool, "JsonAssert.cs", &values));
}
