/* Runs the session's scans on another thread, one at a time. */
#pragma once

#include "tui/watcher.h"
#include "views/session.h"

#include <stdatomic.h>

/* Starts with its first four members set, the rest zeroed, and scanner_open(). */
typedef struct {
    Engine *engine;
    Session *session;
    void (*finished)(void *context); /* on the loop's thread, once the session has the result */
    void *context;

    /* One thread does every scan, so that each finds the memory that the last one freed. */
    uv_thread_t thread;
    uv_sem_t asked, written; /* they pass the last members to the thread, and back */
    uv_async_t answered;
    bool has_thread;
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

bool scanner_open(Scanner *scanner, uv_loop_t *loop, Error *error);

typedef enum {
    CAUSE_ASKED,
    CAUSE_EVENTS, /* only what the watcher saw is looked at anew */
    CAUSE_TIME,   /* the session's scan stays in place if the files are as it saw them */
} ScanCause;

/* Scans for what the session asks now. None may be running. */
void scanner_start(Scanner *scanner, Watcher *watcher, ScanCause cause);

/* Ends a running scan at its next stage, with no result, and waits for that. The loop must run once more. */
void scanner_close(Scanner *scanner);
