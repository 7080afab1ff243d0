/* The test host, and the helpers that go with it. */
#include "core/base/text.h"
#include "core/dotnet/routes/reader.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/surroundings.h"
#include "core/dotnet/scaffold/template.h"

#define FACTORY "WebApplicationFactory"
#define COLLECTION_FILE "ContractCollection.cs"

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

/* Such a factory would let every request in, or needs Docker. */
static bool gets_in_the_way(Suite *suite, const CsType *factory)
{
    static const char signs[] = "AddAuthentication AddScheme IPolicyEvaluator AuthenticationOptions "
                                "IAuthorizationHandler Testcontainers";
    for (const CsType *type = factory; type; type = cs_base(suite->workspace->program, type).type)
        if (has_any_part(suite_read(suite, type->parts.items[0]->file->path), signs))
            return true;
    return false;
}

static void find_factory(Suite *suite)
{
    CsProgram *program = suite->workspace->program;
    const CsType *unusable = NULL;
    VEC_EACH (type, *cs_derived(program, suite->project, FACTORY)) {
        const bool visible = (*type)->project == suite->project || (*type)->modifiers & CS_PUBLIC;
        if (!visible || text_among((*type)->name, "ContractHost IsolatedHost") ||
            cs_is_a(program, *type, "ContractHost") || (*type)->parts.items[0]->outer ||
            gets_in_the_way(suite, *type))
            continue;

        /* A sealed one is wrapped, and nothing can hold its builder back. */
        if (!stands_alone(program, *type) ||
            ((*type)->modifiers & CS_SEALED && asks_for_builder(suite, *type)))
            unusable = *type;
        else if (!suite->factory || strlen((*type)->name) < strlen(suite->factory->name))
            suite->factory = *type; /* a longer name is that of a special case */
    }
    if (unusable && !suite->factory && !host_file_of(suite->project))
        scaffold_note(
            suite->result, suite->pool,
            "The host does not build on %s, which %s. Copy what the service needs in order to start "
            "into " HOST_FILE ".",
            unusable->name,
            stands_alone(program, unusable) ? "is sealed and would make the service's builder unguarded"
                                            : "takes more than `new` to set up");
}

void suite_study_host(Suite *suite)
{
    if (!suite->is_new)
        find_factory(suite);
    study_store(suite);
}

/* The team's factory that a base class, as written in the host, stands for; or NULL. */
static const CsType *factory_named(const Suite *suite, const char *written)
{
    const char *name = pool_strndup(suite->pool, written, strcspn(written, "<"));
    const char *dot = strrchr(name, '.');
    VEC_EACH (type, *cs_derived(suite->workspace->program, suite->project, FACTORY))
        if (text_is((*type)->name, dot ? dot + 1 : name))
            return *type;
    return NULL;
}

/* A subclass where there is a factory to derive from, a wrapper around a sealed one, and else reflection. */
static void choose_shape(Suite *suite, Map *values)
{
    Pool *pool = suite->pool;
    map_put(pool, values, "assembly", cs_string_literal(pool, project_assembly_name(suite->detail->project)));
    const char *entry = entry_type(suite);
    const CsType *existing = suite->factory;
    if (existing && existing->parts.items[0]->type_parameters.count && !entry)
        existing = NULL;
    const char *factory = existing ? name_in_suite(suite, existing) : FACTORY;
    if (!existing || existing->parts.items[0]->type_parameters.count)
        factory = pool_format(pool, "%s<%s>", factory, entry ? entry : "");
    const char *base = support_former_value(suite, BASE_HOST_FILE, "class IsolatedHost : ", "\n");
    const char *former = base && !text_is(base, "IDisposable") ? base : suite->former_factory;
    if (former) {
        map_put(pool, values, "derived", "yes");
        map_put(pool, values, "factory", former);
        write_late_builders(suite, suite->is_new ? NULL : factory_named(suite, former), values);
        return;
    }
    const bool sealed = existing && existing->modifiers & CS_SEALED;
    map_put(pool, values, sealed ? "wrapped" : existing || entry ? "derived" : "reflected", "yes");
    map_put(pool, values, "factory", factory);
    write_late_builders(suite, existing, values);
    if (existing && !base)
        scaffold_note(suite->result, pool, "The host builds on %s.", existing->name);
}

/* One that the team has commented out stays out. */
static void add_statement(Suite *suite, const char *statement, size_t offset, const char *indent)
{
    const char *path = suite_path(suite, HOST_FILE);
    if (!text_has(suite_read(suite, path), statement))
        suite_insert(suite, path, LABEL_LAYER_1, offset,
                     pool_format(suite->pool, "%s%s\n", indent, statement));
}

static bool report_missing(Suite *suite, const char *anchor, const char *statement)
{
    const char *path = suite_path(suite, HOST_FILE), *text = suite_read(suite, path);
    if (!text_has(text, anchor) && !text_has(text, statement))
        suite->result->blocker =
            pool_format(suite->pool, "The host needs `%s`. Add that line to %s.", statement, path);
    return !text_has(text, anchor);
}

