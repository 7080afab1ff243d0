/* What a caller must have in order to pass a route's protection. */
#pragma once

#include "core/dotnet/routes/access/conditions.h"
#include "core/dotnet/routes/access/protection.h"

typedef enum {
    WANT_ROLE,
    WANT_CLAIM,
    WANT_PERMISSION, /* in whichever claim the service keeps those */
    WANT_HEADER,
    WANT_TOKEN,     /* a JWT that the service's own code verifies */
    WANT_GRANT,     /* a policy or a type of requirement that the source does not show how to meet */
    WANT_EXEMPTION, /* a policy whose very roles or claims are not known */
} WantKind;

typedef struct Want {
    WantKind kind;
    const char *name;
    Strings values;      /* any one will do; none where any value does */
    const char *setting; /* that holds the value of a header */
    const Typed *entity; /* or whose rows hold it, in the column that is then the one value */
    Digest digest;       /* in which either holds it */
    const char *prefix;  /* that comes before the key, such as "Bearer "; or NULL */
    const char *parsed_as, *separator;
    bool of_account;        /* a requirement with no parameter, such as that the user exists */
    int refused_with;       /* the status for a caller who lacks it; 0 if it is not known */
    struct Want *otherwise; /* would do as well; or NULL */
} Want;

/* A text that is written in the source, or else the setting that holds it. Both may be NULL. */
typedef struct {
    const char *text, *setting;
} Configured;

typedef struct {
    Configured key, issuer, audience;
} Token;

typedef struct {
    VEC(Want) all;
    Token token;         /* where one is wanted */
    bool user;           /* a message that the handler sends is only for those who are signed in */
    const char *trouble; /* what cannot be told from the source, as what to arrange */
} Wants;

Wants wants_of(const Protection *protection, const RouteSource *source, const Route *route);

/* ---- solver.c ---- */

typedef enum {
    GOAL_SUCCEED, /* an authorization handler calls Succeed */
    GOAL_TRUE,
    GOAL_FALSE,
    GOAL_PASS, /* a guard does not refuse */
} Goal;

typedef struct {
    Pool *pool;
    Wants wants;
    Visit visit;
    int refused_with;
    Want prefixed; /* the last header that had to start in some way */
    bool strict;   /* an alternative counts only if the others can be met too */
    bool every;    /* all the items of a list are wanted */
    bool unsolved; /* a guard has a condition that could not be met */
} Solver;

void solver_want(Solver *solver, Want want);

/* Says of the wants from that one on that a caller may pass without them, in a way that the source does not
 * show. */
void solver_doubt(Solver *solver, uint32_t first);

/* These add what it takes, and say whether that is enough. If it is not, they may have added a part. */
bool solver_meet(Solver *solver, Expression condition, bool value);
bool solver_reach(Solver *solver, Frame *function, Goal goal);

/* ---- policies.c ---- */

void solver_meet_policy(Solver *solver, Reader *reader, const Demand *demand);

/* The same for an attribute that is, or gives, its own requirement. */
void solver_meet_attribute(Solver *solver, const Attribute *attribute);

/* The claim in which the service's library looks for scopes. */
const char *scope_claim(const Security *security);

/* ---- keys.c ---- */

/* The setting that a value is read from, such as "Api:Key"; or NULL. */
const char *setting_behind(Expression value);

/* The entity of the store that `row.Column` is read from, in a predicate on its rows; or NULL. */
const Typed *entity_behind(Expression column);

/* What the guard, or code that it reaches, checks a JWT against. False unless that is a key which is known.
 */
bool token_verified_by(Token *token, Frame *guard);
