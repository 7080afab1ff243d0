/* What start-up decides about who may call, for every route. */
#pragma once

#include "core/dotnet/routes/access/refusals.h"
#include "core/dotnet/routes/attributes.h"

typedef enum { SIGN_IN_OTHER, SIGN_IN_JWT, SIGN_IN_COOKIE, SIGN_IN_ELSEWHERE } SignIn;

/* An authentication scheme. Its refusals are found only where the service writes its own. */
typedef struct {
    const char *name;
    SignIn kind;
    Refusal challenge, forbid;
} Scheme;

typedef struct {
    Expression definition;    /* a policy, or a function that builds it */
    Expression name;          /* as it is registered; no node for one that is written where it is used */
    const char *scheme;       /* the last that it names, or NULL */
    const StartupCall *noted; /* the call that registers it, or NULL */
    bool restricts;           /* it asks for more than being signed in */
} Policy;

/* A filter or middleware of the service's own that may refuse a request. */
typedef struct {
    Frame *frame;
    Frame *when; /* the predicate of the UseWhen that it stands in, or NULL */
    bool early;  /* it runs before the framework's authorization */
} Guard;
typedef VEC(Guard) Guards;

/* Its frames are only to be copied: their reader is gone. */
typedef struct Security {
    const Startup *startup;
    VEC(Scheme) schemes;
    const char *default_scheme, *challenge_scheme, *forbid_scheme;
    bool spares_apis;            /* from .NET 10 on, a cookie does not redirect the caller of an API */
    bool confirms_accounts;      /* Identity lets nobody in before their address is confirmed */
    bool precedes_error_pages;   /* which so add no body to its refusals */
    Map policies;                /* by name */
    VEC(const Policy *) unnamed; /* registered under names that are known only at run time */
    const Policy *default_policy, *fallback_policy;
    const char *permission_claim, *scope_claim; /* where FastEndpoints is told them; else NULL */
    Attributes everywhere[STYLE_COUNT];         /* what holds for all endpoints of a style */
    Guards guards[STYLE_COUNT];
} Security;

const Security *security_of(Reader *reader, const Project *project, const Startup *startup);

Policy policy_of(Expression definition);

/* The type that `Call<T>()`, `Call(typeof(T))` or `Call(new T())` names last, or NULL. */
const Typed *type_given(Frame *frame, const CsTypeRefs *type_arguments, const CsNodes *arguments);

/* The method by which an object of that type filters requests, if it may refuse one; else NULL. */
Frame *guard_method(Frame *site, const Typed *type, const CsNodes *arguments);

/* ---- challenges.c ---- */

/* Takes in a call that adds a scheme or chooses the default. */
void security_add_scheme(Security *security, Expression call);

/* Takes in an assignment to an option of authentication. `kind` is that of the options being set. */
void security_set_scheme_option(Security *security, SignIn kind, Expression assignment);

/* Whether it makes an IAuthorizationRequirement. */
bool is_requirement(Expression value);

/* The kind of scheme that a call or an options class of that name configures. */
SignIn sign_in_configured_by(const char *name);

/* The name of the last scheme that a constant or a list of them means, or NULL. */
const char *scheme_name_of(Expression value);

/* Whether that `Challenge(…)` or `ChallengeAsync(…)` sends the caller to a provider's page. */
bool challenge_redirects(Expression call);

/* What the scheme of that name, or else the default one, answers for a 401 or a 403. `is_api` says whether
 * the framework takes the endpoint for one. */
Answer scheme_answer(const Security *security, const char *name, int status, bool is_api);
