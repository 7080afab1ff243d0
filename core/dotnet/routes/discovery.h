/* Where a service's routes come from. */
#pragma once

#include "core/dotnet/libraries/tables.h"
#include "core/dotnet/routes/handler.h"

/* The first call of the start-up that has that meaning in the libraries' tables, or NULL. */
static inline const StartupCall *startup_meaning(const Startup *startup, Means means)
{
    return startup_find(startup, known_names(means));
}

/* What start-up decides about the paths of controllers, beyond its Settings. */
typedef struct {
    const CsType *transformer; /* of route tokens; or NULL */
    bool is_versioned;
    Strings odata_prefixes, entity_sets;
} Conventions;

void controller_routes_read(Findings *findings, Reader *reader, const Conventions *conventions,
                            const CsType *type);

/* ---- odata.c ---- */

void odata_read_model(Conventions *conventions, Pool *pool, const Startup *startup);

/* The addresses that OData's conventions give an action of the entity set's controller. `verb` is that of
 * its attribute, or NULL. */
typedef VEC(Address) ODataAddresses;
ODataAddresses odata_addresses(Pool *pool, const Conventions *conventions, const char *set,
                               const CsMember *action, const char *verb);

/* ---- wolverine.c ---- */

/* The classes that have a method with one of Wolverine's verb attributes. */
CsTypes wolverine_find(Pool *pool, CsProgram *program, const Project *project);
void wolverine_read(Findings *findings, Reader *reader, const CsType *type);

/* ---- hidden.c ---- */

/* Why a web project in which no API is `seen` may have one all the same; no reason if it cannot. */
Doubt hidden_api(Pool *pool, const Workspace *workspace, const ServiceDetail *service, const Routes *seen);

/* A call, other than a `Map…`, by which a package may add routes; or NULL. */
const StartupCall *package_mapping(const Startup *startup);

/* Where the start-up calls a framework that makes an API's routes itself; no path if it does not. */
Location framework_api(const Startup *startup);

/* ---- sites.c ---- */

bool site_has_pages(const Routes *routes);

/* Whether pages outnumber a few other routes, so that those have to be read in full to tell what it is. */
bool site_is_mostly_pages(const Routes *routes);

/* Whether such a site has a route that is more than a page's helper or a download. */
bool site_has_api(const Routes *routes);
