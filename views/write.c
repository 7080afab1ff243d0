#include "views/write.h"

static const Text *copy_text(Pool *pool, const Text *text)
{
    if (!text)
        return NULL;
    Text *copy = pool_copy(pool, text, sizeof *text);
    copy->data = pool_copy(pool, text->data, text->size + 1);
    return copy;
}

Write *write_new(const Plan *plan, const char *title)
{
    Pool *pool = pool_new();
    Write *write = POOL_NEW(pool, Write);
    *write = (Write){.pool = pool, .title = pool_strdup(pool, title)};
    VEC_EACH (change, plan->changes)
        vec_push(pool, &write->plan.changes,
                 (FileChange){pool_strdup(pool, change->path), pool_strdup(pool, change->label),
                              copy_text(pool, change->before), copy_text(pool, change->after)});
    return write;
}

void write_note(Write *write, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vec_push(write->pool, &write->notes, pool_vformat(write->pool, format, arguments));
    va_end(arguments);
}

void writes_free(Write *write)
{
    while (write) {
        Write *earlier = write->earlier;
        pool_free(write->pool);
        write = earlier;
    }
}

void write_propose(Session *session, Write *write)
{
    writes_free(session->pending);
    session->pending = write;
    session_open(session, SCREEN_PREVIEW);
}

bool write_now(Session *session, const Plan *plan)
{
    Error error = {0};
    const bool written = plan_apply(plan, session->root, &error);
    if (!written)
        session_notify(session, ROLE_FAIL, "Nothing was written: %s", error.message);
    error_done(&error);
    session->wants.scan = true;
    return written;
}

void write_confirm(Session *session)
{
    Write *write = session->pending;
    session_close(session);
    if (!write_now(session, &write->plan))
        return;
    session->pending = NULL;
    write->earlier = session->written;
    session->written = write;
    if (write->then)
        write->then(session, write);
    else
        session_notify(session, ROLE_PASS, "Wrote %s. %s undoes it.",
                       counted(write->pool, write->plan.changes.count, "file"),
                       session_key(session, ACTION_UNDO));
}

void write_undo(Session *session)
{
    Write *write = session->written;
    const Plan reverse = plan_reverse(write->pool, &write->plan);
    if (!write_now(session, &reverse))
        return;
    session_notify(session, ROLE_PASS, "Undid: %s.", write->title);
    session->written = write->earlier;
    pool_free(write->pool);
}
