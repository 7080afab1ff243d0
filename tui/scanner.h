/* Runs the session's scans on another thread, one at a time. */
#pragma once

#include "views/session.h"

#include <stdatomic.h>

/* Starts with its first four members set, and the rest zeroed. */
typedef struct {
    Engine *engine;
    Session *session;
    void (*finished)(void *context); /* on the loop's thread, once the session has the result */
    void *context;

    uv_work_t work;
    atomic_int stage;
    atomic_bool cancelled;

    /* The scanning thread's while it runs. */
    Pool *pool;
    ScanOptions options;
    unsigned question_number, choices_number;
    bool plans; /* the scaffold too, as it is on screen */
    const Scaffold *scaffold;

    bool unchanged;
    Scan *scan;
    Error error;
    const char *branch;
    uint64_t milliseconds;
} Scanner;

/* Scans for what the session asks now. None may be running. With `if_changed` it first lists the files, and
 * leaves the session's scan in place if they are as that saw them. */
void scanner_start(Scanner *scanner, bool if_changed);

/* Ends a running scan at its next stage, with no result. The loop must run until then. */
void scanner_cancel(Scanner *scanner);
