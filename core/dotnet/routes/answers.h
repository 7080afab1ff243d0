/* What a handler's source says that it answers, before the framework has had its say. */
#pragma once

#include "core/dotnet/csharp/values.h"
#include "core/dotnet/routes/typed.h"

typedef enum {
    SENDS_UNKNOWN,
    SENDS_NOTHING,
    SENDS_VALUE,   /* an object for the serializer */
    SENDS_PROBLEM, /* a ProblemDetails that the framework builds */
    SENDS_TEXT,
    SENDS_FILE,
    SENDS_PAGE,
    SENDS_REDIRECT,
    SENDS_SIGN_IN, /* a challenge, a sign-in or a sign-out */
    SENDS_EMPTY,   /* nothing, even in an [ApiController]: `Forbid()`, a null value */
    SENDS_ERRORS,  /* FastEndpoints' list of validation failures */
} Sends;

typedef struct {
    int status; /* 0 if it is not known */
    Sends sends;
    Style style; /* whose rules write it: a controller can return a minimal API's result */
    const Typed *value;
    const JsonSettings *json; /* that write it, where they are not the style's; else NULL */
    const char *media_type;   /* where the source names one */
    bool has_location;
    bool untyped;  /* as in RouteResponse */
    bool is_json;  /* whatever the value's type */
    bool is_empty; /* the value is plainly a list with no items, of whatever type */
    bool is_bare;  /* the handler returns the value itself, in no result */
    Location at;
    Expression computed; /* the status, where it is no constant; or the object that has it as a member */
    const char *computed_member;
    Way way;
    const CsNode *origin;      /* as in RouteResponse; may be NULL */
    const Frame *origin_frame; /* NULL once its reader is gone */
    unsigned causes;           /* ResponseCause */
    bool is_shared;            /* it is written outside the handler, where other handlers may come too */
} Answer;
typedef VEC(Answer) Answers;

/* Reads a call such as `NotFound()` or `Results.Ok(x)`, or a `new OkObjectResult(x)`. `group` says that the
 * node is a method group, which gets one argument of unknown type. */
bool answer_of_factory(Answer *answer, Expression expression, Style style, bool group);

/* Reads a FastEndpoints call such as `Send.OkAsync(x)`. */
bool answer_of_send(Answer *answer, Expression call);

/* The status with which FastEndpoints refuses a request that is not valid. */
int errors_status(const Reader *reader);

/* Adds the answer once for each status that it can have, and with status 0 if there may be others. */
void answers_add(Answers *answers, Reader *reader, Answer answer);

/* Adds what a result type such as `Results<Ok<T>, NotFound>` declares. */
void answers_of_type(Answers *answers, Reader *reader, const Typed *type, Location at);

/* Whether the type stands for a response, and not for its body. */
bool typed_is_result(Reader *reader, const Typed *type);

typedef struct {
    Answers returned;
    Answers possible; /* errors that shared code can give, and that this handler was not seen to lead to */
    Map leads;        /* the members through which the handler comes to its answers' origins, by address */
    bool opaque;      /* something else is returned too, which could not be followed */
    bool abridged;    /* nobody asked for its errors, so the code behind it was not searched for them */
} Returns;

/* Follows a handler's returns, through helpers; for FastEndpoints, what it sends too. `response` is the type
 * of a FastEndpoints response. */
Returns returns_of(Frame *handler, Style style, const Typed *response);

/* The same for one expression that is a result. */
Returns returns_of_result(Expression result, Style style);
