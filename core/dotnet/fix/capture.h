/* Gives the value of a call a name, and finds the place where statements about it can go. */
#pragma once

#include "core/dotnet/fix/dialect.h"

typedef enum {
    CAPTURE_NAMED,   /* `var r = await call;` */
    CAPTURE_DROPPED, /* `await call;` */
    CAPTURE_INLINE,  /* `Use(await call);`: it moves to a statement of its own */
    CAPTURE_HIDDEN,  /* `await client.GetFromJsonAsync(…)`: that becomes a request and a read */
} CaptureKind;

/* What is being captured. */
typedef struct {
    const char *type; /* "HttpResponseMessage" */
    const char *name; /* for a new local */
    const char *cues; /* members whose use marks the statement that new ones follow; NULL for any use */
    bool disposable;
    bool awaits_tasks; /* a task that nobody awaits may be given an `await` */
} WantedValue;

typedef struct {
    EditedFile *source;
    const CsMember *member;
    const Dialect *dialect;
    const WantedValue *wanted;
    CaptureKind kind;
    const CsNode *call, *value, *statement;
    const CsNode *user; /* the expression of which `value` is a part; NULL if it is none */
    bool is_task;       /* `value` is not awaited */
    bool in_async;
    uint32_t void_at; /* of the `void` that is still to become `async Task`; else 0 */
    const char *name; /* NULL until capture_name() makes one */
    Strings asserted; /* the parts of a response that were added, as several defects may ask for one */

    /* Where statements go: after what ends at `at`, or before what starts there. */
    uint32_t at;
    bool goes_before;
    const char *separator;
} Capture;

/* The outermost step of the trail whose call gives the value that the last one makes. */
size_t trail_first_giving(Editor *editor, const Sites *trail, const WantedValue *wanted);

/* The capture of the value at that step, the same each time; or NULL, with `*why`. It edits nothing. */
Capture *capture_find(Editor *editor, const Sites *trail, size_t step, const WantedValue *wanted,
                      const char **why);

/* The calls that may give the value: several, where a `switch` or `?:` picks one. */
Sites capture_sites(const Capture *capture);

/* The expression for the value. The first call makes the edit that names it. */
const char *capture_name(Capture *capture);

void capture_add(Capture *capture, const char *statement);

/* Adds one of the dialect's statements. */
void capture_assert(Capture *capture, const char *statement, const char *actual, const char *expected);

/* The expression that waits for a task as the captured call is waited for. */
const char *capture_awaited(const Capture *capture, const char *task);

/* The cancellation token for a new call: the captured call's own, else the one that xUnit v3 asks for, else
 * "".
 */
const char *capture_token(const Capture *capture);

/* The expression that reads a named response as a string, which leaves its stream to the test's own reading.
 */
const char *capture_body_text(const Capture *capture);
