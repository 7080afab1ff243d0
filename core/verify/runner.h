/* What a stack supplies to have its tests measured: programs that talk in JSON, one value a line, on
 * descriptor 3. They end when it is closed.
 *
 * A suite's program runs one test at a time. Each order asks for one pass:
 *   tests       ids; without them, all
 *   record      whether to send the bodies
 *   corrupt     a list of {test, signature, part, variant, spare, keepsText}; without `test`, whoever
 *               asks gets it; the first `spare` such responses of a test stay intact; with
 *               `keepsText`, the true body stands somewhere in the spoiled one
 *   patience    the seconds that a test has after a corruption, before the program ends
 *
 * It answers with objects that have an `event`, and a `test` that is null between tests:
 *   exchange    signature (the same in each pass), method, path, status, mediaType, headers,
 *               hasBody, values (how many its JSON holds), body, all as before any corruption;
 *               earlier (how many with that signature the test had before)
 *   corrupted   signature
 *   unreadable  the test could not parse what it got
 *   call        address; it waits for `true` or `false`, which says whether the call may go out
 *   result      class, method, name, outcome, message, seconds, lacks (what the machine is without)
 *   done        the pass is over
 *
 * The validator takes {document, operation, status, headers, mediaType, body}, and answers each in
 * turn with its `faults`, or with a `problem` where the document is to blame. */
#pragma once

#include "core/engine.h"
#include "core/verify/child.h"

typedef enum {
    STEP_PREPARE, /* run `command` to its end, then ask again */
    STEP_READY,   /* `command` starts the program */
    STEP_BROKEN,  /* the repository's code is at fault */
    STEP_BLOCKED, /* this machine lacks something */
} StepKind;

typedef struct {
    StepKind kind;
    ChildCommand command;
    const char *reason; /* when broken or blocked: what happened, and what to do */
    Strings errors;     /* the compiler's, each once */
} Step;

typedef struct Program Program;
struct Program {
    const char *name;
    const char *display; /* what a person would type to run the same tests */

    /* What to do next, given how the last step ended: its lines, and its status or a libuv error. At first
     * there are no lines, and the status is 0. */
    Step (*advance)(Program *program, const Strings *output, int status);

    /* Why it did not do its work, where its output tells; else NULL. */
    const char *(*explain)(const Strings *output);
};
typedef VEC(Program *) Programs;

typedef struct Runner {
    const char *input_endings; /* of the files that decide how the tests come out, space-separated */

    /* One for each test project that hosts the service. They live in `pool`, and may borrow from the scan. */
    Programs (*find_suites)(Pool *pool, const Scan *scan, const Service *service);
    Program *(*find_validator)(Pool *pool, const Scan *scan, const Service *service);
} Runner;
