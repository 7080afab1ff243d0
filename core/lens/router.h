/* Finds the route template that a path leads to: in any letter case, a literal before
 * a constrained parameter, that before a plain one, and a catch-all last. */
#pragma once

#include "core/lens/facts.h"

typedef struct Router Router;

typedef struct {
    void *value;     /* NULL if nothing matches, or if HOLEs leave several templates equally likely */
    void *elsewhere; /* failing that, a template that matches under another method */
    bool anchored;   /* one of the path's literal segments met the same literal in `value`'s template */
    bool catch_all;  /* `value`'s template ends in one */
} RouterMatch;

Router *router_new(Pool *pool);

/* The same templates, for matching only, with what a match needs taken from `pool`: one for each thread. */
const Router *router_borrow(Pool *pool, const Router *router);

/* A NULL method takes any, and so does a NULL `accepts`. Among equal templates, the one added first wins. */
void router_add(Router *router, const char *method, const char *template, ConstraintCheck *accepts,
                void *value);

/* `path` may have HOLEs. A whole segment that is one stands for a parameter or, if `guess` is set, failing
 * that for a literal. A NULL method matches where the template has just one. */
RouterMatch router_match(const Router *router, const char *method, const char *path, bool guess);

/* The template in small letters, with a HOLE for each parameter: equal for templates of equal shape. */
const char *template_shape(Pool *pool, const char *template);
