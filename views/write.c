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
    writes_free(session->screens.preview.write);
    session->screens.preview.write = write;
    session_open(session, SCREEN_PREVIEW);
}

void write_request(Session *session, Write *write, void (*written)(Session *session, Write *write))
{
    session->wants.write = write;
    session->wants.written = written;
}

static void keep_for_undo(Session *session, Write *write)
{
    write->earlier = session->written;
    session->written = write;
    if (write->then)
        write->then(session, write);
    else
        session_notify(session, ROLE_PASS, "Wrote %s. %s undoes it.",
                       counted(write->pool, write->plan.changes.count, "file"),
                       session_key(session, ACTION_UNDO));
}

void write_confirm(Session *session)
{
    session_close(session);
    write_request(session, session->screens.preview.write, keep_for_undo);
    session->screens.preview.write = NULL;
}

static void forget_undone(Session *session, Write *reverse)
{
    Write *undone = session->written;
    session_notify(session, ROLE_PASS, "Undid: %s.", undone->title);
    session->written = undone->earlier;
    pool_free(undone->pool);
    writes_free(reverse);
}

void write_undo(Session *session)
{
    const Plan reverse = plan_reverse(session->derived.pool, &session->written->plan);
    write_request(session, write_new(&reverse, NULL), forget_undone);
}
