#include "core/verify/child.h"

#include "core/base/str.h"

#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    GRACE_MS = 2000,
    FAREWELL_MS = 10000,
    LONGEST_LINE = 8192,
    LONGEST_MESSAGE = 128 << 20,
    SIGNALLED = 128
};

extern char **environ;

typedef struct {
    uv_pipe_t pipe; /* first, so that the stream is also the reader */
    Str line;
    size_t longest;
    void (*on_line)(void *context, const char *line);
} Reader;

struct Child {
    ChildOptions options;
    uv_process_t process;
    Reader output, socket;
    uv_shutdown_t shutdown;
    uv_timer_t timer;
    int open_handles;
    int status;
    bool running;
    int reading; /* how many of the readers */
    char buffer[LONGEST_LINE];
};

static void on_closed(uv_handle_t *handle)
{
    Child *child = handle->data;
    if (--child->open_handles)
        return;
    child->options.on_end(child->options.context, child->status);
    str_done(&child->output.line);
    str_done(&child->socket.line);
    free(child);
}

static void close_all(Child *child)
{
    if (uv_is_closing((uv_handle_t *)&child->timer))
        return;
    uv_close((uv_handle_t *)&child->process, on_closed);
    uv_close((uv_handle_t *)&child->output.pipe, on_closed);
    uv_close((uv_handle_t *)&child->socket.pipe, on_closed);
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

static void on_written(uv_write_t *request, int status)
{
    (void)status; /* a child that has gone is heard of when it ends */
    free(request);
}

void child_send(Child *child, const char *line)
{
    const size_t length = strlen(line);
    uv_write_t *request = memory_alloc(sizeof *request + length + 1);
    const uv_buf_t buffer = uv_buf_init((char *)(request + 1), (unsigned)length + 1);
    memcpy(buffer.base, line, length + 1);
    buffer.base[length] = '\n';
    if (uv_write(request, (uv_stream_t *)&child->socket.pipe, &buffer, 1, on_written) != 0)
        free(request);
}

void child_hang_up(Child *child)
{
    if (child->running && uv_shutdown(&child->shutdown, (uv_stream_t *)&child->socket.pipe, NULL) == 0)
        uv_timer_start(&child->timer, on_grace_over, FAREWELL_MS, 0);
}

static void end_line(Child *child, Reader *reader)
{
    if (reader->line.length)
        reader->on_line(child->options.context, str_text(&reader->line));
    str_done(&reader->line);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    Child *child = handle->data;
    *buffer = uv_buf_init(child->buffer, sizeof child->buffer);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    Child *child = stream->data;
    Reader *reader = (Reader *)stream;
    for (ssize_t i = 0; i < size; i++) {
        const char c = buffer->base[i];
        if (c == '\n' || c == '\r')
            end_line(child, reader);
        else if (c && reader->line.length < reader->longest)
            str_add_char(&reader->line, c);
    }
    if (size >= 0)
        return;
    end_line(child, reader);
    uv_read_stop(stream);
    if (!--child->reading && !child->running)
        close_all(child);
}

static void start_reading(Child *child, Reader *reader)
{
    if (child->running && reader->on_line)
        child->reading += uv_read_start((uv_stream_t *)&reader->pipe, lend_buffer, on_read) == 0;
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
    child->open_handles = 4;
    child->output = (Reader){.longest = LONGEST_LINE, .on_line = options->on_line};
    child->socket = (Reader){.longest = LONGEST_MESSAGE, .on_line = options->on_message};
    uv_pipe_init(loop, &child->output.pipe, 0);
    uv_pipe_init(loop, &child->socket.pipe, 0);
    uv_timer_init(loop, &child->timer);

    /* Without a pipe the streams stay -1, which uv_spawn() refuses. */
    uv_file ends[2] = {-1, -1};
    const bool piped =
        uv_pipe(ends, UV_NONBLOCK_PIPE, 0) == 0 && uv_pipe_open(&child->output.pipe, ends[0]) == 0;
    const uv_stdio_container_t both = {.flags = UV_INHERIT_FD, .data.fd = ends[1]};
    const uv_stdio_container_t duplex = {.flags = UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE,
                                         .data.stream = (uv_stream_t *)&child->socket.pipe};
    uv_stdio_container_t streams[] = {{.flags = UV_IGNORE}, both, both, duplex};
    const ChildCommand *command = &options->command;
    Pool *pool = pool_new();
    child->status =
        uv_spawn(loop, &child->process,
                 &(uv_process_options_t){.exit_cb = on_exited,
                                         .file = command->arguments.items[0],
                                         .args = closed_list(pool, &command->arguments),
                                         .env = environment_with(pool, &command->environment),
                                         .cwd = command->folder,
                                         .flags = UV_PROCESS_DETACHED,
                                         .stdio_count = (int)COUNT_OF(streams) - !options->on_message,
                                         .stdio = streams});
    pool_free(pool);
    if (piped)
        close(ends[1]);
    child->process.data = child->output.pipe.data = child->socket.pipe.data = child->timer.data = child;
    child->running = child->status == 0;
    start_reading(child, &child->output);
    start_reading(child, &child->socket);
    if (!child->running)
        close_all(child);
    return child;
}
