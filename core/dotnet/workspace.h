/* What the .NET adapter knows of one snapshot: `Facts.workspace` and `Service.detail`. */
#pragma once

#include "core/dotnet/flow/startup.h"

typedef struct {
    const Snapshot *snapshot;
    const ProjectSet *projects;
    CsProgram *program;
    struct TestCache *tests;
    struct RouteJobs *route_jobs; /* for services_complete(); NULL if the services are an earlier scan's */
} Workspace;

typedef struct {
    const Project *project;
    const Startup *startup;
    CsProgram *program; /* that it was read from */
} ServiceDetail;

/* `Route.detail`, where the handler has source. */
typedef struct {
    const CsMember *handler;
    CsScope scope;
    bool controller;
} RouteDetail;
