/* What stands between a caller and one route. */
#pragma once

#include "core/dotnet/routes/access/security.h"
#include "core/dotnet/routes/detail.h"

/* FastEndpoints' calls that ask for more than being signed in. */
#define FAST_DEMANDS "Roles Permissions PermissionsAll Claims ClaimsAll Scopes ScopesAll AccessControl"

/* One thing that the framework's authorization asks for. */
typedef struct {
    enum { DEMAND_ROLES, DEMAND_POLICY, DEMAND_OTHER } kind;
    Strings roles;              /* any one will do; none if they are not known */
    const char *name;           /* of a policy, where it has one that is known */
    const Policy *policy;       /* NULL where a provider makes it */
    const Attribute *attribute; /* that is a demand of another kind */
} Demand;

typedef struct {
    bool by_framework; /* its authorization asks for a user */
    bool secured;      /* an anonymous request is refused */
    VEC(Demand) demands;
    Guards guards;     /* in the order that they run */
    Refusal anonymous; /* the first that an anonymous request meets, even a 400 */
    Answer forbidden;  /* by the framework, if a demand restricts */
    Answers refusals;  /* all that can go out */
} Protection;

/* Its frames are the reader's. `source->frame` may be NULL. */
Protection protection_of(Reader *reader, const RouteSource *source, const Route *route);

/* The policy that start-up registers by that name, for this reader; or NULL. */
const Policy *policy_named(Reader *reader, const char *name);

/* The object that an attribute of the repository makes, as frame_of_object() gives it; else NULL. */
Frame *object_of_attribute(const Attribute *attribute);

/* What the attribute is given for that property: where it is used, or by its constructors. None if it is not.
 */
Origins attribute_property(const Attribute *attribute, const char *name);

/* ---- guards.c ---- */

typedef enum { HOLDS_MAYBE, HOLDS_NO, HOLDS_YES } Holds;

typedef enum {
    BY_ANYONE,
    BY_NOBODY,
    BY_PLAIN_USER, /* with no role, and no claim of a value that is asked for */
} Visitor;

/* A request for a route, as a guard sees it. */
typedef struct {
    const Route *route;
    const Attributes *attributes;
    Visitor by;
} Visit;

static inline Visit visit_by(const Visit *visit, Visitor by)
{
    return (Visit){visit->route, visit->attributes, by};
}

Holds holds_for(const Visit *visit, Expression condition);

/* Whether the guard runs for the route, as far as its UseWhen tells. */
bool guard_applies(const Guard *guard, const Visit *visit);

/* Whether an authorization handler may come to call Succeed. */
bool may_succeed(const Visit *visit, Frame *handler);

/* How the guard refuses the request of nobody, if it does. */
Refusal guard_refusal(const Guard *guard, const Visit *visit);

/* Adds every 401 and 403 that some caller of the route can get from it. */
typedef VEC(Refusal) Refusals;
void guard_add_refusals(Refusals *refusals, const Guard *guard, const Visit *visit);
