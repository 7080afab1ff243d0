/* Gives the value of a call a name, and finds the place where statements about it can go. */
#pragma once

#include "core/dotnet/fix/dialect.h"

typedef enum {
    HELD_NAMED,   /* `var r = await call;` */
    HELD_DROPPED, /* `await call;` */
    HELD_INLINE,  /* `Use(await call);`: it moves to a statement of its own */
    HELD_HIDDEN,  /* `await client.GetFromJsonAsync(…)`: that becomes a request and a read */
} HoldKind;

/* What is being held. */
typedef struct {
    const char *type; /* "HttpResponseMessage" */
    const char *name; /* for a new local */
    const char *cues; /* members whose use marks the statement that new ones follow; NULL for any use */
    bool disposable;
    bool awaits_tasks; /* a task that nobody awaits may be given an `await` */
} Quarry;

typedef struct {
    Source *source;
    const CsMember *member;
    const Dialect *dialect;
    const Quarry *quarry;
    HoldKind kind;
    const CsNode *call, *value, *statement;
    const CsNode *user; /* the expression of which `value` is a part; NULL if it is none */
    bool is_task;       /* `value` is not awaited */
    bool in_async;
    uint32_t void_at; /* of the `void` that is still to become `async Task`; else 0 */
    const char *name; /* NULL until hold_name() makes one */

    /* Where statements go: after what ends at `at`, or before what starts there. */
    uint32_t at;
    bool goes_before;
    const char *separator;
} Hold;

/* The outermost step of the trail whose call gives the value that the last one makes. */
size_t trail_first_giving(Editor *editor, const Sites *trail, const Quarry *quarry);

/* The hold on the value at that step, the same each time; or NULL, with `*why`. It edits nothing. */
Hold *hold_find(Editor *editor, const Sites *trail, size_t step, const Quarry *quarry, const char **why);

/* The calls that may give the value: several, where a `switch` or `?:` picks one. */
Sites hold_sites(const Hold *hold);

/* The expression for the value. The first call makes the edit that names it. */
const char *hold_name(Hold *hold);

void hold_add(Hold *hold, const char *statement);

/* Adds one of the dialect's statements. */
void hold_assert(Hold *hold, const char *statement, const char *actual, const char *expected);

/* The expression that waits for a task as the held call is waited for. */
const char *hold_awaited(const Hold *hold, const char *task);

/* The cancellation token for a new call: the held call's own, else the one that xUnit v3 asks for, else "".
 */
const char *hold_token(const Hold *hold);

/* The expression that reads a named response as a string, which leaves its stream to the test's own reading.
 */
const char *hold_body_text(const Hold *hold);
