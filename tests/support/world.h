/* Hand-built facts, for testing the lens without any source. */
#pragma once

#include "core/lens/lens.h"
#include "tests/support/fixture.h"

typedef struct {
    Fixture *fixture;
    Pool *pool;
    Facts facts;
    bool microcks;
} World;

/* One service, "Orders" in src/Orders, with no routes. It has room for a few more. */
World *world_new(void **state);
Service *world_service(World *world, const char *name);

/* `line` is such as "GET /orders/{id:int}". What these return lasts until the next of its kind is added. */
Route *world_route(World *world, Service *service, const char *line);
void route_returns(World *world, Route *route, int status, BodyKind body);

/* A running test in tests/T.cs. */
TestRun *world_test(World *world, const char *name, int line);

/* A request of the first service, on the line after the test's last. `asserted` names what is asserted:
 * "status success type body problem empty whole other", or a header by its capitalised name. */
Exchange *test_sends(World *world, TestRun *test, const char *line, int status, const char *asserted);

/* A test of its own with one request, on the next free tenth line. */
Exchange *world_sends(World *world, const char *line, int status, const char *asserted);

/* Writes an OpenAPI document with that title; `rest` holds `paths:` and more. */
void world_contract(World *world, const char *path, const char *title, const char *rest);

/* Assigns the contracts and judges every service, reading the fixture's files. */
Report *world_judge(World *world);

/* Such as "pass pass skipped fail pass". */
const char *gates_text(World *world, const Outcome *gates);

/* A line for each, such as "tests/T.cs:11 GET /orders 200 lacks body". */
const char *defects_text(World *world, const Defects *defects);
