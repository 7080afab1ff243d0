/* A web project's services, read from source, and their routes as short text. */
#pragma once

#include "core/lens/facts.h"
#include "tests/support/fixture.h"

/* Writes NAME/NAME.csproj with nullable reference types on. `items` is the XML of an item group's content. */
void served_project(Fixture *fixture, const char *name, const char *sdk, const char *items);

/* Reads the fixture's folder. */
const Facts *served_facts(Fixture *fixture);

/* The one service of a web project that has this file of tests/unit/sources. */
const Service *served(Fixture *fixture, const char *name);

/* A line for each route: "GET /orders/{id:int}", "ANY /health other", "PUT /a secured". */
const char *routes_text(Pool *pool, const Service *service);

/* "200 json, 404 none, 409 problem as problem+json, 400 unknown, (401 none)": implied ones are in brackets.
 */
const char *responses_text(Pool *pool, const Route *route);

/* "{id!: integer, tags: [string?]}", where `!` is required and `?` is nullable. */
const char *schema_text(Pool *pool, const Schema *schema);

/* Serves the file. For each of its comments `// /path: text`, describe() must give that text for the route.
 */
const Service *served_check(Fixture *fixture, const char *name,
                            const char *(*describe)(Pool *pool, const Route *route, const char *source));
