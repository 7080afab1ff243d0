/* Who a test calls as. */
#pragma once

#include "core/dotnet/csharp/reader.h"
#include "core/dotnet/scaffold/suite.h"

/* Each caller is a C# expression of type Caller, for `host.CreateClient(…)`. */
typedef struct {
    const char *allowed;   /* whom the endpoint and its handler accept; NULL to call anonymously */
    const char *forbidden; /* signed in, and refused; NULL if everyone who is signed in passes */
    const char *stranger;  /* as `allowed`, but another user, for rules of ownership */
    bool secured;          /* an anonymous request is refused */

    /* What really goes out: a cookie redirects, and a house's filter may give 401 for both. 0 if unknown. */
    int anonymous_status, forbidden_status;
    bool forbids_nameless; /* `forbidden` only lacks an id */
    const char *trouble;   /* why no caller can be made, as what to arrange; or NULL */
} Access;

Access callers_access(Suite *suite, Reader *keeper, const Route *route);

/* Plans the support files, if some route needs a caller. */
void callers_write(Suite *suite);

/* C# for the key, as text, by which a row of `host.Store` belongs to Caller.SignedIn. It may await. */
const char *callers_owner(Suite *suite);

/* The entity that holds the users, such as "AppUser"; or NULL. */
const char *callers_user_entity(Suite *suite);

RoleTable callers_role_table(Suite *suite);

/* Whether a caller's row has a password, which is the one that requests are given as a sample. */
bool callers_have_password(Suite *suite);

/* What decides the answers of a route of MapIdentityApi; NULL for any other. */
const Behaviour *identity_behaviour(Pool *pool, const Traits *traits, const Route *route);
