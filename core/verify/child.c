#include "core/verify/child.h"

#include "core/base/str.h"

#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GRACE_MS = 2000, LONGEST_LINE = 8192, SIGNALLED = 128 };

extern char **environ;

struct Child {
    ChildOptions options;
    uv_process_t process;
    uv_pipe_t output;
    uv_timer_t timer;
    int open_handles;
    int status;
    bool running, reading;
    Str line;
    char buffer[LONGEST_LINE];
};

static void on_closed(uv_handle_t *handle)
{
    Child *child = handle->data;
    if (--child->open_handles)
        return;
    child->options.on_end(child->options.context, child->status);
    str_done(&child->line);
    free(child);
}

static void close_all(Child *child)
{
    if (uv_is_closing((uv_handle_t *)&child->timer))
        return;
    uv_close((uv_handle_t *)&child->process, on_closed);
    uv_close((uv_handle_t *)&child->output, on_closed);
    uv_close((uv_handle_t *)&child->timer, on_closed);
}

void child_kill(Child *child)
{
    if (child->running)
        uv_kill(-child->process.pid, SIGKILL);
}

static void on_grace_over(uv_timer_t *timer)
{
    Child *child = timer->data;
    if (child->running)
        child_kill(child);
    else
        close_all(child); /* something that left the group holds the pipe open */
}

void child_stop(Child *child)
{
    if (!child->running)
        return;
    uv_kill(-child->process.pid, SIGTERM);
    uv_timer_start(&child->timer, on_grace_over, GRACE_MS, 0);
}

static void on_exited(uv_process_t *process, int64_t status, int signal_number)
{
    Child *child = process->data;
    child_kill(child); /* what it left behind */
    child->running = false;
    child->status = signal_number ? SIGNALLED + signal_number : (int)status;
    if (child->reading)
        uv_timer_start(&child->timer, on_grace_over, GRACE_MS, 0);
    else
        close_all(child);
}

static void end_line(Child *child)
{
    if (child->line.length)
        child->options.on_line(child->options.context, str_text(&child->line));
    str_done(&child->line);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    Child *child = handle->data;
    *buffer = uv_buf_init(child->buffer, sizeof child->buffer);
}

static void on_output(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    Child *child = stream->data;
    for (ssize_t i = 0; i < size; i++) {
        const char c = buffer->base[i];
        if (c == '\n' || c == '\r')
            end_line(child);
        else if (c && child->line.length < LONGEST_LINE)
            str_add_char(&child->line, c);
    }
    if (size >= 0)
        return;
    end_line(child);
    uv_read_stop(stream);
    child->reading = false;
    if (!child->running)
        close_all(child);
}

static char **closed_list(Pool *pool, const Strings *strings)
{
    char **list = pool_alloc(pool, (strings->count + 1) * sizeof *list);
    for (uint32_t i = 0; i < strings->count; i++)
        list[i] = pool_strdup(pool, strings->items[i]);
    return list;
}

static char **environment_with(Pool *pool, const Strings *settings)
{
    Strings all = {0};
    for (char **own = environ; *own; own++) {
        bool replaced = false;
        VEC_EACH (setting, *settings)
            replaced = replaced || strncmp(*own, *setting, strcspn(*setting, "=") + 1) == 0;
        if (!replaced)
            vec_push(pool, &all, *own);
    }
    VEC_EACH (setting, *settings)
        vec_push(pool, &all, *setting);
    return closed_list(pool, &all);
}

Child *child_start(uv_loop_t *loop, const ChildOptions *options)
{
    Child *child = memory_alloc(sizeof *child);
    child->options = *options;
    child->open_handles = 3;
    uv_pipe_init(loop, &child->output, 0);
    uv_timer_init(loop, &child->timer);

    /* Without a pipe the streams stay -1, which uv_spawn() refuses. */
    uv_file ends[2] = {-1, -1};
    const bool piped = uv_pipe(ends, UV_NONBLOCK_PIPE, 0) == 0 && uv_pipe_open(&child->output, ends[0]) == 0;
    const uv_stdio_container_t both = {.flags = UV_INHERIT_FD, .data.fd = ends[1]};
    uv_stdio_container_t streams[] = {{.flags = UV_IGNORE}, both, both};
    Pool *pool = pool_new();
    child->status = uv_spawn(loop, &child->process,
                             &(uv_process_options_t){.exit_cb = on_exited,
                                                     .file = options->arguments->items[0],
                                                     .args = closed_list(pool, options->arguments),
                                                     .env = environment_with(pool, options->environment),
                                                     .cwd = options->folder,
                                                     .flags = UV_PROCESS_DETACHED,
                                                     .stdio_count = COUNT_OF(streams),
                                                     .stdio = streams});
    pool_free(pool);
    if (piped)
        close(ends[1]);
    child->process.data = child->output.data = child->timer.data = child;
    child->running = child->status == 0;
    child->reading =
        child->running && uv_read_start((uv_stream_t *)&child->output, lend_buffer, on_output) == 0;
    if (!child->running)
        close_all(child);
    return child;
}
