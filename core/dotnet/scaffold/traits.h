/* What the planner asks about a .NET service's routes. */
#pragma once

#include "core/base/str.h"
#include "core/dotnet/scaffold/callers/callers.h"

/* The class Given, whose methods each make one arranging request. It starts zeroed. */
typedef struct {
    Str methods; /* those that it lacks so far */
    Strings usings;
    Map names; /* from each one's text, without its name, to that name */
    Map taken;
} Givens;

/* A suite with the answers for each route. */
Suite *suite_new(Scaffold *result, Pool *pool, const Scan *scan);

/* Reads every handler, on all cores. The suite must have its place and its host. */
void suite_study_routes(Suite *suite);

/* Who may call the route, which may be NULL. */
Access suite_access(const Suite *suite, const Route *route);

Givens *suite_givens(Suite *suite);
