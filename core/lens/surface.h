/* A service's HTTP surface: its routes and its contracts' operations, joined, and indexed for requests. */
#pragma once

#include "core/base/map.h"
#include "core/lens/router.h"

typedef struct {
    const Contract *contract;
    const Operation *operation;
} Declaration;

/* A method and a path. Versions of an API that share both, in the source or in contracts, are one. */
typedef struct Endpoint Endpoint;
struct Endpoint {
    const char *key;    /* unique in the service, and the same from scan to scan */
    const char *method; /* NULL takes any, or is not known */
    const char *path;   /* to show; NULL if it is not known */
    const char *shape;  /* of its route */
    const char *prefix; /* of the request, where the routes lack it; else NULL */
    VEC(const Route *) routes;
    VEC(Declaration) declarations;
    bool api;       /* not health, documentation, a page or the like */
    bool unrouted;  /* for certain, no route takes its path */
    bool anonymous; /* too little is known of it to tell it from any other: it has no key */
};
typedef VEC(Endpoint *) Endpoints;

typedef struct Surface {
    Pool *pool;
    const Service *service;
    Endpoints routed;   /* one for each route */
    Endpoints declared; /* one for each operation, with the routes that serve it */
    const Router *routes;
    Router *operations;
    bool mostly_pages; /* a web site with an API on the side */
    Map by_key;
    Map resolved; /* requests, by method and path */
} Surface;

/* For `Service.index`: what its surfaces share, on any thread. */
const Surface *surface_index(Pool *pool, const Service *service);

/* The service's routes alone. */
Surface *surface_of_routes(Pool *pool, const Service *service);

/* Indexes its contracts too. */
Surface *surface_new(Pool *pool, const Service *service);

/* The base path under which the most operations of the contract meet an API route. */
const char *surface_base_path(const Surface *surface, const Contract *contract);

/* The route that serves the operation under that base path, or NULL. */
const Endpoint *surface_serving(const Surface *surface, const char *base, const Operation *operation);

/* The operation_key() of that route, or else of the operation itself. */
const char *surface_operation_key(const Surface *surface, const char *base, const Operation *operation);

/* Whether the path is, by convention, no API: a health check, documentation or a static file. */
bool path_is_plumbing(Pool *pool, const char *path);

/* Where a request leads. Never NULL: one that matches nothing gets an endpoint of its own. */
const Endpoint *surface_resolve(Surface *surface, const Exchange *exchange);