static void add_preparation(Suite *suite, const char *statement)
{
    if (report_missing(suite, HOST_ANCHOR, statement))
        return;
    const char *text = suite_read(suite, suite_path(suite, HOST_FILE)), *line = strstr(text, HOST_ANCHOR);
    while (line > text && line[-1] != '\n')
        line--;
    add_statement(suite, statement, (size_t)(line - text), "        ");
}

void host_add_guard(Suite *suite, const char *statement)
{
    if (report_missing(suite, HOST_ANCHOR, statement))
        return;
    const char *text = suite_read(suite, suite_path(suite, HOST_FILE));
    const char *end = strchr(strstr(text, HOST_ANCHOR), '\n');
    if (end)
        add_statement(suite, statement, (size_t)(end + 1 - text), "        ");
}

static void add_install(Suite *suite, const char *statement)
{
    static const char anchor[] = "ConfigureTestServices(services =>";
    if (report_missing(suite, anchor, statement))
        return;
    const char *text = suite_read(suite, suite_path(suite, HOST_FILE));
    const char *open = strchr(strstr(text, anchor), '{'), *end = open ? strchr(open, '\n') : NULL;
    if (end)
        add_statement(suite, statement, (size_t)(end + 1 - text), "            ");
}

static void add_statements(Suite *suite, bool is_new_host)
{
    Pool *pool = suite->pool;
    if (suite->not_isolated && is_new_host)
        support_add_preparation(
            suite, "Sandbox.Refuse",
            pool_format(pool, "Arrange: %s. Then remove this line.", suite->not_isolated));
    VEC_EACH (statement, suite->preparations)
        add_preparation(suite, *statement);
    VEC_EACH (setting, suite->settings) {
        const char *call = pool_format(pool, "Settings.Set(%s,", cs_string_literal(pool, setting->name));
        if (!text_has(suite_read(suite, suite_path(suite, HOST_FILE)), call))
            add_preparation(suite,
                            pool_format(pool, "%s %s);", call, cs_string_literal(pool, setting->value)));
    }
    for (uint32_t i = suite->installs.count; i > 0; i--)
        add_install(suite, suite->installs.items[i - 1]);
}

static bool defines_collection(Suite *suite)
{
    VEC_EACH (outline, *cs_mentioning(suite->workspace->program, suite->project, "CollectionDefinition"))
        if (text_has(suite_read(suite, cs_outline_path(*outline)), "CollectionDefinition(\"Contract\""))
            return true;
    return false;
}

static void write_support(Suite *suite, Map *values)
{
    static const char *const names[] = {"Sandbox.cs", "NetworkGuard.cs", "HarmlessSettings.cs", "StandIns.cs",
                                        "DownstreamStub.cs"};
    const Project *hosting = suite->is_new ? suite->detail->project : suite->project;
    map_put(suite->pool, values, "net8", framework_major(hosting) <= 8 ? "yes" : NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        support_add_file(suite, names[i], values);
}

static void write_base_host(Suite *suite, Map *values)
{
    choose_shape(suite, values);
    map_put(suite->pool, values, "own_container",
            service_package(suite, "Autofac Lamar DryIoc LightInject Windsor Unity Grace Stashbox") ||
                    service_uses(suite, "UseServiceProviderFactory ConfigureContainer")
                ? "yes"
                : NULL);
    map_put(suite->pool, values, "base_address",
            service_uses(suite, "UseHttpsRedirection RequireHttps RequireHttpsAttribute AddRedirectToHttps "
                                "AddRedirectToHttpsPermanent")
                ? "https://localhost"
                : "http://localhost");
    support_add_file(suite, BASE_HOST_FILE, values);
    if (support_has_file(suite, COLLECTION_FILE) ||
        (text_is(suite->framework->space, "Xunit") && (suite->is_new || !defines_collection(suite))))
        support_add_file(suite, COLLECTION_FILE, values);
}

static void exempt_from_rules(Suite *suite, const Map *values)
{
    suite_create(suite, suite_path(suite, ".editorconfig"), LABEL_PROJECT,
                 template_render(suite->pool, "editorconfig", values));
    scaffold_note(suite->result, suite->pool,
                  "The repository has its own analyzers or rules of style. An .editorconfig exempts the "
                  "scaffolded files from them.");
}

void suite_write_host(Suite *suite)
{
    Pool *pool = suite->pool;
    Map values = suite_values(suite);
    const char *host = suite_read(suite, suite_path(suite, HOST_FILE));
    const bool isolated = support_has_file(suite, BASE_HOST_FILE);
    if (host && !isolated && !text_has(host, "IsolatedHost") && !upgrade_host(suite))
        return;
    if (!host) {
        map_put(pool, &values, "service", cs_comment_text(pool, suite->service->name));
        suite_create_source(suite, HOST_FILE, LABEL_LAYER_1, template_render(pool, HOST_FILE, &values));
    }
    write_base_host(suite, &values);
    if (!isolated && suite->has_own_rules)
        exempt_from_rules(suite, &values);
    write_support(suite, &values);
    write_guards(suite, &values);
    write_static_resets(suite);
    write_stand_ins(suite, &values);
    add_statements(suite, !isolated);
}
