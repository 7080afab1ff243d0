/* A command in a process group of its own, whose output is read line by line. */
#pragma once

#include "core/base/vec.h"

#include <uv.h>

typedef struct Child Child;

typedef struct {
    const char *folder;
    Strings arguments;
    Strings environment; /* "NAME=value", over the program's own */
} ChildCommand;

typedef struct {
    ChildCommand command;
    void (*on_line)(void *context, const char *line);

    /* Unless it is NULL, the child gets a socket as descriptor 3, and this hears each line that it sends. */
    void (*on_message)(void *context, const char *line);

    /* The last call, after which the child is gone. `status` is a libuv error if it could not start. */
    void (*on_end)(void *context, int status);
    void *context;
} ChildOptions;

/* No callback is made from inside this call, or those below. */
Child *child_start(uv_loop_t *loop, const ChildOptions *options);

/* Writes a line to its socket. */
void child_send(Child *child, const char *line);

/* Says that nothing more will be sent, and kills the group if it has not ended a while after. */
void child_hang_up(Child *child);

/* Asks the group to end, and kills it if it has not done so shortly after. */
void child_stop(Child *child);
void child_kill(Child *child);
