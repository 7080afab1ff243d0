/* A factory asks for a builder before it configures anything, so before the sandbox is ready. */
#include "core/base/text.h"
#include "core/dotnet/csharp/search.h"
#include "core/dotnet/scaffold/surroundings.h"

typedef struct {
    const char *method, *type;
} Builder;

static const Builder host_builder = {"CreateHostBuilder", "IHostBuilder"};
static const Builder web_host_builder = {"CreateWebHostBuilder", "IWebHostBuilder"};

/* The factory finds it by its name, its result and its one parameter. */
static bool service_makes(const Suite *suite, Builder builder)
{
    CsProgram *program = suite->workspace->program;
    const CsType *main = cs_entry_point(program, suite->detail->project).type;
    if (!main)
        return false;
    VEC_EACH (symbol, *cs_members(program, main, builder.method)) {
        const CsMember *method = symbol->member;
        if (method->modifiers & CS_STATIC && method->parameters.count == 1 && method->type &&
            text_is(method->type->name, builder.type))
            return true;
    }
    return false;
}

static bool is_of_base(const CsNode *node, const char *method)
{
    return node_is_member(node, method) && node->target && node->target->kind == CS_BASE;
}

static bool makes_something(const CsNode *node, const char *unused)
{
    (void)unused;
    return node->kind == CS_CALL || node->kind == CS_NEW;
}

typedef enum { INHERITED, NO_BUILDER, OWN_BUILDER } BuilderSource;

/* One that passes on what its base gives counts as the base's. */
static BuilderSource override_in(CsProgram *program, const CsType *factory, Builder builder)
{
    for (const CsType *type = factory; type; type = cs_base(program, type).type) {
        VEC_EACH (symbol, *cs_members(program, type, builder.method)) {
            const CsNode *body = cs_body(symbol->member);
            if (symbol->member->modifiers & CS_OVERRIDE && !node_find(body, is_of_base, builder.method))
                return node_find(body, makes_something, NULL) ? OWN_BUILDER : NO_BUILDER;
        }
    }
    return INHERITED;
}

static bool gets_builder(const Suite *suite, const CsType *factory, Builder builder)
{
    const BuilderSource source = override_in(suite->workspace->program, factory, builder);
    return source == OWN_BUILDER || (source == INHERITED && service_makes(suite, builder));
}

bool asks_for_builder(const Suite *suite, const CsType *factory)
{
    return gets_builder(suite, factory, host_builder) || gets_builder(suite, factory, web_host_builder);
}

void write_late_builders(Suite *suite, const CsType *factory, Map *values)
{
    /* Main is the real start-up, so it runs wherever a factory can do without the service's builder. */
    const bool host = factory && gets_builder(suite, factory, host_builder);
    const bool web_host = gets_builder(suite, factory, web_host_builder);
    map_put(suite->pool, values, "host_builder", host ? "LateBuilder.Of(base.CreateHostBuilder)" : "null");
    map_put(suite->pool, values, "web_host_builder",
            web_host ? "LateBuilder.Of(base.CreateWebHostBuilder)" : "null");
    if (host || web_host)
        support_add_file(suite, "LateBuilder.cs", values);
}
