/* Builds one of a stack's programs, starts it, and talks to it. */
#pragma once

#include "core/verify/runner.h"

#include <cJSON.h>

typedef struct Worker Worker;

/* Its owner fills the first part. No callback is made from inside the functions below, but worker_start(). */
struct Worker {
    Pool *pool; /* holds every line and message */
    uv_loop_t *loop;
    Program *program;
    void *context;
    void (*on_line)(Worker *worker, const char *line); /* may be NULL */
    void (*on_ready)(Worker *worker);
    void (*on_message)(Worker *worker, const cJSON *message);

    /* Nothing runs any more. `step.kind` tells whether it got as far as STEP_READY. */
    void (*on_end)(Worker *worker, int status);

    Step step;
    Strings output; /* of that step */
    Child *child;   /* NULL while nothing runs */
    bool stopped;
};

/* Again after on_end(), it starts the program anew, without building it. */
void worker_start(Worker *worker);

/* Takes the message. */
void worker_send(Worker *worker, cJSON *message);

/* Each is harmless while nothing runs. The first lets the program end by itself. */
void worker_hang_up(Worker *worker);
void worker_stop(Worker *worker);
void worker_kill(Worker *worker);

/* A member's text, or NULL; its number, or 0. */
const char *message_text(const cJSON *message, const char *key);
double message_number(const cJSON *message, const char *key);
