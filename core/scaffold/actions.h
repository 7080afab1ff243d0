/* A service's operations as things that a test can do, and which of them makes what. */
#pragma once

#include "core/scaffold/blueprint.h"

typedef struct {
    Promise promise;    /* of its usual success, if it has one */
    Expectation expect; /* of the same; its status is 0 if there is none */
    Request request;    /* with made-up values, and nothing arranged */
    const Behaviour *behaviour;
    Admission admission;
} Action;

typedef struct {
    Pool *pool;
    Traits *traits;
    VEC(Action *) actions;
    Map by_path;                 /* by method and the path's shape */
    Map creators;                /* those found so far, by entity or noun */
    VEC(Collection) collections; /* that some handler asks about */
} Catalog;

/* Something that a request can refer to. Either may be NULL. */
typedef struct {
    const Action *creator;
    const char *entity;
} Resource;

/* `promise` is any of the operation's responses. */
Action *catalog_add(Catalog *catalog, const Promise *promise, const char *base_path);

/* The action with that method whose path is the first `length` characters of this request's; or NULL. */
const Action *catalog_at(const Catalog *catalog, const char *method, const Request *request, size_t length);

Resource resource_of_entity(Catalog *catalog, const char *entity);

/* The same entity with the next best creator, if there is one. */
Resource resource_made_otherwise(const Catalog *catalog, Resource resource);

/* What the search finds, with a creator that puts it where the search looks. */
Resource resource_of_lookup(Catalog *catalog, const Lookup *lookup);
Resource resource_of_creator(Catalog *catalog, const Action *creator);

/* What an input of the action names. `field` gets the field of it that the input holds, or NULL. */
Resource resource_of_input(Catalog *catalog, const Action *action, Input input, const char **field);

/* What a list that the action answers with holds. */
Resource resource_listed(Catalog *catalog, const Action *action);

/* The input of the action that ends up in that field; its name is NULL if there is none. */
Input input_for_field(Pool *pool, const Action *action, Term field);

/* What to call one: "work-order". */
const char *resource_noun(Pool *pool, Resource resource);

/* What doing it is called: "submit application". */
const char *action_name(Pool *pool, const Action *action);

/* Whether that key is the entity's own, and not a reference to another. */
bool key_is_own(const Catalog *catalog, const Lookup *lookup, const LookupKey *key);
