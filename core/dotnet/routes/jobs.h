/* Reading the routes of every service, a class or a mapped handler at a time, on all cores. */
#pragma once

#include "core/dotnet/routes/discovery.h"
#include "core/dotnet/routes/kept.h"

/* A project that may be a service. */
typedef struct {
    const Project *project;
    const Startup *startup; /* NULL if it has none */
    const Settings *settings;
    Usage *used; /* to make the settings and conventions; NULL where no routes are kept */
    Conventions conventions;
    CsTypes controllers, endpoints, marked;
    Findings findings;
} Candidate;
typedef VEC(Candidate) Candidates;

typedef struct RouteJobs RouteJobs;

/* Fills each candidate's findings. With a store, routes are taken from it and kept in it. Without, only the
 * gates are wanted, and what they may not need is left out. */
RouteJobs *route_jobs_run(Pool *pool, CsProgram *program, const Candidates *candidates, RouteStore *store);

/* These read what was left out: of the routes that may be a candidate's API, or of those that the tests
 * request. */
void route_jobs_read_in_full(RouteJobs *jobs, const Candidate *candidate);
void route_jobs_read_requested(RouteJobs *jobs, const Facts *facts);

/* As route_jobs_read_in_full(), for the candidate that became that service. */
void route_jobs_read_service(RouteJobs *jobs, const Service *service);
