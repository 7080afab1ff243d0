/* A command in a process group of its own, whose output is read line by line. */
#pragma once

#include "core/base/vec.h"

#include <uv.h>

typedef struct Child Child;

typedef struct {
    const char *folder;
    const Strings *arguments;
    const Strings *environment; /* "NAME=value", over the program's own */
    void (*on_line)(void *context, const char *line);

    /* The last call, after which the child is gone. `status` is a libuv error if it could not start. */
    void (*on_end)(void *context, int status);
    void *context;
} ChildOptions;

/* No callback is made from inside this call, or the next two. */
Child *child_start(uv_loop_t *loop, const ChildOptions *options);

/* Asks the group to end, and kills it if it has not done so shortly after. */
void child_stop(Child *child);
void child_kill(Child *child);
