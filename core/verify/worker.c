#include "core/verify/worker.h"

#include <stdlib.h>

enum { MOST_LINES = 20000 };

static void on_line(void *context, const char *text)
{
    Worker *worker = context;
    if (worker->output.count >= MOST_LINES)
        return;
    const char *line = pool_strdup(worker->pool, text);
    vec_push(worker->pool, &worker->output, line);
    if (worker->on_line)
        worker->on_line(worker, line);
}

static void delete_message(void *message)
{
    cJSON_Delete(message);
}

static void on_message(void *context, const char *line)
{
    Worker *worker = context;
    cJSON *message = worker->stopped ? NULL : cJSON_Parse(line);
    if (!message)
        return;
    pool_defer(worker->pool, delete_message, message);
    worker->on_message(worker, message);
}

static void on_end(void *context, int status);

static void take_step(Worker *worker)
{
    const bool ready = worker->step.kind == STEP_READY;
    if (!ready && worker->step.kind != STEP_PREPARE) {
        worker->on_end(worker, 0);
        return;
    }
    worker->output = (Strings){0};
    worker->child = child_start(worker->loop, &(ChildOptions){worker->step.command, on_line,
                                                              ready ? on_message : NULL, on_end, worker});
    if (ready)
        worker->on_ready(worker);
}

static void on_end(void *context, int status)
{
    Worker *worker = context;
    worker->child = NULL;
    if (worker->stopped || worker->step.kind == STEP_READY) {
        worker->on_end(worker, status);
        return;
    }
    worker->step = worker->program->advance(worker->program, &worker->output, status);
    take_step(worker);
}

void worker_start(Worker *worker)
{
    if (worker->step.kind != STEP_READY)
        worker->step = worker->program->advance(worker->program, &(Strings){0}, 0);
    take_step(worker);
}

void worker_send(Worker *worker, cJSON *message)
{
    char *line = cJSON_PrintUnformatted(message);
    if (!line)
        memory_exhausted();
    child_send(worker->child, line);
    free(line);
    cJSON_Delete(message);
}

void worker_hang_up(Worker *worker)
{
    if (worker->child)
        child_hang_up(worker->child);
}

void worker_stop(Worker *worker)
{
    worker->stopped = true;
    if (worker->child)
        child_stop(worker->child);
}

void worker_kill(Worker *worker)
{
    worker->stopped = true;
    if (worker->child)
        child_kill(worker->child);
}

const char *message_text(const cJSON *message, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, key));
}

double message_number(const cJSON *message, const char *key)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(message, key);
    return cJSON_IsNumber(member) ? member->valuedouble : 0;
}
