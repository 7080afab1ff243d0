#include "tests/support/world.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/routes/constraints.h"
#include "core/lens/ownership.h"
#include "core/openapi/loader.h"

#include <ctype.h>

World *world_new(void **state)
{
    Fixture *fixture = *state;
    World *world = POOL_NEW(fixture->pool, World);
    *world = (World){.fixture = fixture, .pool = fixture->pool};
    world->facts.services.capacity = 4;
    world->facts.services.items = pool_alloc(world->pool, 4 * sizeof(Service));
    world_service(world, "Orders");
    return world;
}

Service *world_service(World *world, const char *name)
{
    const char *project = pool_format(world->pool, "src/%s/%s.csproj", name, name);
    vec_push(world->pool, &world->facts.services,
             (Service){.name = name, .project = project, .unmatched = {.status = 404, .body = BODY_NONE}});
    return &vec_last(&world->facts.services);
}

Route *world_route(World *world, Service *service, const char *line)
{
    const Strings words = text_split(world->pool, line, ' ');
    vec_push(world->pool, &service->routes,
             (Route){.method = words.items[0],
                     .path = words.items[1],
                     .pattern = words.items[1],
                     .accepts = constraints_accept,
                     .at = {"src/Program.cs", 1}});
    return &vec_last(&service->routes);
}

void route_returns(World *world, Route *route, int status, BodyKind body)
{
    vec_push(world->pool, &route->responses,
             (RouteResponse){.status = status, .body = body, .at = route->at});
}

TestRun *world_test(World *world, const char *name, int line)
{
    vec_push(world->pool, &world->facts.tests, (TestRun){.name = name, .at = {"tests/T.cs", line}});
    return &vec_last(&world->facts.tests);
}

static Asserted read_asserted(Pool *pool, const char *words)
{
    Asserted asserted = {
        .status = text_among("status", words),
        .success = text_among("success", words),
        .content_type = text_among("type", words),
        .body = text_among("body", words),
        .problem = text_among("problem", words),
        .empty = text_among("empty", words),
        .whole = text_among("whole", words),
        .other = text_among("other", words),
    };
    const Strings list = text_split(pool, words, ' ');
    VEC_EACH (word, list)
        if (isupper((unsigned char)**word))
            vec_push(pool, &asserted.headers, *word);
    return asserted;
}

Exchange *test_sends(World *world, TestRun *test, const char *line, int status, const char *asserted)
{
    const Strings words = text_split(world->pool, line, ' ');
    const int turn = (int)test->exchanges.count + 1;
    vec_push(world->pool, &test->exchanges,
             (Exchange){
                 .service = world->facts.services.items,
                 .method = words.items[0],
                 .path = words.count > 1 ? words.items[1] : NULL,
                 .at = {test->at.path, test->at.line + turn},
                 .turn = turn,
                 .status = status,
                 .expects_error = status >= 400,
                 .asserted = read_asserted(world->pool, asserted),
             });
    return &vec_last(&test->exchanges);
}

Exchange *world_sends(World *world, const char *line, int status, const char *asserted)
{
    const int number = (int)world->facts.tests.count + 1;
    TestRun *test = world_test(world, pool_format(world->pool, "T.Test%d", number), number * 10);
    return test_sends(world, test, line, status, asserted);
}

void world_contract(World *world, const char *path, const char *title, const char *rest)
{
    fixture_write(
        world->fixture, path,
        pool_format(world->pool, "openapi: 3.0.3\ninfo: {title: %s, version: '1'}\n%s\n", title, rest));
}

Report *world_judge(World *world)
{
    LensInput input = {
        .facts = &world->facts,
        .snapshot = fixture_snapshot(world->fixture),
        .microcks = world->microcks,
        .optin_source = "prompt",
    };
    VEC_EACH (service, world->facts.services) {
        service->contracts = (Contracts){0};
        vec_push(world->pool, &input.services, service);
    }
    const Contracts contracts = contracts_load(world->pool, NULL, input.snapshot);
    contracts_assign(&world->facts, world->pool, &contracts);
    return lens_judge(world->pool, &input);
}

const char *gates_text(World *world, const Outcome *gates)
{
    Strings names = {0};
    for (Gate gate = GATE_K1; gate < GATE_COUNT; gate++)
        vec_push(world->pool, &names, outcome_name(gates[gate]));
    return text_join(world->pool, &names, " ");
}

const char *defects_text(World *world, const Defects *defects)
{
    Str text = {0};
    VEC_EACH (defect, *defects)
        str_format(&text, "%s %s %s%s\n", location_text(world->pool, defect->at), defect->subject,
                   defect->brief, defect->preexisting ? " (old)" : "");
    return str_finish(&text, world->pool);
}
