#include "tests/support/served.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/roster.h"

void served_project(Fixture *fixture, const char *name, const char *sdk, const char *items)
{
    fixture_write(
        fixture, pool_format(fixture->pool, "%s/%s.csproj", name, name),
        pool_format(fixture->pool,
                    "<Project Sdk=\"%s\"><PropertyGroup><TargetFramework>net10.0</TargetFramework>"
                    "<Nullable>enable</Nullable></PropertyGroup><ItemGroup>%s</ItemGroup></Project>",
                    sdk, items));
}

const Facts *served_facts(Fixture *fixture)
{
    Facts *facts = POOL_NEW(fixture->pool, Facts);
    Doubts unread = {0};
    void *cache = dotnet_adapter.cache_new();
    dotnet_adapter.find_services(facts, &unread, fixture->pool, cache, fixture_snapshot(fixture));
    dotnet_adapter.cache_free(cache);
    assert_int_equal(unread.count, 0);
    return facts;
}

const Service *served(Fixture *fixture, const char *name)
{
    served_project(fixture, "Api", "Microsoft.NET.Sdk.Web", "");
    fixture_lay_out(fixture, name);
    const Facts *facts = served_facts(fixture);
    assert_int_equal(facts->services.count, 1);
    return facts->services.items;
}

const char *routes_text(Pool *pool, const Service *service)
{
    Str text = {0};
    VEC_EACH (route, service->routes)
        str_format(&text, "%s %s%s%s\n", route->method ? route->method : "ANY", route->pattern,
                   route->kind == ROUTE_OTHER ? " other" : "", route->secured ? " secured" : "");
    return str_finish(&text, pool);
}

const char *responses_text(Pool *pool, const Route *route)
{
    static const char *const bodies[] = {"unknown", "none", "problem", "value"};
    Str text = {0};
    VEC_EACH (response, route->responses) {
        const char *subtype = response->media_type ? strchr(response->media_type, '/') + 1 : NULL;
        str_format(&text, "%s%s%d ", text.length ? ", " : "", response->implied ? "(" : "", response->status);
        str_add(&text, response->body == BODY_VALUE && subtype ? subtype : bodies[response->body]);
        if (response->body != BODY_VALUE && subtype)
            str_format(&text, " as %s", subtype);
        str_format(&text, "%s%s", response->has_location ? " located" : "", response->implied ? ")" : "");
    }
    return str_finish(&text, pool);
}

static void add_schema(Str *text, Pool *pool, const Schema *schema, int depth)
{
    static const char *const types[] = {"any", "object", "array", "string", "integer", "number", "boolean"};
    if (schema->items) {
        str_add(text, "[");
        add_schema(text, pool, schema->items, depth);
        str_add(text, "]");
    } else if (schema->members.count && depth < 2) {
        VEC_EACH (member, schema->members) {
            str_format(text, "%s%s%s: ", member == schema->members.items ? "{" : ", ", member->name,
                       member->required ? "!" : "");
            add_schema(text, pool, member->schema, depth + 1);
        }
        str_add(text, "}");
    } else {
        str_add(text, schema->type == SCHEMA_STRING && schema->format ? schema->format : types[schema->type]);
    }
    str_format(text, "%s%s", schema->nullable && schema->type != SCHEMA_ANY ? "?" : "",
               schema->source ? doc_to_json(pool, schema->source, 0) : "");
}

const char *schema_text(Pool *pool, const Schema *schema)
{
    Str text = {0};
    if (schema)
        add_schema(&text, pool, schema, 0);
    return str_finish(&text, pool);
}

static const Route *route_at(const Service *service, const char *path)
{
    VEC_EACH (route, service->routes)
        if (text_is(route->path, path))
            return route;
    fail_msg("no route %s", path);
    return NULL;
}

const Service *served_check(Fixture *fixture, const char *name,
                            const char *(*describe)(Pool *pool, const Route *route, const char *source))
{
    Pool *pool = fixture->pool;
    const Service *service = served(fixture, name);
    const char *text = fixture_read(fixture, "Api/Program.cs");
    const Strings lines = text_split(pool, text, '\n');
    size_t checked = 0, wrong = 0;
    VEC_EACH (line, lines) {
        const char *comment = *line + strspn(*line, " ");
        if (!text_starts(comment, "// /"))
            continue;
        const char *path = pool_strndup(pool, comment + 3, strcspn(comment + 3, ":"));
        const char *described = describe(pool, route_at(service, path), text);
        const char *found = pool_format(pool, "// %s:%s%s", path, *described ? " " : "", described);
        checked++;
        if (!text_is(found, comment)) {
            print_error("%s has\n%s\nbut gives\n%s\n", name, comment, found);
            wrong++;
        }
    }
    assert_int_not_equal(checked, 0);
    assert_int_equal(wrong, 0);
    return service;
}
